"""The whole book as an Excel workbook."""

import datetime as dt
import io
import zoneinfo
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, TypeAlias

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from league.common.names import clean_text
from league.money.models import Attendance, Book, Charge
from league.money.queries import Accounts

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WIDEST_COLUMN = 50
NUMBER_FORMATS = {Decimal: "#,##0.00", dt.date: "d mmm yyyy", dt.datetime: "d mmm yyyy hh:mm"}

Rows: TypeAlias = Iterator[Sequence[object]]


def spreadsheet(book: Book) -> bytes:
    seasons = [Accounts(book, season) for season in book.league.seasons.reverse()]
    sheets = {
        "Book": _lines(book, seasons),
        "Balances": _balances(seasons),
        "Balance sheet": _balance_sheets(seasons),
        "Charges": _charges(book),
        "Register": _registers(book),
    }
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for name, rows in sheets.items():
        _fill(workbook.create_sheet(name), list(rows))
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _fill(page: Any, rows: Sequence[Sequence[object]]) -> None:
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = page.cell(number, column)
            if isinstance(value, str):
                cell.value = clean_text(value)
                cell.data_type = "s"  # or a note like =1+1 would be a formula
            else:
                cell.value, cell.number_format = value, NUMBER_FORMATS.get(type(value), "General")
    for column, values in enumerate(zip(*rows, strict=True), 1):
        page.cell(1, column).font = Font(name="Calibri", bold=True)
        width = max(len(str(value)) for value in values) + 3
        page.column_dimensions[get_column_letter(column)].width = min(width, WIDEST_COLUMN)
    page.freeze_panes = "A2"
    page.auto_filter.ref = page.dimensions


def _units(pence: int) -> Decimal:
    return Decimal(pence).scaleb(-2)


def _lines(book: Book, seasons: Sequence[Accounts]) -> Rows:
    yield (
        *("Season", "Date", "Who", "Kind", "What", f"Amount ({book.currency})"),
        *("Owed", "Cash", "Bank", "Note", "Line", "Reverses line", "Written by", "Written at"),
    )
    zone = zoneinfo.ZoneInfo(book.league.time_zone)
    for accounts in seasons:
        for line in accounts.lines():
            written = line.created_at.astimezone(zone).replace(tzinfo=None) if line.pk else None
            yield (
                *(accounts.season.name, line.date, str(line.payer or "")),
                *(line.get_kind_display(), str(line)),
                *map(_units, (line.amount, line.owed, line.cash, line.bank)),
                *(line.note, line.pk, line.reverses_id, str(line.author or ""), written),
            )


def _balances(seasons: Sequence[Accounts]) -> Rows:
    yield "Season", "Who", "Brought forward", "Owes"
    for accounts in seasons:
        for each in accounts.balances.values():
            amounts = map(_units, (each.brought_forward, each.balance))
            yield accounts.season.name, each.payer.name, *amounts


def _balance_sheets(seasons: Sequence[Accounts]) -> Rows:
    yield "Season", "Part", "What", "Amount"
    for accounts in seasons:
        for part, rows in accounts.balance_sheet().items():
            for title, amount in rows:
                yield accounts.season.name, part, title, _units(amount)


def _charges(book: Book) -> Rows:
    yield "Season", "Charge", "Price"
    charges = Charge.objects.filter(season__league=book.league)
    for charge in charges.select_related("season", "competition"):
        yield charge.season.name, str(charge), _units(charge.amount)


def _registers(book: Book) -> Rows:
    yield "Date", "Meeting", "Team", "Mark"
    marks = Attendance.objects.filter(meeting__league=book.league)
    for each in marks.select_related("meeting", "team").order_by("meeting", "team"):
        yield each.meeting.date, each.meeting.title, each.team.name, each.get_mark_display()
