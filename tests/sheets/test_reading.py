import contextlib
import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.common.errors import Refusal
from league.seasons.formats import Section
from league.sheets.parse.rows import Context
from scoring.match import StatedScore
from tests.sheets.sheets import TWO_SCORES, read, reading_of, sheet

CLEAN = """date,home,away,home_score,away_score
2026-10-06,Café Royal,King's Head,6,3
2026-10-06,Swan,Plough,4,5
2026-10-13,Plough,Café Royal,0,9
"""
MEANT = [
    (dt.date(2026, 10, 6), "Café Royal", "King's Head", {"match": StatedScore((6, 3))}),
    (dt.date(2026, 10, 6), "Swan", "Plough", {"match": StatedScore((4, 5))}),
    (dt.date(2026, 10, 13), "Plough", "Café Royal", {"match": StatedScore((0, 9))}),
]
HEADER, *ROWS = CLEAN.splitlines()


def laid_out(header, pattern):
    """The clean rows again: {0} is the date, {1} and {2} the teams, {3} and {4} their scores."""
    return sheet(*(pattern.format(*row.split(",")) for row in ROWS), header=header)


def understood(content):
    rows, findings = read(content)
    assert findings.faults == []
    return [(row.date, row.home, row.away, row.scores) for row in rows]


MESSY = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "lined up with spaces": CLEAN.replace(",", "    "),
    "a sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "quoted and spaced": laid_out(HEADER, '"{0}", "{1}" , "{2}", {3}, {4}'),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "UTF-16 with no mark, big end first": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "padding": CLEAN.replace("Swan", "Swan\0").replace("Plough", "\u200bPlough\u00a0"),
    "a title": "Darts, Doms, and Crib League; 2026-27\n\n" + CLEAN.replace(",", ";"),
    "empty rows and columns": laid_out(",date,home,,away,H,A,", ",{0},{1},,{2},{3},{4},\n,,,\n"),
    "a repeated header": sheet(ROWS[0], HEADER, *ROWS[1:], header=HEADER),
    "totals": CLEAN + "Total,,,10,17\n,,,10,17\n",
    "foot notes": CLEAN
    + "Walkovers are scored 5-4\nAny queries, ring Bob, or Sue\n# Swan 1 Plough 2",
    "a note of two lines": laid_out(HEADER + ",notes", '{0},{1},{2},{3},{4},"late,\nagain"'),
    "no header": "\n".join(ROWS),
    "no header, scores between": laid_out("Results", "{0},{1},{3}-{4},{2}"),
    "numbered teams": laid_out("Round,Date,Team 1,FT,Team 2", "1,{0},{1},{3}-{4},{2}"),
    "football": laid_out(
        "Date,HomeTeam,AwayTeam,HTHG,HTAG,HS,AS,FTHG,FTAG", "{0},{1},{2},1,1,7,7,{3},{4}"
    ),
    "two called Score": laid_out("DATE,Home Team,Score,v,Visitor,Score", "{0},{1},{3},v,{2},{4}"),
    "away first": laid_out("Score,Away,Score,Home,Date", "{4},{2},{3},{1},{0}"),
    "H and A as teams": laid_out("Date (y-m-d),H,A,Result", "{0},{1},{2},{3}:{4}"),
    "Home and Away as scores": laid_out(
        "Date,Home Team,Away Team,Home,Away", "{0},{1},{2},{3},{4}"
    ),
    "Home and Away twice": laid_out("Date,Home,Away,Home,Away", "{0},{1},{2},{3},{4}"),
    "a venue": laid_out("Date,Home,Away,Home Pub,Score", "{0},{1},{2},The Star,{3}-{4}"),
    "one heading over two columns": laid_out("Date,Home,Score,,,Away", "{0},{1},{3},-,{4},{2}"),
    "no header, a week first": laid_out("Results", "1,{0},{1},{2},{3},{4}"),
    "a free week": CLEAN + "2026-12-22,Christmas break,,,",
    "a header under each date": "6 Oct 2026\nhome,away,score\nCafé Royal,King's Head,6-3\n"
    "Swan,Plough,4-5\n13 Oct 2026\nhome,away,score\nPlough,Café Royal,0-9",
    "the score under v": laid_out("Date,Home,v,Away", "{0},{1},{3} v {4},{2}"),
    "a result beside the score": laid_out("Date,Home,Away,Result,Score", "{0},{1},{2},H,{3} – {4}"),
    "whole numbers with a point": laid_out(HEADER, "{0},{1},{2},{3}.0,{4}.0"),
    "a date on its first row": CLEAN.replace("2026-10-06,Swan", ",Swan"),
    "dates as headings": "home,away,score\nTue 6th Oct 2026\nCafé Royal,King's Head,6-3\n"
    "Swan,Plough,4-5\nWeek 2 - 13/10/26\nPlough,Café Royal,0-9",
    "byes": CLEAN + "2026-10-13,Swan,BYE,,\n2026-10-13,King's Head,,bye,\n",
}


