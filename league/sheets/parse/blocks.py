"""Cuts a sheet into blocks.

A block is one list or table, with its titles and its header. Blocks stand under or beside one
another, and every filled cell of a sheet is in one.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise, takewhile, zip_longest

from openpyxl.utils import get_column_letter

from league.common.errors import Refusal
from league.sheets.findings import LEAVE, Findings, Question
from league.sheets.parse import layouts
from league.sheets.parse.cells import Shape, is_date, is_figure, is_number, shape, wording
from league.sheets.parse.files import Role, Row, Sheet
from league.sheets.parse.headings import TABLES, WEEK, Columns, Kind, Title, Vocabulary, place
from league.sheets.parse.rows import MatchRow, TeamRow
from scoring.words import quoted

SAMPLE_ROWS = 60
MOST_BLOCKS = 300  # on one sheet
MOST_TITLES = 3  # rows, above a header
NOTE = "note"  # there may be several columns of them, so each meaning has its place: `note 4`
ROLES: dict[str, str] = {
    LEAVE: "Leave it out",
    Role.DATA: "Read it like the other rows",
    Role.HEADER: "It is the headings of the columns",
    Role.DIVISION: "It names the division of the rows below",
}
TOTAL = re.compile(r"(?:(?:grand |sub[- ]?)?totals?(?: \w+)?|sum|average):?", re.IGNORECASE)


class Fate(StrEnum):
    USED = "used"
    HEADING = "heading"
    PARTLY = "partly"  # a line of text with a match on it, and other words that were left out
    LEFT_OUT = "left-out"  # and said to be. A row with no fate has yet to be accounted for


@dataclass(eq=False)
class Block:
    sheet: Sheet
    words: Vocabulary
    findings: Findings  # these name its sheet
    header_rows: list[Row] = field(default_factory=list)
    headings: tuple[str, ...] = ()  # of its columns, joined if the header has two rows
    kind: Kind | None = None
    columns: Columns = field(default_factory=dict)
    titles: list[Row] = field(default_factory=list)  # whatever is above its header
    rows: list[Row] = field(default_factory=list)
    said: dict[Row, Title] = field(default_factory=dict)  # by those of either that are titles
    team_key: list[TeamRow] = field(default_factory=list)
    number: int = 0  # its place in the file
    key: str = ""  # by which answers about it are remembered
    division: str = ""  # for teams that are in none yet
    game: str = ""  # that its one score is for
    why_left_out: str = ""  # if the sheet itself gives a reason
    matches: list[MatchRow] = field(default_factory=list)  # what was read from it: these,
    entries: list[TeamRow] = field(default_factory=list)  # or these

    @property
    def line(self) -> int:
        return next((row.line for row in (*self.header_rows, *self.titles, *self.rows)), 0)

    @property
    def title(self) -> str:
        return next((row.text for row in reversed(self.titles) if len(row.filled) <= 2), "")

    @property
    def name(self) -> str:
        return self.title[:60] or self.sheet.name

    @property
    def width(self) -> int:
        return max([len(self.headings), *(len(row.cells) for row in self.rows)])

    @property
    def teams(self) -> set[str]:
        names = {name for row in self.matches for name in (row.home, row.away)}
        return names | {row.team for row in self.entries}

    def read_as(self, kind: Kind, headings: Sequence[str] = ()) -> None:
        """Give it this kind, and the columns that these headings, or its own, have in one."""
        self.kind, self.headings = kind, tuple(headings) or self.headings
        self.columns = self.words.columns(kind, self.headings)

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    def values(self, column: int | None) -> list[str]:
        """The different things in a column, titles apart."""
        rows = (row for row in self.rows if row.fate != Fate.HEADING and len(row.filled) > 1)
        return list(dict.fromkeys(filter(None, (row.cell(column) for row in rows))))

    def column_question(self, column: int) -> Question:
        """What a column means. It is known by its heading, so it may move."""
        name, kind = wording(self.heading(column)), self.kind or Kind.NOTHING
        nth = [*map(wording, self.headings[:column])].count(name) if name else column
        kind = Kind.TABLE if kind in TABLES else kind
        key = f"column:{self.key}:{kind}:{name or self.width}:{nth}"
        meaning = next((key for key, at in self.columns.items() if at == column), LEAVE)
        meaning = NOTE if meaning.startswith(f"{NOTE} ") else meaning
        options = {LEAVE: "Leave out", **self.words.labels(kind)}
        options |= {NOTE: "Notes"} if kind == Kind.RESULTS else {}
        options.setdefault(meaning, meaning.capitalize())
        text = self.heading(column)[:40] or f"Column {get_column_letter(column + 1)}"
        return Question(key, text, options, assumed=meaning, block=self.number, column=column)

    def kind_question(self) -> Question:
        header = "".join(wording(row.text) for row in self.header_rows[:1])
        lasts = bool(header or self.sheet.name)  # else nothing would tell it from another file
        key, options = f"kind:{self.key}:{header}", dict(Kind.choices)
        return Question(key, "It holds", options, assumed=self.kind, lasts=lasts, block=self.number)


def row_question(sheet: Sheet, row: Row) -> Question:
    """What a row is. It is known by its words, so it may move."""
    key = f"row:{timeless(sheet.name)}:{row.text.casefold()[:200]}"
    return Question(key, f"What is the row {quoted(row.text)}?", ROLES)


def timeless(tab: str) -> str:
    """A tab's name, unless it is a week or a date and so changes from file to file."""
    return "" if WEEK.match(tab) or is_date(tab) or is_date(f"1 {tab}") else tab


