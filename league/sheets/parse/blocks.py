"""Cuts a sheet into blocks.

A block is one list or table, with its titles and its header. Blocks stand under or beside one
another, and every filled cell of a sheet is in one.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise, takewhile, zip_longest

from openpyxl.utils import get_column_letter

from league.common.errors import Refusal
from league.sheets.findings import LEAVE, Findings, Question
from league.sheets.parse import layouts
from league.sheets.parse.cells import (
    Shape,
    is_date,
    is_figure,
    is_number,
    shape,
    wording,
)
from league.sheets.parse.files import Row, Sheet
from league.sheets.parse.headings import (
    DATE,
    TABLES,
    WEEK,
    Columns,
    Kind,
    Vocabulary,
    place,
)
from league.sheets.parse.layouts import DATA, NOTE
from league.sheets.parse.rows import MatchRow, TeamRow
from scoring.words import quoted

SAMPLE_ROWS = 60
MOST_BLOCKS = 300  # on one sheet
MOST_TITLES = 3  # rows, above a header
HEADER, DIVISION = "header", "division"
ROLES = {
    LEAVE: "Leave it out",
    DATA: "Read it like the other rows",
    HEADER: "It is the headings of the columns",
    DIVISION: "It names the division of the rows below",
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
    titles: list[Row] = field(default_factory=list)  # whatever is above its header
    header_rows: list[Row] = field(default_factory=list)
    headings: tuple[str, ...] = ()  # of its columns, joined if the header has two rows
    rows: list[Row] = field(default_factory=list)
    kind: Kind | None = None
    columns: Columns = field(default_factory=dict)
    notes: set[int] = field(default_factory=set)  # columns of remarks
    source: list[Row] = field(default_factory=list)  # the sheet's rows, if `rows` are made of them
    team_key: list[TeamRow] = field(default_factory=list)
    number: int = 0  # its place in the file
    key: str = ""  # by which answers about it are remembered
    division: str = ""  # for teams that are in none yet
    game: str = ""  # that its one score is for
    why_left_out: str = ""  # if the sheet itself gives a reason
    findings: Findings = field(default_factory=Findings)  # these name its sheet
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

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    def column_name(self, column: int) -> str:
        return self.heading(column)[:40] or f"Column {get_column_letter(column + 1)}"

    def values(self, column: int | None) -> list[str]:
        """The different things in a column, titles and repeated headers apart."""
        rows = (row for row in self.rows if row.fate != Fate.HEADING and len(row.filled) > 1)
        return list(dict.fromkeys(filter(None, (row.cell(column) for row in rows))))

    def column_question(self, column: int, words: Vocabulary) -> Question:
        """What a column means. It is known by its heading, so it may move."""
        name = wording(self.heading(column))
        nth = [*map(wording, self.headings[:column])].count(name) if name else column
        meaning = next((key for key, at in self.columns.items() if at == column), LEAVE)
        meaning = NOTE if column in self.notes else meaning
        options = {LEAVE: "Leave out", **words.labels(self.kind or Kind.NOTHING)}
        options |= {NOTE: "Notes"} if self.kind == Kind.RESULTS else {}
        options.setdefault(meaning, meaning.capitalize())
        kind = Kind.TABLE if self.kind in TABLES else self.kind
        key = f"column:{self.key}:{kind}:{name or self.width}:{nth}"
        name = self.column_name(column)
        return Question(key, name, options, assumed=meaning, block=self.number, column=column)

    def kind_question(self) -> Question:
        rows = self.header_rows
        key = f"kind:{self.key}:{wording(rows[-1].text) if rows else ''}"
        lasts = bool(rows or self.sheet.name)  # else nothing would tell it from another file
        return Question(key, "It holds", dict(Kind.choices), lasts=lasts, block=self.number)


def row_question(sheet: Sheet, row: Row) -> Question:
    """What a row is. It is known by its words, so it may move."""
    key = f"row:{timeless(sheet.name)}:{row.text.casefold()[:200]}"
    return Question(key, f"What is the row {quoted(row.text)}?", ROLES)


def timeless(tab: str) -> str:
    """A tab's name, unless it is a week or a date and so changes from file to file."""
    return "" if WEEK.match(tab) or is_date(tab) or is_date(f"1 {tab}") else tab


