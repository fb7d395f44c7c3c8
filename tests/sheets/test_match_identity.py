"""No result is overwritten by another meeting, and none is counted twice."""

import datetime as dt

import pytest

from league.access.actors import HOST
from league.clubs.operations import add_pub
from league.fixtures.models import Match
from league.fixtures.operations import move_match
from league.office.teams import TeamDetails, change_team
from tests.sheets.sheets import ONE_SCORE, sheet

pytestmark = pytest.mark.usefixtures("season_over")

FIRST, RETURN = "06/10/2026,Swan,Bell,5-4", "17/11/2026,Bell,Swan,7-2"
OTHER = "13/10/2026,Plough,Swan,1-8"
SO_FAR = ["Swan v Bell 06/10 5-4", "Plough v Swan 13/10 1-8", "Bell v Swan 17/11 7-2"]
NUMBERED = ONE_SCORE + ",meeting"


@pytest.fixture
def under_way(secretary):
    secretary.imports(sheet(FIRST, OTHER, RETURN))
    return secretary


@pytest.mark.parametrize(
    ("rows", "first_match"),
    [
        (["06/10/2026,Swan,Bell,4-5"], "06/10 4-5"),
        (["20/10/2026,Swan,Bell,5-4"], "20/10 5-4"),
        ([RETURN, OTHER, "12/01/2027,Swan,Bell,5-4"], "12/01 5-4"),
        ([RETURN, "10/11/2026,Swan,Bell,3-6", OTHER], "10/11 3-6"),
        (["06/10/2026,Swan,Bell,P-P"], "06/10 5-4"),
        (["29/09/2026,Swan,Bell,"], "06/10 5-4"),
        ([",Swan,Bell,5-4"], "06/10 5-4"),
    ],
    ids=["corrected", "moved", "moved far", "both", "no score", "old fixture list", "no date"],
)
def test_a_row_about_a_known_match_updates_it_and_adds_none(under_way, rows, first_match):
    under_way.imports(sheet(*rows))
    assert under_way.matches() == [f"Swan v Bell {first_match}", *SO_FAR[1:]]


def test_an_overdue_match_that_a_sheet_puts_off_goes_to_its_teams_new_pub(secretary, night):
    today, team = night.league.today(), night.match.home.team
    move_match(night.match, today - dt.timedelta(7), by=HOST)
    pub = add_pub(night.league, "The Drovers", by=HOST)
    change_team(night.season, team, TeamDetails(team.name, pub, night.division), by=HOST)
    assert Match.objects.get().pub.name == "The Red Lion"
    secretary.imports(f"date,home,away\n{today + dt.timedelta(7)},Red Lion A,Crown B")
    assert Match.objects.get().pub.name == "The Drovers"


def test_the_summary_names_what_was_corrected_and_moved(under_way):
    out, _ = under_way.imports(sheet("08/10/2026,Swan,Bell,3-6", OTHER, RETURN))
    assert out.splitlines() == [
        "Corrected Swan v Bell from 5-4 to 3-6.",
        "Moved Swan v Bell from Tue 6 Oct 2026 to Thu 8 Oct 2026.",
        "Already up to date: 2 rows.",
    ]


@pytest.mark.parametrize("score", ["5-4", "3-6"])
def test_the_whole_sheet_in_any_order_adds_a_second_meeting(under_way, score):
    rows = [f"12/01/2027,Swan,Bell,{score}", RETURN, OTHER, FIRST]
    under_way.imports(sheet(*rows))
    assert under_way.matches() == [*SO_FAR, f"Swan v Bell 12/01 {score}"]
    assert under_way.imports(sheet(*reversed(rows)))[0].startswith("Nothing changed.")


def test_the_newest_week_alone_adds_a_meeting_after_the_return_match(under_way):
    _, warnings = under_way.imports(sheet("12/01/2027,Swan,Bell,3-6"))
    assert under_way.matches() == [*SO_FAR, "Swan v Bell 12/01 3-6"]
    assert "a further meeting" in warnings