def is_wordy(row: Row) -> bool:
    shapes = map(shape, row.cells)
    return row.role != Role.DATA and all(one in (Shape.WORDS, Shape.BLANK) for one in shapes)


def cut(sheet: Sheet, words: Vocabulary, findings: Findings) -> list[Block]:
    """A sheet's blocks, from the top down and then from left to right."""
    choices, blank = findings.choices, Block(sheet, words, findings)
    layouts.split_spaced_tables(sheet.rows, words)
    has_answers = choices.by_code or any(key.startswith("row:") for key in choices.lasting)
    for row in sheet.rows:
        if has_answers and choices.given((question := row_question(sheet, row)).key) in ROLES:
            options = {**ROLES, "": "Whatever it seems to be"}
            row.role = findings.ask(row.line, replace(question, options=options)) or ""
        is_total = TOTAL.fullmatch("|".join(cell for cell in row.filled if not is_figure(cell)))
        if row.role == LEAVE or (not row.role and (is_total or row.text.startswith(("# ", "```")))):
            row.fate = Fate.LEFT_OUT
            findings.leave_out(row.line, quoted(row.text))
    strips = _strips(blank, [row for row in sheet.rows if not row.fate])
    return [block for strip in strips for block in _stack(blank, strip)]


# Beside one another


def _strips(blank: Block, rows: list[Row]) -> list[list[Row]]:
    """The rows, once for each list that stands beside another. Cells keep their columns."""
    words, sample = blank.words, [row for row in rows[:SAMPLE_ROWS] if len(row.filled) > 1]
    used = {at for row in sample for at, cell in enumerate(row.cells) if cell}
    starts = {at for at in used if at - 1 not in used}  # after an empty column
    for row in sample:  # or under each of several titles across the page, or the same headings
        if all(map(words.read_title, row.filled)) and not words.read_title(row.text):
            starts.update(at for at, cell in enumerate(row.cells) if cell)
        elif is_wordy(row) and len(set(run := tuple(row.filled[:3]))) == 3:
            starts.update([at for at in sorted(used) if row.cells[at : at + 3] == run][1:])
    headed = any(words.read_header(row.cells) for row in sample if is_wordy(row))
    edges = pairwise([*sorted(starts), None] if len(starts) > 1 else [])
    alone = [a for a, b in edges if _stands_alone(blank, _strip(rows[:SAMPLE_ROWS], a, b), headed)]
    first, *others = (_strip(rows, a, b) for a, b in pairwise([0, *alone[1:], None]))
    return [first, *(_with_dates_of(first, strip, words) for strip in others)]


