"""CSV, TSV and plain text, as rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from league.common.errors import Refusal
from league.sheets.reading.grids import lined_up_grid
from league.sheets.reading.rows import INVISIBLE, File, Row
from scoring.cli import decode

DELIMITERS = ",;\t|"
SAMPLE_LINES = 200
SEP_LINE = re.compile(r'"?sep=(?P<delimiter>[^"\r\n])', re.IGNORECASE)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\ufffd]")
WITH_POINT = re.compile(r"(\d+)[.,]00?")  # team 3 and division 1 may be saved as 3.0 and 1.0
GAP = re.compile(" {2,}")
FORMULA_GUARD = re.compile(r"^'(?='*[-=+@])")  # as put before text that a spreadsheet would run


def read_text(file: File) -> Iterator[Row]:
    """The rows, each with the line on which it starts."""
    lines = io.StringIO(_text(file).translate(INVISIBLE), newline=None).readlines()
    if lines and (hint := SEP_LINE.match(lines[0])):
        delimiter, lines[0] = hint["delimiter"], "\n"
    elif grid := lined_up_grid(lines):
        delimiter, lines = "\t", grid
    elif not (delimiter := _likeliest_delimiter(lines)):
        delimiter, lines = "\t", [GAP.sub("\t", line.lstrip(" ")) for line in lines]
    return _rows(file.name, lines, delimiter)


def _text(file: File) -> str:
    text = decode(file.data)
    start = text.rstrip("\x00")[:4000]
    if start.startswith("%PDF") or len(CONTROL.findall(start)) * 20 > len(start):
        raise Refusal(f"{file.name} is not text. Open it in a spreadsheet and save it as CSV.")
    return text


def _likeliest_delimiter(lines: Sequence[str]) -> str:
    """The one that cuts the most lines alike, since a title or a name may hold any of them."""
    filled = islice(filter(str.strip, lines), SAMPLE_LINES)
    sample = [re.sub('"[^"]*"', "", line) for line in filled]

    def cuts(delimiter: str) -> int:
        alike = Counter(line.count(delimiter) for line in sample)
        return max((count * times**2 for count, times in alike.items()), default=0)

    best = max(DELIMITERS, key=cuts)
    spaced = sum(bool(GAP.search(line.strip())) for line in sample)
    lined_up = spaced > sum(best in line for line in sample) and spaced * 2 >= len(sample)
    return "" if lined_up else best


def _rows(name: str, lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ")
    line = 1
    try:
        for cells in reader:
            if _swallows_a_row(cells, delimiter):
                raise csv.Error
            if any(map(str.strip, cells)):
                yield Row.of(line, map(_as_typed, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f'{name}, line {line}: A cell runs on and on. Look for a quotation mark (") that is '
            "not closed, and remove it."
        ) from error


def _as_typed(cell: str) -> str:
    whole = WITH_POINT.fullmatch(cell)
    return whole[1] if whole else FORMULA_GUARD.sub("", cell)


def _swallows_a_row(cells: Sequence[str], delimiter: str) -> bool:
    """A stray quotation mark turns the rows after it into the later lines of one cell."""
    later_lines = (line for cell in cells if "\n" in cell for line in cell.split("\n")[1:])
    return any(
        line.count(delimiter) >= max(1, len(cells) // 2) and re.search(r"\d", line)
        for line in later_lines
    )
