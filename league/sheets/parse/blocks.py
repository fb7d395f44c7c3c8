"""Cutting a sheet into blocks, and finding what each holds and what its columns mean.

A block is one list or table, with its titles and its header. Blocks stand under or beside one
another, and every filled cell of a sheet is in one. Each reading made here is asked as a question
with an assumed answer, so the secretary can change it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise, takewhile, zip_longest

from openpyxl.utils import get_column_letter

from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.presets import WHOLE_MATCH
from league.sheets.findings import LEAVE, Findings, Question
from league.sheets.parse import layouts
from league.sheets.parse.cells import (
    TWO_YEARS,
    Shape,
    is_date,
    is_figure,
    is_number,
    is_versus,
    shape,
    signed_number,
    wording,
)
from league.sheets.parse.files import Row, Sheet
from league.sheets.parse.headings import (
    CUP,
    DATE,
    DIVISION_NAME,
    FIGURES,
    NOT_THE_LEAGUE,
    OF_PLAYERS,
    WEEK,
    Columns,
    Kind,
    Vocabulary,
    division_key,
    list_columns,
    place,
    placed,
    scored_games,
)
from league.sheets.parse.layouts import DATA, NOTE, KeyEntry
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
KINDS_BY_NAME = {
    **dict.fromkeys(("team", "teams", "teamname", "key"), Kind.TEAMS),
    **dict.fromkeys(("squads", "players"), Kind.SQUADS),
}
NAMED_BY_TAB = "it is named for a cup, for averages or for another season"
TABLES = (Kind.TABLE, Kind.TOTALS)
TOTAL = re.compile(r"(?:(?:grand |sub[- ]?)?totals?(?: \w+)?|sum|average):?", re.IGNORECASE)
NOTES = re.compile(r"note|remark|comment|info|status", re.IGNORECASE)
# Headings over columns that may look like scores, dates or notes, but are never needed.
UNNEEDED = re.compile(
    r"\b(?:id|ref|no|num|number|time|start|kick.?off|ht|half.?time|boards?|season|year|tier|pub"
    r"|ground|address|phone|tel|diff\w*|gd|ld|updated|entered|received|bye)\b|^#$|\+/-",
    re.IGNORECASE,
)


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
    team_key: list[KeyEntry] = field(default_factory=list)
    number: int = 0  # its place in the file
    key: str = ""  # by which answers about it are remembered
    division: str = ""  # for teams that are in none yet
    game: str = ""  # that its one score is for
    why_left_out: str = ""  # if the sheet itself gives a reason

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


# Cutting


def cut(sheet: Sheet, words: Vocabulary, findings: Findings) -> list[Block]:
    """A sheet's blocks, from the top down and then from left to right."""
    choices = findings.choices
    layouts.split_spaced_tables(sheet.rows, words)
    if choices.by_code or any(key.startswith("row:") for key in choices.lasting):
        for row in sheet.rows:
            question = row_question(sheet, row)
            if choices.given(question.key) in ROLES:
                options = {**ROLES, "": "Whatever it seems to be"}
                row.role = (
                    findings.ask(row.line, Question(question.key, question.text, options)) or ""
                )
    for row in sheet.rows:
        if row.role == LEAVE or (not row.role and is_remark(row)):
            row.fate = Fate.LEFT_OUT
            findings.leave_out(row.line, quoted(row.text))
    rows = [row for row in sheet.rows if not row.fate]
    return [block for strip in _strips(sheet, rows, words) for block in _stack(sheet, strip, words)]


def _is_wordy(row: Row) -> bool:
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
        elif _is_wordy(row):  # the same headings again
            runs = {at: row.cells[at : at + 3] for at in filled}
            counts = Counter(run for run in runs.values() if len(set(run) - {""}) == 3)
            again = next((run for run in counts if counts[run] > 1), None)
            starts |= set([at for at in runs if runs[at] == again][1:])
    width = max((len(row.cells) for row in rows), default=0)
    edges = [0, *sorted(starts - {min(used, default=0)}), width]
    if len(edges) == 2:
        return [rows]
    headed = any(_is_wordy(row) and words.read_header(row.cells) for row in sample)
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
    headers = [words.read_header(row.cells) for row in strip[:SAMPLE_ROWS] if _is_wordy(row)]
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
        elif row.role == HEADER or (_is_wordy(row) and len(row.filled) > 1):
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
    return is_short and bool(layouts.plain_match(row) or layouts.has_match(row, words))