def _strip(rows: Sequence[Row], start: int | None, end: int | None) -> list[Row]:
    kept = (row for row in rows if any(row.cells[start:end]))
    return [Row(row.line, ("",) * (start or 0) + row.cells[start:end], row.role) for row in kept]


def _stands_alone(blank: Block, rows: list[Row], headed: bool) -> bool:
    for block in _stack(blank, rows):
        names = (name for at in place(block.columns, "team") for name in block.values(at))
        if len(block.columns) > 1 and Shape.WORDS in map(shape, names):
            return True
    dated = any(blank.words.read_title(row.text) for row in rows)  # with no date, 6-3 is a score
    worded = (row for row in rows if dated or Shape.WORDS in map(shape, row.cells))
    return not headed and any(layouts.has_match(row, blank.words) for row in worded)


def _with_dates_of(first: Sequence[Row], strip: list[Row], words: Vocabulary) -> list[Row]:
    """Matches with no dates of their own have those on their left, as titles."""
    headers = filter(None, (words.read_header(row.cells) for row in strip[:SAMPLE_ROWS]))
    has_dates = any(is_date(cell) for row in strip for cell in row.cells)
    if has_dates or any(kind != Kind.RESULTS for kind, _ in headers):
        return strip
    dates = [Row(row.line, (date,)) for row in first for date in filter(is_date, row.filled[:2])]
    return sorted([*dates, *strip], key=lambda row: row.line)


# Under one another


def _stack(blank: Block, rows: list[Row]) -> list[Block]:
    """A header, or a change of layout, opens a block."""
    blocks, rows = [_opened(blank)], layouts.with_grids_as_lists(rows)
    for row, below in zip_longest(rows, rows[1:]):
        block = blocks[-1]
        if new := None if row.fate else _header(block, row, below) or _unheaded(block, row):
            for one in new.header_rows:
                one.fate = Fate.HEADING
            new.titles = _titles(block, new)
            goes_on = new.title in ("", block.title) or block.words.read_title(new.title)
            if goes_on and new.headings == block.headings != () and new.kind not in TABLES:
                block.header_rows += new.header_rows  # the header is only repeated
            else:
                block.rows = block.rows[: len(block.rows) - len(new.titles)]
                blocks[-1:] = [block, new] if block.rows or block.headings else [new]
                new.titles[:0] = [] if block in blocks else block.titles
        if not row.fate:
            blocks[-1].rows.append(row)
        if len(blocks) > MOST_BLOCKS:
            raise Refusal(f"{blank.sheet.source} has over {MOST_BLOCKS} lists on a sheet.")
    return blocks


def _opened(last: Block, *header: Row, headings: tuple[str, ...] = ()) -> Block:
    kind, columns = last.words.read_header(headings) or (None, {})
    return Block(last.sheet, last.words, last.findings, list(header), headings, kind, columns)


def _unheaded(block: Block, row: Row) -> Block | None:
    """Fixtures under their key, matches under a table, or a second table with only a title."""
    if block.kind == Kind.TEAMS:
        by_number = any(is_number(one.cell(1)) for one in layouts.phrases_of(row, block.words))
        return _opened(block) if by_number else None
    if block.kind not in TABLES:
        return None
    numbers, above = sum(map(is_number, row.cells)), block.rows[-1].filled if block.rows[1:] else []
    if numbers < min(3, len(block.columns) - 1) and layouts.has_match(row, block.words):
        return _opened(block)
    is_titled = numbers and len(above) == 1 and above[0][0].isalnum()
    return _opened(block, headings=block.headings) if is_titled else None


