"""A sheet as rows of text, whatever kind of file held it."""

from dataclasses import dataclass

MOST_BYTES = 10 * 1024 * 1024
MOST_ROWS = 20_000


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        """Empty for a column that the sheet, or this row, does not have."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)
