import datetime as dt
import io
import re
import zipfile
from random import Random
from types import SimpleNamespace

import openpyxl
import pytest

from league.common.errors import Refusal
from league.seasons.models import Competition
from league.sheets.parse.rows import Context
from tests.sheets.sheets import blocks_of, ods, read, reading_of, saved, xls, xlsx

TUESDAY = dt.date(2026, 10, 6)
HEADER = ["Date", "Home", "Away", "Score"]


@pytest.mark.parametrize("workbook", [xlsx, xls, ods])
def test_each_kind_of_workbook_is_read_with_its_own_line_numbers(workbook):
    rows = [["Vale League"], [None], [None, "Date", "Home", "H", "A", "Away"]]
    rows += [[None, TUESDAY, "Café Royal", 6, 3, "Swan"], [None, None, "Bell", -1, 3, "Star"]]
    [row], findings = read(workbook({"Sheet1": rows}))
    assert (row.date, str(row), row.scores["match"].games) == (TUESDAY, "Café Royal v Swan", (6, 3))
    assert [fault.line for fault in findings.faults] == [5]


def test_a_score_turned_into_a_time_is_read_and_into_a_date_is_a_question():
    typed = [dt.time(6, 3), dt.date(2026, 3, 6), 46087]
    [row], findings = read(
        xlsx({"": [HEADER, *([TUESDAY, "Swan", "Bell", cell] for cell in typed)]})
    )
    assert row.scores["match"].games == (6, 3)
    assert ["turned into a date" in one.text for one in findings.obstacles()] == [True]


@pytest.mark.parametrize(
    ("tabs", "divisions"),
    [
        (("Premier", "First"), ["Premier", "First"]),
        (("Div 1 results", "Division Two"), ["Div 1", "Division Two"]),
        (("Sheet1", "Sheet2"), ["Division 1", "Division 2"]),
        (("Week 1", "Week 2"), ["Division 1"]),
    ],
)
def test_tabs_that_share_no_team_are_divisions_unless_they_are_weeks(secretary, tabs, divisions):
    rows = [TUESDAY, "Swan", "Bell", "6-3"], [TUESDAY, "Star", "Crown", "4-5"]
    book = {tab: [HEADER, row] for tab, row in zip(tabs, rows, strict=True)}
    _, warnings = secretary.imports(xlsx(book | {"Notes": [["Ring Bob"]]}))
    assert [division.name for division in Competition.objects.all()] == divisions
    assert len(secretary.matches()) == 2
    assert 'sheet "Notes": This sheet was left out' in warnings


def test_a_tab_for_each_discipline_gives_one_match_both_scores(secretary):
    book = {
        "Darts": [HEADER, [None, "Swan", "Bell", "4-3"]],
        "Doms": [HEADER, [None, "Swan", "Bell", "1-4"]],
    }
    for _ in range(2):
        assert secretary.imports(xlsx(book))[1] == ""
        assert secretary.matches() == ["Swan v Bell 4-3 1-4"]


def test_a_fault_on_any_sheet_saves_none_of_them(secretary):
    book = {
        "A": [HEADER, [TUESDAY, "Swan", "Bell", "6-3"]],
        "B": [HEADER, [TUESDAY, "Star", "Star", "6-3"]],
    }
    assert 'sheet "B", line 2: "Star" cannot play itself' in secretary.is_refused(xlsx(book))


def test_the_order_of_day_and_month_holds_across_sheets():
    book = {"A": [HEADER, ["11/8/26", "Swan", "Bell"]], "B": [HEADER, ["11/15/26", "Star", "Oak"]]}
    assert blocks_of(xlsx(book))[0].matches[0].date == dt.date(2026, 11, 8)


def unpacks_to_101_mb():
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/big.xml", "w") as part,
    ):
        for _ in range(101):
            part.write(bytes(1024 * 1024))
    return stream.getvalue()


def filled_down_and_across():
    small, stream = zipfile.ZipFile(io.BytesIO(ods({"A": [["x"]]}))), io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in small.namelist():
            xml = small.read(name).replace(
                b"-row><", b'-row table:number-rows-repeated="90000"><', 1
            )
            archive.writestr(
                name, xml.replace(b"-cell ", b'-cell table:number-columns-repeated="1000" ')
            )
    return stream.getvalue()


