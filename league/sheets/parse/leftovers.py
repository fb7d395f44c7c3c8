"""Accounts for whatever no reader took: it is left out, and said to be.

If it looks like data, and above all if it may be a score of the league's, it is a question.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from openpyxl.utils import get_column_letter

from league.seasons.presets import WHOLE_MATCH
from league.sheets.findings import LEAVE
from league.sheets.parse import layouts
from league.sheets.parse.blocks import Block, Fate, row_question
from league.sheets.parse.cells import Shape, is_figure, is_number, is_versus, shape, wording
from league.sheets.parse.columns import NAMED_BY_TAB, has_score_columns
from league.sheets.parse.files import LONGEST_LINE, Row
from league.sheets.parse.headings import UNNEEDED, Kind, Vocabulary, phrases, scored_games
from scoring.words import listed, quoted

MOST_COLUMNS_ASKED = 60
MOST_PAIRS = 3  # of spare columns of numbers. More are a match's statistics
LONGEST_NAME = 6  # words
SMALL_NUMBER = re.compile(r"(?<![\d/.:])\d\d?(?![\d/:]|\.\d|st|nd|rd|th)")
COUNT = re.compile(r"\d{1,3}")
FIXTURE = re.compile(r"\w,? vs?\.?,? [A-Z]")
SIDE = re.compile(r"\b(?:home|away|h|a)\b|^home|^away|^[ha]", re.IGNORECASE)
NOT_A_SCORE = re.compile(r"pts|points|180|\b(?:tons?|fines?|subs|paid)\b|finish", re.IGNORECASE)


def account_for(block: Block, teams: Collection[str], words: Vocabulary) -> None:
    """Name or ask about all of a block that was not read. `teams` are their names' wordings."""
    if block.kind == Kind.NOTHING:
        _account_for_unread_block(block, teams, words)
        return
    block.findings.ask(block.line, replace(block.kind_question(), assumed=block.kind))
    first = next((row.line for row in block.rows if row.fate == Fate.USED), 0)
    _account_for_columns(block, bool(first), words)
    for row in (*block.titles, *block.rows):
        if row.fate == Fate.USED:
            name_errors(block, row)
        elif not row.fate and (first or not block.findings.faults):
            _account_for_row(block, row, row.line < first, teams, words)


def _account_for_unread_block(block: Block, teams: Collection[str], words: Vocabulary) -> None:
    rows = [*block.titles, *block.header_rows, *block.rows]
    is_sheet = len(rows) == len(block.sheet.rows)
    what = f"The list under {quoted(block.title)}" if block.title else "The list here"
    what = "This sheet" if is_sheet else what
    if not block.why_left_out:
        has_numbers = any(row.cells[1:] and any(map(is_number, row.cells)) for row in rows)
        has_data = has_numbers or any(_looks_like_data(row, teams, words) for row in rows)
    elif block.why_left_out == NAMED_BY_TAB:
        has_data = False
    else:  # the league's own results may stand just above it, or go on below it
        has_data = any(_looks_like_data(row, teams, words) for row in block.titles)
        has_data |= any(Shape.SCORE in map(shape, row.cells) for row in block.rows)
        has_data |= any(_has_team_score(row, teams) for row in block.rows)
    question = replace(block.kind_question(), assumed=Kind.NOTHING)
    if has_data:
        text = f"{what} was not understood, yet it looks like data. What does it hold?"
        cure = "Delete it, or give it the headings of what it holds."
        question = replace(question, text=text, cure=cure, assumed=None, likeliest=Kind.NOTHING)
    if block.findings.ask(block.line, question):
        why = f", as {block.why_left_out}" if block.why_left_out else ""
        block.findings.warn(0 if is_sheet else block.line, f"{what} was left out{why}.")
    for row in rows:
        row.fate = Fate.LEFT_OUT


def name_errors(block: Block, row: Row) -> None:
    """Each cell that holds a spreadsheet's error. It is a fault if its column is needed."""
    for at, cell in enumerate(row.cells):
        if cell[:1] in ("#", "E") and shape(cell) == Shape.ERROR:
            name = "A cell" if block.source else f"Cell {get_column_letter(at + 1)}{row.line}"
            say = block.findings.fault if at in block.columns.values() else block.findings.warn
            say(row.line, f"{name} holds the error {cell}. Mend its formula, or type the value.")