def _has_new_title(block: Block, row: Row) -> bool:
    """A second table may have only a title, and share the first one's header."""
    has_figures = [any(map(is_number, one.cells)) for one in (*block.rows[:1], row)]
    last = block.rows[-1] if block.rows else row
    return all(has_figures) and len(last.filled) == 1 and last.text[0].isalnum()


def _headed(block: Block, rows: Sequence[Row], at: int, words: Vocabulary) -> Block | None:
    """The block whose header is at this place, perhaps with the row above it or below."""
    row, readings = rows[at], []
    spans = [[row]]
    spans += [[above, row] for above in block.rows[-1:] if _is_wordy(above) and not above.fate]
    spans += [[row, below] for below in rows[at + 1 : at + 2] if _is_wordy(below)]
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

    def is_match(row: Row) -> bool:
        return bool(layouts.plain_match(row) or layouts.has_match(row, words))

    def is_title(row: Row) -> bool:
        if row.fate or len(row.filled) > 2:
            return False
        if row.role == DIVISION or words.read_title(row.text):
            return True
        is_apart = new.line > row.line + 1 and row.line + 1 not in lines
        is_above = row.line - 1 in lines and (is_apart or block.kind in (Kind.TEAMS, Kind.SQUADS))
        return len(row.filled) == 1 and not is_above and not is_match(row)

    lines = {row.line for row in block.rows[-MOST_TITLES - 1 :]}
    count = len(list(takewhile(is_title, reversed(block.rows[-MOST_TITLES:]))))
    if not block.headings:
        has_grid = any(layouts.grid_under(block.rows, at) for at in range(len(block.rows)))
        if not has_grid and (new.kind == Kind.RESULTS or not any(map(is_match, block.rows))):
            count = len(block.rows)
    keep = len(block.rows) - count
    titles, block.rows = block.rows[keep:], block.rows[:keep]
    return [*block.titles, *titles] if not (block.rows or block.headings) else titles


# What each block holds


@dataclass(frozen=True)
class Hints:
    """What is known of a file before its blocks are looked at."""

    words: Vocabulary
    season: str = ""
    teams: Collection[str] = ()  # the league's name keys


def identify(blocks: Sequence[Block], hints: Hints, is_alone: bool, findings: Findings) -> None:
    """Settle the kind and the columns of one sheet's blocks. `is_alone` if the file has no more."""
    words, seen, division = hints.words, Counter[str](), ""
    for block in blocks:
        titles = " ".join(row.text for row in block.titles[-MOST_TITLES:])
        named = DIVISION_NAME.search(titles)
        given = next((row.text for row in block.titles if row.role == DIVISION), "")
        games = sorted(words.games_in(f"{block.sheet.source} {titles}"))
        name = ":".join([wording(timeless(block.sheet.name)), *games, named[0] if named else ""])
        with findings.at(block.line):
            if block.kind is None:
                _find_layout(block, hints, findings.choices.expects, is_alone)
        seen[f"{name}:{block.kind}"] += 1
        block.key = f"{name}:{seen[f'{name}:{block.kind}']}"
        _ask_kind(block, hints, is_alone, findings)
        # A title's division holds for the lists below it. Matches take theirs row by row.
        division = given or (named[0] if named else division)
        in_tab = DIVISION_NAME.search(block.sheet.name)
        is_list = block.kind not in (Kind.RESULTS, Kind.CARDS)
        block.division = (division if is_list else "") or (in_tab[0] if in_tab else "")
        if block.kind != Kind.NOTHING:
            _ask_columns(block, words, findings)
        for row in block.rows if block.kind == Kind.RESULTS else ():
            if len(row.filled) == 1 and DIVISION_NAME.fullmatch(row.text):
                division = row.text


