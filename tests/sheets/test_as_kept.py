"""Sheets set out for people to read, which must give the same matches as a plain list."""

import datetime as dt

import openpyxl
import pytest

from league.sheets.findings import Choices
from league.sheets.parse.rows import Context
from tests.sheets.sheets import blocks_of, open_questions, read, reading_of, saved, xlsx

SEASON = "2026-27"
RESULTS = ["06/10 Swan v Plough 6-3", "13/10 Bell v Star 2-7"]
FIXTURES = ["06/10 Swan v Plough", "13/10 Bell v Star"]
BOTH = ["Swan v Plough darts 4-1", "Swan v Plough doms 3-2"]
DIVIDED = ["Division 1 06/10 Swan v Plough 6-3", "Division 2 06/10 Bell v Star 2-7"]
CUP = "Date,Home,Away,Score\n6/10/26,Swan,Plough,6-3\nKnockout Cup Round 1\n9/10/26,Bell,Swan,5-4\n"
CUP += "13/10/26,Bell,Star,2-7"


def described(rows):
    def words(row):
        yield from filter(None, [row.division, row.date and f"{row.date:%d/%m}", str(row)])
        for key, score in row.scores.items():
            yield "{}-{}".format(*score.games) if key == "match" else key
            yield from ["{}-{}".format(*score.games)] * (key != "match")

    return [" ".join(words(row)) for row in rows]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Date,Home,,,Away\n6/10/26,Swan,6,3,Plough\n13/10/26,Bell,2,7,Star", RESULTS),
        ("Date,Home,,v,,Away\n6/10/26,Swan,6,v,3,Plough\n13/10/26,Bell,2,v,7,Star", RESULTS),
        ("Date,Away,,Home,\n6/10/26,Plough,3,Swan,6\n13/10/26,Star,7,Bell,2", RESULTS),
        ("Date,Home,HS,AS,Away\n6/10/26,Swan,6,3,Plough\n13/10/26,Bell,2,7,Star", RESULTS),
        ("Date,Home,Away,Legs\nw/c 6/10/26,Swan,Plough,6-3*\n13/10/26,Bell,Star,2-7", RESULTS),
        ("Results for 6 Oct\nSwan 6 Plough 3\n13 Oct 2026 (Week Two)\nBell 2-7 Star", RESULTS),
        (
            "Date,Home,Away,Score,,Date,Home,Away,Score\n"
            "6/10/26,Swan,Plough,6-3,,13/10/26,Bell,Star,2-7",
            RESULTS,
        ),
        ("Week 1,,,,Week 2\n6/10/26,,,,13/10/26\nSwan,v,Plough,,Bell,v,Star", FIXTURES),
        ("6 Oct,13 Oct\nSwan v Plough,Bell v Star", FIXTURES),
        ("6 Oct,13 Oct\n1 v 2,3 v 4\n\n1 Swan\n2 Plough\n3 Bell\n4 Star", FIXTURES),
        ("Date,Home,Away\n6/10/26,Swan,Plough\nDate,Away,Home\n13/10/26,Star,Bell", FIXTURES),
        ("Date,Home,Away\n6/10/26,Swan,Plough\n9/10/26,Cup,Round 1\n13/10/26,Bell,Star", FIXTURES),
        ("6 Oct Swan v Plough\n9 Oct - Cup night\n13 Oct Bell v Star postponed", FIXTURES),
        ("Home,Away,Darts,,Doms,\n,,H,A,H,A\nSwan,Plough,4,1,3,2", [f"{BOTH[0]} doms 3-2"]),
        ("Home,Away,Game,Score\nSwan,Plough,Darts,4-1\n,,Doms,3-2", BOTH),
        ("DARTS\nHome,Away,Score\nSwan,Plough,4-1\nDOMINOES\nSwan,Plough,3-2", BOTH),
        ("Darts,,,,Doms\nHome,Away,Score,,Home,Away,Score\nSwan,Plough,4-1,,Swan,Plough,3-2", BOTH),
        ("Darts results\nSwan 4 Plough 1\nDoms results\nSwan 3 Plough 2", BOTH),
        ("Vale Darts results\nSwan 4 Plough 1\nVale Doms results\nSwan 3 Plough 2", BOTH),
        (
            "Date,Home,Away,Date,Home,Away\n6/10/26,Swan,Plough,13/10/26,Bell,Star",
            FIXTURES,
        ),
        ("Home,Away,Home Pub,Away Pub\nSwan A,Bell B,Swan,Bell", ["Swan A v Bell B"]),
        ("Home,Away,Score\nAnn Ash & Bo,Cy & Di Dean,2-1", ["Ann Ash & Bo v Cy & Di Dean 2-1"]),
        ("Darts results\nSwan 4 Plough 1", ["Swan v Plough 4-1"]),
        (
            "Home,Away,Score\nDivision 1 - 6 Oct\nSwan,Plough,6-3\n"
            "Vale League Division 2 results\nBell,Star,2-7",
            DIVIDED,
        ),
        (
            ",Division 1,,,,Division 2\nDate,Home,Away,Score,,Home,Away,Score\n"
            "6/10/26,Swan,Plough,6-3,,Bell,Star,2-7",
            DIVIDED,
        ),
        (
            "Division 1,,,,Division 2\nHome,Away,Score,,Home,Away,Score\n6 Oct\n"
            "Swan,Plough,6-3,,Bell,Star,2-7",
            DIVIDED,
        ),
        ("6/10/26,Swan,Plough,,6-3\n13/10/26,Bell,Star,,2-7", RESULTS),
        ("Home,Away,,Home,Away\nSwan,Plough,,6,3", ["Swan v Plough 6-3"]),
        ("Date,Home,Away,Score\n6/10/26,Swan,Loving Cup,", ["06/10 Swan v Loving Cup"]),
        ("Date,Home,Away,Score\n6/10/26,Loving Cup,Swan,6-3", ["06/10 Loving Cup v Swan 6-3"]),
        (
            "Date,Home,Away\n6/10/26,Swan,Plough\nditto,Oak,Ship\nTBA,Bell,Star",
            [FIXTURES[0], "06/10 Oak v Ship", "Bell v Star"],
        ),
    ],
)
def test_a_sheet_as_it_is_kept(content, expected):
    rows, findings = read(content, SEASON)
    assert (described(rows), findings.obstacles(), findings.warnings) == (expected, [], [])


