"""Divisions with their own card, points or night, singles and pairs leagues, and handicaps."""

import datetime as dt
import html
import re
from collections import Counter

import pytest

from league.cards.history import move_card, put_back
from league.cards.limits import change_limits
from league.cards.lineups import Place, name_players
from league.cards.operations import open_card, record_game_entries, record_result
from league.common.errors import Refusal
from league.cups.draws import make_draw
from league.cups.entries import set_entrants
from league.cups.operations import Settings, create_cup
from league.fixtures.clashes import coming_clashes, move_warnings
from league.fixtures.models import Match
from league.office.season_end import close_season
from league.play.log import Submission
from league.seasons.models import Competition, Entrant, Handicap
from league.seasons.operations import sign_player
from scoring import GameResult, HandResult, Peg, Visit, event_to_data
from scoring.match import StatedScore
from tests.builders import words
from tests.office.new_league import AWAY, HOME, NewLeague
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db

# Four teams share the Anchor's one board, which they can do only on two nights.
TEAMS = """team,pub,division
Anchor A,Anchor,Men
Anchor B,Anchor,Men
Bell,Bell,Men
Crown,Crown,Men
Anchor Belles,Anchor,Ladies
Anchor Dames,Anchor,Ladies
Crown Jewels,Crown,Ladies
Bell Ringers,Bell,Ladies"""


def a_tuesday(league):
    soon = league.season.league.today() + dt.timedelta(8)
    return soon + dt.timedelta((1 - soon.weekday()) % 7)


def make_fixtures(league, **plan):
    secretary = league.go("fixtures/dates/")
    secretary.tap("Preview the fixtures", start=a_tuesday(league), **plan)
    secretary.tap("Publish")


def division_page(league, name):
    league.go("teams/").tap(f"Change {name}")
    return league.secretary


def follow_every_link(league):
    """One page of each kind, public or the secretary's, for each division. A fault is raised."""
    waiting, kinds = [league.season.get_absolute_url(), "/office/quay-league/"], set()
    while waiting:
        address = waiting.pop()
        kind = re.sub(r"\d+|(?<=teams/)[^/]+|(?<=team=).*|(?<=game=).*", "", address)
        if kind not in kinds:
            kinds.add(kind)
            response = league.secretary.client.get(address, follow=True)
            assert response.status_code == 200, address
            if response["Content-Type"].startswith("text/html"):
                links = map(html.unescape, re.findall(r'href="([^"#]*)', response.text))
                waiting += [link for link in links if link.startswith(("/leagues/", "/office/"))]
    return kinds


def test_a_division_is_given_its_night_from_the_dates_which_show_what_a_week_off_loses():
    league = NewLeague(preset="darts-doms-and-crib")
    league.add_teams(TEAMS)
    secretary = league.go("fixtures/dates/")
    secretary.tap("the night of Ladies")
    secretary.tap("Save", night=0)
    assert "When do you play?" in secretary.text
    assert "Ladies On Mondays" in secretary.text
    page = league.go("fixtures/dates/?start=2036-12-16&rounds=2").text
    assert "Tue 16 Dec 2036 Tue 23 Dec and Mon 22 Dec Tue 30 Dec and Mon 29 Dec" in page


