"""Any file as sheets of text cells: workbooks, CSV, TSV and plain text."""

import csv
import datetime as dt
import io
import re
import zipfile
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import islice, takewhile

import xlrd
from bs4 import UnicodeDammit
from openpyxl.utils import column_index_from_string
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from league.common.errors import Refusal
from league.common.names import tidy
from league.sheets.parse.cells import Shape, is_date, is_grid_cell, shape

MOST_BYTES = 10 * 1024 * 1024
MOST_UNPACKED = 100 * 1024 * 1024
MOST_ROWS = 20_000
MOST_COLUMNS = 256
MOST_CELLS = 3_000_000
MOST_SHEETS = 60
LONGEST_LINE = 2000


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


class Role(StrEnum):
    """What a row is known to be before it is read. The secretary can say the first three."""

    DATA = "data"
    HEADER = "header"
    DIVISION = "division"
    LABEL = "label"  # words that lead a match, and are no title that is understood
    ASIDE = "aside"  # the players' own scores, or a grid's totals


@dataclass(slots=True, eq=False)
class Row:
    line: int
    cells: tuple[str, ...]
    role: str = ""
    fate: str = ""  # what became of it: see `blocks.Fate`. It is left out until something takes it
    source: "Row | None" = None  # the sheet's own row, if this one was made from it

    def part(self, *cells: str, role: str = "") -> "Row":
        return Row(self.line, cells, role, source=self.source or self)

    def cell(self, column: int | None) -> str:
        """Empty for a column that the sheet, or this row, does not have."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)


@dataclass(eq=False)
class Sheet:
    source: str  # the file's name
    name: str  # its tab, in a workbook of several
    rows: list[Row]  # the filled ones
    hidden: bool = False

    @cached_property
    def lines(self) -> dict[int, Row]:
        return {row.line: row for row in self.rows}


def read_sheets(file: File) -> list[Sheet]:
    """The sheets that hold anything, or a refusal. There is always one that is not hidden."""
    if len(file.data) > MOST_BYTES:
        raise Refusal(f"{file.name} is larger than {MOST_BYTES >> 20} MB. Split it up.")
    is_workbook = file.data.startswith((ZIP_MARK, XLS_MARK))
    sheets, room = [], MOST_ROWS
    for name, rows in _tabs(file) if is_workbook else [("", _text_rows(file))]:
        filled = list(islice((row for row in rows or () if any(row.cells)), room + 2))
        if filled or rows is None:
            sheets.append(Sheet(file.name, tidy(name), filled, hidden=rows is None))
            room -= max(len(filled) - 1, 0)  # a header is free
        if room < 0:
            raise Refusal(f"{file.name} has more than {MOST_ROWS:,} rows. Split it up.")
        if len(sheets) > MOST_SHEETS:
            raise Refusal(f"{file.name} has more than {MOST_SHEETS} sheets. Split it up.")
        if wide := next((row for row in filled if any(row.cells[MOST_COLUMNS:])), None):
            raise Refusal(f"{file.name}, line {wide.line}: It has over {MOST_COLUMNS} columns.")
    shown = [sheet for sheet in sheets if not sheet.hidden]
    if len(shown) == 1:
        shown[0].name = ""
    return sheets if shown else [Sheet(file.name, "", []), *sheets]


# Workbooks

ZIP_MARK, XLS_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
COPY_OUT = "Copy the cells that you need into a new workbook."
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c [^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell)?(\s[^<>]*|/?)>")
ODS_REPEATED = re.compile(rb"""-repeated=["'](\d{1,18})""")
XLSX_ERROR = re.compile(rb"""(<(?:\w+:)?c [^<>]*?\bt=["'])e(?=["'])""")
ODS_ERROR = re.compile(rb'<table:table-cell [^<>]*value-type="error"[^<>]*?(?=/?>)')
ODS_TEXT = b' office:value-type="string"'
ODS_VALUE = re.compile(rb' (?:office|calcext):[\w-]+="[^"]*"')


