"""The `standings` command."""

import csv
import json

import pytest
from django.core.management import CommandError

from league.access.actors import HOST
from league.clubs.operations import add_team
from league.seasons.operations import adjust_points, enter_team

SEASON = ("--league", "test-league", "--season", "2026-27")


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