@pytest.mark.parametrize(
    ("rows", "warning"),
    [
        ("Date,Home,Away,Score,Type\n6/10/26,Swan,Plough,6-3\n,Bell,Swan,5-4,Cup", 'marked "Cup"'),
        ("Date,Home,Away,Score\n6/10/26,Swan,Plough,6-3\n5/1/26,Bell,Swan,", "5 January 2026 is"),
    ],
)
def test_what_may_be_a_slip_is_pointed_out(rows, warning):
    matches, findings = read(rows, SEASON)
    assert [str(row) for row in matches if row.scores] == ["Swan v Plough"]
    assert [warning in found.text for found in findings.warnings] == [True]


@pytest.mark.parametrize(
    ("answer", "days"), [("all", [6, 9, 13]), ("night", [6, 13]), ("rest", [6])]
)
def test_matches_under_a_cups_name_are_a_question(answer, days):
    [question] = open_questions(read(CUP)[1])
    [block] = blocks_of(CUP, choices=Choices(lasting={question.key: answer}))
    assert [row.date.day for row in block.matches] == days


def match(home, away, score="6-3"):
    return [["Home", "Away", "Score"], [home, away, score]]


def tabs_read(tabs):
    return blocks_of(xlsx(tabs), Context(SEASON))


def test_a_tab_gives_its_date():
    blocks = tabs_read({"6 Oct": match("Swan", "Plough"), "13 Oct": match("Bell", "Star")})
    assert [(block.matches[0].date, block.division) for block in blocks] == [
        (dt.date(2026, 10, 6), ""),
        (dt.date(2026, 10, 13), ""),
    ]


def test_tabs_are_grouped_into_divisions_by_name():
    table = [["Team", "P", "Pts"], ["Swan", 1, 2]]
    tabs = {"North Results": match("Swan", "Plough"), "North Fixtures": match("Plough", "Swan", "")}
    blocks = tabs_read(tabs | {"South": match("Bell", "Star"), "North Table": table})
    assert [block.division for block in blocks] == ["North", "North", "South", "North"]
    blocks = tabs_read({"North": table, "South": [table[0], ["Bell", 1, 0]]})
    assert [(block.kind, block.division) for block in blocks] == [
        ("totals", "North"),
        ("totals", "South"),
    ]


def test_last_seasons_tab_and_the_fines_are_left_out():
    fines = [["Team", "Owes"], ["Swan", 5], ["Swan", 2]]
    tabs = {"2025-26": match("Swan", "Plough"), "2026-27": match("Swan", "Plough"), "Fines": fines}
    assert [block.kind for block in tabs_read(tabs)] == ["nothing", "results", "nothing"]


def test_a_tab_of_results_under_strange_headings_is_not_passed_over():
    strange = [["Us", "Them", "Ours", "Theirs"], ["Bell", "Star", 2, 7]]
    found = reading_of(xlsx({"North": match("Swan", "Plough"), "South": strange}))
    assert "no header that names the teams" in found.findings.faults[0].text


def test_a_hidden_tab_is_named(secretary):
    book = openpyxl.load_workbook(secretary.save(xlsx({"New": match("Swan", "Plough")}), "a.xlsx"))
    book.copy_worksheet(book["New"]).sheet_state = "hidden"
    _, warnings = secretary.imports(saved(book))
    assert 'sheet "New Copy": This sheet is hidden' in warnings
    assert secretary.matches() == ["Swan v Plough 6-3"]


def test_two_tabs_that_disagree_are_refused(secretary):
    tabs = {"Results": match("Swan", "Plough"), "Copy": match("Swan", "Plough", "5-4")}
    assert '5-4 here, but 6-3 on line 2 of "Results"' in secretary.is_refused(xlsx(tabs))


def test_results_that_totals_stand_for_are_pointed_out(secretary):
    secretary.imports("Team,P,W,L,Pts\nSwan,1,1,0,2\nPlough,1,0,1,0", "--up-to", "2026-10-06")
    _, warnings = secretary.imports("Date,Home,Away,Score\n6/10/26,Swan,Plough,6-3")
    assert "Results up to Tue 6 Oct 2026 do not move the table" in warnings
    assert secretary.points() == [("Swan", 2), ("Plough", 0)]


def test_a_new_team_takes_its_commonest_spelling(secretary):
    secretary.imports("Home,Away,Score\nSWAN,Bell,6-3\nBell,Swan,\nSwan,Star,")
    assert secretary.points()[0] == ("Swan", 2)


def test_a_pub_is_the_same_without_its_article(night, secretary):
    out, _ = secretary.imports("Team,Pub\nSwan,Swan")
    assert out.startswith("Nothing changed.")


def test_deductions_with_no_reason_are_not_a_table():
    assert [block.kind for block in blocks_of("Team,Points\nSwan,-2\nBell,1")] == ["adjustments"]


def test_winners_with_no_scores_are_not_dropped_in_silence():
    [question] = open_questions(read("Home,Away,Winner\nSwan,Bell,Swan")[1])
    assert "a result needs a score" in question.text
