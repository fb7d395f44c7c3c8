"""Writes the files to take away: a CSV, an Excel workbook, and a zip of move logs."""

import datetime as dt
import io
import re
import zipfile
from codecs import BOM_UTF8
from collections.abc import Sequence
from functools import cache
from string import capwords
from typing import Any

from django.db.models import QuerySet
from django.utils.text import slugify
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from league.cards.models import CardGame, line_ups
from league.common.names import clean_text
from league.play.score_sheet import ScoreSheet
from league.seasons.models import Season
from league.sheets.downloads.sheets import Sheet, sheets_of
from league.tables.exports import Cell, write_csv
from league.tables.results import read_season
from scoring import write_log

GAMES_AT_ONCE = 50  # each may have hundreds of entries
LONGEST_TITLE, WIDEST_COLUMN = 30, 50
WIDE_PAGE = 90  # characters
NUMBER_FORMATS = {dt.date: "ddd d mmm yyyy", float: "0.00"}
HEADING_FONT = Font(name="Calibri", size=11, bold=True, color="FFFFFFFF")
HEADING_FILL = PatternFill("solid", fgColor="FF12402B")


def csv(season: Season, sheet: Sheet) -> bytes:
    """Without the byte-order mark, Excel would read accents as Windows-1252."""
    return BOM_UTF8 + write_csv(sheet.rows(read_season(season))).encode()


def logged_games(season: Season) -> QuerySet[CardGame]:
    games = CardGame.objects.filter(card__match__competition__season=season, game__depth="move")
    return games.order_by("card", "number")


def zipped_logs(season: Season) -> bytes:
    """A folder for each match, and a file that the referee can replay for each leg."""
    lines = logged_games(season).select_related("game", "card__match")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for line in lines.prefetch_related(line_ups(), "game__entries").iterator(GAMES_AT_ONCE):
            match = line.card.match
            folder = slugify(f"{match.date or ''} {line.game} {match.pk}")
            sheet = ScoreSheet(line.game, line.names_by_seat(), list(line.game.entries.all()))
            for leg, record in sheet.score.records.items():
                archive.writestr(f"{folder}/game-{line.number}-leg-{leg}.dom", write_log(record))
    return file.getvalue()


def workbook(season: Season) -> bytes:
    """Sheets with nothing in them are left out, but for the first."""
    book = Workbook(write_only=True)  # each row goes to disk, so a large league needs little memory
    results = read_season(season)
    for sheet in sheets_of(season):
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
