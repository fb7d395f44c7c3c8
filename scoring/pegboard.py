"""The running score of one leg. Every point, entered or refereed, goes through here."""

from typing import NamedTuple

from scoring.goals import Outcome
from scoring.options import CHIP_POINT, FINISH
from scoring.rules import Rules
from scoring.settle import Settlement

LEAST_PENALTY = 1


def tile_worth(rules: Rules, points: int, out: bool) -> int:
    """A tile's score with its chip point, which is added before the finish is checked."""
    return points + 1 if out and rules[CHIP_POINT] else points


class PegBoard(NamedTuple):
    rules: Rules
    scores: tuple[int, ...]
    finished: bool = False
    winner: int | None = None
    hands: int = 0  # settled so far

    def peg(self, side: int, points: int) -> "PegBoard":
        """Move a side's peg on, unless that would overshoot an exact finish."""
        rules, score = self.rules, self.scores[side] + points
        if not points or (score > rules.target and rules[FINISH] == "exact"):
            return self
        scores = self._with(side, score)
        return self._moved(scores, rules.definition.goal.after_points(rules, scores), self.hands)

    def peg_back(self, side: int, points: int) -> "PegBoard":
        score = self.scores[side]
        return self._replace(scores=self._with(side, max(min(score, 0), score - points)))

    def settle(self, settlement: Settlement, out: int | None) -> "PegBoard":
        scores, hands = settlement.added_to(self.scores), self.hands + 1
        outcome = self.rules.definition.goal.after_hand(self.rules, scores, hands, out)
        return self._moved(scores, Outcome(None) if settlement.draws_leg else outcome, hands)

    def penalty_fault(self, points: int) -> str | None:
        if not self.rules.definition.goal.has_penalties:
            return f"There is no pegging back in {self.rules.title}"
        return f"A penalty is at least {LEAST_PENALTY} point" if points < LEAST_PENALTY else None

    def _moved(self, scores: tuple[int, ...], outcome: Outcome | None, hands: int) -> "PegBoard":
        winner = outcome.winner if outcome else None
        return PegBoard(self.rules, scores, outcome is not None, winner, hands)

    def _with(self, side: int, score: int) -> tuple[int, ...]:
        return (*self.scores[:side], score, *self.scores[side + 1 :])
