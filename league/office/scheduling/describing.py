"""Fixtures laid out for a person to check."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from league.fixtures.byes import byes
from league.fixtures.values import Booking, Side, day, day_and_year
from league.office.scheduling.drafting import Draft
from scoring.words import counted, listed

MOST_NAMED = 8


@dataclass
class Listing:
    """One division's part of a night."""

    matches: list[Booking] = field(default_factory=list)
    byes: list[Side] = field(default_factory=list)


@dataclass
class Night:
    week: int
    date: dt.date | None
    divisions: dict[str, Listing] = field(default_factory=dict)


def _matches(number: int) -> str:
    return "1 match" if number == 1 else f"{number} matches"


def nights(draft: Draft) -> list[Night]:
    """Weeks are numbered without the weeks off. Matches that have no date come last."""
    matches = draft.matches
    found: dict[dt.date | None, Night] = {}
    weeks: dict[object, int] = {}
    for date in dict.fromkeys(match.date for match in matches):
        week = weeks.setdefault(date and date.isocalendar()[:2], len(weeks) + 1)
        found[date] = Night(week, date)
    for division in draft.programme.divisions:
        ours = [match for match in matches if match.home in division.sides]
        for match in ours:
            found[match.date].divisions.setdefault(division.name, Listing()).matches.append(match)
        for date, resting in byes(division.sides, ours).items():
            if date in found:
                found[date].divisions.setdefault(division.name, Listing()).byes = resting
    return list(found.values())


def patterns(draft: Draft) -> dict[str, str]:
    """Each team's season as a line of H and A."""
    lines: defaultdict[str, str] = defaultdict(str)
    for match in draft.matches:
        lines[match.home.name] += "H"
        lines[match.away.name] += "A"
    return dict(sorted(lines.items()))


def summary(draft: Draft) -> str:
    dates = sorted({booking.date for booking in draft.bookings if booking.date})
    if not dates:
        return "No matches are left to arrange."
    return (
        f"{_matches(len(draft.bookings))} on {counted(len(dates), 'night')}, "
        f"from {day_and_year(dates[0])} to {day_and_year(dates[-1])}."
    )


def notes(draft: Draft) -> Iterator[str]:
    """Whatever the secretary might not expect."""
    yield from _changes(draft)
    put_back = [(b, b.planned_for, b.date) for b in draft.bookings if b.planned_for and b.date]
    for booking, due, date in put_back[:MOST_NAMED]:
        closed = booking.venue and due in booking.venue.closed and booking.venue.name
        cause = f"{closed} is closed" if closed else "A team or the board is taken"
        yield f"{cause} on {day(due)}, so {booking} is put back to {day(date)}."
    if more := len(put_back[MOST_NAMED:]):
        yield f"The same goes for {_matches(more)} more."
    yield from _rests(draft)
    yield from _long_runs(draft)
    if homeless := [side for side in draft.entrants if not side.venue]:
        yield f"No pub is given for {_some(homeless)}, so their boards could not be checked."


def _long_runs(draft: Draft) -> Iterator[str]:
    """With four teams there is no avoiding them."""
    lines = patterns(draft)
    sides = [side for d in draft.programme.divisions if len(d.sides) > 4 for side in d.sides]
    if uneven := [side for side in sides if re.search("HHH|AAA", lines[side.name])]:
        yield f"Three or more matches running are at home, or away, for {_some(uneven)}."


def _some(sides: Sequence[Side]) -> str:
    names = [side.name for side in sides[:MOST_NAMED]]
    return listed([*names, "others"] if sides[MOST_NAMED:] else names)


def _rests(draft: Draft) -> Iterator[str]:
    if draft.programme.fixed or draft.programme.movable:
        return
    every_night = {booking.due for booking in draft.bookings if booking.due}
    for division in draft.programme.divisions:
        ours = {b.due for b in draft.bookings if b.due and b.home in division.sides}
        if idle := sum(night < max(ours) for night in every_night - ours):
            yield (
                f"{division.name} rests for {counted(idle, 'week')}, to keep in step with a "
                "larger division that shares its boards."
            )


def _changes(draft: Draft) -> Iterator[str]:
    programme = draft.programme
    if staying := len(programme.fixed):
        why = "played, begun or past" if draft.plan.afresh else "played, past or moved by hand"
        yield f"This leaves alone {_matches(staying)} already {why}."
    if programme.movable:
        altered = (Counter(programme.movable) - Counter(draft.bookings)).total()
        added = len(draft.bookings) - len(programme.movable)
        yield (
            f"Of the {_matches(len(programme.movable))} now in the fixtures and still to play, "
            f"{altered or 'none'} will change." + (f" It adds {_matches(added)}." * (added > 0))
        )
