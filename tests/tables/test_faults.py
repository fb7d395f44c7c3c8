"""Tables that other league software has got wrong, and the events of a real season."""

from random import Random

import pytest
from django.urls import reverse

from league.access.actors import HOST
from league.cards.models import Absent
from league.cards.operations import record_result, record_walkover
from league.clubs.operations import appoint
from league.fixtures.operations import add_match
from league.seasons.models import Competition
from league.seasons.operations import adjust_points, enter_team
from league.seasons.presets import WHOLE_MATCH
from league.tables.breakdowns import breakdown
from league.tables.fixture_lists import latest_results
from league.tables.ledger import Ledger
from league.tables.operations import record_play_off
from league.tables.results import read_season
from scoring.match import StatedScore
from tests.builders import expunge, signed_in, words
from tests.tables.leagues import Letters, nine_games
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


def test_two_teams_that_beat_a_third_alike_are_both_first():
    league = Letters("ABC")
    league.play("AC54 BC54")
    assert league.order() == "1A 1B 3C"
    assert league.standings().notes == ["No tie-break splits A and B."]


@pytest.mark.parametrize(
    ("rule", "order", "note"),
    [
        ("head-to-head", "1D 2A 3B 4C", "On head-to-head points: A above B."),
        ("difference", "1D 2B 3A 4C", "On games difference: B above A."),
    ],
)
def test_the_table_says_which_rule_split_level_teams(client, rule, order, note):
    league = Letters(rulebook=nine_games(rule, per_game=0))
    league.play("AB54 BC90 DA90 DC90")
    assert league.order() == order
    assert note in words(client.get(league.address))


def test_a_walkover_counts_in_head_to_head():
    league = Letters(rulebook=nine_games("head-to-head", per_game=0))
    league.play("BA-w AD54 BC90 BD90")
    assert league.order().startswith("1A 2B")


def test_when_neither_side_turns_up_both_lose():
    league = Letters(loss=1)
    league.play("AB--")
    assert league.line("A") == league.line("B") == (1, 0, 0, 1, 0, 0, 0)
    assert league.row("A").form == "L"


def test_a_walkover_takes_the_set_score_and_is_no_close_loss():
    league = Letters(rulebook=nine_games(walkover=(5, 4), close_loss=1))
    league.play("ABw- CD54")
    assert (league.line("A"), league.line("B")) == ((1, 1, 0, 0, 5, 4, 7), (1, 0, 0, 1, 4, 5, 4))
    assert league.line("D")[-1] == 5


def test_the_absent_side_loses_a_walkover_that_has_no_score():
    league = Letters()
    league.play("AB-w")
    assert (league.line("A")[:4], league.line("B")[:4]) == ((1, 0, 0, 1), (1, 1, 0, 0))
    assert (league.line("A")[-1], league.line("B")[-1]) == (0, 2)


def test_an_expunged_team_takes_its_results_with_it():
    league = Letters("ABC")
    league.play("AC90 BA54")
    expunge(league.entrants["C"], by=HOST)
    assert league.line("A") == (1, 0, 0, 1, 4, 5, 0)
    assert league.order() == "1B 2A"
    assert "C withdrew, and their results do not count." in league.standings().notes


def test_three_teams_have_a_bye_each_week_which_is_shown_and_is_no_team(client):
    league = Letters("ABC")
    league.play("AB54", week=-1)
    league.play("BC", week=1)
    league.play("CA", week=2)
    assert "Bye: C" in words(client.get(f"{league.address}results/"))
    fixtures = words(client.get(f"{league.address}fixtures/"))
    assert fixtures.index("Bye: A") < fixtures.index("C v A") < fixtures.index("Bye: B")
    assert "A have a bye. Next match" in words(client.get(f"{league.address}teams/a/"))
    assert "Bye: B" in words(client.get(f"{league.address}teams/b/"))
    assert (league.order(), league.line("C")) == ("1A 2C 3B", (0,) * 7)


