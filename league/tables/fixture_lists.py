"""Groups fixtures night by night with their byes, and picks the latest and the next."""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from league.fixtures.byes import Pairing, byes
from league.seasons.diary import Event
from league.seasons.models import Entrant
from league.tables.results import Fixture, SeasonResults

# Dates closer than this are one week's matches, even where a few are played a day early or late.
SAME_WEEK = dt.timedelta(days=6)
UNDATED_SHOWN = 10


@dataclass
class Day:
    date: dt.date | None
    fixtures: list[Fixture] = field(default_factory=list)
    byes: list[Entrant] = field(default_factory=list)
    put_off: list[Fixture] = field(default_factory=list)  # first planned for this night, but moved
    events: list[Event] = field(default_factory=list)

    @property
    def is_to_play(self) -> bool:
        return bool(self.fixtures) and not self.fixtures[0].played

    @property
    def columns(self) -> tuple[str, ...]:
        """The sections that its results have scores for."""
        played = self.fixtures and self.fixtures[0].played
        return tuple(section.name for section in self.fixtures[0].sections) if played else ()


def with_events(days: Sequence[Day], events: Sequence[Event]) -> list[Day]:
    """These days to come, with each of the diary's events on its own night."""
    nights = {day.date: day for day in days}
    added = [Day(date) for date in {event.date for event in events} - nights.keys()]
    nights |= {day.date: day for day in added}
    for event in events:
        nights[event.date].events.append(event)
    return sorted([*days, *added], key=lambda day: day.date or dt.date.max) if added else [*days]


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
        nights = {fixture.planned_for or fixture.date for fixture in self.results.listed}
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
                Pairing(f.home_id, f.away_id, f.date, f.planned_for)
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


# Cuts a list of fixtures down to the ones that a player came to see.


def week_ends(played: Iterable[Fixture]) -> list[dt.date]:
    """The last date of each week that has a result, earliest first."""
    ends: list[dt.date] = []
    for date, _ in _latest_first(played):
        if not ends or ends[-1] - date >= SAME_WEEK:
            ends.append(date)
    return ends[::-1]


def week_before(played: Iterable[Fixture]) -> dt.date | None:
    """The last day before the latest week of results, if any has a date."""
    dated = _latest_first(played)
    return _nearest_match_night(dated) - SAME_WEEK if dated else None


def latest_results(played: Sequence[Fixture]) -> list[Fixture]:
    """The latest week's results, with any rearranged matches played since."""
    if dated := _latest_first(played):
        before = _nearest_match_night(dated) - SAME_WEEK
        return [fixture for date, fixture in dated if date > before]
    return [fixture for fixture in played if not fixture.dated_ahead][-UNDATED_SHOWN:]


def next_fixtures(to_play: Sequence[Fixture], night: dt.date) -> list[Fixture]:
    """The next week's fixtures, with any rearranged matches that come before them."""
    ahead = [(f.date, f) for f in to_play if f.date and f.date >= night]
    end = _nearest_match_night(ahead) + SAME_WEEK if ahead else night
    return [fixture for date, fixture in ahead if date < end]


def _latest_first(played: Iterable[Fixture]) -> list[tuple[dt.date, Fixture]]:
    dated = [(night, f) for f in played if (night := f.night) and not f.dated_ahead]
    return sorted(dated, key=itemgetter(0), reverse=True)


def _nearest_match_night(dated: Sequence[tuple[dt.date, Fixture]]) -> dt.date:
    """The first date in the list that is one of the league's own nights.

    Moved matches and cup ties make a week of their own only if there are a week's worth of them.
    """
    nearest = dated[0][0]
    usual = next((date for date, f in dated if not (f.moved or f.is_cup)), nearest)
    if abs(usual - nearest) < SAME_WEEK:
        return usual
    sizes = [sum(abs(date - night) < SAME_WEEK for date, _ in dated) for night in (nearest, usual)]
    return nearest if sizes[0] >= max(sizes[1], 2) else usual


def newest_first(fixtures: Iterable[Fixture]) -> list[Fixture]:
    return sorted(fixtures, key=lambda fixture: fixture.night or dt.date.min, reverse=True)


def split_overdue(
    to_play: Sequence[Fixture], night: dt.date
) -> tuple[list[Fixture], list[Fixture]]:
    """The matches still to come, and those whose date has passed with no result."""
    coming = [fixture for fixture in to_play if not fixture.date or fixture.date >= night]
    return coming, [fixture for fixture in to_play if fixture.date and fixture.date < night]
