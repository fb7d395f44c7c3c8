"""Sheets as one Excel workbook, ready to read, sort and print."""

import datetime as dt
import io
import re
from collections.abc import Sequence
from string import capwords

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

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
    book = Workbook()
    book.remove(book.worksheets[0])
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
    return re.sub(r"[][:*?/\\'\x00-\x1f]", " ", name)[-LONGEST_TITLE:].strip()


def _fill(page: Worksheet, headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    across = 0
    for column, (heading, *values) in enumerate(zip(headings, *rows, strict=True), 1):
        top = page.cell(1, column, heading)
        top.font, top.fill = HEADING_FONT, HEADING_FILL
        is_number = any(isinstance(value, int | float) for value in values)
        side = Alignment(horizontal="center" if is_number else "left")
        top.alignment = side
        for row, value in enumerate(values, 2):
            if value in (None, ""):
                continue
            cell = page.cell(row, column)
            cell.alignment = side
            cell.value = ILLEGAL_CHARACTERS_RE.sub("", value) if isinstance(value, str) else value
            if isinstance(value, str):
                cell.data_type = "s"  # or a name like =1+1 would be a formula
            elif number_format := NUMBER_FORMATS.get(type(value)):
                cell.number_format = number_format
        width = min(max(map(_width, [heading, *values])) + 4, WIDEST_COLUMN)
        page.column_dimensions[top.column_letter].width = width
        across += width
    page.freeze_panes = "A2"
    page.auto_filter.ref = page.dimensions
    page.print_title_rows = "1:1"
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    page.page_setup.fitToHeight = 0
    page.page_setup.paperSize = page.PAPERSIZE_A4
    page.page_setup.orientation = "landscape" if across > WIDE_PAGE else "portrait"


def _width(value: Cell) -> int:
    if isinstance(value, dt.date):
        return len(NUMBER_FORMATS[dt.date])
    return len(str(value or ""))
