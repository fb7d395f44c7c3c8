import datetime as dt

import pytest

from tests.sheets.sheets import read, sheet


def read_dates(*dates, season=""):
    rows, findings = read(sheet(*(f'"{date}",Swan,Plough,6-3' for date in dates)), season)
    return [row.date for row in rows], findings


@pytest.mark.parametrize(
    "written",
    [
        "06/10/2026",
        "6/10/26",
        "06.10.2026",
        "6-10-2026",
        "Tue 6th Oct 2026",
        "Tuesday, 6 October 2026",
        "Tue Oct 6 2026",
        "October 6th, 2026",
        "06-Oct-26",
        "2026-10-06",
        "2026/10/06",
        "20261006",
        "2026-10-06T20:00:00+01:00",
        "06/10/2026 8pm",
        "46301",
    ],
)
def test_a_date_is_read_in_any_usual_form(written):
    dates, findings = read_dates(written)
    assert (dates, findings.faults) == ([dt.date(2026, 10, 6)], [])


def test_dates_are_read_month_first_where_the_file_proves_it():
    dates, findings = read_dates("11/8/2026", "11/15/2026")
    assert dates == [dt.date(2026, 11, 8), dt.date(2026, 11, 15)]
    assert "month first" in findings.warnings[0].text


def test_a_file_that_has_both_orders_is_refused():
    _, findings = read_dates("15/11/2026", "11/22/2026")
    assert [fault.line for fault in findings.faults] == [3]


def test_a_missing_year_comes_from_a_winter_seasons_name():
    dates, _ = read_dates("Tue 6 Oct", "12-Jan", season="Winter 2026-27")
    assert dates == [dt.date(2026, 10, 6), dt.date(2027, 1, 12)]


@pytest.mark.parametrize(
    ("written", "message"), [("6 Oct", "has no year"), ("06/10/0226", "in the year 226")]
)
def test_a_year_is_never_guessed(written, message):
    assert message in read_dates(written, season="Winter")[1].faults[0].text
