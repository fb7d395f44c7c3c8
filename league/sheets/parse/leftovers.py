"""Accounts for whatever no reader took: a whole block, a row or a column.

It is left out, and said to be. If it looks like data, it is a question too.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain

from league.seasons.presets import WHOLE_MATCH
from league.sheets.findings import LEAVE, Question
from league.sheets.parse import layouts
from league.sheets.parse.blocks import NOTE, ROLES, Block, Fate, row_question
from league.sheets.parse.cells import Shape, is_figure, is_number, is_versus, shape, wording
from league.sheets.parse.columns import NAMED_BY_TAB
from league.sheets.parse.files import LONGEST_LINE, Role, Row
from league.sheets.parse.headings import UNNEEDED, Kind, phrases, scored_games
from scoring.words import listed, quoted

MOST_COLUMNS_ASKED = 60
LONGEST_NAME = 6  # words
SMALL_NUMBER = re.compile(r"(?<![\d/.:])\d\d?(?![\d/:]|\.\d|st|nd|rd|th)")
COUNT = re.compile(r"\d{1,3}")
FIXTURE = re.compile(r"\w,? vs?\.?,? [A-Z]")
# Points, feats, money, and the codes that football's files have for their statistics.
NO_SCORE = re.compile(r"pts|points|180|finish|^[ha](?:st?|[fcyr])$|(?:ton|fine|sub)s?$|paid")
ONE_SIDE = re.compile(r"\b[HA]\b|(?i:home|away)")
BUT_STATUS = " (but for what became of a match)"


def account_for(block: Block, teams: Collection[str]) -> None:
    """Name or ask about all of a block that was not read. `teams` are their names' wordings."""
    if block.kind == Kind.NOTHING:
        _account_for_block(block, teams)
        return
    block.findings.ask(block.line, block.kind_question())
    used = [row for row in block.rows if row.fate == Fate.USED]
    _account_for_columns(replace(block, rows=used or block.rows), bool(used))
    for row in (*block.titles, *block.rows) if used or not block.findings.faults else ():
        if not row.fate:
            _account_for_row(block, row, bool(used) and row.line < used[0].line, teams)


def _account_for_block(block: Block, teams: Collection[str]) -> None:
    rows, why = [*block.titles, *block.header_rows, *block.rows], block.why_left_out
    is_sheet = len({row.line for row in rows}) == len(block.sheet.rows)
    what = f"The list under {quoted(block.title)}" if block.title else "The list here"
    what, question = "This sheet" if is_sheet else what, block.kind_question()
    # Where there is a reason, the league's own results may yet stand above it or go on below it.
    has_data = any(_is_data(block, row, teams, bool(why) and row.line > block.line) for row in rows)
    has_data |= not why and any(row.cells[1:] and any(map(is_number, row.cells)) for row in rows)
    if has_data and why != NAMED_BY_TAB:
        text = f"{what} was not understood, yet it looks like data. What does it hold?"
        cure = "Delete it, or give it the headings of what it holds."
        question = replace(question, text=text, cure=cure, assumed=None, likeliest=Kind.NOTHING)
    if block.findings.ask(block.line, question):
        reason = f", as {why}" if why else ""
        block.findings.warn(0 if is_sheet else block.line, f"{what} was left out{reason}.")
    for row in rows:
        row.fate = Fate.LEFT_OUT


def _account_for_row(block: Block, row: Row, is_above: bool, teams: Collection[str]) -> None:
    findings, text, title = block.findings, quoted(row.text), block.words.read_title(row.text)
    is_aside = row.role == Role.ASIDE or bool(row.source and title)
    row.fate = Fate.HEADING if is_above and title else Fate.LEFT_OUT
    if row.fate == Fate.HEADING:
        return
    if row.role == Role.DATA or _is_data(block, row, teams, is_aside):
        asked = f"{text} looks like a result or other data, but could not be read."
        cure = 'Set it out like the other rows or, if it is a note, start it with "# ".'
        is_whole = block.sheet.lines[row.line].text == row.text and not (is_aside or row.role)
        options = ROLES if is_whole else {LEAVE: ROLES[LEAVE]}  # a part can have no other role
        findings.ask(row.line, Question(row_question(block.sheet, row).key, asked, options, cure))
    elif not (is_above or is_aside):
        findings.warn(row.line, f"{text} was left out as a note.")
        return
    findings.leave_out(row.line, text)


