"""A season's fixtures, night by night, as they go on the wall."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass

from league.fixtures.byes import byes
from league.seasons.models import Competition, Entrant
from league.tables.results import Fixture, SeasonResults


@dataclass(frozen=True)
class Night:
    date: dt.date | None
    fixtures: list[Fixture]
    byes: list[Entrant]

    @property
    def only_fixture(self) -> Fixture | None:
        """On one team's list, where a line is a match or a bye."""
        return self.fixtures[0] if self.fixtures else None


def is_listed(fixture: Fixture) -> bool:
    """Not one that a withdrawal has called off: its night may be another match's by now."""
    if fixture.expunged:
        return False
    left = [side.withdrawn_on for side in (fixture.home, fixture.away) if side.withdrawn_on]
    was_played = fixture.played and not fixture.absent
    return not left or was_played or bool(fixture.date and fixture.date < min(left))


def nights_of(results: SeasonResults, competition: Competition) -> list[Night]:
    """In date order, and then those with no date. A cup's byes are on its bracket instead."""
    on: defaultdict[dt.date | None, list[Fixture]] = defaultdict(list)
    fixtures = [f for f in results.fixtures if f.competition == competition and is_listed(f)]
    for fixture in fixtures:
        on[fixture.date].append(fixture)
    teams = [e for e in results.entrants if e.competition == competition and not e.expunged]
    resting = byes(teams, fixtures) if competition in results.divisions else {}
    resting = {
        date: [team for team in free if not team.withdrawn_on or date < team.withdrawn_on]
        for date, free in resting.items()
    }
    dates = sorted({*on, *resting}, key=lambda date: date or dt.date.max)
    return [Night(date, on[date], resting.get(date, []) if date else []) for date in dates]


def nights_for(results: SeasonResults, entrant: Entrant) -> list[Night]:
    """One team's season: a line for each league match, cup tie and bye."""
    lines = [
        Night(fixture.date, [fixture], [])
        for fixture in results.fixtures
        if entrant.team in (fixture.home.team, fixture.away.team) and is_listed(fixture)
    ]
    busy = {line.date for line in lines}
    lines += [
        Night(night.date, [], [entrant])
        for night in nights_of(results, entrant.competition)
        if entrant in night.byes and night.date not in busy
    ]
    return sorted(lines, key=lambda line: line.date or dt.date.max)