@pytest.mark.parametrize(
    "row",
    [
        "12/01/2027,Swan,Bell,5-4",
        "20/10/2026,Swan,Bell,3-6",
        ",Swan,Bell,3-6",
        "05/10/2027,Swan,Bell,3-6",
    ],
    ids=["same score, much later", "no return between", "no date", "next season"],
)
def test_a_row_that_could_be_either_meeting_is_refused(under_way, row):
    is_next_season = row.startswith("05/10/2027")
    year = [under_way.answer(sheet(row), "Is its year right", "right")] if is_next_season else []
    message = under_way.is_refused(sheet(row), *year)
    assert "could be the match already recorded on 06/10/2026 as 5-4" in message
    assert '"meeting" with 1 for the same match or 2 for another' in message


@pytest.mark.parametrize(
    ("meeting", "matches"),
    [(1, ["Swan v Bell 12/01 5-4", *SO_FAR[1:]]), (2, [*SO_FAR, "Swan v Bell 12/01 5-4"])],
)
def test_a_meeting_column_settles_which_match_a_row_is(under_way, meeting, matches):
    for _ in range(2):
        under_way.imports(sheet(f"12/01/2027,Swan,Bell,5-4,{meeting}", header=NUMBERED))
        assert under_way.matches() == matches


def test_a_skipped_meeting_is_still_to_be_played(under_way):
    message = under_way.is_refused(sheet("12/01/2027,Swan,Bell,5-4,30", header=NUMBERED))
    assert "the next with Swan at home is 2" in message
    out, _ = under_way.imports(sheet("12/01/2027,Swan,Bell,5-4,3", header=NUMBERED))
    assert under_way.matches() == [*SO_FAR, "Swan v Bell", "Swan v Bell 12/01 5-4"]
    assert out == "Added 1 result, 1 fixture.\n"


def test_a_sheet_that_has_dropped_its_first_week_does_not_overwrite_it(under_way):
    message = under_way.is_refused(sheet(OTHER, RETURN, "12/01/2027,Swan,Bell,3-6"))
    assert "could be the match already recorded" in message


def test_the_next_two_rounds_alone_do_not_pass_for_the_first_two(secretary):
    secretary.imports(sheet(FIRST, RETURN))
    secretary.imports(sheet("12/01/2027,Swan,Bell,3-6", "23/02/2027,Bell,Swan,9-0"))
    assert secretary.points() == [("Bell", 6), ("Swan", 2)]


@pytest.mark.parametrize("row", ["19/01/2027,Swan,Bell,5-4", "05/01/2027,Swan,Bell,5-4"])
def test_a_result_fills_the_fixture_that_is_waiting(secretary, row):
    secretary.imports(sheet(FIRST, RETURN, "12/01/2027,Swan,Bell,"))
    secretary.imports(sheet(row))
    assert secretary.matches()[:2] == ["Swan v Bell 06/10 5-4", f"Swan v Bell {row[:5]} 5-4"]


def test_a_postponed_first_meeting_may_be_played_after_the_second(secretary):
    secretary.imports(sheet("06/10/2026,Swan,Bell,P-P", RETURN, "12/01/2027,Swan,Bell,5-4"))
    secretary.imports(sheet("19/01/2027,Swan,Bell,3-6"))
    assert secretary.matches()[:2] == ["Swan v Bell 19/01 3-6", "Swan v Bell 12/01 5-4"]


def test_a_bad_row_raises_no_doubts_about_the_others(under_way):
    message = under_way.is_refused(sheet("08/10/2026,Swan,Bell,3-6", OTHER, RETURN + "x"))
    assert "Put right 1 fault" in message