@pytest.mark.parametrize("content", MESSY.values(), ids=MESSY)
def test_a_messy_file_reads_like_a_clean_one(content):
    assert understood(content) == MEANT


@pytest.mark.parametrize(
    "content",
    [
        sheet("2026-10-06,Swan,Plough,4-3,1-4", header=TWO_SCORES),
        sheet("Swan,4,1,Plough,3,4", header="Home,Darts,Dominoes,Away,Darts,Dominoes"),
        sheet("Swan,Plough,4,3,1,4", header="home,away,home_darts,away_darts,Doms (H),Doms (A)"),
        sheet("Swan,Plough,4,3,1,4", header="Home,Away,Darts,,Doms,"),
        sheet("Swan,Plough,4,3,1,4", header=",,Darts,,Doms,\nHome,Away,H,A,H,A"),
        sheet("Swan,Plough,5-7,1-4,4-3", header="home,away,score,doms,darts"),
    ],
)
def test_darts_and_doms_side_by_side_each_get_their_score(content):
    [(*_, scores)] = understood(content)
    assert scores == {"darts": StatedScore((4, 3)), "doms": StatedScore((1, 4))}


@pytest.mark.parametrize("name", ["shove-hapenny", "match"])
def test_the_first_section_of_several_is_known_by_its_name_or_its_key(name):
    season = Context(sections=(Section("match", "Shove ha'penny"), Section("crib", "Crib")))
    header = f"home,away,home_{name},away_{name},home_{name}_legs,away_{name}_legs,crib"
    [row] = reading_of(sheet("Swan,Bell,4,1,9,3,2-3", header=header), season).matches
    assert row.scores == {"match": StatedScore((4, 1), (9, 3)), "crib": StatedScore((2, 3))}


def test_a_card_that_names_its_teams_once_is_not_taken_to_be_out_of_step():
    header = "Home,Away,Home player,Away player,Winner,Chalker,Board"
    rows, _ = read(
        sheet("Swan,Bell,Al,Bo,H,Ed,1", ",,Cy,Di,A,Ed,1", ",,Jo,Mo,A,Ed,2", header=header)
    )
    assert [(str(row), len(row.games)) for row in rows] == [("Swan v Bell", 1)] * 3


def test_legs_go_with_their_score():
    both = sheet(",Swan,Plough,4-3,1-2,9-8,", header=TWO_SCORES + ",darts_legs,doms_legs")
    one = sheet("Swan,Plough,4-3,9,8", header="home,away,score,home_legs,away_legs")
    assert understood(both)[0][3] == {
        "darts": StatedScore((4, 3), (9, 8)),
        "doms": StatedScore((1, 2)),
    }
    assert understood(one)[0][3] == {"match": StatedScore((4, 3), (9, 8))}


@pytest.mark.parametrize("score", ["", "P-P", "p – p", "Postponed", "v", "-", "TBC"])
def test_a_match_with_no_score_is_a_fixture(score):
    assert understood(sheet(f"06/10/2026,Swan,Plough,{score}")) == [
        (dt.date(2026, 10, 6), "Swan", "Plough", {})
    ]


def test_0_0_is_a_question_unless_it_is_marked_postponed():
    rows, findings = read(CLEAN + ",Swan,Bell,0,0,Postponed\n,Bell,Swan,0,0")
    assert [row.scores for row in rows[3:]] == [{}, {}]
    assert [one.line for one in findings.obstacles()] == [6]


def test_a_heading_gives_the_rows_below_it_their_division():
    rows, _ = read("Premier Division\nhome,away,score\nSwan,Bell,6-3\nDivision 2\nStar,Crown,4-5")
    assert [row.division for row in rows] == ["Premier Division", "Division 2"]


