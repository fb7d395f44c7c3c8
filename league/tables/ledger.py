"""What each match and adjustment is worth in one division's table, to add up as at any date."""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from league.cards.scoreline import Part, Scoreline, worth
from league.seasons.models import Adjustment, Competition, Entrant
from league.seasons.ranking import Meeting, Place, rank
from league.seasons.rulebook import Table
from league.seasons.tie_breaks import Record
from league.tables.results import Fixture, SeasonResults

Entry = tuple[Fixture, Meeting]


def meetings(fixtures: Iterable[Fixture], *parts: Part) -> dict[int, Meeting]:
    """By match, for those that have all the scores of at least one part."""
    worth_of = _worth_under(parts)
    return {fixture.id: met for fixture in fixtures if (met := worth_of(fixture.scoreline))}


@lru_cache(maxsize=64)
def _worth_under(parts: tuple[Part, ...]) -> Callable[[Scoreline], Meeting | None]:
    return lru_cache(maxsize=2048)(partial(worth, parts))


class Carried(NamedTuple):
    """Totals from before the league came here. They stand for the team's matches up to a date."""

    record: Record
    up_to: dt.date
    from_parts: bool = False  # added up from those of the tables that this one adds

    def covers(self, fixture: Fixture) -> bool:
        return fixture.date is not None and fixture.date <= self.up_to


class Ledger:
    """Everything that goes into one division's table."""

    def __init__(self, results: SeasonResults, division: Competition, table: Table) -> None:
        self.results, self.division, self.table = results, division, table
        self.entrants = results.entrants_in(division)
        self.teams = {entrant.pk: entrant for entrant in self.entrants if not entrant.expunged}
        added = division.rulebook.parts(table) if table.adds else ()
        self.parts = [Ledger(results, division, part) for part in added]
        self.played = results.played_in(division)
        self.contenders = {pk for pk, entrant in self.teams.items() if not entrant.withdrawn_on}
        withdrawn = len(self.entrants) - len(self.contenders)  # each takes a relegation place
        is_main = table.key == division.rulebook.main_table.key
        self.promoted = division.promoted if is_main else 0
        self.relegated = max(division.relegated - withdrawn, 0) if is_main else 0
        self.staying_up = len(self.contenders) - self.relegated

    @cached_property
    def meetings(self) -> dict[int, Meeting]:
        """By match."""
        tables = [part.table for part in self.parts or [self]]
        return meetings(self.played, *(Part(table.sections, table.scheme) for table in tables))

    def entries(self, as_at: dt.date | None = None) -> Sequence[Entry]:
        """In date order. A result with no date is in every week's table."""
        if as_at:
            return [(f, met) for f, met in self._entries if not (f.night and f.night > as_at)]
        return self._entries

    @cached_property
    def _entries(self) -> list[Entry]:
        worth = self.meetings
        return [(fixture, worth[fixture.id]) for fixture in self.played if fixture.id in worth]

    @cached_property
    def adjustments(self) -> dict[int, list[Adjustment]]:
        keys = (self.table.key, *self.table.adds)
        made = self.results.adjustments
        return {e.pk: [a for a in made[e.pk] if a.table in keys] for e in self.entrants}

    def adjustments_to(self, team: int, as_at: dt.date | None) -> list[Adjustment]:
        """Those made by the end of that day. One with no date counts from the start."""
        return [a for a in self.adjustments[team] if not (as_at and a.date and a.date > as_at)]

    @cached_property
    def carried(self) -> dict[int, Carried]:
        found = {team: self._carried(entrant) for team, entrant in self.teams.items()}
        return {team: carried for team, carried in found.items() if carried}

    def _carried(self, entrant: Entrant) -> Carried | None:
        for row in self.results.carried_forward[entrant.pk]:
            if row.table == self.table.key:
                games = {"games_for": row.games_for, "games_against": row.games_against}
                record = Record(row.won, row.drawn, row.lost, **games, points=row.points)
                return Carried(record, row.up_to or dt.date.min)
        dates = [p.carried[entrant.pk].up_to for p in self.parts if entrant.pk in p.carried]
        if not dates:
            return None
        # The parts' totals give the points and games, but not who won each night.
        up_to = max(dates)
        so_far = [
            part.earned([each for each in part.entries(up_to) if each[0].date])[entrant.pk]
            for part in self.parts
        ]
        record = Record(
            untold=max(each.played for each in so_far),
            games_for=sum(each.games_for for each in so_far),
            games_against=sum(each.games_against for each in so_far),
            points=sum(each.points for each in so_far),
        )
        return Carried(record, up_to, from_parts=True)

    def earned(self, entries: Sequence[Entry], as_at: dt.date | None = None) -> dict[int, Record]:
        """Each team's totals from these matches and what it carried forward."""
        carried = {t: c for t, c in self.carried.items() if not as_at or c.up_to <= as_at}
        own = {team: [carried[team].record] if team in carried else [] for team in self.teams}
        for fixture, met in entries:
            home, away = fixture.home_id, fixture.away_id
            if not (home in carried and carried[home].covers(fixture)):
                own[home].append(met.home_record)
            if not (away in carried and carried[away].covers(fixture)):
                own[away].append(met.away_record)
        return {team: Record.total(records) for team, records in own.items()}

    def totals(self, entries: Sequence[Entry], as_at: dt.date | None = None) -> dict[int, Record]:
        """What each team has earned, with the points added or deducted."""
        totals = self.earned(entries, as_at)
        for team, record in totals.items():
            if adjusted := sum(each.points for each in self.adjustments_to(team, as_at)):
                totals[team] = record._replace(points=record.points + adjusted)
        return totals

    def places(self, entries: Sequence[Entry], as_at: dt.date | None = None) -> list[Place]:
        """A side that joined after `as_at` is left out, unless it has something to show."""
        totals = {
            team: record
            for team, record in self.totals(entries, as_at).items()
            if record.played or record.points or self.teams[team].had_joined_by(as_at)
        }
        if len(entries) == len(self.meetings):  # a play-off comes after the last match
            for team in totals:
                for play_off in self.results.play_off_places[team]:
                    if play_off.table == self.table.key:
                        totals[team] = totals[team]._replace(
                            play_off=play_off.place, play_off_number=play_off.number
                        )
        played = ((fixture.home_id, fixture.away_id, met) for fixture, met in entries)
        return rank(totals, played, self.table.tie_breaks)