def is_remark(row: Row) -> bool:
    """A row that says of itself that it is not data: a total, or one that starts with `# `."""
    filled = row.filled
    if any(map(TOTAL.fullmatch, filled)):
        return sum(not is_figure(cell) for cell in filled) == 1
    return row.text.startswith(("# ", "```"))


def cut(sheet: Sheet, words: Vocabulary, findings: Findings) -> list[Block]:
    """A sheet's blocks, from the top down and then from left to right."""
    choices = findings.choices
    layouts.split_spaced_tables(sheet.rows, words)
    if choices.by_code or any(key.startswith("row:") for key in choices.lasting):
        for row in sheet.rows:
            question = row_question(sheet, row)
            if choices.given(question.key) in ROLES:
                options = {**ROLES, "": "Whatever it seems to be"}
                row.role = findings.ask(row.line, replace(question, options=options)) or ""
    for row in sheet.rows:
        if row.role == LEAVE or (not row.role and is_remark(row)):
            row.fate = Fate.LEFT_OUT
            findings.leave_out(row.line, quoted(row.text))
    rows = [row for row in sheet.rows if not row.fate]
    blocks = (one for strip in _strips(sheet, rows, words) for one in _stack(sheet, strip, words))
    return [replace(block, findings=findings) for block in blocks]


def is_wordy(row: Row) -> bool:
    return row.role != DATA and all(shape(cell) in (Shape.WORDS, Shape.BLANK) for cell in row.cells)


def _strips(sheet: Sheet, rows: list[Row], words: Vocabulary) -> list[list[Row]]:
    """The rows, once for each list that stands beside another. Cells keep their columns."""
    sample = [row for row in rows[:SAMPLE_ROWS] if len(row.filled) > 1]
    used = {at for row in sample for at, cell in enumerate(row.cells) if cell}
    starts = {at for at in used if at - 1 not in used}
    for row in sample:
        filled = [at for at, cell in enumerate(row.cells) if cell]
        if all(map(words.read_title, row.filled)) and not words.read_title(row.text):
            starts |= set(filled)  # several dates, weeks or divisions across the page
        elif is_wordy(row):  # the same headings again
            runs = {at: row.cells[at : at + 3] for at in filled}
            counts = Counter(run for run in runs.values() if len(set(run) - {""}) == 3)
            again = next((run for run in counts if counts[run] > 1), None)
            starts |= set([at for at in runs if runs[at] == again][1:])
    width = max((len(row.cells) for row in rows), default=0)
    edges = [0, *sorted(starts - {min(used, default=0)}), width]
    if len(edges) == 2:
        return [rows]
    headed = any(is_wordy(row) and words.read_header(row.cells) for row in sample)
    alone = [
        start
        for start, end in pairwise(edges)
        if _stands_alone(sheet, _strip(rows[:SAMPLE_ROWS], start, end), words, headed)
    ]
    if len(alone) < 2:
        return [rows]
    first, *others = (_strip(rows, a, b) for a, b in pairwise([0, *alone[1:], width]))
    return [first, *(_with_dates_of(first, strip, words) for strip in others)]


def _strip(rows: Sequence[Row], start: int, end: int) -> list[Row]:
    kept = (row for row in rows if any(row.cells[start:end]))
    return [Row(row.line, ("",) * start + row.cells[start:end], row.role) for row in kept]


def _stands_alone(sheet: Sheet, rows: list[Row], words: Vocabulary, headed: bool) -> bool:
    for block in _stack(sheet, rows, words):
        teams = place(block.columns, "team")
        named = (all(shape(row.cell(at)) == Shape.WORDS for at in teams) for row in block.rows)
        if teams and len(block.columns) > 1 and any(named):
            return True
    if headed:
        return False
    dated = any(words.read_title(row.text) for row in rows)  # with no date above, 6-3 is a score
    matches = (row for row in layouts.from_prose(rows, words) if row.role == DATA)
    return any(map(layouts.plain_match, rows)) or any(
        dated or not is_number(row.cell(1)) for row in matches
    )