def test_teams_may_be_called_what_a_header_is():
    rows = understood("home,away,score\nTeam 1,Team 2,6-3\nA,H,4-5\nTotal,Home,1-8")
    assert [row[1:3] for row in rows] == [("Team 1", "Team 2"), ("A", "H"), ("Total", "Home")]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("06/10/2026,Swan,Plough,06-Mar", "a score that a spreadsheet has turned into"),
        ("06/10/2026,Swan,Plough,06/03/2026", "turned into a date"),
        ("06/10/2026,Swan,Plough,-1-3", '"-1" is negative'),
        ("06/10/2026,Swan,Plough,1000-3", '"1000" is too high'),
        (f"06/10/2026,Swan,Plough,{'9' * 5000}-3", "is not a score"),
        ("06/10/2026,Swan,Plough,six-three", '"six-three" is not a score'),
        ("06/10/2026,Swan,Plough,w/o to Star", "Write a walkover like"),
        ("06/10/2026,Swan,SWAN,6-3", '"Swan" cannot play itself'),
        ("06/10/2026,Swan,,6-3", "The away team is missing"),
        ("06/10/2026,,,6-3", "The home team is missing"),
        ("06/10/2026,3,4,6-3", "are not names"),
        (f"06/10/2026,{'x' * 81},Swan,6-3", "80 characters at most"),
        ("06/10/2026,#REF!,Swan,6-3", "Cell B4 holds the error #REF!"),
        ("31/11/2026,Swan,Plough,6-3", "no such date"),
        ("soon,Swan,Plough,6-3", '"soon" is not a date'),
        ("06/10/2026,Plough,6-3", '"6-3" is where the away team should be'),
        ("Swan 6 Plough 3", "looks like a result"),
        ("06/10/2026;Swan;Plough;6-3", "looks like a result"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_row_is_named(row, message):
    rows, findings = read(sheet("29/09/2026,Plough,Swan,5-4", "", row, "20/10/2026,Bell,Swan,1-8"))
    assert [row.line for row in rows if row.line != 4] == [2, 5]
    assert {fault.line for fault in findings.obstacles()} == {4}
    assert any(message in fault.text for fault in findings.obstacles())


@pytest.mark.parametrize(
    ("home", "away", "message"),
    [("6", "", "half a score"), ("6.5", "3", "whole number"), ("NaN", "3", "whole number")],
)
def test_a_bad_score_in_two_columns_is_a_fault(home, away, message):
    [fault] = read(sheet(f"06/10/2026,Swan,Plough,{home},{away}", header=HEADER))[1].faults
    assert message in fault.text


def test_a_result_above_the_header_is_not_a_title():
    [fault] = read("2026-09-29,Bell,Bull,5,4\n" + CLEAN)[1].obstacles()
    assert (fault.line, "looks like a result" in fault.text) == (1, True)


def test_a_note_is_left_out_with_a_warning():
    [warning] = read(CLEAN + "Cards by Friday please")[1].warnings
    assert str(warning) == 'results.csv, line 5: "Cards by Friday please" was left out as a note.'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no header"),
        ("Dear Sue,\nthe results are in the post.", "no header"),
        ("when,them,us,ours,theirs\n2026-10-06,Swan,Plough,6,3", "no header"),
        ("2026-10-06,Swan,Plough,4-3,1-4", "no header"),
        (HEADER, "no matches"),
        (sheet("06/10/2026,Swan,Plough,,6-3"), "seems to hold scores"),
        ("home,away,home_score\nSwan,Plough,6", "seems to hold numbers"),
    ],
)
def test_a_file_in_which_no_row_can_be_read_says_why(content, message):
    rows, findings = read(content)
    assert not any(row.scores for row in rows)
    assert message in findings.obstacles()[0].text


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"PK\x03\x04" + bytes(100), "cannot be opened"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(100), "cannot be opened"),
        (lambda: bytes(range(256)) * 4, "is not text"),
        (lambda: b"x" * (10 * 1024 * 1024 + 1), "larger than 10 MB"),
        (lambda: sheet(*[",Swan,Plough,6-3"] * 20_001), "more than 20,000 rows"),
        (lambda: CLEAN.replace(",3\n", ',3,"late\n'), "line 2: A cell runs on"),
        (lambda: CLEAN + "x" * 200_000, "line 5: A cell runs on"),
    ],
)
def test_a_file_that_is_unreadable_or_too_big_is_refused_at_once(make, message):
    with pytest.raises(Refusal, match=message):
        read(make())


CELLS = ["", "Swan", "Bell", "6", "6-3", "-1", "1e9", "²", "٣", "P", "bye", "darts", '"', "\0"]
CELLS += ["home", "away", "score", "date", "meeting", "game", "legs", "Week 1", "6 Oct", "0/0/00"]
CELLS += ["Cup", "Division 2", "1 v 2", "v", "doms"]


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.sampled_from(["", HEADER, TWO_SCORES]),
    st.lists(
        st.lists(st.sampled_from(CELLS) | st.text("a1 -,(é/v", max_size=5), max_size=6), max_size=5
    ),
)
def test_any_text_gives_rows_or_a_reason(header, cells):
    with contextlib.suppress(Refusal):
        rows, findings = read(sheet(*map(",".join, cells), header=header))
        assert rows or findings.obstacles()
