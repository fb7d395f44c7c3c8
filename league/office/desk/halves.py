"""Which of a team's matches belong to a half that it did not finish. Pure.

A half is one time round the division, so a season of four rounds has four of them.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple


class Meeting(NamedTuple):
    match: int
    opponent: int
    due: dt.date | None  # its first date, so that a postponed match stays in its own half
    played: bool

    @property
    def when(self) -> dt.date:
        return self.due or (dt.date.min if self.played else dt.date.max)


def in_unfinished_halves(meetings: Collection[Meeting], rivals: Collection[int]) -> set[int]:
    """A half is finished once each of `rivals` has been played in it.

    Any other opponent has withdrawn, and is not waited for. Nor is a team that joined later.
    An unplayed match is given whatever its half.
    """
    halves = _halves(meetings)
    unfinished = {each.match for each in meetings if not each.played}
    for number, half in enumerate(halves):
        met_so_far = {each.opponent for earlier in halves[: number + 1] for each in earlier}
        joining = {each.opponent for later in halves[number + 1 :] for each in later} - met_so_far
        if set(rivals) - joining - {each.opponent for each in half if each.played}:
            unfinished |= {each.match for each in half}
    return unfinished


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
