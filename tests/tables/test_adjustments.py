"""Deductions, bonuses and play-offs."""

import datetime as dt

import pytest
from django.urls import reverse

from league.access.actors import HOST
from league.clubs.operations import add_team
from league.office.season_end import reopen_season
from league.seasons.models import Adjustment, PlayOffPlace
from league.seasons.operations import add_division, adjust_points, enter_team
from tests.builders import signed_in, words
from tests.office.helpers import roll_over
from tests.visitor import Visitor

POINTS = "/office/test-league/points/"
PLAY_OFFS = "/office/test-league/play-offs/"


def deduct(night, desk, **changes):
    answers = {"team": night.entrants["Swan"].pk, "sign": -1, "points": 2, "table": "darts"}
    return desk.post(POINTS, answers | {"reason": "Late card"} | changes, follow=True)


def swans_points(night):
    return [night.table(key)["Swan"][-1] for key in ("darts", "doms", "overall")]


@pytest.mark.parametrize(
    ("changes", "points"),
    [
        ({}, [-2, 0, -2]),
        ({"table": "*"}, [-2, -2, -4]),
        ({"table": "overall", "sign": 1}, [0, 0, 2]),
    ],
)
def test_points_go_on_one_table_or_all_with_a_public_reason(night, desk, client, changes, points):
    client.get(night.season.get_absolute_url())
    deduct(night, desk, **changes)
    assert swans_points(night) == points
    assert "(Late card)" in words(client.get(night.season.get_absolute_url()))


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"reason": " "}, "Say why"),
        ({"points": "-2"}, "or equal to 1"),
        ({"team": 0}, "not in this"),
        ({"date": "2199-01-01"}, "has not come yet"),
    ],
)
def test_bad_answers_change_nothing(night, desk, changes, said):
    assert said in words(deduct(night, desk, **changes))
    assert not Adjustment.objects.exists()


def test_a_double_tap_deducts_once(night, desk):
    deduct(night, desk, table="doms")
    assert "already have -2" in words(deduct(night, desk, table="*"))
    assert swans_points(night) == [0, -2, -2]


def test_a_deduction_is_removed_and_that_is_undone(night, desk):
    deduct(night, desk)
    remove = f"{POINTS}{Adjustment.objects.get().pk}/remove/"
    page = desk.post(remove, follow=True)
    assert swans_points(night) == [0, 0, 0]
    assert "removed already" in words(desk.post(remove))
    desk.post(POINTS, {field.name: field.value() for field in page.context["removed"]})
    assert swans_points(night) == [-2, 0, -2]


def test_a_deduction_is_dated_today_unless_another_day_is_given(night, desk):
    today = night.league.today()
    assert f'value="{today}"' in desk.get(POINTS).text
    deduct(night, desk)
    deduct(night, desk, date=today - dt.timedelta(7))
    assert [each.date for each in Adjustment.objects.all()] == [today, today - dt.timedelta(7)]


def test_undo_brings_back_an_undated_deduction_exactly_and_once(night, desk):
    first = adjust_points(night.entrants["Swan"], -1, "", by=HOST)
    deduct(night, desk)
    before = list(Adjustment.objects.values())
    undo = desk.post(f"{POINTS}{first.pk}/remove/", follow=True).context["removed"]["undo"].value()
    assert desk.post(POINTS, {"undo": undo + "x"}).status_code == 422
    for _ in range(2):
        desk.post(POINTS, {"undo": undo})
    assert list(Adjustment.objects.values()) == before


def test_an_old_seasons_deductions_are_listed_and_changed_once_it_is_reopened(night, desk):
    deduct(night, desk)
    remove, old = f"{POINTS}{Adjustment.objects.get().pk}/remove/", "?season=2026-27"
    roll_over(night)
    assert f'href="{old}"' in desk.get(POINTS).text
    assert "reopen it first. In 2026-27 Swan -2 in Darts" in words(desk.get(POINTS + old))
    assert "is closed" in words(desk.post(remove))
    reopen_season(night.season, by=HOST)
    desk.post(remove)
    answers = {"team": night.entrants["Swan"].pk, "sign": -1, "points": 3, "table": "doms"}
    desk.post(POINTS + old, answers | {"reason": "A ringer"})
    assert swans_points(night) == [0, -3, -3]


def test_a_reason_is_cleaned(night):
    given = adjust_points(night.entrants["Swan"], -1, "Late\u202e  card\x07", by=HOST)
    assert given.reason == "Late card"


@pytest.fixture
def level(doms):
    """Plough and Swan have each beaten Crown B 5-3."""
    for team in ("Plough", "Swan"):
        doms.result(team, "Crown B", match=(5, 3))
    return doms


def play_off(night, plough, swan):
    first, second = (night.entrants[team].pk for team in ("Plough", "Swan"))
    answers = {"level": f"{first}.{second}", f"place-{first}": plough, f"place-{second}": swan}
    return signed_in(night.secretary).post(PLAY_OFFS, answers, follow=True)


def top_two(night):
    night.season = night.league.seasons.get()
    return [(row.position, row.entrant.name) for row in night.standings().rows[:2]]


def test_a_play_off_splits_level_teams_and_can_be_taken_back(level):
    desk = signed_in(level.secretary)
    assert "level in 1st place on 2 points Plough came" in words(desk.get(PLAY_OFFS))
    page = play_off(level, 2, 1)
    assert top_two(level) == [(1, "Swan"), (2, "Plough")]
    desk.post(PLAY_OFFS, {"forget": page.context["forms"][0].key})
    assert top_two(level) == [(1, "Plough"), (1, "Swan")]


def test_a_shared_title_leads_to_its_own_divisions_play_off(night):
    second = add_division(night.season, "Second", by=HOST)
    for name in ("Bell", "Ship"):
        night.entrants[name] = enter_team(second, add_team(night.league, name, by=HOST), by=HOST)
    night.result("Bell", "Ship", darts=(3, 2), doms=(2, 2))
    secretary = Visitor(PLAY_OFFS, signed_in(night.secretary))
    assert f"Nobody is level in the Overall table of {night.division}" in secretary.text
    secretary.open(reverse("close-season", args=[night.league.slug]))
    secretary.tap("play-off")
    assert "Second level in 1st place on 1 point Bell came" in secretary.text
    bell, ship = (night.entrants[name].pk for name in ("Bell", "Ship"))
    secretary.tap("Save the play-off", **{f"place-{bell}": 2, f"place-{ship}": 1})
    assert "This play-off has split them" in secretary.text
    placed = PlayOffPlace.objects.values_list("entrant", "table", "place")
    assert set(placed) == {(bell, "doms", 2), (ship, "doms", 1)}
    secretary.tap(str(night.division))
    assert "Nobody is level in the Doms table" in secretary.text
    assert "No longer level" not in secretary.text


def test_a_play_off_needs_a_winner_and_teams_that_are_still_level(level):
    assert "leave them all level" in words(play_off(level, 1, 1))
    level.result("Swan", "Red Lion A", match=(8, 0))
    assert "no longer the teams that are level" in words(play_off(level, 1, 2))
    assert not PlayOffPlace.objects.exists()
