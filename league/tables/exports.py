"""Tables as text, CSV and JSON."""

import csv
import datetime as dt
import io
import json
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from league.common.names import clean_text
from league.tables.standings import Standings

Cell: TypeAlias = int | float | str | dt.date | dt.time | None

COLUMNS = {
    "position": "",
    "team": "Team",
    "played": "P",
    "won": "W",
    "drawn": "D",
    "lost": "L",
    "for": "F",
    "against": "A",
    "points": "Pts",
}
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def table_rows(table: Standings) -> list[dict[str, Cell]]:
    rows = []
    for row in table.rows:
        record = row.record
        matches = [record.played, record.won, record.drawn, record.lost]
        games = [record.games_for, record.games_against]
        cells: list[Cell] = [row.position, row.entrant.name, *matches, *games, record.points]
        rows.append(dict(zip(COLUMNS, cells, strict=True)))
    return rows


def rows_by_division(tables: Sequence[Standings]) -> list[dict[str, Cell]]:
    return [row | {"division": each.division.name} for each in tables for row in table_rows(each)]


def write_csv(rows: Iterable[Iterable[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(cell: Cell) -> Cell:
    """Put an apostrophe before a name that a spreadsheet would run as a formula."""
    if not isinstance(cell, str):
        return cell
    text = clean_text(cell)
    return f"'{text}" if text.lstrip("'").startswith(FORMULA_STARTS) else text


def as_csv(tables: Sequence[Standings]) -> str:
    return write_csv([[*COLUMNS, "division"], *(row.values() for row in rows_by_division(tables))])


def as_json(tables: Sequence[Standings]) -> str:
    return json.dumps(rows_by_division(tables), ensure_ascii=False, indent=2)


def as_text(tables: Sequence[Standings]) -> str:
    blocks = []
    for table in tables:
        cells = ([str(cell) for cell in row.values()] for row in table_rows(table))
        grid = [list(COLUMNS.values()), *cells]
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        lines = [
            "  ".join(
                cell.ljust(width) if name == "team" else cell.rjust(width)
                for name, cell, width in zip(COLUMNS, row, widths, strict=True)
            )
            for row in grid
        ]
        blocks.append("\n".join([f"{table.division}: {table.table.name}", *lines, *table.notes]))
    return clean_text("\n\n".join(blocks))


WRITERS: dict[str, Callable[[Sequence[Standings]], str]] = {
    "text": as_text,
    "csv": as_csv,
    "json": as_json,
}
