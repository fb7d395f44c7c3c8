"""The rules of a table."""

import datetime as dt

import pytest

from league.access.actors import HOST
from league.seasons.operations import adjust_points
from league.seasons.presets import darts_and_doms
from league.tables.results import read_season
from tests.builders import Night, expunge
from tests.tables.leagues import Letters, nine_games

pytestmark = pytest.mark.django_db

WEEK_1, WEEK_2 = dt.date(2026, 10, 6), dt.date(2026, 10, 13)


def test_an_unplayed_match_is_never_a_draw(night):
    assert set(night.table().values()) == {(0, 0, 0, 0, 0, 0, 0)}
    assert [row.position for row in night.standings().rows] == [1, 1, 1, 1]


def test_a_match_with_only_its_darts_counts_only_there(night):
    night.result("Plough", "Swan", darts=(4, 1))
    assert night.table("doms")["Swan"] == (0, 0, 0, 0, 0, 0, 0)
    assert night.table()["Plough"] == (1, 1, 0, 0, 4, 1, 2)


def test_a_deduction_shows_its_reason_in_its_table_and_the_overall_one(night):
    night.result("Plough", "Swan", darts=(5, 0), doms=(3, 1))
    adjust_points(night.entrants["Plough"], -3, "late card", table="darts", by=night.secretary)
    assert [night.table(key)["Plough"][-1] for key in ("darts", "doms", "overall")] == [-1, 2, 1]
    assert night.standings().rows[0].part_points == (-1, 2)
    assert "Plough: 3 points deducted in the Darts table (late card)." in night.standings().notes
    assert not any("deducted" in note for note in night.standings("doms").notes)


def test_a_table_gives_the_weeks_movement_the_form_and_the_rule_that_split_teams(night):
    night.result("Plough", "Swan", WEEK_1, darts=(3, 2))
    night.result("Crown B", "Red Lion A", WEEK_1, darts=(4, 1))
    night.result("Swan", "Crown B", WEEK_2, darts=(5, 0))
    table = night.standings("darts")
    assert [(row.entrant.name, row.movement, row.form) for row in table.rows] == [
        ("Swan", 2, "LW"),
        ("Plough", 0, "W"),
        ("Crown B", -2, "WL"),
        ("Red Lion A", 0, "L"),
    ]
    assert table.notes == ["On games difference: Swan above Plough above Crown B."]


def test_only_a_loss_by_one_game_is_close():
    league = Letters(win=3, close_loss=1)
    league.play("AB54 CD53")
    assert [league.row(team).record.points for team in "ABCD"] == [3, 1, 3, 0]


def test_an_away_draw_is_not_an_away_win():
    league = Letters(rulebook=nine_games("away-wins", per_game=0, win=2, draw=1))
    league.play("AB44")
    assert league.order() == "1A 1B 3C 3D"


def test_a_struck_out_teams_matches_go_whether_it_was_at_home_or_away():
    league = Letters()
    league.play("AD90 DB09 CA54 BD DC BC")
    expunge(league.entrants["D"], by=HOST)
    assert [league.line(team) for team in "AB"] == [(1, 0, 0, 1, 4, 5, 0), (0,) * 7]
    assert [f"{f.home}{f.away}" for f in read_season(league.season).to_play] == ["BC"]


def test_a_struck_out_team_takes_a_relegation_place():
    league = Letters()
    league.division.relegated = 2
    expunge(league.entrants["D"], by=HOST)
    assert league.standings().relegated == 1


def test_a_play_off_splits_teams_in_its_own_table_only():
    night = Night(darts_and_doms(tie_breaks=("play-off",)))
    for place, entrant in enumerate(night.entrants.values(), 1):
        entrant.play_off_places.create(table="darts", place=place)
    positions = {
        key: [row.position for row in night.standings(key).rows] for key in ("darts", "doms")
    }
    assert positions == {"darts": [1, 2, 3, 4], "doms": [1, 1, 1, 1]}
