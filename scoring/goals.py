"""How a leg is won. A game that is not a race to a target overrides what differs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from scoring.rules import Rules


class Outcome(NamedTuple):
    winner: int | None  # None if drawn


def leader(scores: Sequence[int]) -> int | None:
    best = max(scores)
    return scores.index(best) if scores.count(best) == 1 else None


class Goal:
    """The first side to reach the target wins, there and then."""

    on_peg_board = True
    lowest_wins = False
    can_draw = False
    scores_fall = False  # in the ordinary run of play, and even below 0
    has_penalties = True

    def after_points(self, rules: Rules, scores: Sequence[int]) -> Outcome | None:
        """The outcome, if these scores end the leg in the middle of a hand."""
        return Outcome(leader(scores)) if max(scores) >= rules.target else None

    def after_hand(
        self, rules: Rules, scores: Sequence[int], hands: int, out: int | None
    ) -> Outcome | None:
        return self.after_points(rules, scores)

    def ahead(self, scores: Sequence[int]) -> int | None:
        return leader([-score for score in scores] if self.lowest_wins else scores)

    def winners(self, rules: Rules, scores: Sequence[int]) -> tuple[int | None, ...]:
        """Who can have won a leg that ended on these scores, the likeliest first."""
        return (scores.index(max(scores)) if max(scores) >= rules.target else None,)

    def final_fault(self, rules: Rules, scores: Sequence[int]) -> str | None:
        """Why a leg that has no peg board cannot have ended on these scores."""
        return None
