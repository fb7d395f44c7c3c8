"""A match format: which games are on the card, in order."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

from league.common.errors import Refusal, sentence
from scoring import EntryError, Rules, ScoringError, Start, Terms
from scoring.match import HIGHEST_SCORE, Pair, StatedScore
from scoring.start import LEVEL
from scoring.tally.reconcile import game_result_from_legs
from scoring.words import dashed

MOST_GAMES = 60
TEAM_SIZES = {None: "Team", 1: "Singles", 2: "Pairs", 3: "Trebles", 4: "Fours"}
# For each way of fixing who goes first: the sides that do, game by game, repeating.
FIRST_SIDES = {"home": (0,), "away": (1,), "home-then-away": (0, 1), "away-then-home": (1, 0)}


class BadWalkover(Refusal):
    pass


def handicap_names(rules: Rules) -> tuple[str, str]:
    """What a handicap may be for: the game at any length, or at this one, as in "Darts (501)".

    A start in points is never taken for one in chalks.
    """
    game = f"{rules.title} for chalks" if rules.point_name == "chalk" else rules.title
    return game, f"{game} ({rules.target})"


@dataclass(frozen=True)
class Section:
    """A group of games with a match score of its own, such as the darts."""

    key: str
    name: str
    walkover_for: int | None = None  # None: every game
    walkover_against: int = 0

    def __post_init__(self) -> None:
        won, lost = self.walkover_for, self.walkover_against
        if won is None:
            if lost:
                raise BadWalkover("Give both halves of the walkover score, or neither.")
        elif not (type(won) is type(lost) is int and 0 <= lost < won <= HIGHEST_SCORE):
            raise BadWalkover(f"A walkover must be a win for the side that came, not {won}–{lost}.")

    def walkover_fits(self, played_for: int) -> bool:
        """Any score fits a section that lists no games."""
        return not played_for or (self.walkover_for or 0) + self.walkover_against <= played_for


@dataclass(frozen=True)
class Games:
    """A run of like games, such as six singles of 501."""

    section: str
    count: int
    rules: Rules
    players: int | None = 1  # None: the whole team plays, and nobody is named
    legs: int = 1
    all_legs: bool = False  # play every leg, not the best of them
    worth: int = 1
    most_each: int | None = None  # how many of these one player may play
    name: str = ""
    first: str = ""  # a key of FIRST_SIDES, where the league fixes who drops or throws first
    later_legs: str = LEVEL.later_legs

    def __post_init__(self) -> None:
        for field in ("count", "players", "legs", "worth", "most_each"):
            value = getattr(self, field)
            if value is not None and not (type(value) is int and 1 <= value <= MOST_GAMES):
                raise Refusal(f"{field} must be a whole number from 1 to {MOST_GAMES}.")
        if self.first and self.first not in FIRST_SIDES:
            raise Refusal(f"Who goes first must be one of: {', '.join(FIRST_SIDES)}.")
        try:
            self.terms(("Home", "Away"), self.start(0))
        except ScoringError as error:
            raise Refusal(sentence(error)) from error

    @property
    def title(self) -> str:
        return self.name or TEAM_SIZES.get(self.players, f"{self.players} a side")

    @property
    def summary(self) -> str:
        """Such as "501, best of 3, worth 2"."""
        words = [self.rules.summary]
        if self.legs > 1:
            words.append(f"{self.legs} legs" if self.all_legs else f"best of {self.legs}")
        if self.worth > 1:
            words.append(f"worth {self.worth}")
        return ", ".join(words)

    def start(self, place: int) -> Start:
        """Who goes first in one of these games, which are counted from 0."""
        sides = FIRST_SIDES.get(self.first)
        return Start(sides[place % len(sides)], self.later_legs) if sides else LEVEL

    def terms(self, sides: tuple[str, str], start: Start = LEVEL) -> Terms:
        return Terms(self.rules, sides, self.players or 1, self.legs, self.all_legs, start=start)

    def to_data(self) -> dict[str, Any]:
        return vars(self) | {"rules": {"game": self.rules.game, "options": self.rules.options}}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        fields: dict[str, Any] = {**data, "rules": Rules.of(**data["rules"])}
        return cls(**fields)


@dataclass(frozen=True)
class MatchFormat:
    """A format with no games takes match scores only."""

    sections: tuple[Section, ...]
    games: tuple[Games, ...] = ()

    def __post_init__(self) -> None:
        keys = [section.key for section in self.sections]
        if not keys or len(set(keys)) != len(keys):
            raise Refusal("A format needs at least one section, and each needs its own key.")
        for run in self.games:
            if run.section not in keys:
                raise Refusal(f"The format has no section called {run.section}.")
        if len(self.card) > MOST_GAMES:
            raise Refusal(f"A card can have {MOST_GAMES} games at most.")
        for section in self.sections:
            if not section.walkover_fits(most := self.played_for(section.key)):
                won, lost = self.walkover(section)
                raise BadWalkover(
                    f"{section.name}: a walkover of {won}–{lost} adds up to {won + lost}, "
                    f"but only {most} are played for."
                )

    @property
    def card(self) -> list[Games]:
        """One item for each game of the night, in order."""
        return [run for run in self.games for _ in range(run.count)]

    @property
    def starts(self) -> list[Start]:
        """Who goes first in each game of `card`."""
        return [run.start(place) for run in self.games for place in range(run.count)]

    @property
    def scored_in_legs(self) -> bool:
        """Whether the card is one game of several legs, so that people give its score in legs."""
        return len(self.games) == 1 and self.games[0].count == 1 and self.games[0].legs > 1

    def shown_score(self, games: Pair, legs: Sequence[int] | None) -> Pair:
        """A section's score as people say it: 2-1 for a best of three, not 1-0."""
        # A longer card may have been played before the format changed.
        is_one_game = self.scored_in_legs and sum(games) <= self.games[0].worth
        return (legs[0], legs[1]) if legs and is_one_game else games

    def typed_score(self, typed: Pair, legs: Pair | None = None) -> StatedScore:
        """The reverse of `shown_score`. Raises `EntryError` for legs that the game cannot end on.

        1-0 always stands for a win whose legs are not known.
        """
        if not self.scored_in_legs:
            return StatedScore(typed, legs)
        [game] = self.games
        if sorted(typed) == [0, 1]:
            return StatedScore((typed[0] * game.worth, typed[1] * game.worth), legs)
        winner = game_result_from_legs(game.terms(("Home", "Away")), typed).winner
        if winner is None:
            raise EntryError(f"{dashed(typed)} has no winner. Enter a drawn game on its card.")
        return StatedScore((game.worth, 0) if winner == 0 else (0, game.worth), typed)

    def played_for(self, *sections: str) -> int:
        """What the games of these sections are worth in all."""
        return sum(run.count * run.worth for run in self.games if run.section in sections)

    def walkover(self, section: Section) -> tuple[int, int]:
        """The set score, the winners' first. With no games to go by, it is 1-0."""
        return section.walkover_for or self.played_for(section.key) or 1, section.walkover_against

    def to_data(self) -> dict[str, Any]:
        return {
            "sections": [asdict(section) for section in self.sections],
            "games": [run.to_data() for run in self.games],
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        sections = tuple(Section(**section) for section in data["sections"])
        return cls(sections, tuple(map(Games.from_data, data["games"])))
