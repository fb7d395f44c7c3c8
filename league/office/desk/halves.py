"""Which of a team's matches belong to a half that it did not finish. Pure.

A half is one time round the division, so a season of four rounds has four of them.
"""

import datetime as dt
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import NamedTuple


class Meeting(NamedTuple):
    match: int
    opponent: int
    due: dt.date | None  # its first date, so that a postponed match stays in its own half
    played: bool

    @property
    def when(self) -> dt.date:
        return self.due or (dt.date.min if self.played else dt.date.max)


class Pairing(NamedTuple):
    """Any match of the division that has a date."""

    due: dt.date
    teams: frozenset[int]


def in_unfinished_halves(
    meetings: Collection[Meeting], rivals: Collection[int], division: Collection[Pairing] = ()
) -> set[int]:
    """A half is finished once each of `rivals` has been played in it.

    Any other opponent has withdrawn, and is not waited for. A match with a team that joined late
    belongs to the half in which it is due, and no half waits for the catching up at the end.
    An unplayed match is given whatever its half.
    """
    late = _latecomers(division)
    halves = _halves([each for each in meetings if each.opponent not in late])
    unfinished = set()
    for number, half in enumerate(halves):
        met_so_far = {each.opponent for earlier in halves[: number + 1] for each in earlier}
        joining = {each.opponent for later in halves[number + 1 :] for each in later} - met_so_far
        if set(rivals) - late - joining - {each.opponent for each in half if each.played}:
            unfinished.add(number)

    ends = _ends(halves, [each for each in division if not each.teams & late])
    for each in meetings:
        if each.opponent in late and halves:
            number = bisect_left(ends, each.when)
            halves[min(number, len(halves) - 1)].append(each)
            if number < len(halves) and each.opponent in rivals and not each.played:
                unfinished.add(number)
    if not halves:  # it has met only late teams, so no half can be complete
        return {each.match for each in meetings}
    unplayed = {each.match for each in meetings if not each.played}
    return unplayed | {each.match for number in unfinished for each in halves[number]}


def _numbered(division: Collection[Pairing]) -> list[tuple[int, Pairing]]:
    """In date order, each with the number of times that its teams have met before."""
    met: Counter[frozenset[int]] = Counter()
    found = []
    for each in sorted(division, key=lambda each: each.due):
        found.append((met[each.teams], each))
        met[each.teams] += 1
    return found


def _latecomers(division: Collection[Pairing]) -> set[int]:
    """The teams that joined after the first week.

    One that missed only that week may have had its bye. It was late if it is still meeting
    teams for the first time when the others are meeting again.
    """
    weeks = sorted({each.due.isocalendar()[:2] for each in division})
    first, second = (
        {team for each in division if each.due.isocalendar()[:2] in week for team in each.teams}
        for week in (weeks[:1], weeks[1:2])
    )
    late = {team for each in division for team in each.teams} - first - second
    numbered = _numbered(division)
    for team in second - first:
        firsts = [each.due for times, each in numbered if not times and team in each.teams]
        repeats = [each.due for times, each in numbered if times and team not in each.teams]
        if repeats and firsts[-1] >= repeats[0]:
            late.add(team)
    return late


def _ends(halves: Sequence[Sequence[Meeting]], division: Collection[Pairing]) -> list[dt.date]:
    """The last night of each half."""
    ends = [max(each.due or dt.date.min for each in half) for half in halves]
    for number, each in _numbered(division):
        if number < len(ends):
            ends[number] = max(ends[number], each.due)
    return list(accumulate(ends, max))


def _halves(meetings: Collection[Meeting]) -> list[list[Meeting]]:
    times = Counter(each.opponent for each in meetings)
    most = max(times.values(), default=0)
    halves: dict[int, list[Meeting]] = defaultdict(list)
    last_met: dict[int, int] = {}
    for each in sorted(meetings, key=lambda each: (each.when, each.match)):
        # A team with fewer meetings may have joined late, in the half that was going on.
        joined = min(most - times[each.opponent], max(halves, default=0))
        last_met[each.opponent] = last_met.get(each.opponent, joined - 1) + 1
        halves[last_met[each.opponent]].append(each)
    return list(halves.values())
