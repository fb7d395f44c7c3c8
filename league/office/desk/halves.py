"""Which of a team's matches belong to a half that it did not finish. Pure.

A half is one time round the division, so a season of four rounds has four of them.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Set
from itertools import groupby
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


class Timetable:
    """A division's matches, from which it is seen who joined late and when each half ends."""

    def __init__(self, pairings: Collection[Pairing] = ()) -> None:
        self.pairings = sorted(pairings, key=lambda each: each.due)
        teams = {team for each in pairings for team in each.teams}
        seen: set[int] = set()
        missing = []  # the teams yet to appear, after each full week
        for _, week in groupby(self.pairings, lambda each: each.due.isocalendar()[:2]):
            playing = {team for each in week for team in each.teams}
            seen |= playing
            if 2 * len(playing) >= len(teams):
                missing.append(teams - seen)
        self.missed_first, self.missed_both = [*missing, set(), set()][:2]

    def late_for(self, team: int) -> set[int]:
        """The teams that joined too late to meet this one in their turn.

        Only one team can have had the first week's bye. If two missed it, one of them was late.
        """
        missed_only_first = team in self.missed_first - self.missed_both
        return (self.missed_first if missed_only_first else self.missed_both) - {team}

    def ends(self) -> dict[int, dt.date]:
        """The last night of each half, by its number from 0, leaving late teams aside."""
        met: Counter[frozenset[int]] = Counter()
        ends = {}
        for due, teams in self.pairings:
            if not (teams & self.missed_both or teams <= self.missed_first):
                ends[met[teams]] = due
                met[teams] += 1
        return ends


def in_unfinished_halves(
    meetings: Collection[Meeting],
    rivals: Collection[int],
    late: Set[int] = frozenset(),
    ends: Mapping[int, dt.date] | None = None,
) -> set[int]:
    """A half is finished once each of `rivals` has been played in it.

    Any other opponent has withdrawn, and is not waited for. A match with a `late` team belongs to
    the half in which it is due, going by their `ends`, and no half waits for the catching up
    after the last. An unplayed match is given whatever its half.
    """
    halves = _halves([each for each in meetings if each.opponent not in late])
    if not halves:
        return {each.match for each in meetings}
    unfinished = set()
    for number, half in enumerate(halves):
        met_so_far = {each.opponent for earlier in halves[: number + 1] for each in earlier}
        joining = {each.opponent for later in halves[number + 1 :] for each in later} - met_so_far
        if set(rivals).difference(late) - joining - {each.opponent for each in half if each.played}:
            unfinished.add(number)

    last_nights = [
        max((ends or {}).get(number, dt.date.min), *(each.due or dt.date.min for each in half))
        for number, half in enumerate(halves)
    ]
    for each in (each for each in meetings if each.opponent in late):
        due_in = next((n for n, last in enumerate(last_nights) if each.when <= last), None)
        halves[-1 if due_in is None else due_in].append(each)
        if due_in is not None and each.opponent in rivals and not each.played:
            unfinished.add(due_in)
    unplayed = {each.match for each in meetings if not each.played}
    return unplayed | {each.match for number in unfinished for each in halves[number]}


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
