"""Real seasons, kept outside the project."""

import csv
from pathlib import Path

import pytest

from league.sheets.match.names import Mention, Names
from tests.sheets.sheets import read

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
SEASON = ("--league", "Real", "--season", "Published")
FIGURES = ("position", "played", "won", "drawn", "lost", "for", "against", "points")

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the outside data is not here")


def figures(table, columns):
    return [[row[column] for column in columns] for row in csv.DictReader(table.splitlines())]


def published(season, name):
    return (DATA / "seasons" / season / name).read_text(encoding="utf-8")


def test_a_darts_league_with_a_withdrawal_gives_its_published_table(command):
    results = DATA / "seasons/darts-withdrawal/results.csv"
    flags = published("darts-withdrawal", "options.txt").splitlines()
    command("import_results", results, *SEASON, *flags)
    table, _ = command("standings", *SEASON, "--format=csv")
    columns = ("team", *FIGURES)
    assert figures(table, columns) == figures(published("darts-withdrawal", "table.csv"), columns)


def test_a_season_with_two_digit_years_and_a_deduction_gives_its_published_table(command, tmp_path):
    deduction = tmp_path / "deduction.csv"
    deduction.write_text("team,points,reason\nPortsmouth,-9,administration")
    results = DATA / "sheets/two-digit-years.csv"
    out, warnings = command(
        "import_results", results, *SEASON, "--points=3,1,0", "--adjustments", deduction
    )
    table, _ = command("standings", *SEASON, "--format=csv")
    assert figures(table, FIGURES) == figures(published("football-deduction", "table.csv"), FIGURES)
    assert ("380 results" in out, warnings) == (True, "")


@pytest.mark.parametrize(
    "results", sorted(DATA.glob("seasons/*/results.csv")), ids=lambda path: path.parent.name
)
def test_real_teams_are_not_near_misses_even_in_the_first_week(results):
    rows, findings = read(results.read_bytes())
    assert findings.faults == findings.warnings == []
    first_week = [Mention(row.line, (row.home, row.away), row.date) for row in rows[:12]]
    assert all(Names(first_week, [], {}).meant(findings).values())


def test_a_seasons_grid_gives_the_top_and_bottom_of_its_published_table(command):
    out, warnings = command("import_results", DATA / "sheets/grid.txt", *SEASON, "--points=3,1,0")
    table, _ = command("standings", *SEASON, "--format=csv")
    rows = figures(table, ("team", *FIGURES[1:]))
    # The ends of the 2010-11 Premier League table.
    assert rows[0] == ["Manchester United", "38", "23", "11", "4", "78", "37", "80"]
    assert rows[-1] == ["West Ham United", "38", "7", "12", "19", "43", "70", "33"]
    assert ("380 results" in out, warnings) == (True, "")
