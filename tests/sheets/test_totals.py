"""The secretary's own table."""

import pytest

from tests.sheets.sheets import sheet, xlsx

TABLE = "Pos,Team,P,W,D,L,F,A,Pts\n1,Swan,5,4,0,1,30,15,8\n2,Bell,5,1,0,4,15,30,2\n"
RESULTS = sheet("06/10/2026,Swan,Bell,6-3", "13/10/2026,Bell,Star,5-4")


@pytest.mark.parametrize(
    "content", [TABLE, "Division 1\n,P,W,L,Pts\nSwan,5,4,1,8\nBell*,5,1,4,2\n* 2 points deducted"]
)
def test_only_later_results_add_to_totals_carried_forward(secretary, content):
    secretary.imports(content, "--up-to=06/10/2026")
    assert secretary.imports(content)[0].startswith("Nothing changed.")
    assert "Results up to Tue 6 Oct 2026 do not move the table" in secretary.imports(RESULTS)[1]
    assert secretary.points() == [("Swan", 8), ("Bell", 4), ("Star", 0)]


def test_totals_go_to_the_table_that_their_title_names(night, secretary):
    darts, doms = "Team,P,W,L,Pts\nSwan,3,3,0,6\n", "Team,P,W,L,Pts\nSwan,3,1,2,2\n"
    assert "Which table is this?" in secretary.is_refused(darts)
    secretary.imports(f"Darts league\n{darts}\nDominoes\n{doms}")
    assert [night.table(key)["Swan"][-1] for key in ("darts", "doms", "overall")] == [6, 2, 8]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("3,Star,5,4,0,0,1,1,8", "played 5, but won, drawn and lost add up to 4"),
        ("3,Star,5,4,0,1,-1,1,8", '"-1" cannot be the figure under For'),
        ("3,swan,5,4,0,1,1,1,8", "also on line 2"),
    ],
)
def test_a_bad_total_is_refused_with_its_cause(secretary, row, message):
    assert message in secretary.is_refused(TABLE + row)


def test_a_table_beside_results_is_compared_and_not_counted(secretary):
    table = [
        ["Team", "P", "W", "Pts"],
        ["Swan", 1, 1, 2],
        ["Bell", 2, 1, 0],
        ["Star", 2, 0, 0],
        ["Oak", 0, 0, 0],
    ]
    results = [row.split(",") for row in RESULTS.splitlines()]
    out, _ = secretary.imports(xlsx({"Table": table, "Results": results}))
    assert secretary.points() == [("Swan", 2), ("Bell", 2), ("Star", 0)]
    verdict, bell, star, oak = out.splitlines()[-4:]
    assert verdict == "Overall table: Yours differs for 3 of 4 teams."
    assert "Bell: Points: 0 in yours, 2 here. The results agree, so look for a deduction" in bell
    assert "Star: Played: 2 in yours, 1 here. A result is missing" in star
    assert "Oak: Only in your table" in oak


def test_a_table_is_compared_as_at_the_last_result_beside_it(secretary):
    secretary.imports(RESULTS)
    secretary.imports(sheet("20/10/2026,Star,Swan,9-0"))
    table = "Team,P,W,Pts\nSwan,1,1,2\nBell,2,1,2\nStar,1,0,0"
    assert "Yours is the same" in secretary.imports(f"{RESULTS}\n{table}")[0]


def test_more_points_than_the_rules_can_give_is_a_question(secretary):
    table = TABLE.replace("30,15,8", "30,15,12")
    flag = secretary.answer(table, "Swan has 12 points, but the rules give it 8 at most", "use")
    assert "Added" in secretary.imports(table, "--points=3,1,0", "--dry-run")[0]
    secretary.imports(table, flag)
    assert secretary.points() == [("Swan", 12), ("Bell", 2)]