def test_a_ladies_section_has_its_own_card_points_and_night_as_at_hdddcl(tmp_path):
    league = NewLeague(preset="darts-and-block-pairs")
    league.add_teams(TEAMS)
    secretary = league.go("fixtures/dates/")
    secretary.tap("Preview the fixtures", start=a_tuesday(league))
    assert "Anchor has 1 board for 4 teams" in secretary.text

    division_page(league, "Ladies").tap("Save", night=3)
    division_page(league, "Ladies").tap("Card and points")
    league.change("5 × Singles", count=4, legs=1, rule_bust="no")
    league.change("2 × Pairs", count=1)
    league.change("3 × Pairs", count=1, legs=1, rule_target=7)
    secretary.tap("Save the rules")
    make_fixtures(league, off=[a_tuesday(league) + dt.timedelta(7)])
    men, ladies = league.season.divisions()
    weeks = [0, 2, 3, 4, 5, 6]
    for division, days_on in (men, 0), (ladies, 2):
        nights = Counter((match.date - a_tuesday(league)).days for match in division.matches.all())
        assert nights == {7 * week + days_on: 2 for week in weeks}
    assert set(Counter((m.date, m.pub) for m in Match.objects.with_names()).values()) == {1}
    before = list(Match.objects.values_list("pk", "date"))
    league.go("fixtures/dates/").tap("Preview the fixtures")
    secretary.tap("Publish")
    assert list(Match.objects.values_list("pk", "date")) == before

    # 501 less 180, 180 and 101 leaves 40. A bust keeps the 20 before it, which leaves double 10.
    visits = [Visit(1, side, n) for n in (180, 180, 101) for side, n in ((0, n), (1, 26))]
    visits += [Visit(1, 0, 20, bust=True), Visit(1, 1, 26), Visit(1, 0, 20, darts=1)]
    match = ladies.matches.get(home__team__name="Anchor Belles", away__team__name="Crown Jewels")
    games = league.score(match, visits, HOME, HOME, AWAY, AWAY, [HandResult(1, 1)] * 7)
    assert (games[0].winner, games[5].legs.get().scores) == (0, [0, 7])
    assert league.table("darts", 1) == [("Anchor Belles", 3, 2), ("Crown Jewels", 2, 0)]
    sheet = tmp_path / "week.csv"
    sheet.write_text(
        "home,away,darts,doms\nBell,Crown,5-2,2-1\nBell Ringers,Anchor Dames,1-4,1-0\n"
    )
    league.command("import_results", sheet)

    # New points for the ladies leave the men alone, and the other way round.
    league.go("rules/for/ladies/")
    league.change("Darts table", per_game=1)
    secretary.tap("Check and save")
    assert [each.standings.division for each in secretary.response.context["effects"].tables] == [
        ladies
    ] * 2
    secretary.tap("Save the rules")
    league.go("rules/")
    league.change("Darts table", win=3)
    secretary.tap("Check and save")
    secretary.tap("Save the rules")
    assert league.table("darts") == [("Bell", 5, 3), ("Crown", 2, 0)]
    assert league.table("darts", 1) == [
        ("Anchor Dames", 4, 6),
        ("Anchor Belles", 3, 5),
        ("Crown Jewels", 2, 2),
        ("Bell Ringers", 1, 1),
    ]
    assert "Points differ between the divisions" in league.public("?table=darts")
    rules = league.public("rules/")
    assert "Ladies plays on Thursdays." in rules
    assert "Ladies: Doms 1 × Pairs Block, first to 7 hands" in rules

    close_season(league.season, by=league.by)
    league.go("end/").tap("Start it")
    men, ladies = Competition.objects.exclude(season=league.season)
    assert (men.rulebook_data, ladies.night, len(ladies.rulebook.format.card)) == (None, 3, 6)
    assert "Bell Ringers" in map(str, ladies.entrants.all())  # nobody goes up to the men's
    assert men.entrants.count() == ladies.entrants.count() == 4


@pytest.mark.whole_system
def test_a_singles_league_plays_in_turn_on_one_board(tmp_path):
    league = NewLeague(preset="singles-darts")
    secretary = league.secretary
    league.find()
    secretary.tap("Add them", names="Ann\nBob\nann")
    assert "Line 3: Ann is already in Division 1." in secretary.text
    assert not Entrant.objects.exists()
    secretary.tap("Add them", names="Ann\nBob\nCath\nDes")
    league.go("fixtures/dates/").tap("Preview the fixtures")
    assert "Division 1 has no pub" in secretary.text
    division_page(league, "Division 1").tap("Save", new_pub="The Swan", matches_a_night=3)
    secretary.tap("Handicaps")
    des = league.season.league.players.get(name="Des")
    secretary.tap("Save the start", holder=f"player-{des.pk}", legs=3)
    assert "On this card a start at Darts can be 2 legs at most." in secretary.text
    secretary.tap("Save the start", holder=f"player-{des.pk}", legs=2)
    make_fixtures(league)

    # Four players meet twice: twelve matches, and with three each a night that is two nights.
    matches = list(Match.objects.with_league())
    assert Counter((m.date - a_tuesday(league)).days for m in matches) == {0: 6, 7: 6}
    assert {match.pub.name for match in matches} == {"The Swan"}
    assert coming_clashes(league.season) == []
    assert move_warnings(matches[0], matches[-1].date) == []

    by_name = {str(match): match for match in matches}
    league.score(by_name["Ann v Bob"], GameResult(0, (3, 1)))
    with pytest.raises(Refusal):  # Des starts with two
        league.score(by_name["Cath v Des"], GameResult(0, (3, 0)))
    with pytest.raises(Refusal, match="Des had a start of 2 legs"):
        record_result(by_name["Bob v Des"], {"match": StatedScore((1, 0), (3, 1))}, by=league.by)
    league.score(by_name["Cath v Des"], GameResult(0, (3, 2)))
    sheet = tmp_path / "week.csv"
    sheet.write_text("home,away,score\nBob,Cath,2-3\n")
    league.command("import_results", sheet)
    # Bob has won three legs, to Des's two.
    assert league.table() == [("Cath", 2, 4), ("Ann", 1, 2), ("Bob", 0, 0), ("Des", 0, 0)]
    assert "Division 1 is played at The Swan, in turn on one board." in league.public("rules/")
    assert len(follow_every_link(league)) > 40

    close_season(league.season, by=league.by)
    league.go("end/").tap("Start it")
    new = Competition.objects.exclude(season=league.season).get()
    assert sorted(map(str, new.entrants.all())) == ["Ann", "Bob", "Cath", "Des"]
    assert (new.venue.name, new.handicaps.get().legs) == ("The Swan", 2)


