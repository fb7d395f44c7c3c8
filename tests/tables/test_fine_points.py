"""Rules of a table that a small slip would change, and only in a rare season."""

import pytest

from league.access.actors import HOST
from league.seasons.operations import adjust_points
from league.seasons.presets import darts_and_doms
from league.tables.results import read_season
from tests.builders import Night, expunge
from tests.tables.leagues import Letters
from tests.tables.test_faults import nine_games

pytestmark = pytest.mark.django_db


def test_only_a_loss_by_one_game_is_close():
    league = Letters(win=3, close_loss=1)
    league.play("AB54 CD53")
    assert [league.row(team).record.points for team in "ABCD"] == [3, 1, 3, 0]


def test_an_away_draw_is_not_an_away_win():
    league = Letters(rulebook=nine_games("away-wins", per_game=0, win=2, draw=1))
    league.play("AB44")
    assert league.order() == "1A 1B 3C 3D"


def test_a_deduction_from_the_overall_table_leaves_its_parts_alone(night):
    adjust_points(night.entrants["Swan"], -3, "Late", table="overall", by=HOST)
    assert [night.table(key)["Swan"][-1] for key in ("darts", "doms", "overall")] == [0, 0, -3]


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
