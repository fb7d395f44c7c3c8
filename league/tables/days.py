"""Fixtures as they are listed: night by night, with who has a bye and what was put off."""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from league.fixtures.byes import byes
from league.seasons.models import Entrant
from league.tables.results import Fixture, SeasonResults


@dataclass
class Day:
    date: dt.date | None
    fixtures: list[Fixture] = field(default_factory=list)
    byes: list[Entrant] = field(default_factory=list)
    put_off: list[Fixture] = field(default_factory=list)  # first planned for this night, but moved

    @property
    def is_to_play(self) -> bool:
        return bool(self.fixtures) and not self.fixtures[0].played

    @property
    def columns(self) -> tuple[str, ...]:
        """The sections that its results have scores for."""
        played = self.fixtures and self.fixtures[0].played
        return tuple(section.name for section in self.fixtures[0].sections) if played else ()


class _Pairing(NamedTuple):
    """A match by its teams' ids, which are much quicker to compare than the teams."""

    home: int
    away: int
    date: dt.date | None
    planned_for: dt.date | None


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
        for fixture in [] if self.only else self._moved:
            if fixture.planned_for in last_of:
                last_of[fixture.planned_for].put_off.append(fixture)
        return days

    @cached_property
    def _moved(self) -> list[Fixture]:
        played = (fixture for fixture in self.results.played if fixture.date)
        return [fixture for fixture in (*played, *self.results.to_play) if fixture.moved]

    def byes_to_come(self) -> list[dt.date]:
        nights = {fixture.planned_for or fixture.date for fixture in self.results.fixtures}
        ahead = {night for night in nights if night and night >= self.night}
        return sorted({date for date, _ in self._byes(ahead)})

    def _byes(self, dates: Collection[dt.date]) -> Iterator[tuple[dt.date, Entrant]]:
        return ((date, entrant) for date, entrant in self._all_byes if date in dates)

    @cached_property
    def _all_byes(self) -> list[tuple[dt.date, Entrant]]:
        found = []
        wanted = {entrant.competition_id for entrant in self.only}
        for division in (d for d in self.results.divisions if d.pk in wanted or not wanted):
            teams = {e.pk: e for e in self.results.entrants_in(division) if not e.expunged}
            matches = [
                _Pairing(f.home_id, f.away_id, f.date, f.planned_for)
                for f in self.results.fixtures_in(division)
                if f.home_id in teams and f.away_id in teams
            ]
            for date, ids in byes(teams, matches).items():
                resting = (teams[pk] for pk in ids)
                still_in = [e for e in resting if not (e.withdrawn_on and e.withdrawn_on <= date)]
                # Old results that came from a sheet leave gaps that were never byes.
                if date >= self.night or len(still_in) == 1:
                    found += [(date, e) for e in still_in if not self.only or e in self.only]
        return found
