"""What a paper card needs room for, in one match's format."""

from dataclasses import dataclass
from itertools import count, islice
from math import ceil

from league.seasons.formats import Games, Section
from league.seasons.points import PointsScheme
from league.seasons.rulebook import Rulebook
from scoring.dartboard import MAXIMUM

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
    def feats(self) -> str:
        """The heading for big darts scores, or nothing for a card of dominoes."""
        games = self.rulebook.format.games
        if games and all(run.rules.tiles for run in games):
            return ""
        schemes = (table.scheme for table in self.rulebook.tables if table.scheme.per_feat)
        scheme = next(schemes, PointsScheme())
        visits = "180s" if scheme.high_visit == MAXIMUM else f"Scores of {scheme.high_visit}+"
        return f"{visits} and finishes of {scheme.high_finish}+"
