"""Sheets set out for people to read, which must give the same matches as a plain list."""

import pytest

from league.sheets.findings import Choices
from tests.sheets.sheets import blocks_of, open_questions, read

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
def test_a_sheet_as_it_is_kept_gives_its_matches_with_no_question_or_warning(content, expected):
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