@pytest.mark.whole_system
def test_a_pairs_division_takes_one_of_a_pubs_boards_from_its_teams():
    league = NewLeague("Darts")
    league.add_games(3, "501")
    league.open("Anchor A,Anchor\nAnchor B,Anchor\nBell,Bell\nCrown,Crown")
    anchor = league.season.league.pubs.get(name="Anchor")
    league.go("teams/").tap("Add the division", name="Crib pairs")
    secretary = division_page(league, "Crib pairs")
    secretary.tap("Save", played_by="pairs")
    secretary.tap("Add them", names="Ann & Bob\nCath")
    assert "Line 2: Give two names" in secretary.text
    secretary.tap("Add them", names="Ann & Bob\nCath and Des\nEve + Fred\nGail & Hal")
    secretary.tap("Save", new_pub="anchor")  # which is the one that the league has
    secretary.tap("Card and points")
    league.change("Name and walkover", name="Crib")
    secretary.tap("3 × Singles")
    secretary.open(f"{secretary.path}?game=Crib")
    secretary.tap("Done", count=1, players=2, legs=3)
    secretary.tap("Save the rules")
    league.go("fixtures/dates/").tap("Preview the fixtures", start=a_tuesday(league))
    assert "Anchor has 1 board, and needs 2 for Crib pairs, Anchor A and Anchor B" in secretary.text
    league.go(f"pubs/{anchor.pk}/").tap("Save", boards=2)
    make_fixtures(league)

    at_anchor = [m for m in Match.objects.with_league() if m.pub == anchor]
    nights = [a_tuesday(league) + dt.timedelta(weeks=week) for week in range(6)]
    expected = {(night, teams): 1 if teams else 2 for night in nights for teams in (True, False)}
    assert Counter((m.date, bool(m.home.team)) for m in at_anchor) == expected
    first = {m.date: m for m in at_anchor if m.home.team}
    bell = Match.objects.filter(home__team__name="Bell").first()
    bell.venue = anchor
    assert any(f"by {first[nights[0]]} and Crib pairs" in w for w in move_warnings(bell, nights[0]))

    pairs = next(m for m in at_anchor if str(m) == "Ann & Bob v Cath & Des")
    league.score(pairs, GameResult(1, (1, 2)))
    assert league.table("crib", 1) == [("Cath & Des", 1, 2), ("Ann & Bob", 0, 0)]
    assert len(follow_every_link(league)) > 40


def starts(match, league):
    lines = open_card(match, by=league.by).games.select_related("game")
    return [(line.game.terms.start.points, line.game.terms.start.legs) for line in lines]


