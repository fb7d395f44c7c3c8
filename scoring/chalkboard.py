"""One leg of darts as an immutable value: each visit returns a new board."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from scoring.dartboard import (
    DARTS,
    FINISHES,
    FINISHES_WITH,
    MAXIMUM,
    OPENINGS,
    TWO_DARTS,
    VISITS,
    checkout,
)
from scoring.errors import EntryError
from scoring.games.darts import BUST, DOUBLE_IN
from scoring.rules import Rules
from scoring.start import LEVEL, Start
from scoring.words import counted


class Chalked(NamedTuple):
    """One visit as it is written on the board. A bust counts as three darts."""

    side: int
    player: int  # within the side
    score: int
    darts: int
    left: int
    bust: bool = False


@dataclass(frozen=True)
class Chalkboard:
    """What each side has left in a leg of darts, and the visits so far."""

    rules: Rules
    names: tuple[tuple[str, ...], ...]  # each side's players, in throwing order
    left: tuple[int, ...]
    visits: tuple[Chalked, ...] = ()
    first_side: int | None = None  # if it is fixed

    @classmethod
    def start(cls, rules: Rules, names: Iterable[Iterable[str]], start: Start = LEVEL) -> Self:
        """Returns the board before the first dart. `start` is this leg's own."""
        sides = tuple(map(tuple, names))
        left = tuple(rules.target - given for given in start.scores(len(sides)))
        return cls(rules, sides, left, first_side=start.first_side)

    @property
    def winner(self) -> int | None:
        return self.left.index(0) if 0 in self.left else None

    @property
    def to_throw(self) -> tuple[int, ...]:
        """The sides that may throw now: any of them to start, unless that is fixed."""
        if not self.visits:
            return tuple(range(len(self.left))) if self.first_side is None else (self.first_side,)
        return () if 0 in self.left else ((self.visits[-1].side + 1) % len(self.left),)

    @property
    def throwers(self) -> tuple[str, ...]:
        """The name of the next player to throw for each side."""
        return tuple(names[self.next_player(side)] for side, names in enumerate(self.names))

    @property
    def checkouts(self) -> tuple[tuple[str, ...], ...]:
        """For each side, the darts that would finish from what it has left."""
        return tuple(map(checkout, self.left))

    @property
    def averages(self) -> tuple[float | None, ...]:
        return three_dart_averages(self.visits, len(self.left))

    def next_player(self, side: int) -> int:
        """Returns whose turn is next within a side, counting from 0."""
        last = self._last_visit(side)
        return (last.player + 1) % len(self.names[side]) if last else 0

    def needs_double_in(self, side: int) -> bool:
        """Whether a side has yet to hit the double that lets it start scoring."""
        scored = (visit.score for visit in self.visits if visit.side == side)
        return self.rules[DOUBLE_IN] and not any(scored)

    def can_bust(self, side: int) -> bool:
        """Whether a side has little enough left for three darts to go too far."""
        return self.left[side] - MAXIMUM <= 1

    def darts_to_finish(self, side: int) -> tuple[int, ...]:
        """Returns the numbers of darts with which a side could finish now, if any."""
        return tuple(darts for darts, scores in FINISHES_WITH.items() if self.left[side] in scores)

    def throw(
        self,
        side: int,
        score: int,
        darts: int | None = None,
        bust: bool = False,
        player: int | None = None,
    ) -> Self:
        """Returns the board after a visit. Raises EntryError if it is out of turn or impossible.

        `darts` is for a finish, which otherwise took three. With `bust: no`, the `score` of a visit
        that bust is what was scored before that dart.
        """
        player, left = self._thrower(side, player), self.left[side]
        self._check_score(side, score)
        if bust and not self._could_be_bust(side, score):
            raise EntryError(f"{score or 'A visit'} cannot be bust with {left} left")
        finishes = score == left and score in FINISHES and not bust
        if darts is not None:
            self._check_finish(side, score, darts, bust)
        too_many = left - score <= 1 and not finishes
        if too_many and not self.rules[BUST]:
            raise EntryError(
                f"{score} cannot be scored with {left} left: enter what was scored before the dart "
                "that went too far"
            )
        if self.rules[BUST] and (bust or too_many):
            score, bust = 0, True
        visit = Chalked(side, player, score, darts or 3, left - score, bust)
        lefts = (*self.left[:side], visit.left, *self.left[side + 1 :])
        return replace(self, left=lefts, visits=(*self.visits, visit))

    def _could_be_bust(self, side: int, score: int) -> bool:
        after = self.left[side] - score
        if self.rules[BUST]:
            return self.can_bust(side) and (score == 0 or after <= 1)
        return score in TWO_DARTS and 1 < after <= max(DARTS) + 1

    def _last_visit(self, side: int) -> Chalked | None:
        return next((visit for visit in reversed(self.visits) if visit.side == side), None)

    def _thrower(self, side: int, player: int | None) -> int:
        """Returns who throws. Anybody may start for a side, and a short side may skip a seat."""
        if not self.to_throw:
            raise EntryError("The leg is won already")
        if side not in self.to_throw:
            raise EntryError(f"It is {self.throwers[self.to_throw[0]]}’s throw")
        due = self.next_player(side)
        if player is None:
            return due
        if not 0 <= player < len(self.names[side]):
            raise EntryError("That player is not in this game")
        thrown = [visit.player for visit in self.visits if visit.side == side]
        if thrown[-1:] == [player] and len(set(thrown)) > 1:
            raise EntryError(f"It is {self.throwers[side]}’s throw")
        return player

    def _check_score(self, side: int, score: int) -> None:
        if score not in VISITS:
            raise EntryError(f"{score} is not a possible score with three darts")
        if score and self.needs_double_in(side) and score not in OPENINGS:
            raise EntryError(f"{score} is not a possible score when starting on a double")

    def _check_finish(self, side: int, score: int, darts: int, bust: bool) -> None:
        if bust or score != self.left[side]:
            raise EntryError(f"Darts are counted only for a finish, and {self.left[side]} is left")
        if darts not in FINISHES_WITH:
            raise EntryError("A finish takes 1, 2 or 3 darts")
        if darts not in self.darts_to_finish(side):
            raise EntryError(f"{score} is not a possible finish with {counted(darts, 'dart')}")


def three_dart_averages(visits: Iterable[Chalked], sides: int) -> tuple[float | None, ...]:
    """Returns each side's average for three darts, or None for a side that has not thrown."""
    scored, thrown = [0] * sides, [0] * sides
    for visit in visits:
        scored[visit.side] += visit.score
        thrown[visit.side] += visit.darts
    return tuple(map(three_dart_average, scored, thrown))


def three_dart_average(scored: int, darts: int) -> float | None:
    return 3 * scored / darts if darts else None


def scored_to_leave(needed: int, left: int) -> int:
    """Returns the score of a visit that took a side from `needed` to `left`."""
    if left > needed:
        raise EntryError(f"They needed only {needed}, so cannot have more left")
    return needed - left
