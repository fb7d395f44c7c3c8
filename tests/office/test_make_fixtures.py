import csv
import datetime as dt
import re
from collections import Counter

import pytest
from django.core.management import CommandError

from league.access.actors import HOST
from league.clubs.models import League
from league.clubs.operations import create_league
from league.fixtures.models import Match

TEAMS = """team,venue,boards,division
Crown A,The Crown,,One
Crown B,The Crown,,Two
Club A,The Club,2,One
Club B,The Club,2,One
Club C,The Club,2,Two
Swan,The Swan,,One
Plough,The Plough,,Two
"""


@pytest.fixture
def make(command, tmp_path):
    def run(*options, teams=TEAMS):
        (path := tmp_path / "teams.csv").write_text(teams)
        names = ["--league", "Test League", "--season", "2026-27", "--start", "2026-10-07"]
        return command("make_fixtures", path, *names, *options)

    return run


def test_csv_has_a_row_for_each_match_that_is_saved(make):
    out, _ = make("--format", "csv", "--skip", "2026-10-14")
    assert out.startswith("week,date,division,home,away,venue\n")
    rows = list(csv.DictReader(out.splitlines()))
    assert Counter(row["division"] for row in rows) == {"One": 12, "Two": 6}
    weeks = sorted({(row["week"], row["date"]) for row in rows})
    assert weeks[:2] == [("1", "2026-10-07"), ("2", "2026-10-21")]
    assert len({row["date"] for row in rows if row["venue"] == "The Crown"}) == 3 + 2
    assert {(row["date"], row["home"], row["away"]) for row in rows} == {
        (str(match.date), match.home.name, match.away.name) for match in Match.objects.with_names()
    }
    assert League.objects.get().match_night == 2


def test_a_dry_run_prints_the_same_fixtures_with_their_byes_and_saves_nothing(make):
    out, err = make("--dry-run", "--skip", "2026-12-25")
    assert out.count("Bye: ") == 6
    assert "nothing was saved" in err
    assert "--skip 2026-12-25 changes nothing" in err
    assert not League.objects.exists()
    assert make()[0] == out


def test_a_night_in_the_diary_is_left_free_unless_it_has_matches_already(make):
    league = create_league("Test League", by=HOST)
    start = league.today() + dt.timedelta(7)
    for days in (0, 7, 15):  # the first night, the second, and the day after the third
        league.meetings.create(title="Meeting", date=start + dt.timedelta(days))
    out, err = make("--start", str(start))
    weeks = {(date - start).days // 7 for date in Match.objects.values_list("date", flat=True)}
    assert sorted(weeks)[:3] == [0, 2, 3]
    assert err.count("is left free for a date in the diary") == 1

    league.meetings.create(title="The AGM", date=start + dt.timedelta(14))
    again, err = make("--start", str(start))
    assert again == out
    assert re.findall(r"(.*) is in the diary on .*, when there are matches", err) == [
        "Meeting",
        "The AGM",
    ]


def test_making_fixtures_again_after_results_changes_no_match(make, command, tmp_path):
    out, _ = make("--format", "csv")
    first = next(csv.DictReader(out.splitlines()))
    (results := tmp_path / "results.csv").write_text(
        f"date,home,away,home_score,away_score\n2026-10-07,{first['home']},{first['away']},6,3\n"
    )
    command("import_results", results, "--league", "test-league", "--season", "2026-27")
    before = list(Match.objects.values())
    assert make("--format", "csv")[0] == out
    assert list(Match.objects.values()) == before


@pytest.mark.parametrize(
    ("teams", "options", "message"),
    [
        ("team,venue\nA,Crown\nB,Crown\nC,Crown\nD,Swan\n", [], "Crown has 1 board for 3 teams"),
        ("team,venue\nA,Crown\nB,Swan\n", [], "needs 3"),
        ("team,venue,boards\nA,Crown,lots\n", [], "not a number of boards"),
        (TEAMS, ["--rounds", "5"], "invalid choice"),
        (TEAMS, ["--skip", "2026-02-30"], "no such date"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_saved(make, teams, options, message):
    with pytest.raises(CommandError, match=message):
        make(*options, teams=teams)
    assert not League.objects.exists()
