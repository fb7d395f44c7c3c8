"""Two checks on a reading: that every cell is accounted for, and that the result makes sense.

Whatever no reader took is left out, and said to be. If it looks like data, it is a question.
"""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count
from statistics import median

from openpyxl.utils import get_column_letter

from league.seasons.presets import WHOLE_MATCH
from league.sheets.findings import LEAVE, Findings, Question
from league.sheets.parse import layouts
from league.sheets.parse.blocks import (
    NAMED_BY_TAB,
    TABLES,
    UNNEEDED,
    Block,
    Fate,
    has_score_columns,
    kind_question,
    row_question,
)
from league.sheets.parse.cells import (
    DateReader,
    Shape,
    is_figure,
    is_number,
    is_versus,
    shape,
    whole_number,
    wording,
)
from league.sheets.parse.files import Row
from league.sheets.parse.headings import Kind, Vocabulary, phrases, scored_games
from league.sheets.parse.layouts import ASIDE, DATA
from league.sheets.parse.lists import TotalsRow
from league.sheets.parse.results import MatchRow
from scoring.words import listed, quoted

MOST_COLUMNS_ASKED = 60
SMALL_NUMBER = re.compile(r"(?<![\d/.:])\d\d?(?![\d/:]|\.\d|st|nd|rd|th)")
FULL_CARD = 5  # games, at the least

# Accounting


def account_for(
    block: Block, teams: Collection[str], words: Vocabulary, findings: Findings
) -> None:
    """Name or ask about all of a block that was not read. `teams` are their names' wordings."""
    if block.kind == Kind.NOTHING:
        _account_for_unread_block(block, teams, words, findings)
        return
    findings.ask(block.line, replace(kind_question(block), assumed=block.kind))
    first = next((row.line for row in block.rows if row.fate == Fate.USED), 0)
    _account_for_columns(block, bool(first), words, findings)
    for row in (*block.titles, *block.rows):
        if row.fate == Fate.USED:
            _name_errors(block, row, findings)
        elif not row.fate and (first or not findings.faults):
            _account_for_row(block, row, row.line < first, teams, words, findings)


def _account_for_unread_block(
    block: Block, teams: Collection[str], words: Vocabulary, findings: Findings
) -> None:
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
    question = replace(kind_question(block), assumed=Kind.NOTHING)
    if has_data:
        text = f"{what} was not understood, yet it looks like data. What does it hold?"
        cure = "Delete it, or give it the headings of what it holds."
        question = replace(question, text=text, cure=cure, assumed=None, likeliest=Kind.NOTHING)
    if findings.ask(block.line, question):
        why = f", as {block.why_left_out}" if block.why_left_out else ""
        findings.warn(0 if is_sheet else block.line, f"{what} was left out{why}.")
    for row in rows:
        row.fate = Fate.LEFT_OUT


def _name_errors(block: Block, row: Row, findings: Findings) -> None:
    for at, cell in enumerate(row.cells):
        if cell[:1] in ("#", "E") and shape(cell) == Shape.ERROR:
            name = "A cell" if block.source else f"Cell {get_column_letter(at + 1)}{row.line}"
            say = findings.fault if at in block.columns.values() else findings.warn
            say(row.line, f"{name} holds the error {cell}. Mend its formula, or type the value.")


def _account_for_row(
    block: Block,
    row: Row,
    is_title: bool,
    teams: Collection[str],
    words: Vocabulary,
    findings: Findings,
) -> None:
    row.fate = Fate.LEFT_OUT
    text = quoted(row.text)
    if is_title and words.read_title(row.text):
        row.fate = Fate.HEADING
    elif row.role == DATA:
        findings.fault(
            row.line, f"{text} cannot be read like the other rows. Set it out as they are."
        )
    elif row.role == ASIDE or (block.source and words.read_title(row.text)):
        findings.leave_out(row.line, text)
    elif _looks_like_data(row, teams, words):
        # Where other things on its line were read, only this part is in question.
        is_part = block.sheet.lines[row.line].text != row.text
        question = replace(
            row_question(block.sheet, row),
            text=f"{text} looks like a result or other data, but could not be read.",
            cure='Set it out like the other rows or, if it is a note, start it with "# ".',
        )
        findings.ask(
            row.line, replace(question, options={LEAVE: "Leave it out"}) if is_part else question
        )
        findings.leave_out(row.line, text)
    elif is_title:
        findings.leave_out(row.line, text)
    else:
        findings.warn(row.line, f"{text} was left out as a note.")


