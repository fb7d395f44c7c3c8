"""Sheets as one Excel workbook, ready to read, sort and print."""

import datetime as dt
import io
import re
from collections.abc import Sequence
from functools import cache
from string import capwords
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from league.common.names import clean_text
from league.sheets.downloads.sheets import Sheet
from league.tables.exports import Cell
from league.tables.results import SeasonResults

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
LONGEST_TITLE, WIDEST_COLUMN = 30, 50
WIDE_PAGE = 90  # characters
NUMBER_FORMATS = {dt.date: "ddd d mmm yyyy", float: "0.00"}
HEADING_FONT = Font(name="Calibri", size=11, bold=True, color="FFFFFFFF")
HEADING_FILL = PatternFill("solid", fgColor="FF12402B")


def workbook(sheets: Sequence[Sheet], results: SeasonResults) -> bytes:
    """Sheets with nothing in them are left out, but for the first."""
    book = Workbook(write_only=True)  # each row goes to disk, so a large league needs little memory
    for sheet in sheets:
        headings, *rows = sheet.rows(results)
        if rows or not book.worksheets:
            page = book.create_sheet(_title(sheet.name))
            _fill(page, [capwords(str(heading).replace("_", " ")) for heading in headings], rows)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _title(name: str) -> str:
    """Cut from the front, as its last word says what kind of sheet it is."""
    return re.sub(r"[][:*?/\\'\x00-\x1f]", " ", clean_text(name))[-LONGEST_TITLE:].strip()


def _fill(page: Any, headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    columns = list(zip(headings, *rows, strict=True))
    widths = [min(max(map(_width, column)) + 4, WIDEST_COLUMN) for column in columns]
    _lay_out(page, widths, len(rows) + 1)
    numeric = [any(isinstance(value, int | float) for value in column) for column in columns]

    @cache  # styling a cell costs more than writing it, so one serves all like it in a column
    def styled(column: int, number_format: str, is_heading: bool) -> Any:
        cell = WriteOnlyCell(page)
        cell.alignment = Alignment(horizontal="center" if numeric[column] else "left")
        cell.number_format = number_format
        if is_heading:
            cell.font, cell.fill = HEADING_FONT, HEADING_FILL
        return cell

    def filled(column: int, value: Cell, is_heading: bool) -> Any:
        if value in (None, ""):
            return None
        cell = styled(column, NUMBER_FORMATS.get(type(value), "General"), is_heading)
        cell.value = clean_text(value) if isinstance(value, str) else value
        if isinstance(value, str):
            cell.data_type = "s"  # or a name like =1+1 would be a formula
        return cell

    for row in (headings, *rows):
        page.append([filled(column, value, row is headings) for column, value in enumerate(row)])


def _lay_out(page: Any, widths: Sequence[int], depth: int) -> None:
    for column, width in enumerate(widths, 1):
        page.column_dimensions[get_column_letter(column)].width = width
    page.freeze_panes = "A2"
    page.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{depth}"
    page.print_title_rows = "1:1"
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    page.page_setup.fitToHeight = 0
    page.page_setup.paperSize = Worksheet.PAPERSIZE_A4
    page.page_setup.orientation = "landscape" if sum(widths) > WIDE_PAGE else "portrait"


def _width(value: Cell) -> int:
    if isinstance(value, dt.date):
        return len(NUMBER_FORMATS[dt.date])
    return len(str(value or ""))
