"""Asks about a reading that makes no sense, such as a score on a date that has not come."""

from collections.abc import Collection, Sequence
from itertools import count
from statistics import median

from league.sheets.findings import Findings, Question
from league.sheets.parse.blocks import Block
from league.sheets.parse.cells import DateReader
from league.sheets.parse.rows import Context, MatchRow

FULL_CARD = 5  # games, at the least


def check_matches(block: Block, dates: DateReader, context: Context) -> None:
    """Ask about results that can hardly be right, and change them as answered."""
    rows, findings, has_card = block.matches, block.findings, context.has_card
    played = [row for row in rows if (row.scores or row.games) and not row.absent]
    totals = [row.total for row in played if row.total]
    # A formula shows 0-0 for a match to come. Only where scores are low is it a likely draw.
    is_long = has_card or not totals or median(totals) >= FULL_CARD
    for row in played:
        is_future = row.date is not None and row.date > context.today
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
    """The rows, parted so that no team is in two parts."""
    linked: dict[str, set[str]] = {}
    for pairing in {row.pairing for row in rows}:
        fewer, more = sorted((linked.setdefault(team, {team}) for team in pairing), key=len)
        if fewer is not more:
            more |= fewer
            linked |= dict.fromkeys(fewer, more)
    groups: dict[int, list[MatchRow]] = {}
    for row in rows:
        groups.setdefault(id(linked[row.pairing[0]]), []).append(row)
    return list(groups.values())


def check_totals(block: Block) -> None:
    """Each win is another team's loss, and each game for is another's against."""
    if len(block.entries) < 2 or "up to" in block.columns:
        return
    sums = {name: sum(row.figures.get(name, 0) for row in block.entries) for name in block.columns}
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
            block.findings.ask(block.line, question)
