"""Fixtures as they are listed: night by night, with who has a bye and what was put off."""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from league.fixtures.byes import byes
from league.seasons.models import Entrant
from league.tables.results import Fixture, SeasonResults


@dataclass
class Day:
    date: dt.date | None
    fixtures: list[Fixture] = field(default_factory=list)
    byes: list[Entrant] = field(default_factory=list)
    put_off: list[Fixture] = field(default_factory=list)  # first planned for this night

    @property
    def is_to_play(self) -> bool:
        return bool(self.fixtures) and not self.fixtures[0].played

    @property
    def columns(self) -> tuple[str, ...]:
        """The sections that its results have scores for."""
        played = self.fixtures and self.fixtures[0].played
        return tuple(section.name for section in self.fixtures[0].sections) if played else ()


class Diary:
    """The season's nights, as everyone sees them or as `only` some teams do."""

    def __init__(self, results: SeasonResults, only: Sequence[Entrant] = ()) -> None:
        self.results, self.only = results, only
        self.night = results.season.league.night()

    def days(self, fixtures: Iterable[Fixture], free: Iterable[dt.date] = ()) -> list[Day]:
        """In the fixtures' order, or by date if there are `free` nights to list among them.

        A cup with a card of its own is listed apart, under its own columns.
        """
        days = [
            Day(date, list(those))
            for (date, _), those in groupby(fixtures, lambda f: (f.date, f.played and f.sections))
        ]
        if extra := [Day(date) for date in set(free) - {day.date for day in days}]:
            days = sorted(days + extra, key=lambda day: day.date or dt.date.max)
        last_of = {day.date: day for day in days if day.date}
        for date, entrant in self._byes(last_of):
            last_of[date].byes.append(entrant)
        for fixture in [] if self.only else self.results.to_play:
            if fixture.planned_for in last_of and fixture.planned_for != fixture.date:
                last_of[fixture.planned_for].put_off.append(fixture)
        return days

    def byes_to_come(self) -> list[dt.date]:
        nights = {fixture.planned_for or fixture.date for fixture in self.results.fixtures}
        ahead = {night for night in nights if night and night >= self.night}
        return sorted({date for date, _ in self._byes(ahead)})

    def _byes(self, dates: Collection[dt.date]) -> Iterator[tuple[dt.date, Entrant]]:
        then = [f for f in self.results.fixtures if f.date in dates or f.planned_for in dates]
        for division in self.results.divisions:
            entered = (e for e in self.results.entrants if e.competition_id == division.pk)
            teams = [entrant for entrant in entered if not entrant.expunged]
            matches = [f for f in then if f.home.competition_id == division.pk and not f.expunged]
            for date, resting in byes(teams, matches).items():
                still_in = [e for e in resting if not (e.withdrawn_on and e.withdrawn_on <= date)]
                # Old results that came from a sheet leave gaps that were never byes.
                if date in dates and (date >= self.night or len(still_in) == 1):
                    yield from ((date, e) for e in still_in if not self.only or e in self.only)
