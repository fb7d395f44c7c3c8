"""Asks about a reading that makes no sense, such as a score on a date that has not come."""

import datetime as dt
from calendar import monthrange
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from statistics import median

from league.sheets.findings import Question
from league.sheets.parse.blocks import Block
from league.sheets.parse.cells import DateReader
from league.sheets.parse.headings import division_key
from league.sheets.parse.rows import Context, MatchRow

FULL_CARD = 5  # games, at the least
EARLY = {"count": "Count that night's scores", "unplayed": "They have not been played"}
APART = {"split": "They are separate divisions", "one": "They are all in one division"}
AS_IT_IS = {"use": "Use it as it is: a team has left, say"}
LONGEST_BREAK = dt.timedelta(days=120)  # between two nights of one season


def check_years(blocks: Sequence[Block], dates: DateReader, context: Context) -> None:
    """Ask about a date that is far from the rest, where another year would put it among them."""
    written = {row.date for block in blocks for row in block.matches if row.date}
    runs: list[list[dt.date]] = []
    for date in sorted({*written, *context.dates}):
        if not runs or date - runs[-1][-1] > LONGEST_BREAK:
            runs.append([])
        runs[-1].append(date)
    named = {date for run in runs for date in run if dates.first_year and dates.is_in_season(date)}
    sure = {*named, *context.dates}
    usual = max(runs, key=lambda run: (len(sure.intersection(run)), len(run)), default=[])
    doubtful = written.difference(usual, sure)
    for block in blocks:
        for row in block.matches:
            if row.date and row.date in doubtful and (meant := _among(row.date, usual)):
                text = (
                    f"{row.date:%d/%m/%Y} is far from the season's other dates. Is its year right?"
                )
                options = {
                    "slip": f"No: {row.date:%B %Y} should be {meant:%B %Y}",
                    "right": "Yes: leave it as it is",
                }
                question = Question(f"year:{row.date:%Y-%m}", text, options, "Correct the date.")
                if block.findings.ask(row.line, question) == "slip":
                    row.date = meant


def _among(date: dt.date, run: Sequence[dt.date]) -> dt.date | None:
    """The same day in the year that is nearest to these dates, if that is near enough."""
    middle = run[0] + (run[-1] - run[0]) / 2
    year = date.year + round((middle - date).days / 365.25)
    meant = dt.date(year, date.month, min(date.day, monthrange(year, date.month)[1]))
    return meant if run[0] - LONGEST_BREAK <= meant <= run[-1] + LONGEST_BREAK else None


def check_matches(block: Block, dates: DateReader, context: Context) -> None:
    """Ask about results that can hardly be right, and change them as answered."""
    rows, findings, has_card = block.matches, block.findings, context.has_card
    played = [row for row in rows if (row.scores or row.games) and not row.absent]
    totals = [row.total for row in played if row.total]
    # A formula shows 0-0 for a match to come. Only where scores are low is it a likely draw.
    is_long = has_card or not totals or median(totals) >= FULL_CARD
    usual, times = max(Counter(totals).items(), key=lambda one: one[1], default=(0, 0))
    is_fixed = not has_card and usual >= FULL_CARD and times * 4 >= len(totals) * 3
    common = {game for row in played if row.total == usual for game in row.scores}
    nil = {"unplayed": "It has not been played"} | ({} if has_card else {"count": "A draw"})
    for row in played:
        is_future = row.date is not None and row.date > context.today
        if row.scores and not row.total and (is_long or is_future):
            text = f"{row} is 0-0, which a whole match can hardly be. What does 0-0 mean here?"
            cure = "Leave a fixture's score empty."
            question = Question("nil-nil", text, nil, cure, likeliest="unplayed")
        elif is_future:
            text = f"{row} has a score, but {row.date:%d/%m/%Y} has not come yet."
            question = Question(f"future:{row.date}", text, EARLY, "Correct the date or the score.")
        elif is_fixed and row.total > 2 * usual and not row.scores.keys() - common:
            text = f"{row} comes to {row.total} games, but the other matches have {usual}."
            key = f"long:{row.pairing}:{row.total}"
            question = Question(key, text, {"count": "Count it as it is"}, "Correct the score.")
        else:
            continue
        if findings.ask(row.line, question) != "count":
            row.scores, row.games = {}, ()
    lines = {row.date: row.line for row in reversed(rows) if row.date}
    strays = [date for date in lines if not dates.is_in_season(date)]
    for date in strays if len(strays) * 2 <= len(lines) else ():
        findings.warn(lines[date], f"{date.day} {date:%B %Y} is outside this season. Is it a slip?")


def check_groups(blocks: Sequence[Block], context: Context) -> None:
    """Teams that fall into groups which never meet are likely to be in different divisions."""
    divisions: dict[str, dict[MatchRow, Block]] = defaultdict(dict)
    for block in blocks:
        for row in block.matches:
            divisions[division_key(row.division or block.division)][row] = block
    taken = {*divisions, *map(division_key, context.divisions)}
    names = (f"Division {n}" for n in count(1) if str(n) not in taken)
    for rows in divisions.values():
        groups = _groups(rows)
        old = [group for group in groups if not group.isdisjoint(context.entrants)]  # count as one
        # In the first weeks every division is in pieces, so a group must have played itself out.
        pairs = Counter(first for first, _ in {tuple(sorted(row.pairing)) for row in rows})
        met = [(group, sum(pairs[team] for team in group)) for group in groups if group not in old]
        new = [group for group, times in met if times > len(group) or times == len(group) == 3]
        if len(new) + bool(old) < 2:
            continue
        one, other = (next(r for r in rows if r.pairing[0] in (old + new)[at]) for at in (0, -1))
        text = f"These teams fall into groups that never meet: {one.home}'s and {other.home}'s."
        cure = 'Add a column headed "division", or put each under a heading like "Division 2".'
        question = Question(f"groups:{min(new[-1])}", text, APART, cure, likeliest="split")
        if rows[other].findings.ask(other.line, question) == "split":
            parted = zip([group for group in groups if group not in old], names, strict=False)
            homes = {team: name for group, name in parted for team in group}
            for row in rows:
                row.division = homes.get(row.pairing[0], row.division)


def _groups(rows: Iterable[MatchRow]) -> list[set[str]]:
    """The teams, parted so that no match is between two parts."""
    linked: dict[str, set[str]] = {}
    for row in rows:
        fewer, more = sorted((linked.setdefault(team, {team}) for team in row.pairing), key=len)
        if fewer is not more:
            more |= fewer
            linked |= dict.fromkeys(fewer, more)
    return list({id(group): group for group in linked.values()}.values())


def check_totals(block: Block) -> None:
    """Each win is another team's loss, and each game for is another's against."""
    sums = {name: sum(row.figures.get(name, 0) for row in block.entries) for name in block.columns}
    is_whole = len(block.entries) > 1 and "up to" not in sums  # as our own downloads need not be
    for ours, theirs in (("won", "lost"), ("for", "against")):
        over = sums[ours] - sums[theirs] if is_whole and sums.keys() >= {ours, theirs} else 0
        if over > 0 or (over and ours == "for"):  # a match that nobody turned up for is two losses
            text = f"This table does not add up: {ours.title()} comes to {sums[ours]}, but "
            text += f"{theirs.title()} to {sums[theirs]}."
            key, cure = f"totals:{block.key}:{ours}:{over}", "Correct it, or add any missing team."
            block.findings.ask(block.line, Question(key, text, AS_IT_IS, cure))