def _looks_like_data(row: Row, teams: Collection[str], words: Vocabulary) -> bool:
    """Two teams, a team and a score, a match, or a row of figures."""
    text = re.sub(r"\([^()]*[A-Za-z][^()]*\)", "", row.text[:2000])  # a player's team
    parts = re.findall(r"[^\W_]+", text.casefold())
    runs = {"".join(parts[at : at + size]) for at in range(len(parts)) for size in range(1, 7)}
    named = {team for team in runs if team in teams}
    named = {team for team in named if not any(team != other and team in other for other in named)}
    numbers = len(SMALL_NUMBER.findall(text))
    if len(named) > 1 or (named and (numbers > 1 or (numbers and len(parts) <= 5))):
        return True
    if Shape.WORDS not in map(shape, row.cells):
        return False  # totals with no label
    if layouts.plain_match(row) or (len(row.filled) > 2 and any(map(is_figure, row.cells))):
        return True
    return numbers > 1 and layouts.has_match(row, words, any_names=not row.text.islower())


def _account_for_columns(
    block: Block, was_read: bool, words: Vocabulary, findings: Findings
) -> None:
    taken, unread = {*block.columns.values(), *block.notes}, []
    for at in range(block.width):
        values = [] if at in taken else [v for v in block.values(at) if not is_versus(v)]
        if at not in taken and not values:
            continue
        question = block.column_question(at, words)
        name = quoted(block.column_name(at))
        if was_read and values and (what := _may_be_missed(block, at, values, words)):
            question = replace(
                question,
                text=f"The column {name} seems to hold {what}. What is it?",
                cure="Give it the heading of what it holds, or delete it.",
                assumed=None,
            )
        if at < MOST_COLUMNS_ASKED or question.assumed != LEAVE:
            findings.ask(block.line, question)
        unread += [name] * bool(values)
    if unread and was_read:
        findings.leave_out(block.line, f"the column{'s' * bool(unread[1:])} {listed(unread)}")


def _may_be_missed(block: Block, column: int, values: Sequence[str], words: Vocabulary) -> str:
    """What an unread column holds, if the block lacks something of that sort."""
    heading, columns = block.heading(column), block.columns
    if UNNEEDED.search(heading.replace("_", " ")):
        return ""
    shapes = [shape(value) for value in values]
    numbers = [number for value in values if (number := whole_number(value)) is not None]
    has_numbers = len(numbers) * 2 > len(values) and min(numbers) >= 0 and max(numbers) < 1000
    if block.kind in TABLES:
        lacks = not columns.keys() >= {"for", "against"} or not columns.keys() >= {"won", "lost"}
        is_after = column > columns["team"]
        return "figures" if has_numbers and lacks and is_after and block.kind == Kind.TOTALS else ""
    if block.kind != Kind.RESULTS:
        return ""
    if Shape.SCORE in shapes:
        return "scores"
    if "date" not in columns and shapes.count(Shape.DATE) * 2 > len(shapes):
        return "dates"
    games = scored_games(columns) if has_score_columns(block) else []
    if not games and wording(heading) in ("winner", "wonby", "winners"):
        return "winners, and a result needs a score"
    is_whole = len(games) >= max(len(words.sections), 1 if games == [WHOLE_MATCH] else 2)
    is_whole |= bool(games) and (len(words.sections) == 1 or bool(block.game))
    counts_rows = column < min(columns.values()) and numbers == sorted(numbers)
    is_points = bool(games and {"pts", "points"} & phrases(heading))
    return "numbers" if has_numbers and not (is_whole or counts_rows or is_points) else ""


# Sense


