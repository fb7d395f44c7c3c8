"""How a team's points add up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.formats import date_format

from league.seasons.models import Entrant
from league.seasons.tie_breaks import Showing
from league.tables.ledger import Ledger
from league.tables.meetings import Part, meetings
from league.tables.ranking import Meeting
from league.tables.results import Fixture

EARNED_FOR = {
    "win": "Wins",
    "draw": "Draws",
    "loss": "Losses",
    "close_loss": "Losses by one game",
    "per_game": "Games won",
    "per_leg": "Legs won",
    "per_feat": "Big scores and finishes",
}


class Item(NamedTuple):
    words: str
    points: int
    working: str = ""


class Night(NamedTuple):
    fixture: Fixture
    at_home: bool
    ours: Showing
    theirs: Showing

    @property
    def opponent(self) -> Entrant:
        return self.fixture.away if self.at_home else self.fixture.home

    @property
    def outcome(self) -> str:
        return {"W": "won", "D": "drew", "L": "lost"}[self.ours.against(self.theirs)]

    @property
    def score(self) -> tuple[int, ...]:
        """In the games that this table counts, or in legs if the card is a single game."""
        if self.fixture.format.scored_in_legs:
            return self.scores[0][1:]
        return self.ours.games, self.theirs.games

    @property
    def scores(self) -> list[tuple[str, int, int]]:
        """Each section's name, then our games first."""
        return [
            (
                section.name,
                *((score.home, score.away) if self.at_home else (score.away, score.home)),
            )
            for section, score in self.fixture.score_columns
            if score
        ]


@dataclass(frozen=True)
class Breakdown:
    items: list[Item]
    nights: list[Night]

    @property
    def total(self) -> int:
        return sum(item.points for item in self.items)


def breakdown(ledger: Ledger, entrant: Entrant) -> Breakdown:
    carried = ledger.carried.get(entrant.pk)
    entries = [
        (fixture, met)
        for fixture, met in ledger.entries()
        if fixture.involves(entrant) and not (carried and carried.covers(fixture))
    ]
    items = [Item("Carried forward", carried.record.points)] if carried else []
    for part in ledger.parts or [ledger]:
        prefix = f"{part.table.name}: " if ledger.parts else ""
        for words, count, each in _earnings(part, entrant, [fixture for fixture, _ in entries]):
            if count:
                label = prefix + words.lower() if prefix else words
                items.append(Item(label, count * each, f"{count} × {each}"))
    for adjustment in ledger.adjustments[entrant.pk]:
        done = "Deducted" if adjustment.points < 0 else "Added"
        done += f" on {date_format(adjustment.date)}" if adjustment.date else ""
        items.append(Item(": ".join(filter(None, [done, adjustment.reason])), adjustment.points))
    nights = [_night(fixture, met, entrant) for fixture, met in entries]
    return Breakdown(items, nights)


def _earnings(
    part: Ledger, entrant: Entrant, fixtures: list[Fixture]
) -> Iterator[tuple[str, int, int]]:
    """Each way of earning is counted by a scheme that gives one point for it, and no others."""
    scheme = part.table.scheme
    for way, words in EARNED_FOR.items():
        if each := getattr(scheme, way):
            only = replace(scheme, **{key: int(key == way) for key in EARNED_FOR})
            scored = meetings(fixtures, Part(part.table.sections, only))
            nights = (_night(f, scored[f.id], entrant) for f in fixtures if f.id in scored)
            yield words, sum(night.ours.points for night in nights), each


def _night(fixture: Fixture, met: Meeting, entrant: Entrant) -> Night:
    if fixture.home == entrant:
        return Night(fixture, True, met.home, met.away)
    return Night(fixture, False, met.away, met.home)