# Rows


def _account_for_row(
    block: Block, row: Row, is_title: bool, teams: Collection[str], words: Vocabulary
) -> None:
    findings, text, title = block.findings, quoted(row.text), words.read_title(row.text)
    row.fate = Fate.HEADING if is_title and title else Fate.LEFT_OUT
    if row.fate == Fate.HEADING:
        return
    is_aside = row.role == layouts.ASIDE or bool(block.source and title)
    if row.role == layouts.DATA:
        findings.fault(
            row.line, f"{text} cannot be read like the other rows. Set it out as they are."
        )
    elif _has_team_score(row, teams) if is_aside else _looks_like_data(row, teams, words):
        question = replace(
            row_question(block.sheet, row),
            text=f"{text} looks like a result or other data, but could not be read.",
            cure='Set it out like the other rows or, if it is a note, start it with "# ".',
        )
        if block.sheet.lines[row.line].text != row.text or is_aside:  # no other role would serve
            question = replace(question, options={LEAVE: "Leave it out"})
        findings.ask(row.line, question)
        findings.leave_out(row.line, text)
    elif is_title or is_aside:
        findings.leave_out(row.line, text)
    else:
        findings.warn(row.line, f"{text} was left out as a note.")


def _teams_and_numbers(row: Row, teams: Collection[str]) -> tuple[int, int, str]:
    """How many of each a row has, and its text. A player's team, in brackets, does not count."""
    text = re.sub(r"\([^()]*[A-Za-z][^()]*\)", "", row.text[:LONGEST_LINE])
    named = {team for team in phrases(text, LONGEST_NAME) if team in teams}
    whole = [team for team in named if not any(team != other and team in other for other in named)]
    return len(whole), len(SMALL_NUMBER.findall(text)), text


def _has_team_score(row: Row, teams: Collection[str]) -> bool:
    """`Pairs: Swan 2 Bell 1` is about teams, though its title is like one for players."""
    named, numbers, _ = _teams_and_numbers(row, teams)
    return named > 1 and numbers > 1


def _looks_like_data(row: Row, teams: Collection[str], words: Vocabulary) -> bool:
    """Two teams, a team and a score, a match, or a row of figures."""
    named, numbers, text = _teams_and_numbers(row, teams)
    is_short = len(re.findall(r"[^\W_]+", text)) <= 5
    if named > 1 or (named and numbers >= (1 if is_short else 2)) or FIXTURE.search(text):
        return True
    if Shape.WORDS not in map(shape, row.cells):
        return False  # totals with no label
    if layouts.plain_match(row) or (len(row.filled) > 2 and any(map(is_figure, row.cells))):
        return True
    return numbers > 1 and layouts.has_match(row, words, any_names=not row.text.islower())


# Columns


def _account_for_columns(block: Block, was_read: bool, words: Vocabulary) -> None:
    read = set(block.columns.values())
    used = replace(block, rows=[row for row in block.rows if row.fate == Fate.USED or not was_read])
    values = {at: used.values(at) for at in range(block.width) if at not in read}
    unread = [at for at in values if not all(map(is_versus, values[at]))]
    spare = {at: values[at] for at in unread if at not in block.notes}
    missed = dict(_missed(used, spare, words)) if was_read else {}
    for at in sorted({*read, *block.notes, *unread} & set(range(block.width))):
        question = block.column_question(at, words)
        if at in missed:
            text = f"The column {quoted(question.text)} seems to hold {missed[at]}. What is it?"
            cure = "Give it the heading of what it holds, or delete it."
            question = replace(question, text=text, cure=cure, assumed=None)
        if at < MOST_COLUMNS_ASKED or question.assumed != LEAVE:
            block.findings.ask(block.line, question)
    notes = [] if block.source else [at for at in unread if at in block.notes]
    for some, but in ((list(spare), ""), (notes, ", but for what became of a match")):
        if some and was_read:
            names = listed([quoted(block.column_name(at)) for at in some])
            block.findings.leave_out(block.line, f"the column{'s' * bool(some[1:])} {names}{but}")