def _tabs(file: File) -> Iterator[tuple[str, Iterator[Row] | None]]:
    """Each tab's name and rows. A hidden one's are not read."""
    place = file.name
    try:
        is_zip = file.data.startswith(ZIP_MARK)
        errors = [] if is_zip else list(_xls_errors(file))
        book = CalamineWorkbook.from_filelike(_repacked(file) if is_zip else io.BytesIO(file.data))
        for tab in book.sheets_metadata:
            if tab.visible != SheetVisibleEnum.Visible:
                yield tab.name, None
                continue
            place = f'{file.name}, sheet "{tidy(tab.name)}",'
            sheet = book.get_sheet_by_name(tab.name)
            _check_extent(file, sheet.total_height, sheet.total_width)
            values = sheet.to_python(skip_empty_area=False)
            for _, line, at, error in (one for one in errors if one[0] == tab.name):
                values[line][at] = error
            filled = (one for one in enumerate(values, 1) if any(value != "" for value in one[1]))
            yield tab.name, (Row(line, tuple(map(_cell_text, row))) for line, row in filled)
    except (Refusal, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is not even an Exception
        raise Refusal(
            f"{place} cannot be opened: it is damaged, has a password, or has a date that "
            "cannot be, like ####. Mend that, and save it again as .xlsx or CSV with no password."
        ) from error


def _cell_text(value: object) -> str:
    match value:
        case float() if value.is_integer():
            return str(int(value))
        case dt.date():
            return f"{value.year:04}-{value:%m-%d}"
        case dt.time():  # what a spreadsheet makes of the score 6:3
            return f"{value.hour}:{value.minute:02}"
        case dt.timedelta():
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    return tidy(str(value)) if value != "" else ""


def _repacked(file: File) -> io.BytesIO:
    """An .xlsx or .ods that will fit in memory, with its error cells turned into text.

    calamine would read a cell like #N/A as empty.
    """
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(file.data)) as archive,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
    ):
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise Refusal(f"{file.name} unpacks to more than {MOST_UNPACKED >> 20} MB. {COPY_OUT}")
        for part in archive.infolist():
            xml = archive.read(part)  # which also proves the size that it declares
            rows = columns = 0
            for row, column in _filled_cells(xml):
                rows, columns = max(rows, row), max(columns, column)
                _check_extent(file, rows, columns)
            xml = ODS_ERROR.sub(lambda tag: ODS_VALUE.sub(b"", tag[0]) + ODS_TEXT, xml)
            copy.writestr(part.filename, XLSX_ERROR.sub(rb"\1str", xml))
    stream.seek(0)
    return stream


def _filled_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    """The row and column of each. In an .ods, one tag may stand for any number of either."""
    for cell in FILLED_CELL.finditer(xml):
        yield int(cell[2]), column_index_from_string(cell[1].decode())
    row = column = 0
    for tag in ODS_TAG.finditer(xml):
        times = int(repeat[1]) if (repeat := ODS_REPEATED.search(tag[2])) else 1
        if tag[1] != b"-cell":
            row, column = row + times if tag[1] else 0, 0
        elif (column := column + times) and b"value" in tag[2]:
            yield row, column


def _xls_errors(file: File) -> Iterator[tuple[str, int, int, str]]:
    """The tab, row, column and words of each error cell in an .xls."""
    book = xlrd.open_workbook(file_contents=file.data, logfile=io.StringIO(), ragged_rows=True)
    for sheet in book.sheets():
        _check_extent(file, sheet.nrows, sheet.ncols)
        for line, cells in enumerate(sheet.get_rows()):
            for at in (at for at, cell in enumerate(cells) if cell.ctype == xlrd.XL_CELL_ERROR):
                yield sheet.name, line, at, xlrd.error_text_from_code[cells[at].value]


def _check_extent(file: File, rows: int, columns: int) -> None:
    """calamine sets memory aside for every cell up to the furthest, filled or not."""
    if rows * columns > MOST_CELLS:
        raise Refusal(f"{file.name} reaches to row {rows:,} and column {columns:,}. {COPY_OUT}")


# Text

DELIMITERS = ",;\t|"
SAMPLE_LINES = 200
SEP_LINE = re.compile(r'"?sep=(?P<delimiter>[^"\r\n])', re.IGNORECASE)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\ufffd]")
# UTF-16 with no byte-order mark shows itself by the empty half of each letter.
UNMARKED = {"utf-16-le": re.compile(rb"([^\0]\0){3}"), "utf-16-be": re.compile(rb"(\0[^\0]){3}")}
WITH_POINT = re.compile(r"(\d+)[.,]00?")  # team 3 and division 1 may be saved as 3.0 and 1.0
GAP = re.compile(" {2,}")
FORMULA_GUARD = re.compile(r"^'(?='*[-=+@])")  # as put before text that a spreadsheet would run
NOT_ONE_NAME = re.compile(r"[,;|]|  | vs?\.? ")