def _find_layout(block: Block, hints: Hints, expected: str, is_alone: bool) -> None:
    """For a block with no header that was understood."""
    first = block.rows[0].text if block.rows else ""
    hint = KINDS_BY_NAME.get(wording(block.sheet.name)) or KINDS_BY_NAME.get(wording(first))
    hint = hint or (Kind(expected) if expected and is_alone else None)
    if not block.headings:
        rows, key = _written_out(block.rows, hints.words)
        matches = sum(row.role == DATA for row in rows)
        if matches and (hint in (None, Kind.RESULTS) or key or matches * 2 >= len(block.rows)):
            block.source, block.rows, block.team_key = block.rows, rows, key
            block.kind, block.headings = Kind.RESULTS, layouts.MATCH_HEADINGS
            used = [
                at < 3 or any(row.cell(at) for row in rows) for at in range(len(block.headings))
            ]
            block.headings = tuple(name * used[at] for at, name in enumerate(block.headings))
            block.columns = hints.words.result_columns(block.headings)
            return
        _find_strange_header(block)
    plain = [found for row in block.rows[:SAMPLE_ROWS] if (found := layouts.plain_match(row))]
    scored = [columns for columns in plain if scored_games(columns)]
    if (
        hint in (None, Kind.RESULTS)
        and plain
        and (
            is_alone
            or len(plain) * 2 >= sum(bool(row.filled[1:]) for row in block.rows[:SAMPLE_ROWS])
        )
    ):
        block.kind = Kind.RESULTS
        block.columns = {} if block.headings else max(scored or plain, key=len)
    elif not block.headings and layouts.from_squad_lists(block.rows, hints.teams):
        block.kind = Kind.SQUADS
    else:
        block.kind = hint or (Kind.RESULTS if is_alone else Kind.NOTHING)


def _written_out(rows: list[Row], words: Vocabulary) -> tuple[list[Row], list[KeyEntry]]:
    if made := layouts.from_grids(rows):
        return made, []
    if any(layouts.BY_NUMBER.search(row.text) for row in rows):
        rest, key = layouts.split_key(rows, ())
        made = layouts.from_prose(rest, words)
        if any(row.cell(1).isdecimal() for row in made):
            return made, key
    return layouts.from_prose(rows, words), []


def _find_strange_header(block: Block) -> None:
    """Headings that were not understood: words alone, just above the first row with figures."""
    full = [row for row in block.rows[:SAMPLE_ROWS] if len(row.filled) > 1]
    words = list(takewhile(_is_wordy, full))
    if len(words) == 1 < len(full) and len(words[0].filled) > 2:
        header, at = words[0], block.rows.index(words[0])
        if not layouts.plain_match(header):
            header.fate, block.header_rows, block.headings = Fate.HEADING, [header], header.cells
            block.titles, block.rows = block.titles + block.rows[:at], block.rows[at + 1 :]


def _ask_kind(block: Block, hints: Hints, is_alone: bool, findings: Findings) -> None:
    found, tab = block.kind or Kind.NOTHING, block.sheet.name
    kind, extra = found, len(list(filter(None, block.headings))) - len(block.columns)
    if kind == Kind.ADJUSTMENTS and "reason" not in block.columns:
        points = map(signed_number, block.values(block.columns.get("points", 1)))
        kind = kind if any((number or 0) < 0 for number in points) else Kind.TABLE
    if kind == Kind.TEAMS and block.headings and len(block.columns) == 1 and extra:
        # Fines, phone numbers and strange tables are also listed by team.
        has_figures = any(is_figure(cell) for row in block.rows for cell in row.cells)
        is_other = "team" not in tab.casefold() and (tab or has_figures)
        kind = (Kind.RESULTS if is_alone else Kind.NOTHING) if is_other else kind
    years = {named[1] for name in (tab, hints.season) if (named := TWO_YEARS.search(name))}
    games = hints.words.games_in(block.title or tab)
    said = [text for text in (block.title, *block.headings) if OF_PLAYERS.fullmatch(text)]
    of_players = any(kind == Kind.NOTHING or "player" not in wording(text) for text in said)
    if (len(years) > 1 and not is_date(tab)) or CUP.search(tab) or "averages" in tab.casefold():
        block.why_left_out = NAMED_BY_TAB
    elif kind in TABLES and not is_alone and CUP.search(block.title):
        block.why_left_out = "it is named for a cup"
    elif kind == Kind.NOTHING and games and not any(map(hints.words.section, games)):
        block.why_left_out = "it is for another game"
    elif kind in (Kind.NOTHING, Kind.SQUADS) and of_players:
        block.why_left_out = "it is about players"
    kind = Kind.NOTHING if block.why_left_out else kind
    kind = Kind(findings.choices.kinds.get(tab, kind))
    block.kind = Kind(findings.choices.given(kind_question(block).key) or kind)
    if block.kind == found and (block.columns or found == Kind.NOTHING):
        return
    if block.source:
        block.rows, block.source, block.headings = block.source, [], ()
    if block.kind == Kind.RESULTS:
        block.columns = hints.words.result_columns(block.headings)
    elif block.kind != Kind.NOTHING:
        block.columns = list_columns(block.kind, block.headings) or _list_layout(block, hints)