def _missed(
    block: Block, spare: dict[int, list[str]], words: Vocabulary
) -> Iterator[tuple[int, str]]:
    """Each unread column that may be needed, with what it seems to hold."""
    columns, has_score = block.columns, has_score_columns(block)
    spare = {at: values for at, values in spare.items() if not UNNEEDED.search(block.heading(at))}
    numbers = [at for at, values in spare.items() if _are_counts(values)]
    if block.kind == Kind.TOTALS:
        lacks = not columns.keys() >= {"for", "against", "won", "lost"}
        used = {block.heading(at) for at in columns.values()}  # again, for the away matches
        wanted = (at for at in numbers if lacks or block.heading(at) in used)
        yield from ((at, "figures") for at in wanted if at > columns["team"])
    if block.kind != Kind.RESULTS:
        return
    games = scored_games(columns) if has_score else []
    is_whole = len(games) >= max(len(words.sections), 1 if games == [WHOLE_MATCH] else 2)
    is_whole |= bool(games) and (len(words.sections) == 1 or bool(block.game))
    numbers = [at for at in numbers if not (games and NOT_A_SCORE.search(block.heading(at)))]
    if is_whole:
        yield from ((at, "numbers") for pair in _other_scores(block, numbers) for at in pair)
    for at, values in spare.items():
        shapes = list(map(shape, values))
        if Shape.SCORE in shapes:
            if not (is_whole and _is_the_score(block, [[at]])):
                yield at, "scores"
        elif "date" not in columns and shapes.count(Shape.DATE) * 2 > len(shapes):
            yield at, "dates"
        elif not games and wording(block.heading(at)) in ("winner", "wonby", "winners"):
            yield at, "winners, and a result needs a score"
        elif at in numbers and (not is_whole or words.games_in(block.heading(at))):
            counted = [int(value) for value in values if COUNT.fullmatch(value)]
            if at > min(columns.values()) or counted != sorted(counted):  # or it numbers the rows
                yield at, "numbers"


def _are_counts(values: Sequence[str]) -> bool:
    numbers = list(filter(is_number, values))
    return len(numbers) * 2 > len(values) and all(map(COUNT.fullmatch, numbers))


def _other_scores(block: Block, numbers: Sequence[int]) -> list[list[int]]:
    """The spare columns that could be one more score, or its legs, beside a complete one.

    A score has two sides, so they are a pair: headed alike, or next to each other. Among many
    pairs, only one that always has the same total could be games on a card.
    """
    names, pairs = {at: wording(SIDE.sub("", block.heading(at))) for at in numbers}, []
    alike = [pair for pair in combinations(numbers, 2) if names[pair[0]] == names[pair[1]]]
    for one, other in (*alike, *((at, at + 1) for at in numbers)):
        if one in names and other in names:
            pairs.append([one, other])
            del names[one], names[other]
    pairs = [pair for pair in pairs if not _is_the_score(block, [pair])]
    if _is_the_score(block, pairs):  # its singles and its pairs, say
        return []
    return [pair for pair in pairs if len(pairs) <= MOST_PAIRS or _has_one_total(block, pair)]


def _sides(row: Row, columns: Sequence[int]) -> list[int]:
    return [int(number) for at in columns for number in COUNT.findall(row.cell(at))]


def _has_one_total(block: Block, pair: Sequence[int]) -> bool:
    totals = [sum(sides) for row in block.rows if (sides := _sides(row, pair))]
    usual = max(set(totals), key=totals.count, default=0)
    return usual > 1 and totals.count(usual) >= max(3, len(totals) * 0.8)


def _is_the_score(block: Block, parts: Sequence[Sequence[int]]) -> bool:
    """Whether on every row these add up, side by side, to the scores that were read."""
    rows, checked = {row.line: row for row in block.rows}, False
    for match in block.matches:
        theirs = [sides for part in parts if any(sides := _sides(rows[match.line], part))]
        ours = [score.games for score in match.scores.values()]
        if theirs and not match.absent and _added(theirs) != _added(ours):
            return False
        checked |= bool(theirs)
    return checked


def _added(scores: Sequence[Sequence[int]]) -> list[int]:
    return [sum(side) for side in zip(*scores, strict=False)]