def _is_data(block: Block, row: Row, teams: Collection[str], is_aside: bool) -> bool:
    """Two teams, a team and a score, a match, or a row of figures.

    An aside, such as the players' own scores, is data only with a score between two teams.
    """
    text = re.sub(r"\([^()]*[A-Za-z][^()]*\)", "", row.text[:LONGEST_LINE])  # a player's team
    found = {team for team in phrases(text, LONGEST_NAME) if team in teams}
    named = sum(not any(team in other for other in found - {team}) for team in found)
    numbers, is_short = len(SMALL_NUMBER.findall(text)), len(re.findall(r"[^\W_]+", text)) <= 5
    shapes = set(map(shape, row.cells))
    if is_aside:
        return (named > 1 and numbers > 1) or (not row.source and Shape.SCORE in shapes)
    if named > 1 or (named and numbers >= (1 if is_short else 2)) or FIXTURE.search(text):
        return True
    if layouts.plain_match(row) or (len(row.filled) > 2 and any(map(is_figure, row.cells))):
        return Shape.WORDS in shapes  # or else it is totals with no label
    return numbers > 1 and layouts.has_match(row, block.words, any_names=not row.text.islower())


def _account_for_columns(block: Block, was_read: bool) -> None:
    read, left_out = block.columns.values(), []
    others = (at for at in range(block.width) if at not in read)
    spare = [at for at in others if not all(map(is_versus, block.values(at)))]
    needed = _may_be_needed(block, spare) if was_read else {}
    for at in sorted({*read, *spare} & set(range(block.width))):
        question = block.column_question(at)
        if at in spare or (question.assumed == NOTE and block.header_rows and block.values(at)):
            left_out.append(quoted(question.text) + ("" if at in spare else BUT_STATUS))
        if at in needed:
            text = f"The column {quoted(question.text)} seems to hold {needed[at]}. What is it?"
            cure = "Give it the heading of what it holds, or delete it."
            question = replace(question, text=text, cure=cure, assumed=None)
        if at < MOST_COLUMNS_ASKED or question.assumed != LEAVE:
            block.findings.ask(block.line, question)
    if left_out and was_read:
        noun = "columns" if left_out[1:] else "column"
        block.findings.leave_out(block.line, f"the {noun} {listed(left_out)}")


def _may_be_needed(block: Block, spare: Sequence[int]) -> dict[int, str]:
    """The unread columns that look like data which the block lacks, with what each holds."""
    columns, games, sections = block.columns, scored_games(block.columns), len(block.words.sections)
    held = {at: _contents(block, at) for at in spare if not UNNEEDED.search(block.heading(at))}
    numbers = [at for at in held if held[at] == "numbers"]
    if block.kind == Kind.TOTALS:  # which may have its headings again, for the away matches
        lacks = not columns.keys() >= {"for", "against", "won", "lost"}
        used = {block.heading(at) for at in columns.values()}
        return {at: "figures" for at in numbers if lacks or block.heading(at) in used}
    enough = 1 if sections == 1 or block.game else max(sections, 2 - (games == [WHOLE_MATCH]))
    if len(games) >= enough:  # another score would have two sides, and not be a part of this one
        numbers = [at for at in numbers if not NO_SCORE.search(wording(block.heading(at)))]
        numbers = [at for at in numbers if {at - 1, at + 1} & {*numbers} or _is_sided(block, at)]
        parts = [numbers[at : at + 2] for at in range(0, len(numbers), 2)]
        parts += [[at] for at in held if held[at] == "scores"]
        parts = [] if _add_up(block, parts) else [one for one in parts if not _add_up(block, [one])]
        doubted = [*chain(*parts), *(at for at in held if held[at] == "dates")]
        held = {at: held[at] for at in doubted}
    return {at: what for at, what in held.items() if what and block.kind == Kind.RESULTS}


def _is_sided(block: Block, column: int) -> bool:
    """Whether its heading is for one side or for a game, or is there twice."""
    name, headings = block.heading(column), block.headings
    return bool(ONE_SIDE.search(name) or block.words.games_in(name) or headings.count(name) > 1)


def _contents(block: Block, column: int) -> str:
    values, is_first = block.values(column), column < min(block.columns.values())
    shapes = Counter(map(shape, values))
    counts = [int(value) for value in values if COUNT.fullmatch(value)]
    if shapes[Shape.SCORE]:
        return "scores"
    if shapes[Shape.DATE] * 2 > len(values):
        return "" if "date" in block.columns else "dates"
    if len(counts) * 2 > len(values) and len(counts) == shapes[Shape.NUMBER]:
        return "" if is_first and counts == sorted(counts) else "numbers"  # of the rows
    is_winner = wording(block.heading(column)) in ("winner", "wonby", "winners")
    return "winners, and a result needs a score" if is_winner else ""


def _add_up(block: Block, parts: Sequence[Sequence[int]]) -> bool:
    """Whether on every row these add up, side by side, to the scores that were read."""
    rows, agree = {row.line: row for row in block.rows}, []
    for match in block.matches:
        written = (" ".join(map(rows[match.line].cell, part)) for part in parts)
        theirs = [sides for cell in written if any(sides := list(map(int, COUNT.findall(cell))))]
        ours = [score.games for score in match.scores.values()]
        added = [list(map(sum, zip(*scores, strict=False))) for scores in (theirs, ours)]
        agree += [bool(match.absent) or added[0] == added[1]] if theirs else []
    return bool(agree) and all(agree)
