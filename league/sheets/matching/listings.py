"""One row for each match, from a sheet that may list a match more than once."""

import datetime as dt
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from league.sheets.findings import Findings
from league.sheets.reading.matches import Pairing, ResultRow, Scores
from scoring.match import StatedScore

Listings: TypeAlias = dict[Pairing, list[ResultRow]]

NUMBER_THEM = 'give them different dates, or number them 1 and 2 in a column headed "meeting"'


class ReturnMatches:
    """When two teams met the other way round. They do so between two meetings at one pub."""

    def __init__(self, dates: Iterable[dt.date | None]) -> None:
        listed = list(dates)
        self.exist = bool(listed)
        self._dates = sorted(date for date in listed if date)

    def between(self, one: dt.date | None, other: dt.date | None) -> bool:
        if one is None or other is None:
            return False
        first_after = bisect_right(self._dates, min(one, other))
        return first_after < len(self._dates) and self._dates[first_after] < max(one, other)


def agree(one: Scores, other: Scores) -> bool:
    """True where both give a score and nothing that both give differs."""
    both = [(one[section], other[section]) for section in one.keys() & other.keys()]
    return bool(both) and all(
        ours.games == theirs.games and (not ours.legs or ours.legs == (theirs.legs or ours.legs))
        for ours, theirs in both
    )


def combined(old: Scores, new: Scores) -> dict[str, StatedScore]:
    """The new scores, keeping a section or its legs where they say nothing."""
    return dict(old) | {
        section: score
        for section, score in new.items()
        if score.legs or section not in old or old[section].games != score.games
    }


def shown(scores: Scores) -> str:
    return " and ".join(
        "{}-{}".format(*score.games) + (" (legs {}-{})".format(*score.legs) if score.legs else "")
        for score in scores.values()
    )


def list_matches(rows: Sequence[ResultRow], findings: Findings) -> Listings:
    """Each pairing's matches, earliest first."""
    by_pairing: Listings = defaultdict(list)
    for row in rows:
        by_pairing[row.pairing].append(row)
    listings = {pairing: _merge_repeats(same, findings) for pairing, same in by_pairing.items()}
    several_rounds = _shows_another_round(listings)
    for (home, away), matches in listings.items():
        returns = ReturnMatches(row.date for row in by_pairing.get((away, home), ()))
        matches[:] = _drop_rearranged(matches, returns)
        for earlier, later in pairwise(matches):
            if earlier.meeting or later.meeting:
                continue
            if not (_occasion(earlier) and _occasion(later)) and not several_rounds:
                findings.fault(
                    later.line,
                    f"{later} is also on line {earlier.line}. If that is one match, delete a row. "
                    f"If it is two, {NUMBER_THEM}.",
                )
            elif earlier.date and later.date and not returns.between(earlier.date, later.date):
                findings.warn(
                    later.line,
                    f"{later} is also on line {earlier.line}, with no return match in between. "
                    "They were counted as two matches.",
                )
    return listings


def _occasion(row: ResultRow) -> object:
    """What shows two rows of one pairing to be the same match."""
    return row.meeting or row.date or row.week


def _merge_repeats(rows: Sequence[ResultRow], findings: Findings) -> list[ResultRow]:
    matches: dict[object, ResultRow] = {}
    occasion: object = None
    for row in rows:
        last = matches.get(occasion)
        other_half = last and last.scores and row.scores and not last.scores.keys() & row.scores
        occasion = _occasion(row) or (occasion if other_half else ("line", row.line))
        first = matches.setdefault(occasion, row)
        if first is row:
            continue
        if agree(first.scores, row.scores):
            findings.warn(row.line, f"{row} repeats line {first.line}, and was counted once.")
        elif first.scores.keys() & row.scores:
            findings.fault(
                row.line,
                f"{row} is {shown(row.scores)} here, but {shown(first.scores)} on line "
                f"{first.line}. Delete the wrong row or, if they are two matches, {NUMBER_THEM}.",
            )
            continue
        scores, date = combined(first.scores, row.scores), first.date or row.date
        if first.scores and row.scores and first.absent != row.absent:
            findings.fault(
                row.line, f"{row} is a walkover on only one of this line and line {first.line}."
            )
        if not first.scores:
            first, date = row, row.date or date
        matches[occasion] = replace(first, scores=scores, date=date)
    return sorted(matches.values(), key=lambda row: row.date or dt.date.max)


def _drop_rearranged(rows: Sequence[ResultRow], returns: ReturnMatches) -> list[ResultRow]:
    """A sheet often keeps a postponed match's row, and adds another for its new date."""
    superseded = {
        row.line
        for row, later in pairwise(rows)
        if row.postponed and not row.meeting and not returns.between(row.date, later.date)
    }
    return [row for row in rows if row.line not in superseded]


def _shows_another_round(listings: Listings) -> bool:
    """With no dates, only a whole round of fresh scores shows that a repeat is not a slip."""
    repeated = {pairing: rows for pairing, rows in listings.items() if len(rows) > 1}
    teams, again = ({team for pairing in of for team in pairing} for of in (listings, repeated))
    return (
        len(again) >= len(teams) - 1  # one may have had a bye
        and all((away, home) in listings for home, away in repeated)
        and not all(agree(rows[0].scores, rows[1].scores) for rows in repeated.values())
    )