def _with_dates_of(first: Sequence[Row], strip: list[Row], words: Vocabulary) -> list[Row]:
    """The dates on the left, in a column or on rows of their own, serve the matches beside."""
    headers = [words.read_header(row.cells) for row in strip[:SAMPLE_ROWS] if is_wordy(row)]
    is_list = any(header and header[0] != Kind.RESULTS for header in headers)
    if is_list or any(is_date(cell) for row in strip for cell in row.cells):
        return strip
    full = (row for row in first if len(row.filled) > 2)
    column = min((at for row in full for at, c in enumerate(row.cells) if is_date(c)), default=None)
    by_line = {row.line: row for row in strip}
    for row in first:
        own, date = by_line.get(row.line), row.cell(column)
        if column is None:
            if own is None and is_date(row.text):
                by_line[row.line] = Row(row.line, row.cells)
        elif is_date(date) or (own and wording(date) in DATE.split()):
            beside = own.cells[column + 1 :] if own else ()
            by_line[row.line] = Row(row.line, (*[""] * column, date, *beside), row.role)
    return [by_line[line] for line in sorted(by_line)]


def _stack(sheet: Sheet, rows: list[Row], words: Vocabulary) -> list[Block]:
    """The blocks that stand under one another. A header, or a change of layout, opens one."""
    blocks, at = [Block(sheet)], 0
    while at < len(rows):
        block, row, new = blocks[-1], rows[at], None
        grid = layouts.grid_under(rows, at) if len(row.filled) > 2 else None
        taken = rows[at : at + 1 + len(grid.teams if grid else ())]
        if grid or (block.kind in (*TABLES, Kind.TEAMS) and _leaves_list(block, row, words)):
            new = Block(sheet) if block.headings else None
        elif row.role == HEADER or (is_wordy(row) and len(row.filled) > 1):
            new = _headed(block, rows, at, words)
        elif block.kind in TABLES and _has_new_title(block, row):
            new = Block(sheet, [], [], block.headings, [], block.kind, dict(block.columns))
        if new and new.header_rows:
            taken = [one for one in new.header_rows if one.line >= row.line]
            if new.header_rows[0] is not row:
                block.rows.pop()
            for one in new.header_rows:
                one.fate = Fate.HEADING
        at += len(taken)
        if new and _goes_on(block, new, words):
            block.rows += new.header_rows
            continue
        if new:
            new.titles = _take_titles(block, new, words)
            blocks[-1:] = [block, new] if block.rows or block.headings else [new]
        if not (new and new.header_rows):
            blocks[-1].rows += taken
        if len(blocks) > MOST_BLOCKS:
            raise Refusal(f"{sheet.source} has over {MOST_BLOCKS} lists on a sheet. Split it up.")
    return blocks


def _leaves_list(block: Block, row: Row, words: Vocabulary) -> bool:
    """Whether a row under a table or a key is a match."""
    if block.kind == Kind.TEAMS:
        return any(is_number(one.cell(1)) for one in layouts.phrases_of(row, words))
    is_short = sum(map(is_number, row.cells)) < min(3, len(block.columns) - 1)
    return is_short and layouts.has_match(row, words)


def _has_new_title(block: Block, row: Row) -> bool:
    """A second table may have only a title, and share the first one's header."""
    has_figures = [any(map(is_number, one.cells)) for one in (*block.rows[:1], row)]
    last = block.rows[-1] if block.rows else row
    return all(has_figures) and len(last.filled) == 1 and last.text[0].isalnum()