def check_matches(
    rows: Sequence[MatchRow], dates: DateReader, today: dt.date, has_card: bool, findings: Findings
) -> None:
    """Ask about results that can hardly be right, and change them as answered."""
    played = [row for row in rows if (row.scores or row.games) and not row.absent]
    totals = [row.total for row in played if row.total]
    # A formula shows 0-0 for a match to come. Only where scores are low is it a likely draw.
    is_long = has_card or not totals or median(totals) >= FULL_CARD
    for row in played:
        is_future = row.date is not None and row.date > today
        if row.scores and not row.total and (is_long or is_future):
            question = Question(
                "nil-nil",
                f"{row} is 0-0, which a whole match can hardly be. What does 0-0 mean here?",
                {"unplayed": "It has not been played"} | ({} if has_card else {"count": "A draw"}),
                "Leave a fixture's score empty.",
                likeliest="unplayed",
            )
        elif is_future:
            question = Question(
                f"future:{row.date}",
                f"{row} has a score, but {row.date:%d/%m/%Y} has not come yet.",
                {"count": "Count that night's scores", "unplayed": "They have not been played"},
                "Correct the date, or empty the score.",
            )
        else:
            continue
        if findings.ask(row.line, question) != "count":
            row.scores, row.games = {}, ()
    lines = {row.date: row.line for row in reversed(rows) if row.date}
    strays = [date for date in lines if not dates.is_in_season(date)]
    for date in strays if len(strays) * 2 <= len(lines) else ():
        findings.warn(lines[date], f"{date.day} {date:%B %Y} is outside this season. Is it a slip?")


def check_groups(
    rows: Sequence[MatchRow], placed: Collection[str], taken: Collection[str], findings: Findings
) -> None:
    """Teams that fall into groups which never meet are likely to be in different divisions.

    `rows` are of one division. The season's own teams, `placed`, count as one group, and `taken`
    are the wordings of its divisions' names.
    """
    groups = _groups(rows)
    # In the first weeks every division is in pieces, so a group must have played itself out.
    new = [group for group in groups if _is_closed(group) and not _teams(group) & set(placed)]
    old = [group for group in groups if _teams(group) & set(placed)]
    if len(new) + bool(old) < 2:
        return
    one, other = ((old + new)[at][0] for at in (0, -1))
    question = Question(
        f"groups:{min(_teams(new[-1]))}",
        f"These teams fall into groups that never meet, such as {one.home}'s and {other.home}'s.",
        {"split": "They are separate divisions", "one": "They are all in one division"},
        'Add a column headed "division", or put each under a heading like "Division 2".',
        likeliest="split",
    )
    if findings.ask(other.line, question) == "split":
        names = (f"Division {n}" for n in count(1) if f"division{n}" not in taken)
        for group, name in zip([g for g in groups if g not in old], names, strict=False):
            for row in group:
                row.division = name


def _teams(group: Sequence[MatchRow]) -> set[str]:
    return {team for row in group for team in row.pairing}


def _is_closed(group: Sequence[MatchRow]) -> bool:
    teams, pairs = len(_teams(group)), len({frozenset(row.pairing) for row in group})
    return pairs > teams or pairs == teams == 3


def _groups(rows: Sequence[MatchRow]) -> list[list[MatchRow]]:
    opponents: dict[str, set[str]] = defaultdict(set)
    for home, away in (row.pairing for row in rows):
        opponents[home].add(away)
        opponents[away].add(home)

    def reached(team: str) -> Iterator[str]:
        waiting = [team]
        while waiting:
            yield (team := waiting.pop())
            waiting += opponents.pop(team, ())

    leaders = {
        team: first for first in list(opponents) if first in opponents for team in reached(first)
    }
    groups = defaultdict(list)
    for row in rows:
        groups[leaders[row.pairing[0]]].append(row)
    return list(groups.values())


def check_totals(block: Block, rows: Sequence[TotalsRow], findings: Findings) -> None:
    """Each win is another team's loss, and each game for is another's against."""
    if len(rows) < 2 or "up to" in block.columns:
        return
    sums = {name: sum(row.figures.get(name, 0) for row in rows) for name in block.columns}
    for ours, theirs in (("won", "lost"), ("for", "against")):
        # A match that neither side turned up for is two losses.
        is_wrong = sums.get(ours, 0) > sums.get(theirs, 0) or ours == "for"
        if ours in sums and theirs in sums and sums[ours] != sums[theirs] and is_wrong:
            question = Question(
                f"totals:{block.key}:{ours}:{sums[ours] - sums[theirs]}",
                f"This table does not add up: {ours.title()} comes to {sums[ours]}, but "
                f"{theirs.title()} to {sums[theirs]}.",
                {"use": "Use it as it is: a team has left, say"},
                "Correct the figures, or add the team that is missing.",
            )
            findings.ask(block.line, question)