def test_a_team_or_a_player_starts_ahead_on_every_card_that_is_not_begun():
    league = NewLeague("Games")
    league.add_games(1, "301", legs=3)
    league.add_games(1, "501", players=2)
    league.add_games(1, "Fives and threes to 61")
    league.open()
    played, match, back = (
        league.match("Crown", "Bell"),
        league.match(),
        league.match("Bell", "Anchor"),
    )
    league.score(played, HOME, HOME, HOME)
    open_card(match, by=league.by)
    bell = f"team-{match.away.team_id}"
    ann, bob = (
        sign_player(league.season, match.away.team, n, by=league.by) for n in ("Ann", "Bob")
    )
    secretary = league.go("rules/for/division-1/handicaps/")
    secretary.tap("Save the start", holder=bell, game="Darts", points=100, legs=1)
    secretary.tap("Save the start", holder=bell, game="Fives and threes", points=61)
    assert "can be 60 pegs at most" in secretary.text
    secretary.tap("Save the start", holder=bell, game="Fives and threes", points=53)
    secretary.tap("Save the start", holder=f"player-{ann.pk}", game="Darts", points=200)
    assert starts(played, league) == [((), ())] * 3
    assert starts(match, league) == [((0, 100), (0, 1)), ((0, 100), ()), ((0, 53), ())]
    # Ann's 200 and Bob's 100, from his team, give the pair 150.
    name_players(match, 1, {Place(1, 0): bob, Place(2, 0): ann, Place(2, 1): bob}, by=league.by)
    assert starts(match, league)[1] == ((0, 100), ())  # while the line-up is secret
    change_limits(league.season, unseen_line_ups=False, by=league.by)
    assert starts(match, league)[1] == ((0, 150), ())
    secretary.open(f"/cards/{match.pk}/")
    for start in ("1 leg and 100 points a leg", "150 points", "53 pegs"):
        assert f"Start for Bell: {start}" in secretary.text
    assert "Fives and threes, a start of 53 pegs in each leg for Bell." in league.public("rules/")

    # Bell need 201 and one leg, and then 8 pegs. It was all put on the wrong card at first.
    darts = [Visit(1, 1, 180), Visit(1, 0, 60), Visit(1, 1, 21, darts=2)]
    lines = list(open_card(match, by=league.by).games.select_related("game"))
    for line, events in zip(lines, (darts, [HOME], [Peg(1, 1, 8)]), strict=True):
        payloads = list(map(event_to_data, events))
        record_game_entries(line, *Submission.chain(payloads, None), by=league.by)
    move_card(match, back, by=league.by)
    games = [line.game for line in open_card(back, by=league.by).games.select_related("game")]
    assert [(game.winner, game.legs_won) for game in games] == [
        (0, [2, 0]),
        (1, [0, 1]),
        (0, [1, 0]),
    ]
    league.go("rules/for/division-1/handicaps/").tap("Remove Bell’s start at Darts")
    assert Handicap.objects.count() == 2


def test_undoing_a_moved_card_leaves_no_start_behind():
    league = NewLeague("Darts")
    league.add_games(1, "501")
    league.open()
    match, other = league.match(), league.match("Anchor", "Crown")
    secretary = league.go("rules/for/division-1/handicaps/")
    secretary.tap("Save the start", holder=f"team-{match.away.team_id}", points=100)
    league.score(match, HOME)
    move_card(match, other, by=league.by)
    assert starts(other, league) == [((0, 100), ())]
    put_back(match, open_card(match, by=league.by).rewrites.get().began_at, by=league.by)
    assert (starts(match, league), starts(other, league)) == ([((0, 100), ())], [((), ())])


def test_a_cup_has_its_own_card_and_gives_a_lower_division_a_start():
    league = NewLeague("Darts")
    league.add_games(3, "501")
    league.open("team,division\nAnchor,Top\nBell,Bottom")
    cup = create_cup(league.season, "teams", Settings("Shield"), by=league.by)
    secretary = league.go("rules/for/shield/")
    assert "Tables and points" not in secretary.text
    league.change("3 × Singles", count=1, rule_start=301)
    secretary.tap("Save the rules")
    bottom = league.season.divisions().get(name="Bottom")
    league.go("rules/for/shield/handicaps/")
    secretary.tap("Save the start", holder=f"division-{bottom.pk}", points=141)
    cup.refresh_from_db()
    set_entrants(cup, list(league.season.league.teams.all()), by=league.by)
    make_draw(cup, by=league.by)
    tie = cup.competition.matches.get()
    bell = [side.name for side in tie.sides].index("Bell")
    [game] = league.score(tie, [Visit(1, bell, 160, darts=3)])  # 301 less 141
    assert game.winner == bell
    assert len(Visitor("/").response.context["season"].rulebook.format.card) == 3


def test_a_division_is_added_changed_and_deleted_only_when_empty(night, office):
    office.post("teams", name="Second")
    second = night.season.divisions().get(name="Second")
    office.post("edit-division", second.pk, save="", name="Division 2", promoted=2, relegated=0)
    second.refresh_from_db()
    assert (second.name, second.promoted) == ("Division 2", 2)
    crowded = {"save": "", "name": "Division 1", "promoted": 3, "relegated": 2}
    assert "too few teams" in words(office.post("edit-division", night.division.pk, **crowded))
    assert "still has teams" in words(office.post("edit-division", night.division.pk, delete=""))
    office.post("edit-division", second.pk, delete="")
    assert list(night.season.divisions()) == [night.division]