def kind_question(block: Block) -> Question:
    rows = block.header_rows
    key = f"kind:{block.key}:{wording(rows[-1].text) if rows else ''}"
    lasts = bool(rows or block.sheet.name)  # else nothing would tell it from another file
    return Question(key, "It holds", dict(Kind.choices), lasts=lasts, block=block.number)


def _list_layout(block: Block, hints: Hints) -> Columns:
    """The usual order of a list that has no header."""
    if block.kind == Kind.SQUADS:
        if made := layouts.from_squad_lists(block.rows, hints.teams):
            block.source, block.rows, block.headings = block.rows, made, ("Team", "Player")
        return {"team": 0, "player": 1}
    if block.kind == Kind.ADJUSTMENTS and not block.headings:
        return {"team": 0, "points": 1, "reason": 2}
    if block.kind != Kind.TEAMS:
        return {}
    if block.header_rows and not block.header_rows[0].role:  # a first team with no numbers
        block.header_rows[0].fate = ""
        block.rows = [*block.titles, *block.header_rows, *block.rows]
        block.titles, block.header_rows, block.headings = [], [], ()
    if block.rows and wording(block.rows[0].text) in KINDS_BY_NAME:
        block.rows[0].fate = Fate.HEADING
    columns: Columns = {}
    widest = max(block.rows, key=lambda row: len(row.filled), default=Row(0, ()))
    for column, cell in enumerate(widest.cells):
        numbers = ("boards", "division") if columns else ("number",)
        for meaning in numbers if is_number(cell.rstrip(".)")) else ("team", "pub", "division"):
            if cell and columns.setdefault(meaning, column) == column:
                break
    return columns


# What its columns mean


def _ask_columns(block: Block, words: Vocabulary, findings: Findings) -> None:
    """Check the headings against what is under them, and then take the secretary's word."""
    if block.kind in TABLES and block.columns and "team" not in block.columns:
        first = min(at for meaning, at in block.columns.items() if meaning != "position")
        start = first - 1 if first and not block.heading(first - 1) else first
        block.headings = (*block.headings[:start], "Team", *block.headings[first:])
        block.columns = list_columns(Kind.TABLE, block.headings)
    if block.headings and not block.source:
        _line_up(block, words)
    if block.kind == Kind.RESULTS and len(place(block.columns, "team")) == 2:
        _find_scores(block)
        _find_labels(block, words)
    questions = [block.column_question(at, words) for at in range(block.width)]
    for at, question in enumerate(questions):
        meaning = findings.choices.given(question.key) or ""
        if meaning in question.options and meaning != question.assumed:
            block.columns = {key: held for key, held in block.columns.items() if held != at}
            block.notes = block.notes | {at} if meaning == NOTE else block.notes - {at}
            block.columns |= {} if meaning in (LEAVE, NOTE) else {meaning: at}
    teams = place(block.columns, "team") if block.kind == Kind.RESULTS else ()
    if (
        teams
        and not block.source
        and any(all(r.cell(c).isdecimal() for c in teams) for r in block.rows)
    ):
        rows, key = layouts.split_key([*block.titles, *block.rows], block.columns.values())
        if key:
            block.source, block.titles, block.team_key = [*block.titles, *block.rows], [], key
            block.rows = [row for row in rows if row.cells != block.headings]


def _line_up(block: Block, words: Vocabulary) -> None:
    """A heading that spanned several columns, or one that is missing, puts the rest out of step."""
    rows = [row for row in block.rows[:SAMPLE_ROWS] if len(row.filled) > 2]
    wanted = {"date": Shape.DATE, WHOLE_MATCH: Shape.SCORE} | dict.fromkeys(FIGURES, Shape.NUMBER)
    teams = place(block.columns, "team")

    def fit(at: int, sort: Shape) -> int:
        return sum(shape(row.cell(at)) == sort for row in rows)

    def has_names(columns: Sequence[int]) -> bool:
        return all(fit(at, Shape.WORDS) * 2 >= len(rows) for at in columns)

    by_number = len(teams) == 2 and all(fit(at, Shape.NUMBER) for at in teams)
    if has_names(teams) or by_number:
        return
    tries = []
    for gap in range(1, 4):
        for start in range(max(teams) + 1):
            moved = {key: at + gap * (at >= start) for key, at in block.columns.items()}
            if has_names(place(moved, "team")) and max(moved.values()) < block.width:
                score = sum(fit(at, wanted[key]) for key, at in moved.items() if key in wanted)
                tries.append(((score, -gap, start), moved))
    if tries:
        (_, back, start), block.columns = max(tries, key=lambda one: one[0])
        block.headings = (*block.headings[:start], *[""] * -back, *block.headings[start:])


