"""Pubs, and where matches are played as teams move and pubs change."""

import pytest

from league.access.actors import HOST
from league.fixtures.models import Match
from league.fixtures.operations import move_match
from league.fixtures.values import WEEK
from league.office.pubs import change_pub
from league.office.season_end import close_season, reopen_season
from league.tables.results import read_season
from tests.builders import words
from tests.office.helpers import team


@pytest.fixture
def lion(night):
    """Red Lion A's pub, with a played match, an overdue one, a past singles tie and one to come."""
    today = night.league.today()
    move_match(night.match, today + WEEK, by=HOST)
    night.result("Red Lion A", "Swan", today - 3 * WEEK, darts=(3, 2), doms=(2, 2))
    night.overdue = night.add_match("Red Lion A", "Plough", today - 2 * WEEK)
    cup = night.season.competitions.create(name="Singles", slug="singles", kind="cup")
    ann, eve = (cup.entrants.create(player=night.players[n]) for n in ("Ann Ash", "Eve Elm"))
    cup.matches.create(home=ann, away=eve, date=today - WEEK)
    return night.match.home.team.pub


def pubs():
    return [match.pub.name for match in Match.objects.with_names()]


def move_team(night, office, pub, **more):
    answers = {"name": "Red Lion A", "division": night.division.pk, "pub": pub.pk}
    return office.post("edit-team", "red-lion-a", save="", **answers, **more)


def test_a_teams_new_pub_takes_only_the_matches_still_to_come(night, office, lion):
    revision = Match.objects.last().revision
    move_team(night, office, night.league.pubs.get(name="The Swan"))
    assert pubs() == ["The Red Lion"] * 3 + ["The Swan"]
    assert Match.objects.last().revision > revision
    assert "has matches, so it cannot" in words(office.post("edit-pub", lion.pk, delete=""))


def test_moving_back_leaves_no_trace_on_a_teams_matches(night, office, lion):
    move_team(night, office, night.league.pubs.get(name="The Swan"))
    move_team(night, office, lion)
    assert not Match.objects.filter(home__team__isnull=False, venue__isnull=False).exists()
    assert pubs() == ["The Red Lion"] * 4


def test_an_overdue_match_that_is_rearranged_goes_to_the_new_pub(night, office, lion):
    move_team(night, office, night.league.pubs.get(name="The Swan"))
    move_match(night.overdue, night.league.today() + 2 * WEEK, by=HOST)
    assert Match.objects.get(pk=night.overdue.pk).pub.name == "The Swan"


def test_a_pubs_new_name_reaches_the_past_only_as_a_correction(office, lion):
    office.post("edit-pub", lion.pk, save="", name="The Loin", boards=1)
    assert pubs() == ["The Red Lion"] * 3 + ["The Loin"]
    office.post("edit-pub", lion.pk, save="", name="The Red Lion", boards=1)
    assert not Match.objects.filter(home__team__isnull=False, venue__isnull=False).exists()
    office.post("edit-pub", lion.pk, save="", name="The Loin", boards=1)
    office.post("edit-pub", lion.pk, save="", name="The Lion", boards=1, correction="on")
    assert pubs() == ["The Lion"] * 4


def test_a_first_address_reaches_every_match(lion):
    change_pub(lion, "The Red Lion", "1 High Street", 1, by=HOST)
    assert {match.pub.address for match in Match.objects.all()} == {"1 High Street"}


def test_reopening_a_season_keeps_its_past_where_it_was(night, lion):
    close_season(night.season, by=HOST)
    change_pub(lion, "The Lion Hotel", "", 1, by=HOST)
    reopen_season(night.season, by=HOST)
    assert pubs() == ["The Red Lion"] * 3 + ["The Lion Hotel"]


def test_a_pub_is_overfilled_only_after_a_warning(night, office, lion):
    swan = night.add_match("Swan", "Plough", night.league.today() + WEEK).pub
    assert "The Swan has 1 board, taken" in words(move_team(night, office, swan))
    assert set(pubs()[:4]) == {"The Red Lion"}
    change_pub(swan, "The Swan", "", 2, by=HOST)
    move_team(night, office, swan)
    assert pubs()[3:] == ["The Swan"] * 2

    fewer = {"save": "", "name": "The Swan", "boards": 1}
    assert "Not changed yet" in words(office.post("edit-pub", swan.pk, **fewer))
    assert night.league.pubs.get(pk=swan.pk).boards == 2
    office.post("edit-pub", swan.pk, anyway="", **fewer)
    assert night.league.pubs.get(pk=swan.pk).boards == 1


def test_a_pairs_tie_is_at_the_first_named_players_pub_whatever_the_teams_are_called(night):
    cup = night.season.competitions.create(name="Pairs", slug="pairs", kind="cup")
    pairs = [("Ann Ash", "Eve Elm"), ("Fred Fir", "Bob Beech")]
    one, other = (
        cup.entrants.create(player=night.players[first], partner=night.players[second])
        for first, second in pairs
    )
    ties = [cup.matches.create(home=one, away=other), cup.matches.create(home=other, away=one)]
    listed = read_season(night.season).fixtures_in(cup)
    assert [tie.pub.name for tie in (*ties, *listed)] == ["The Red Lion", "The Crown B"] * 2


def test_a_pub_is_added_changed_and_deleted_only_when_unused(night, office):
    office.post("pubs", name="The Fox", address="1 Mill Lane", boards=2)
    fox = night.league.pubs.get(name="The Fox", address="1 Mill Lane", boards=2)
    assert "already a pub called The Fox" in words(office.post("pubs", name="the fox", boards=1))
    assert office.post("edit-pub", fox.pk, save="", name="The Fox", boards=0).status_code == 422
    office.post("edit-pub", fox.pk, save="", name="The Vixen", boards=3)
    assert "The Vixen 3 boards · no teams" in words(office.get("pubs"))

    swan = team(night, "Swan").pub
    assert "is home to Swan" in words(office.post("edit-pub", swan.pk, delete=""))
    Match.objects.update(venue=fox)
    assert "has matches" in words(office.post("edit-pub", fox.pk, delete=""))
    Match.objects.update(venue=None)
    office.post("edit-pub", fox.pk, delete="")
    assert night.league.pubs.count() == 4
