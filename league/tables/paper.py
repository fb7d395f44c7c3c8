"""Lays out a blank card and a fixture list for printing."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass
from itertools import count, islice
from math import ceil

from league.fixtures.byes import byes
from league.seasons.formats import Games, Section
from league.seasons.models import Competition, Entrant
from league.seasons.points import PointsScheme
from league.seasons.rulebook import Rulebook
from league.tables.results import Fixture, SeasonResults
from scoring.dartboard import MAXIMUM
from scoring.words import listed

# Past this many lines they are set closer, and partners share one, to stay on one page.
ROOMY_LINES = 19
LEGS_A_LINE = 3


@dataclass(frozen=True)
class Run:
    games: Games
    section: Section
    numbers: list[int]

    @property
    def seats(self) -> range:
        return range(self.games.players or 0)

    @property
    def legs(self) -> range:
        return range(1, self.games.legs + 1)


@dataclass(frozen=True)
class BlankCard:
    rulebook: Rulebook
    starts: tuple[tuple[str, ...], ...] = ()  # by game: who goes first, and any handicap

    @property
    def start_notes(self) -> list[str]:
        """Such as "Games 1 and 3: Crown to drop first"."""
        games = defaultdict(list)
        for number, phrases in enumerate(self.starts, 1):
            for phrase in phrases:
                games[phrase].append(number)
        return [
            f"Game{'s' * (len(numbers) > 1)} {listed(numbers)}: {phrase}."
            for phrase, numbers in games.items()
        ]

    @property
    def runs(self) -> list[Run]:
        card, numbers = self.rulebook.format, count(1)
        sections = {section.key: section for section in card.sections}
        return [
            Run(games, sections[games.section], list(islice(numbers, games.count)))
            for games in card.games
        ]

    @property
    def totals(self) -> list[tuple[Section, bool]]:
        """Each section, and whether its legs are wanted as well as its games."""
        card = self.rulebook.format
        return [
            (section, self.rulebook.uses_legs(section.key) and not card.scored_in_legs)
            for section in card.sections
        ]

    @property
    def is_crowded(self) -> bool:
        card = self.rulebook.format
        games = sum(max(game.players or 1, ceil(game.legs / LEGS_A_LINE)) for game in card.card)
        return games + len(card.games) + len(card.sections) > ROOMY_LINES

    @property
    def has_pegs(self) -> bool:
        return any(run.rules.tiles for run in self.rulebook.format.games)

    @property
    def feats(self) -> str:
        """The heading for big darts scores, or nothing for a card with no darts."""
        games = self.rulebook.format.games
        if games and not any(run.rules.scorekeeping.entry == "visits" for run in games):
            return ""
        schemes = (table.scheme for table in self.rulebook.tables if table.scheme.per_feat)
        scheme = next(schemes, PointsScheme())
        visits = "180s" if scheme.high_visit == MAXIMUM else f"Scores of {scheme.high_visit}+"
        return f"{visits} and finishes of {scheme.high_finish}+"


# A season's fixtures, night by night, as they go on the wall.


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
    """Whether a match is printed. One that a withdrawal has called off is not."""
    if fixture.expunged:
        return False
    left = [side.withdrawn_on for side in (fixture.home, fixture.away) if side.withdrawn_on]
    was_played = fixture.played and not fixture.is_walkover
    return not left or was_played or bool(fixture.date and fixture.date < min(left))


def nights_of(results: SeasonResults, competition: Competition) -> list[Night]:
    """A division's nights in date order, and then its matches that have no date."""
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
