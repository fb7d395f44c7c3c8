"""A date whose year was mistyped is asked about."""

import datetime as dt

import pytest

from league.fixtures.models import Match
from tests.sheets.sheets import open_questions, read, sheet

AUTUMN = ["06/10/2026,Swan,Bell,6-3", "08/12/2026,Oak,Yew,5-4"]


@pytest.mark.parametrize("season", ["2026-27", "Winter"])
@pytest.mark.parametrize("year", [2016, 2026, 2062])
def test_a_wrong_year_is_a_question(season, year):
    _, findings = read(sheet(*AUTUMN, f"12/01/{year},Bell,Oak,"), season)
    [question] = open_questions(findings)
    assert question.options["slip"] == f"No: January {year} should be January 2027"


@pytest.mark.parametrize("late", ["06/04/2027", "14/06/2027"])
def test_a_match_after_a_long_break_is_no_wrong_year(late):
    assert open_questions(read(sheet(*AUTUMN, f"{late},Bell,Oak,"), "2026-27")[1]) == []


@pytest.mark.parametrize(("answer", "year"), [("slip", 2027), ("right", 2026)])
def test_one_weeks_results_are_checked_against_the_seasons_dates(
    secretary, season_over, answer, year
):
    secretary.imports(sheet(*AUTUMN))
    week = sheet("12/01/2026,Bell,Oak,2-7")
    secretary.imports(week, secretary.answer(week, "Is its year right", answer))
    assert Match.objects.latest("pk").date == dt.date(year, 1, 12)
    assert secretary.imports(week)[0].startswith("Nothing changed.")
