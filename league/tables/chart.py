"""Each team's position through the season, laid out for drawing."""

import datetime as dt
from dataclasses import dataclass

from league.seasons.models import Entrant
from league.tables.fixture_lists import week_ends
from league.tables.ledger import Ledger

WIDTH, LEFT, RIGHT, LABELS = 320, 28, 176, 192  # across, in the drawing's units
ROW = 26
LABEL_LETTERS = 14


@dataclass(frozen=True)
class Line:
    entrant: Entrant
    positions: list[int | None]  # None before it joined
    row: int  # of its label: level teams share a position, but cannot share that

    @property
    def label(self) -> str:
        """A team's name for the chart. A long one loses its middle: its end tells A from B."""
        name = self.entrant.name
        return name if len(name) <= LABEL_LETTERS else f"{name[: LABEL_LETTERS - 3]}…{name[-2:]}"

    @property
    def y(self) -> int:
        return _y(self.row)

    @property
    def points(self) -> str:
        step = (RIGHT - LEFT) / max(len(self.positions) - 1, 1)
        known = ((week, at) for week, at in enumerate(self.positions) if at)
        weeks = [f"{LEFT + week * step:.1f},{_y(at)}" for week, at in known]
        return " ".join([*weeks, f"{LABELS - 4},{self.y}"])


@dataclass(frozen=True)
class Chart:
    weeks: list[dt.date]
    lines: list[Line]
    width, left, right, labels = WIDTH, LEFT, RIGHT, LABELS

    @property
    def height(self) -> int:
        return (len(self.lines) + 1) * ROW

    @property
    def axis(self) -> int:
        return _y(len(self.lines) + 1)


def table_dates(ledger: Ledger) -> list[dt.date]:
    """The ends of the weeks after which the table is known.

    Points added or deducted since the last of them give one more, so the last is the table now.
    """
    carried = [each.up_to for each in ledger.carried.values() if each.up_to > dt.date.min]
    ends = week_ends(fixture for fixture, _ in ledger.entries())
    if carried:
        ends = [max(carried), *(end for end in ends if end > max(carried))]
    adjusted = [a.date for team in ledger.teams for a in ledger.adjustments[team] if a.date]
    return [*ends, max(adjusted)] if ends and adjusted and max(adjusted) > ends[-1] else ends


def chart(ledger: Ledger) -> Chart:
    weeks = table_dates(ledger)
    tables = [ledger.places(ledger.entries(week), week) for week in weeks]
    positions = [{place.team: place.position for place in table} for table in tables]
    lines = [
        Line(ledger.teams[place.team], [week.get(place.team) for week in positions], row)
        for row, place in enumerate(tables[-1] if tables else [], 1)
    ]
    return Chart(weeks, lines)


def _y(position: int) -> int:
    return position * ROW - ROW // 2
