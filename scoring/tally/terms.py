"""The terms of one game: its rules, its sides, and how many legs decide it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scoring.errors import EntryError, OptionError
from scoring.game import leader
from scoring.notation import log_names
from scoring.options import DRAWN_LEGS, PARTNERS, TIE
from scoring.rules import MOST_SIDES, Rules
from scoring.start import LEVEL, Start
from scoring.words import counted, dashed, listed

MOST_LEGS = 49
MOST_LEGS_FOR_A_CROWD = 9  # the ways that a game can end multiply with each side past two
Winners = tuple[tuple[int, int | None], ...]  # (leg, its winner or None if drawn)


class Series(NamedTuple):
    """The arithmetic of "best of": when a game is decided, and the scores that it can end on."""

    legs: int  # to be played at the most, which leaves out any that were given
    given: tuple[int, ...]  # to each side as a handicap
    all_legs: bool
    can_draw_leg: bool

    def legs_won(self, winners: Winners) -> tuple[int, ...]:
        """Returns each side's legs, with those that it was given."""
        return tuple(
            given + sum(winner == side for _, winner in winners)
            for side, given in enumerate(self.given)
        )

    def is_decided(self, won: Sequence[int], played: int) -> bool:
        """Whether the game is over once that many legs have been played."""
        to_play = self.legs - played
        *_, second, first = sorted(won)
        return to_play <= 0 or (not self.all_legs and first - second > to_play)

    def endings(self, known: Winners = (), reached: int = 0) -> tuple[tuple[int, ...], ...]:
        """Returns the final scores that fit the `known` legs, and play in leg `reached`."""
        winners = dict(known)
        anyone = [*range(len(self.given)), *([None] if self.can_draw_leg else [])]
        in_play = {self.given}
        endings: set[tuple[int, ...]] = set()
        for leg in range(1, self.legs + 1):
            scores = {
                tuple(legs + (side == winner) for side, legs in enumerate(won))
                for won in in_play
                for winner in ([winners[leg]] if leg in winners else anyone)
            }
            in_play = {won for won in scores if not self.is_decided(won, leg)}
            if leg >= reached:
                endings |= scores - in_play
        return tuple(sorted(endings, key=lambda won: (sum(won[1:]) - won[0], -won[0], won)))


def legs_in_a_whitewash(legs: int, all_legs: bool) -> int:
    """Returns how many legs a side wins in a game in which it loses none."""
    return legs if all_legs else legs // 2 + 1


@dataclass(frozen=True)
class Terms:
    """How one game is played. Making one raises OptionError if it cannot be.

    `legs` is the best-of or, with `all_legs`, how many are played whatever the score.
    """

    rules: Rules
    sides: tuple[str, ...]
    players_a_side: int = 1
    legs: int = 1
    all_legs: bool = False
    names: tuple[str, ...] = ()  # the players' by seat, if known: seat `s` is on side `s % sides`
    start: Start = LEVEL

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
        self.start.check(self.rules, len(self.sides))
        if self.start.legs and (
            max(self.start.legs) > self.largest_leg_start or sum(self.start.legs) >= self.legs
        ):
            given, legs = dashed(self.start.legs), counted(self.legs, "leg")
            raise OptionError(f"A start of {given} leaves nothing to play for in {legs}", "legs")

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
        """A different name for each seat, fit for a log. A missing one is made from its side's."""
        names = []
        for seat, name in enumerate(self.names or [""] * self.players):
            player, side = divmod(seat, len(self.sides))
            number = f" {player + 1}" if self.players_a_side > 1 else ""
            names.append(name.strip() or f"{self.sides[side]}{number}")
        return log_names(names)

    @property
    def series(self) -> Series:
        given = self.start.legs or (0,) * len(self.sides)
        return Series(self.legs - sum(given), given, self.all_legs, self.can_draw_leg)

    @property
    def largest_leg_start(self) -> int:
        """The most legs that a side can be given without having won already."""
        return self.legs // 2

    def leg_start(self, leg: int) -> Start:
        """Returns who goes first in one leg, and the points that each side starts it with."""
        return self.start.of_leg(leg, len(self.sides))

    def starter(self, leg: int) -> int | None:
        """Returns the side that must go first in a leg, or None if any may."""
        return self.leg_start(leg).first_side

    def first_words(self, leg: int) -> str:
        """Says who goes first in a leg, such as "Crown to drop first". Empty if any side may."""
        side, verb = self.starter(leg), self.rules.definition.starts_with
        return "" if side is None else f"{self.sides[side]} to {verb} first"

    @property
    def handicap_words(self) -> tuple[str, ...]:
        """A phrase for each side that has a start, such as "Start for Crown: 10 pegs"."""
        each_leg = " a leg" if self.legs > 1 else ""
        words = []
        for name, legs, points in zip(
            self.sides, self.series.given, self.start.scores(len(self.sides)), strict=True
        ):
            given = [counted(legs, "leg")] if legs else []
            given += [counted(points, self.rules.point_name) + each_leg] if points else []
            words += [f"Start for {name}: {listed(given)}"] if given else []
        return tuple(words)

    @property
    def start_words(self) -> tuple[str, ...]:
        """Phrases for a card: who goes first, and any handicap."""
        return tuple(filter(None, (self.first_words(1), *self.handicap_words)))

    @cached_property
    def leg_scores(self) -> tuple[tuple[int, ...], ...]:
        """Every score in legs that the game can end on, the first side's best first."""
        return self.series.endings()

    @property
    def can_draw_leg(self) -> bool:
        rules = self.rules
        return rules[TIE] == "drawn-leg" or rules[DRAWN_LEGS] or rules.definition.goal.can_draw

    @property
    def can_draw_game(self) -> bool:
        return any(leader(legs) is None for legs in self.leg_scores)

    def name(self, side: int) -> str:
        """Returns a side's name. Raises EntryError for a side that is not in the game."""
        if not 0 <= side < len(self.sides):
            raise EntryError(f"That side is not one of the {len(self.sides)} in this game")
        return self.sides[side]

    def leg_ending(self, winner: int | None) -> str:
        """Says who won a leg, which is called "the game" if there is only one."""
        what = "leg" if self.legs > 1 else "game"
        return f"The {what} is drawn" if winner is None else f"{self.name(winner)} won the {what}"

    def leg_is_over(self, leg: int, winner: int | None) -> EntryError:
        """Returns the error for play that is entered after its leg has ended."""
        how = "was drawn" if winner is None else f"is won by {self.name(winner)}"
        return EntryError(f"Leg {leg} {how} already")

    def check_one_each(self, scores: Sequence[int | None], signed: bool = False) -> None:
        """Raises EntryError unless each side has one score, of 0 or more unless `signed`."""
        if len(scores) != len(self.sides):
            raise EntryError(f"Give one number for each of the {len(self.sides)} sides")
        if not signed and any(score is not None and score < 0 for score in scores):
            raise EntryError("A score cannot be less than 0")
