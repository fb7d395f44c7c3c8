"""Tables as text, CSV and JSON."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence

from league.tables.standings import Standings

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


def _cells(table: Standings) -> Iterator[list[int | str]]:
    for row in table.rows:
        record = row.record
        matches = [record.played, record.won, record.drawn, record.lost]
        games = [record.games_for, record.games_against]
        yield [row.position, row.entrant.name, *matches, *games, record.points]


def _rows(tables: Sequence[Standings]) -> list[dict[str, int | str]]:
    return [
        dict(zip(COLUMNS, cells, strict=True)) | {"division": table.division.name}
        for table in tables
        for cells in _cells(table)
    ]


def _as_spreadsheet_text(cell: int | str) -> int | str:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def as_csv(tables: Sequence[Standings]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*COLUMNS, "division"])
    writer.writerows(map(_as_spreadsheet_text, row.values()) for row in _rows(tables))
    return text.getvalue()


def as_json(tables: Sequence[Standings]) -> str:
    return json.dumps(_rows(tables), ensure_ascii=False, indent=2)


def as_text(tables: Sequence[Standings]) -> str:
    blocks = []
    for table in tables:
        grid = [list(COLUMNS.values()), *([str(cell) for cell in row] for row in _cells(table))]
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        lines = [
            "  ".join(
                cell.ljust(width) if name == "team" else cell.rjust(width)
                for name, cell, width in zip(COLUMNS, row, widths, strict=True)
            )
            for row in grid
        ]
        blocks.append("\n".join([f"{table.division}: {table.table.name}", *lines, *table.notes]))
    return "\n\n".join(blocks)


WRITERS: dict[str, Callable[[Sequence[Standings]], str]] = {
    "text": as_text,
    "csv": as_csv,
    "json": as_json,
}