class TestOneMatchListedTwice:
    def test_alike_it_counts_once(self, secretary):
        _, warnings = secretary.imports(sheet(FIRST, FIRST, "06/10/2026,Swan,Bell,"))
        assert secretary.matches() == SO_FAR[:1]
        assert "line 3: Swan v Bell repeats line 2" in warnings

    def test_with_two_results_it_is_refused(self, secretary):
        message = secretary.is_refused(sheet(FIRST, "06/10/2026,Swan,Bell,4-5"))
        assert "line 3: Swan v Bell is 4-5 here, but 5-4 on line 2" in message

    def test_on_two_dates_with_no_return_match_it_is_pointed_out(self, secretary):
        _, warnings = secretary.imports(sheet(FIRST, "13/10/2026,Swan,Bell,5-4"))
        assert "counted as two matches" in warnings

    def test_as_postponed_and_then_played_it_is_one_match(self, secretary):
        secretary.imports(sheet("06/10/2026,Swan,Bell,P-P"))
        secretary.imports(sheet("06/10/2026,Swan,Bell,P-P", "20/10/2026,Swan,Bell,5-4"))
        assert secretary.matches() == ["Swan v Bell 20/10 5-4"]

    def test_a_double_header_is_numbered(self, secretary):
        secretary.imports(sheet(FIRST + ",2", "06/10/2026,Swan,Bell,1-8,1", header=NUMBERED))
        assert secretary.matches() == ["Swan v Bell 06/10 1-8", "Swan v Bell 06/10 5-4"]

    @pytest.mark.parametrize("date", ["06/10/2026", ""])
    def test_once_for_each_discipline_it_is_one_match(self, secretary, date):
        rows = [f"{date},Swan,Bell,4-3,Darts", f"{date},Swan,Bell,1-4,Dominoes"]
        secretary.imports(sheet(*rows, header=ONE_SCORE + ",game"))
        assert [match[-7:] for match in secretary.matches()] == ["4-3 1-4"]


class TestWithNoDates:
    ROUNDS = ("Swan,Bell,5-4", "Bell,Swan,7-2", "Swan,Bell,3-6", "Bell,Swan,9-0")

    def undated(self, *rows):
        return sheet(*rows, header="home,away,score")

    def test_four_rounds_in_any_order_count_once_and_can_be_corrected(self, secretary):
        secretary.imports(self.undated(*self.ROUNDS[:2]))
        secretary.imports(self.undated(*reversed(self.ROUNDS)))
        assert secretary.points() == [("Bell", 6), ("Swan", 2)]
        secretary.imports(self.undated(*self.ROUNDS[:3], "Bell,Swan,0-9"))
        assert secretary.points() == [("Swan", 4), ("Bell", 4)]

    def test_a_correction_does_not_fill_the_second_meeting(self, secretary):
        to_come = ("Swan,Bell,", "Bell,Swan,")
        secretary.imports(self.undated(*to_come, *self.ROUNDS[:2]))
        secretary.imports(self.undated("Swan,Bell,4-5", self.ROUNDS[1], *to_come))
        assert secretary.points() == [("Bell", 4), ("Swan", 0)]

    def test_a_lone_repeat_is_refused(self, secretary):
        message = secretary.is_refused(self.undated("Swan,Bell,5-4", "Swan,Bell,4-5"))
        assert "line 3: Swan v Bell is also on line 2" in message

    def test_a_sheet_pasted_twice_is_refused(self, secretary):
        assert "Put right 2 faults" in secretary.is_refused(self.undated(*self.ROUNDS[:2] * 2))

    def test_weeks_tell_meetings_apart(self, secretary):
        secretary.imports("week,home,away,score\n1,Swan,Bell,5-4\n7,Swan,Bell,5-4")
        assert secretary.matches() == ["Swan v Bell 5-4"] * 2


def test_a_fixture_that_is_listed_over_200_times_is_refused_at_that_line(secretary):
    rows = [f"{dt.date(2026, 1, 1) + dt.timedelta(day)},Swan,Bell,5-4" for day in range(300)]
    refusal = secretary.is_refused(sheet(*rows))
    assert "line 202: Swan v Bell is in the file over 200 times." in refusal