def test_a_struck_out_match_is_in_no_table_or_list(client):
    league = Letters()
    match = league.play("AB54")
    match.struck_out = True
    match.save()
    assert league.line("A") == (0,) * 7
    assert "A v B" not in words(client.get(f"{league.address}results/"))
    assert "struck out" in words(client.get(match.get_absolute_url()))


def test_a_cup_tie_is_listed_under_its_cup_and_is_not_in_the_table(client):
    league = Letters()
    league.play("BA81", week=-2)
    before = league.standings()
    cup = league.season.competitions.create(name="Plate", slug="plate", kind=Competition.Kind.CUP)
    home, away = (enter_team(cup, league.entrants[name].team, by=HOST) for name in "AB")
    record_result(
        add_match(home, away, league.week(-1), by=HOST), {WHOLE_MATCH: StatedScore((5, 4))}, by=HOST
    )
    record_walkover(add_match(away, home, league.week(0), by=HOST), Absent.HOME, by=HOST)
    assert league.standings() == before
    assert league.line("A") == (1, 0, 0, 1, 1, 8, 0)
    for page in ("results/", "teams/a/"):
        assert "Plate A v B Doms 5 4" in words(client.get(league.address + page))


def test_walkovers_awarded_in_advance_count_but_are_not_this_weeks_news():
    league = Letters()
    league.play("AB54 CD90", week=-2)
    league.play("BC90 DA45", week=-1)
    league.play("BDw-", week=5)
    assert (league.line("B")[:2], league.row("B").form) == ((3, 2), "LW")
    assert {f.date for f in latest_results(read_season(league.season).played)} == {league.week(-1)}


def test_a_play_off_splits_only_those_who_all_took_part():
    league = Letters(rulebook=nine_games("play-off", per_game=0))
    league.play("AD54 BD54")
    league.entrants["B"].play_off_places.create(table="doms", place=1)
    assert league.order() == "1A 1B 3C 3D"
    league.entrants["A"].play_off_places.create(table="doms", place=2)
    assert league.order() == "1B 2A 3C 3D"
    assert "On a play-off: B above A." in league.standings().notes


def test_places_won_in_different_play_offs_split_nobody():
    league = Letters(rulebook=nine_games("play-off", per_game=0))
    league.play("AC54 BD54")
    table, pk = league.season.rulebook.tables[0], {k: v.pk for k, v in league.entrants.items()}
    for winner, loser in ("AB", "CD"):
        record_play_off(league.season, table, {pk[winner]: 1, pk[loser]: 2}, by=HOST)
    assert league.order() == "1A 2B 3C 4D"
    adjust_points(league.entrants["A"], 2, "Bonus", by=HOST)
    adjust_points(league.entrants["C"], 2, "Bonus", by=HOST)
    assert league.order() == "1A 2B 2C 4D"  # C came first and B second, but they never met
    client = signed_in(appoint(league.league, None, by=HOST))
    secretary = Visitor(reverse("play-offs", args=[league.league.slug]), client)
    assert "This play-off has split them" not in secretary.text
    secretary.tap("Save the play-off", **{f"place-{pk['B']}": 2, f"place-{pk['C']}": 1})
    assert league.order() == "1A 2C 3B 4D"


def test_the_order_of_entering_results_never_changes_a_table():
    rng = Random(6)
    scores = ["54", "45", "90", "44", "27", "w-", "-w", "--"]
    for trial in range(2):
        pairs = [rng.sample("ABCDE", 2) for _ in range(9)]
        results = [("".join(pair) + rng.choice(scores), -n) for n, pair in enumerate(pairs, 1)]
        tables = []
        for name in ("One", "Other"):
            book = nine_games("head-to-head", "difference", per_game=trial, close_loss=1)
            league = Letters("ABCDE", book, name=f"{name} {trial}")
            for result, week in rng.sample(results, len(results)):
                league.play(result, week)
            table = league.standings()
            rows = [(r.position, r.entrant.name, r.record, r.form, r.movement) for r in table.rows]
            tables.append((rows, table.notes))
            ledger = Ledger(read_season(league.season), league.division, table.table)
            assert all(breakdown(ledger, r.entrant).total == r.record.points for r in table.rows)
        assert tables[0] == tables[1]
