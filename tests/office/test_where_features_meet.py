"""Withdrawals, cups, totals carried forward and closed seasons, taken two at a time."""

import datetime as dt

import pytest

from league.access.actors import HOST
from league.cards.models import Score
from league.fixtures.clashes import Clash
from league.fixtures.drafts import publish_fixtures
from league.fixtures.models import Match
from league.fixtures.operations import move_match
from league.fixtures.values import WEEK, Plan
from league.office.desk import to_do
from league.office.models import Treatment
from league.office.season_end import close_season, reopen_season
from league.office.setup import change_league
from league.office.withdrawals import reinstate_team
from league.seasons.presets import PRESETS
from league.tables.honours import champions
from league.tables.results import read_season
from tests.builders import change_rulebook, expunge, words
from tests.cups.knockouts import TeamCup
from tests.office.helpers import DAY, Office, roll_over, withdraw


@pytest.fixture
def halfway(night):
    """Three weeks of six have gone, and are known only as each team's totals."""
    night.match.delete()
    night.start = night.league.today() - 3 * WEEK + DAY
    publish_fixtures(night.season, Plan(night.start), by=HOST)
    for entrant in night.entrants.values():
        for table in ("darts", "doms"):
            up_to = night.start + 2 * WEEK
            entrant.carried_forward.create(table=table, won=1, lost=2, points=2, up_to=up_to)
    return night


def test_matches_in_the_carried_totals_await_no_card(halfway):
    assert to_do(halfway.season, HOST).overdue == []
    sheet = Office(halfway).get("week-of-cards", of=halfway.start + 3 * WEEK)
    assert len(sheet.context["rows"]) == 2


@pytest.mark.parametrize("treatment", ["walkovers", "halves"])
def test_a_withdrawal_leaves_alone_the_matches_in_the_carried_totals(halfway, treatment):
    withdrawal = withdraw(halfway, "Swan", treatment)
    touched = [*withdrawal.conceded.all(), *withdrawal.struck_out.all()]
    assert [(match.date - halfway.start) // WEEK for match in touched] == [3, 4, 5]


def test_wiping_a_team_out_says_that_the_carried_totals_keep_it(halfway):
    swan = halfway.entrants["Swan"]
    page = Office(halfway).post("withdrawals", team=swan.pk, treatment="expunge")
    assert "still count any matches against Swan" in words(page)


def test_remaking_never_plays_again_what_is_in_the_carried_totals(halfway):
    first_half = Match.objects.filter(date__lte=halfway.start + 2 * WEEK).values_list("pk", "date")
    before = set(first_half)
    publish_fixtures(halfway.season, Plan(halfway.start + WEEK), by=HOST)
    assert set(first_half.all()) == before


@pytest.mark.parametrize("treatment", Treatment.values)
def test_a_withdrawal_is_reversed_after_a_postponement_a_remake_and_new_rules(night, treatment):
    night.match.delete()
    start, swan = night.league.today() + WEEK, night.entrants["Swan"]
    publish_fixtures(night.season, Plan(start), by=HOST)
    move_match(swan.home_matches.first(), None, by=HOST)
    withdraw(night, "Swan", treatment)
    publish_fixtures(night.season, Plan(start, afresh=True, seed=3), by=HOST)
    change_rulebook(night.season, PRESETS["seven-and-five"].rulebook, by=HOST)
    # They were given under the old rules, so each stays a whitewash of that card's five games.
    two_walkovers = (2, 2, 0, 0, 10, 0, 4)
    assert night.table("darts")["Plough"] == (
        two_walkovers if treatment == "walkovers" else (0,) * 7
    )

    with pytest.raises(Clash, match="already have a match"):
        reinstate_team(swan, by=HOST)
    reinstate_team(swan, anyway=True, by=HOST)
    pairs = Match.objects.not_struck_out().values_list("home", "away")
    assert (len(pairs), len(set(pairs)), Score.objects.count()) == (12, 12, 0)


def test_the_desk_asks_for_a_walkover_in_each_cup_tie_of_a_team_that_has_gone(night):
    cup = TeamCup(night, plate_rounds=1)
    expunge(night.entrants["Swan"], by=HOST)
    cup.play("Red Lion A", "Crown B")
    assert to_do(night.season, HOST).abandoned_ties == [cup.match("Plough", "Swan")]
    cup.play("Plough", "Swan")
    assert "have withdrawn Crown B v Swan Cup Plate" in words(Office(night).get("office"))


def test_a_team_that_withdrew_wins_no_title(night):
    for winner, loser in [("Swan", "Plough"), ("Swan", "Crown B"), ("Plough", "Crown B")]:
        night.result(winner, loser, darts=(3, 2), doms=(3, 1))
    withdraw(night, "Swan", "walkovers")
    assert {str(each.winners[0]) for each in champions(read_season(night.season))} == {"Plough"}


def test_a_card_left_unsent_in_a_closed_season_leaves_the_desk(night):
    night.winners(0)
    move_match(night.match, night.league.today() - WEEK, by=HOST)
    assert len(to_do(night.season, HOST).overdue) == 1
    assert to_do(roll_over(night), HOST).overdue == []


def test_a_closed_season_keeps_its_start_time_until_it_is_reopened(night):
    season = night.season
    close_season(season, by=HOST)
    later = {"start_time": dt.time(21), "time_zone": "Europe/Paris"}
    change_league(season, night.league.name, season.name, **later, by=HOST)
    assert (season.start_time, season.time_zone) == (dt.time(20), "Europe/London")
    reopen_season(season, by=HOST)
    assert (season.start_time, season.time_zone) == tuple(later.values())


@pytest.mark.parametrize("treatment", ["walkovers", "halves"])
def test_a_late_card_is_asked_for_before_a_withdrawal_takes_its_match(night, treatment):
    late = night.add_match("Swan", "Plough", night.league.today() - WEEK)
    page = Office(night).post("withdrawals", team=late.home.pk, treatment=treatment)
    assert page.context["outcome"].overdue == [late]