def _find_scores(block: Block) -> None:
    """One heading may span a column for each side, and two columns of numbers may have none."""
    columns, teams = block.columns, place(block.columns, "team")

    def holds(at: int, sort: Shape) -> bool:
        return sort in map(shape, block.values(at))

    def give(game: str, pair: Sequence[int]) -> None:
        columns.pop(game, None)
        columns.update(placed(game, sorted(pair, reverse=teams[0] > teams[1])))

    for game in columns.keys() & set(scored_games(columns)):
        first = columns[game]
        if holds(first, Shape.SCORE):
            continue
        beside = takewhile(lambda at: not block.heading(at), (first + 1, first + 2))
        second = next((at for at in beside if holds(at, Shape.NUMBER)), None)
        if second and holds(first, Shape.NUMBER):
            give(game, (first, second))
    spare = [at for at in range(min(teams), max(teams) + 3) if not block.heading(at)]
    spare = [at for at in spare if at not in columns.values() and holds(at, Shape.NUMBER)]
    if not has_score_columns(block) and len(spare) == 2:
        give(WHOLE_MATCH, spare)


def has_score_columns(block: Block) -> bool:
    """A column headed `v` is one only if there are scores in it."""
    at = block.columns.get(WHOLE_MATCH)
    is_only_v = at is not None and is_versus(block.heading(at))
    empty = is_only_v and not any(map(is_figure, block.values(at)))
    return len(scored_games(block.columns)) > empty


def _find_labels(block: Block, words: Vocabulary) -> None:
    """Tell from their words the columns that give a row's division, game, competition or status."""
    columns, vague = block.columns, block.columns.pop("competition", None)
    for at in range(block.width):
        values = block.values(at) if at not in columns.values() else []
        heading = block.heading(at)
        if NOTES.search(heading) and at not in columns.values():
            block.notes.add(at)
        if not values or at in block.notes or Shape.WORDS not in map(shape, values):
            if any(shape(value) == Shape.BLANK and value[0] in "Pp" for value in values):
                block.notes.add(at)
            continue
        league = [value for value in values if not NOT_THE_LEAGUE.fullmatch(value)]
        is_vague = at == vague or "competition" in words.result_columns(("h", "a", heading))
        filled = sum(bool(row.cell(at)) for row in block.rows)
        if any(map(words.game, values)) and (is_vague or all(map(words.game, league))):
            columns.setdefault("discipline", at)
        elif (
            league
            and "division" not in columns
            and (
                all(map(DIVISION_NAME.fullmatch, league))
                or (is_vague and _divides(block, at, league))
            )
        ):
            columns["division"] = at
        elif UNNEEDED.search(heading.replace("_", " ")):
            continue
        elif len(league) < len(values) and "competition" not in columns:
            columns["competition"] = at
        elif any(map(STATUS_WORD.search, values)) or (
            not is_vague and (not heading or filled * 2 <= len(block.rows))
        ):
            block.notes.add(at)


STATUS_WORD = re.compile(
    r"\b(?:postponed|p-p|cancelled|void|abandoned|scheduled|w/o|walk ?over|conceded|forfeit(?:ed)?"
    r"|awarded|cup|friendly)\b",
    re.IGNORECASE,
)


def _divides(block: Block, column: int, labels: Collection[str]) -> bool:
    """Whether a column has several labels, and nearly every team is under just one."""
    under = defaultdict(set)
    for row in block.rows:
        if row.cell(column) in labels and not row.fate:
            for at in place(block.columns, "team"):
                under[name_key(row.cell(at))].add(division_key(row.cell(column)))
    return len(labels) > 1 and sum(len(found) > 1 for found in under.values()) * 4 < len(under)