def _headed(block: Block, rows: Sequence[Row], at: int, words: Vocabulary) -> Block | None:
    """The block whose header is at this place, perhaps with the row above it or below."""
    row, readings = rows[at], []
    spans = [[row]]
    spans += [[above, row] for above in block.rows[-1:] if is_wordy(above) and not above.fate]
    spans += [[row, below] for below in rows[at + 1 : at + 2] if is_wordy(below)]
    for span in spans:
        headings = _joined(span[0], span[1], words) if span[1:] else row.cells
        header = words.read_header(headings)
        # A second row is part of a header only if the two say more than either does alone.
        alone = [words.read_header(one.cells) for one in span] if span[1:] else []
        if header and all(len(header[1]) > len(one[1]) for one in alone if one):
            readings.append(Block(block.sheet, [], span, headings, [], *header))
    best = max(readings, key=lambda one: len(one.columns), default=None)
    is_first = not any(len(one.filled) > 1 for one in block.rows[:SAMPLE_ROWS]) and not block.kind
    is_apart = at > 0 and (row.line > rows[at - 1].line + 1 or len(rows[at - 1].filled) == 1)
    if best:  # which in the middle of a list may be only a team with an unlucky name
        is_plain = len(best.columns) > 2 or best.headings == block.headings or is_first
        says_so = is_apart or not block.kind
        if is_plain or row.role == HEADER or (says_so and _names_its_columns(best)):
            return best
    figures_follow = any(is_figure(cell) for one in rows[at + 1 : at + 2] for cell in one.cells)
    known = sum(len(cell) > 3 and words.knows(cell) for cell in row.filled)
    is_strange = block.kind in TABLES or (block.kind and is_apart and known)
    if row.role == HEADER or (figures_follow and is_strange):
        row.fate = Fate.HEADING
        return Block(block.sheet, [], [row], row.cells)
    return None


def _names_its_columns(block: Block) -> bool:
    return block.kind != Kind.TEAMS or "team" in wording(block.heading(block.columns["team"]))


def _joined(top: Row, bottom: Row, words: Vocabulary) -> tuple[str, ...]:
    """Two rows of a header as one: `Darts` over `H` and `A` heads them both."""
    if not all(map(words.knows, bottom.filled[:2])):
        return ()
    cells, span = [], ""
    for above, cell in zip_longest(top.cells, bottom.cells, fillvalue=""):
        span = above or (span if cell else "")
        both = f"{span} {cell}".strip()
        is_side = wording(cell) in ("h", "a")
        cells.append(both if words.knows(both) or is_side else cell or above)
    return tuple(cells)


def _goes_on(block: Block, new: Block, words: Vocabulary) -> bool:
    """A header that is repeated opens nothing, unless a table or an unknown title comes with it."""
    if not new.headings or new.headings != block.headings or new.kind in TABLES:
        return False
    above = block.rows[-1] if block.rows else None
    if above is None or len(above.filled) > 1 or above.role or above.text == block.title:
        return True
    return words.read_title(above.text) is not None


def _take_titles(block: Block, new: Block, words: Vocabulary) -> list[Row]:
    """Take from the end of one block the rows that belong over the next."""

    def is_title(row: Row) -> bool:
        if row.fate or len(row.filled) > 2:
            return False
        if row.role == DIVISION or words.read_title(row.text):
            return True
        is_apart = new.line > row.line + 1 and row.line + 1 not in lines
        is_above = row.line - 1 in lines and (is_apart or block.kind in (Kind.TEAMS, Kind.SQUADS))
        return len(row.filled) == 1 and not is_above and not layouts.has_match(row, words)

    lines = {row.line for row in block.rows[-MOST_TITLES - 1 :]}
    count = len(list(takewhile(is_title, reversed(block.rows[-MOST_TITLES:]))))
    if not block.headings:
        has_grid = any(layouts.grid_under(block.rows, at) for at in range(len(block.rows)))
        matches = (layouts.has_match(row, words) for row in block.rows)
        if not has_grid and (new.kind == Kind.RESULTS or not any(matches)):
            count = len(block.rows)
    keep = len(block.rows) - count
    titles, block.rows = block.rows[keep:], block.rows[:keep]
    return [*block.titles, *titles] if not (block.rows or block.headings) else titles