def with_a_far_cell():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Date", "oops"
    return saved(book)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (unpacks_to_101_mb, "more than 100 MB"),
        (filled_down_and_across, "row 90,000 and column 1,000"),
        (with_a_far_cell, "row 1,048,576"),
        (lambda: xlsx({"A": [HEADER]})[:-200], "cannot be opened"),
        (lambda: xls({"A": [HEADER]})[:-2000], "cannot be opened"),
        (lambda: ods({tab: [["x"]] * 10_002 for tab in "AB"}), "more than 20,000 rows"),
    ],
)
def test_a_workbook_that_is_cut_short_or_too_big_is_refused_at_once(make, message):
    with pytest.raises(Refusal, match=message):
        blocks_of(make())


@pytest.mark.parametrize("days", [1e15, -1e15, 1e300, 3e6, -7e5, 2e9])
@pytest.mark.parametrize("shown_as", ["DD/MM/YYYY", "[h]:mm"])
def test_a_wild_date_is_a_plain_refusal(secretary, days, shown_as):
    book = openpyxl.load_workbook(io.BytesIO(xlsx({"A": [HEADER, [days, "Swan", "Bell", "6-3"]]})))
    book.active["A2"].number_format = shown_as
    assert re.search("date|year|damaged", secretary.is_refused(saved(book)))


def test_a_wild_dates_refusal_names_its_tab(secretary):
    tabs = {"North": [HEADER], "South": [HEADER, [1e15, "Swan", "Bell", "6-3"]]}
    book = openpyxl.load_workbook(io.BytesIO(xlsx(tabs)))
    book["South"]["A2"].number_format = "DD/MM/YYYY"
    assert 'sheet "South"' in secretary.is_refused(saved(book))


def test_a_panic_in_the_reader_is_a_plain_refusal(desk, monkeypatch):
    class Panic(BaseException):
        pass

    def panic(stream):
        raise Panic

    reader = SimpleNamespace(from_filelike=panic)
    monkeypatch.setattr("league.sheets.parse.files.CalamineWorkbook", reader)
    assert "cannot be opened" in desk.brings(xlsx({"A": [HEADER]}))


def test_a_damaged_workbook_is_read_or_refused():
    rng, whole = Random(1), xls({"A": [HEADER, [TUESDAY, "Swan", "Bell", "6-3"]]})
    refused = 0
    for _ in range(150):
        data = bytearray(whole)
        for _ in range(6):
            data[rng.randrange(512, 2200)] = rng.randrange(256)
        try:
            blocks_of(bytes(data))
        except Refusal:
            refused += 1
    assert 0 < refused < 150


def test_each_tab_is_known_by_what_it_holds():
    book = {
        "Teams": [["Team", "Venue", "Boards", "Division"], ["Swan"], ["Bell"], ["Star"], ["Oak"]],
        "Pubs": [["Team", "Pub"], ["Legion 1", "Bar 2"], ["Swan", "The Swan"], ["Oak", "Oak"]],
        "Key": [[1, "Swan"], [2, "Bell"]],
        "Grid": [
            ["Team", "Swan", "Bell", "Star", "Pts"],
            ["Swan", None, "6-3", "5-4", 4],
            ["Bell", "1-8"],
            ["Star"],
        ],
        "Team Cup": [HEADER, [TUESDAY, "Swan", "Bell", "6-3"]],
        "Form": [["Player", "Team", "Played", "Won"], ["Ann", "Swan", 3, 2]],
        "League": [["Team", "P", "W", "Pts"], ["Swan", 2, 2, 4]],
    }
    kinds = [block.kind.value for block in blocks_of(xlsx(book))]
    assert kinds == ["teams", "teams", "teams", "results", "nothing", "nothing", "table"]


def match(home, away, score="6-3"):
    return [["Home", "Away", "Score"], [home, away, score]]


def tabs_read(tabs):
    return blocks_of(xlsx(tabs), Context("2026-27"))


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
