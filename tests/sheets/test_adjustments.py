import datetime as dt

import pytest

from league.seasons.models import Adjustment
from tests.sheets.sheets import TWO_SCORES, blocks_of, sheet

# Swan have 2 points for darts and 2 for doms.
RESULTS = sheet("06/10/2026,Swan,Bell,4-3,3-2", header=TWO_SCORES)


def adjustments(secretary, *rows):
    content = sheet(*rows, header="team,points,reason,table")
    return "--adjustments", secretary.save(content, "adjustments.csv")


@pytest.mark.parametrize(
    "content",
    [
        "Deductions 2026-27\n\nReason;Pts;Team Name\nlate card;−2;Swan\nTotal;-2;\n",
        "Swan,-2.0,late card",
        "team,points,reason\nSwan,(2),late card\nAgreed by the committee",
    ],
)
def test_a_messy_file_reads_like_a_clean_one(secretary, content):
    secretary.imports(RESULTS, "--adjustments", secretary.save(content, "adjustments.csv"))
    assert list(Adjustment.objects.values_list("entrant__team__name", "points", "reason")) == [
        ("Swan", -2, "late card")
    ]


@pytest.mark.parametrize(
    ("table", "darts_doms_overall"),
    [("", [2, 2, 3]), ("Darts", [1, 2, 3]), ("all", [1, 1, 2])],
)
def test_an_adjustment_goes_once_to_the_tables_that_it_names_or_else_the_main_one(
    secretary, table, darts_doms_overall
):
    for _ in range(2):
        secretary.imports(RESULTS, *adjustments(secretary, f"swan,-1,late card,{table}"))
        points = [secretary.points("--table", key)[0][1] for key in ("darts", "doms", "overall")]
        assert points == darts_doms_overall


def test_the_same_offence_twice_is_listed_twice(secretary):
    late = "Swan,-1,late card"
    secretary.imports(RESULTS, *adjustments(secretary, late))
    secretary.imports(RESULTS, *adjustments(secretary, late, late))
    assert secretary.points() == [("Swan", 2), ("Bell", 0)]


@pytest.mark.parametrize("edited", ["Swan,-2,late card", "Swan,-1,card was late"])
def test_an_edited_row_is_not_counted_again(secretary, edited):
    secretary.imports(RESULTS, *adjustments(secretary, "Swan,-1,late card"))
    message = secretary.is_refused(RESULTS, *adjustments(secretary, edited))
    assert 'Swan already has -1 for "late card"' in message


def test_every_bad_row_is_named(secretary):
    rows = ["Sawn,-1,late", "Swan,two,late", "Swan,-5000,late", "Swan,-1,late,crib", ",-1"]
    faults = secretary.is_refused(RESULTS, *adjustments(secretary, *rows)).splitlines()[1:]
    expected = [
        'very like "Swan"',
        '"two" is not a number',
        "1000 points",
        'no "crib"',
        "is missing",
    ]
    assert len(faults) == len(expected)
    for line, (fault, words) in enumerate(zip(faults, expected, strict=True), 2):
        assert f"adjustments.csv, line {line}: " in fault
        assert words in fault


def test_a_file_with_no_adjustments_is_an_error(secretary):
    assert "no adjustments" in secretary.is_refused(RESULTS, *adjustments(secretary))


def test_deductions_with_no_reason_are_not_a_table():
    assert [block.kind for block in blocks_of("Team,Points\nSwan,-2\nBell,1")] == ["adjustments"]


def test_an_adjustment_takes_its_own_date_or_none(secretary):
    fines = "team,points,reason,date\nSwan,-1,late,13/10/2026\nBell,-2,unpaid,"
    for _ in range(2):
        secretary.imports(RESULTS, "--adjustments", secretary.save(fines, "fines.csv"))
    assert [one.date for one in Adjustment.objects.all()] == [dt.date(2026, 10, 13), None]
