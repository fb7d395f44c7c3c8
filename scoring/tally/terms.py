"""The terms of one game: its rules, its sides, and how many legs decide it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from scoring.errors import EntryError, OptionError
from scoring.game import leader
from scoring.notation import log_names
from scoring.options import PARTNERS, TIE
from scoring.rules import MOST_SIDES, Rules

Winners = tuple[tuple[int, int | None], ...]  # (leg, its winner or None if drawn)


class Series(NamedTuple):
    sides: int
    legs: int
    all_legs: bool
    can_draw_leg: bool

    def legs_won(self, winners: Winners) -> tuple[int, ...]:
        return tuple(sum(winner == side for _, winner in winners) for side in range(self.sides))

    def is_decided(self, won: Sequence[int], played: int) -> bool:
        to_play = self.legs - played
        *_, second, first = sorted(won)
        return to_play == 0 or (not self.all_legs and first - second > to_play)

    def endings(self, known: Winners = (), reached: int = 0) -> tuple[tuple[int, ...], ...]:
        """The final scores that agree with the `known` legs and with play in leg `reached`."""
        return _endings(self, known, reached)


def legs_in_a_whitewash(legs: int, all_legs: bool) -> int:
    return legs if all_legs else legs // 2 + 1


@lru_cache(maxsize=1024)
def _endings(series: Series, known: Winners, reached: int) -> tuple[tuple[int, ...], ...]:
    winners = dict(known)
    anyone = [*range(series.sides), *([None] if series.can_draw_leg else [])]
    in_play = {(0,) * series.sides}
    endings: set[tuple[int, ...]] = set()
    for leg in range(1, series.legs + 1):
        scores = {
            tuple(legs + (side == winner) for side, legs in enumerate(won))
            for won in in_play
            for winner in ([winners[leg]] if leg in winners else anyone)
        }
        in_play = {won for won in scores if not series.is_decided(won, leg)}
        if leg >= reached:
            endings |= scores - in_play
    return tuple(sorted(endings, key=lambda won: (sum(won[1:]) - won[0], -won[0], won)))


MOST_LEGS = 49
MOST_LEGS_FOR_A_CROWD = 9  # the ways that a game can end multiply with each side past two


@dataclass(frozen=True)
class Terms:
    rules: Rules
    sides: tuple[str, ...]
    players_a_side: int = 1
    legs: int = 1
    all_legs: bool = False
    names: tuple[str, ...] = ()  # the players' by seat, if known: seat `s` is on side `s % sides`

    def __post_init__(self) -> None:
        object.__setattr__(self, "sides", tuple(self.sides))
        object.__setattr__(self, "names", tuple(self.names))
        if not 2 <= len(self.sides) <= MOST_SIDES:
            raise OptionError(f"A game needs from 2 to {MOST_SIDES} sides", "sides")
        most_legs = MOST_LEGS if len(self.sides) == 2 else MOST_LEGS_FOR_A_CROWD
        if not 1 <= self.legs <= most_legs:
            raise OptionError(f"A game has from 1 to {most_legs} legs", "legs")
        if self.players_a_side < 1:
            raise OptionError("A side needs at least one player", "players_a_side")
        if self.names and len(self.names) != self.players:
            raise OptionError(f"Give a name for each of the {self.players} players", "names")
        if self.rules.tiles:
            self._seat_players()

    def _seat_players(self) -> None:
        if self.players_a_side > 2:
            raise OptionError("Dominoes is played in singles or pairs", "players_a_side")
        if self.players_a_side == 2 and PARTNERS not in self.rules:
            raise OptionError(f"{self.rules.title} is not played in pairs", "players_a_side")
        if self.players_a_side == 2:
            object.__setattr__(self, "rules", self.rules.with_options({PARTNERS.key: "yes"}))
        elif self.rules[PARTNERS]:
            raise OptionError("Partners need two players a side", "players_a_side")
        self.rules.deal_for(self.players)

    @property
    def players(self) -> int:
        return len(self.sides) * self.players_a_side

    @cached_property
    def player_names(self) -> tuple[str, ...]:
        """A different name for each seat, fit for a log. One not given comes from its side."""
        names = []
        for seat, name in enumerate(self.names or [""] * self.players):
            player, side = divmod(seat, len(self.sides))
            number = f" {player + 1}" if self.players_a_side > 1 else ""
            names.append(name.strip() or f"{self.sides[side]}{number}")
        return log_names(names)

    @property
    def series(self) -> Series:
        return Series(len(self.sides), self.legs, self.all_legs, self.can_draw_leg)

    @property
    def leg_scores(self) -> tuple[tuple[int, ...], ...]:
        """Every legs score that the game can end on, the first side's best first."""
        return self.series.endings()

    @property
    def can_draw_leg(self) -> bool:
        return self.rules[TIE] == "drawn-leg" or self.rules.definition.goal.can_draw

    @property
    def can_draw_game(self) -> bool:
        return any(leader(legs) is None for legs in self.leg_scores)

    def name(self, side: int) -> str:
        """A side's name; refuses a side that is not in the game."""
        if not 0 <= side < len(self.sides):
            raise EntryError(f"That side is not one of the {len(self.sides)} in this game")
        return self.sides[side]

    def leg_ending(self, winner: int | None) -> str:
        """In a game of one leg, nobody speaks of legs."""
        what = "leg" if self.legs > 1 else "game"
        return f"The {what} is drawn" if winner is None else f"{self.name(winner)} won the {what}"

    def leg_is_over(self, leg: int, winner: int | None) -> EntryError:
        how = "was drawn" if winner is None else f"is won by {self.name(winner)}"
        return EntryError(f"Leg {leg} {how} already")

    def check_one_each(self, scores: Sequence[int | None], signed: bool = False) -> None:
        if len(scores) != len(self.sides):
            raise EntryError(f"Give one number for each of the {len(self.sides)} sides")
        if not signed and any(score is not None and score < 0 for score in scores):
            raise EntryError("A score cannot be less than 0")