def _text_rows(file: File) -> Iterator[Row]:
    """The rows, each with the line on which it starts."""
    unmarked = [name for name, start in UNMARKED.items() if start.match(file.data)]
    encodings = [*unmarked, "utf-8", "windows-1252"]
    text = UnicodeDammit(file.data or b" ", user_encodings=encodings).unicode_markup or ""
    start = text.rstrip("\x00")[:4000]
    if start.startswith("%PDF") or len(CONTROL.findall(start)) * 20 > len(start):
        raise Refusal(f"{file.name} is not text. Open it in a spreadsheet and save it as CSV.")
    lines = io.StringIO(text.replace("\x00", " "), newline=None).readlines()
    if lines and (hint := SEP_LINE.match(lines[0])):
        delimiter, lines[0] = hint["delimiter"], "\n"
    elif grid := _lined_up_grid(lines):
        delimiter, lines = "\t", grid
    elif not (delimiter := _likeliest_delimiter(lines)):
        delimiter, lines = "\t", [GAP.sub("\t", line.lstrip(" ")) for line in lines]
    rows = _split(file.name, lines, delimiter)
    return _rejoined(rows) if delimiter == "\t" else rows


def _likeliest_delimiter(lines: Sequence[str]) -> str:
    """The one that cuts the most lines alike. None for text that is lined up with spaces."""
    filled = islice(filter(str.strip, lines), SAMPLE_LINES)
    sample = [re.sub('"[^"]*"', "", line) for line in filled]

    def cuts(delimiter: str) -> int:
        alike = Counter(line.count(delimiter) for line in sample)
        return max((count * times**2 for count, times in alike.items()), default=0)

    best = max(DELIMITERS, key=cuts)
    spaced = sum(bool(GAP.search(line.strip())) for line in sample)
    lined_up = spaced > sum(best in line for line in sample) and spaced * 2 >= len(sample)
    return "" if lined_up else best


def _split(name: str, lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ")
    line = 1
    try:
        for cells in reader:
            # A stray quotation mark turns the rows after it into the later lines of one cell.
            later = (part for cell in cells if "\n" in cell for part in cell.split("\n")[1:])
            most = max(1, len(cells) // 2)
            if any(part.count(delimiter) >= most and re.search(r"\d", part) for part in later):
                raise csv.Error
            if any(map(str.strip, cells)):
                yield Row(line, tuple(cell and _as_typed(cell) for cell in cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f'{name}, line {line}: A cell runs on and on. Look for a quotation mark (") that is '
            "not closed, and remove it."
        ) from error


@lru_cache(8192)
def _as_typed(cell: str) -> str:
    whole = WITH_POINT.fullmatch(cell)
    return whole[1] if whole else tidy(FORMULA_GUARD.sub("", cell))


def _rejoined(rows: Iterable[Row]) -> Iterator[Row]:
    """A table copied from a web page breaks its row where a time or a bracket has its own line."""
    held, width = Row(0, ("",)), 0
    for row in rows:
        (*before, end), (start, *after) = held.cells, row.cells
        runs_on = is_date(end) if shape(start) == Shape.TIME else end and after and start[:1] == "("
        if runs_on and before and len(before) + len(row.cells) <= width:
            held.cells = (*before, f"{end} {start}", *after)
        else:
            yield held
            held, width = row, max(width, len(row.cells))
    yield held


def _lined_up_grid(lines: Sequence[str]) -> list[str] | None:
    """A grid set out with spaces, with tabs put in. Only its position shows whose a score is."""
    if len(lines) > MOST_COLUMNS or any(len(line) > LONGEST_LINE or "\t" in line for line in lines):
        return None
    cut = []
    for line in lines:
        words = reversed(list(re.finditer(r"\S+", line)))
        cells = list(takewhile(lambda word: is_grid_cell(word[0]), words))[::-1]
        cut.append((line[: cells[0].start() if cells else None].strip(), cells))
    scored = {name: cells for name, cells in cut if cells and name}
    has_columns = len(scored) > 1 and any(cells[1:] for cells in scored.values())
    if not has_columns or any(map(NOT_ONE_NAME.search, scored)):
        return None
    taken = {at for cells in scored.values() for cell in cells for at in range(*cell.span())}
    starts, tabbed = [at for at in sorted(taken) if at - 1 not in taken], []
    for name, cells in cut:
        under = {bisect(starts, cell.start()): cell[0] for cell in cells}
        placed = [under.get(column + 1, "") for column in range(len(starts))]
        row = placed if len(under) == len(cells) else [cell[0] for cell in cells]
        tabbed.append("\t".join([name, *row]) + "\n")
    return tabbed
