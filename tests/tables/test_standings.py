import csv
import datetime as dt
import json

import pytest
from django.core.management import CommandError

from league.access.actors import HOST
from league.clubs.operations import add_team
from league.seasons.operations import adjust_points, enter_team
from tests.builders import expunge

WEEK_1, WEEK_2 = dt.date(2026, 10, 6), dt.date(2026, 10, 13)
SEASON = ("--league", "test-league", "--season", "2026-27")


def test_an_unplayed_match_is_never_a_draw(night):
    assert set(night.table().values()) == {(0, 0, 0, 0, 0, 0, 0)}
    assert [row.position for row in night.standings().rows] == [1, 1, 1, 1]


def test_a_match_with_only_its_darts_counts_only_there(night):
    night.result("Plough", "Swan", darts=(4, 1))
    assert night.table("doms")["Swan"] == (0, 0, 0, 0, 0, 0, 0)
    assert night.table()["Plough"] == (1, 1, 0, 0, 4, 1, 2)


def test_an_expunged_team_leaves_the_table_with_its_results(night):
    night.result("Plough", "Swan", darts=(5, 0))
    night.result("Crown B", "Plough", darts=(3, 2))
    expunge(night.entrants["Swan"], by=night.secretary)
    assert "Swan" not in night.table()
    assert night.table("darts")["Plough"] == (1, 0, 0, 1, 2, 3, 0)
    assert "Swan withdrew, and their results do not count." in night.standings().notes


def test_a_deduction_shows_its_reason_in_its_table_and_the_overall_one(night):
    night.result("Plough", "Swan", darts=(5, 0), doms=(3, 1))
    adjust_points(night.entrants["Plough"], -3, "late card", table="darts", by=night.secretary)
    assert [night.table(key)["Plough"][-1] for key in ("darts", "doms", "overall")] == [-1, 2, 1]
    assert night.standings().rows[0].part_points == (-1, 2)
    assert "Plough: 3 points deducted in the Darts table (late card)." in night.standings().notes
    assert not any("deducted" in note for note in night.standings("doms").notes)


def test_movement_form_and_the_rule_that_split_level_teams(night):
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


def test_the_command_prints_each_format(night, command):
    night.result("Plough", "Swan", darts=(4, 1), doms=(1, 3))
    text, _ = command("standings", *SEASON, "--table", "doms")
    assert text.splitlines()[2].split() == ["1", "Swan", "1", "1", "0", "0", "3", "1", "2"]
    sheet, _ = command("standings", *SEASON, "--format", "csv")
    assert sheet.splitlines()[:2] == [
        "position,team,played,won,drawn,lost,for,against,points,division",
        "1,Plough,1,1,0,0,5,4,2,Division 1",
    ]
    rows = json.loads(command("standings", *SEASON, "--table", "darts", "--format", "json")[0])
    assert (rows[0]["team"], rows[0]["for"], rows[-1]["position"]) == ("Plough", 4, 4)


def test_a_name_stays_text_in_a_spreadsheet_and_a_number_stays_a_number(night, command):
    entrant = enter_team(night.division, add_team(night.league, "=1+1", by=HOST), by=HOST)
    adjust_points(entrant, -2, "", by=HOST)
    *_, last = csv.DictReader(command("standings", *SEASON, "--format", "csv")[0].splitlines())
    assert (last["team"], last["points"]) == ("'=1+1", "-2")


@pytest.mark.parametrize(
    ("flag", "choices"),
    [
        ("--league", "Test League"),
        ("--season", "2026-27"),
        ("--division", "Division 1"),
        ("--table", "darts, doms"),
    ],
)
def test_an_unknown_name_lists_the_known_ones(night, command, flag, choices):
    with pytest.raises(CommandError, match=f"Choose from: {choices}"):
        command("standings", *SEASON, flag, "nope")