def _header(block: Block, row: Row, below: Row | None) -> Block | None:
    """The block that this row heads, perhaps with the row below it."""
    if row.role != Role.HEADER and not is_wordy(row):
        return None
    new = _best_header(block, row, below)
    if row.role == Role.HEADER:
        return new
    if sum(map(bool, new.headings)) < 2:
        return None
    # In the middle of a list, what looks like a header may be only teams with unlucky names.
    is_sure = len(new.columns) > 2 or new.headings == block.headings or _has_only_titles(block)
    says_so = new.kind != Kind.TEAMS or "team" in wording(row.text)
    if new.kind and (is_sure or (says_so and _is_set_apart(block, row))):
        return new
    is_unknown = below and _heads_figures(block, row, below)
    return replace(new, kind=None, columns={}) if is_unknown else None


def _best_header(block: Block, row: Row, below: Row | None) -> Block:
    """Headed by this row, or by both if that gives more columns a meaning than either alone."""
    new, words = _opened(block, row, headings=row.cells), block.words
    if not (below and is_wordy(below) and all(map(words.knows, below.filled[:2]))):
        return new
    both = _opened(block, row, below, headings=_joined(row, below, words))
    alone = max(len(new.columns), len(_opened(block, headings=below.cells).columns))
    return both if len(both.columns) > alone else new


def _has_only_titles(block: Block) -> bool:
    return not (block.headings or any(row.filled[1:] for row in block.rows[:SAMPLE_ROWS]))


def _is_set_apart(block: Block, row: Row) -> bool:
    """By an empty line or a title, from the rows of any list above it."""
    above = (block.rows or block.header_rows or [row])[-1]
    return row.line > above.line + 1 or len(above.filled) == 1 or not block.headings


def _heads_figures(block: Block, row: Row, below: Row) -> bool:
    """Words just above figures are headings too, though they are not understood."""
    words = block.words
    if is_wordy(below) or not below.filled[1:] or layouts.has_match(row, words):
        return False
    if _has_only_titles(block) and row.filled[2:] and not layouts.from_prose([below], words):
        return True
    has_known_word = any(words.knows(cell) for cell in row.filled if len(cell) > 3)
    is_undated = all(shape(r.cell(block.columns.get("date"))) == Shape.WORDS for r in (row, below))
    is_new_list = block.kind and (has_known_word or is_undated) and _is_set_apart(block, row)
    return bool(is_new_list or block.kind in TABLES) and any(map(is_figure, below.cells))


def _joined(top: Row, bottom: Row, words: Vocabulary) -> tuple[str, ...]:
    """Two rows of a header as one: `Darts` over `H` and `A` heads them both."""
    cells, span = [], ""
    for above, cell in zip_longest(top.cells, bottom.cells, fillvalue=""):
        span = above or (span if cell else "")
        both = f"{span} {cell}".strip()
        cells.append(both if words.knows(both) or wording(cell) in ("h", "a") else cell or above)
    return tuple(cells)


def _titles(block: Block, new: Block) -> list[Row]:
    """The rows at the end of one block that belong over the next."""

    def is_title(row: Row) -> bool:
        if row.role == Role.DIVISION or (not row.filled[2:] and block.words.read_title(row.text)):
            return True
        is_apart = new.line > row.line + 1 and row.line + 1 not in lines
        is_last = row.line - 1 in lines and (is_apart or block.kind in (Kind.TEAMS, Kind.SQUADS))
        return not (row.filled[1:] or row.role or is_last or layouts.has_match(row, block.words))

    matches = (layouts.has_match(row, block.words) for row in block.rows)
    if not block.headings and (new.kind == Kind.RESULTS or not any(matches)):
        return list(block.rows)
    lines = {row.line for row in block.rows[-MOST_TITLES - 1 :]}
    return list(takewhile(is_title, reversed(block.rows[-MOST_TITLES:])))[::-1]
