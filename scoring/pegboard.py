"""The running score of one leg. Every point, entered or refereed, goes through here."""

from typing import NamedTuple

from scoring.options import CHIP_POINT, FINISH
from scoring.rules import Rules
from scoring.settle import Settlement


def tile_worth(rules: Rules, points: int, out: bool) -> int:
    """A tile's score with its chip point, which is added before the finish is checked."""
    return points + 1 if out and rules[CHIP_POINT] else points


class PegBoard(NamedTuple):
    rules: Rules
    scores: tuple[int, ...]
    finished: bool = False
    winner: int | None = None

    def peg(self, side: int, points: int) -> "PegBoard":
        """Move a side's peg on, unless that would overshoot an exact finish."""
        if not points:
            return self
        score, target = self.scores[side] + points, self.rules.target
        if score > target and self.rules[FINISH] == "exact":
            return self
        won = score >= target
        return PegBoard(self.rules, self._with(side, score), won, side if won else None)

    def peg_back(self, side: int, points: int) -> "PegBoard":
        return self._replace(scores=self._with(side, max(0, self.scores[side] - points)))

    def settle(self, settlement: Settlement) -> "PegBoard":
        if settlement.winner is None:
            return self._replace(finished=settlement.draws_leg)
        return self.peg(settlement.winner, settlement.points)

    def _with(self, side: int, score: int) -> tuple[int, ...]:
        return (*self.scores[:side], score, *self.scores[side + 1 :])
