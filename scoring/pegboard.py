"""Points: who wins a hand and for how much, and the running score of a leg.

The referee and quick entry both score through here, so they cannot disagree.
"""

from collections.abc import Mapping
from typing import NamedTuple

from scoring.game import Count, Holder, Outcome, Settlement
from scoring.options import (
    CHIP_POINT,
    FINISH,
    LIGHTEST,
    OUT_ON_DOWN,
    PARTNERS,
    PEG_BACK_SHORT,
    SCORE,
    TIE,
)
from scoring.rules import Rules


class Undecided(NamedTuple):
    """A level hand that cannot be settled until the lightest tiles of `sides` are known."""

    sides: tuple[int, ...]


def holders_needed(
    rules: Rules, sides: int, out: int | None, misplayed_by: int | None = None
) -> tuple[Holder, ...]:
    """Returns whose pips must be counted to settle a hand.

    Side `out` chipped out, or side `misplayed_by` gave the hand away, or else it was blocked.
    """
    if not rules.counts_pips:
        return ()
    if out is None and misplayed_by is None:
        return _holders(sides, apart=rules[PARTNERS] and rules[LIGHTEST] == "player")
    if rules[SCORE] == "hands":
        return ()
    if misplayed_by is not None:
        return _holders(sides) if rules[SCORE] == "all" else (Holder(misplayed_by),)
    partner_counts = rules[PARTNERS] and rules[SCORE] == "all"
    return _holders(sides, but_for=None if partner_counts else out)


def _holders(sides: int, apart: bool = False, but_for: int | None = None) -> tuple[Holder, ...]:
    players = (0, 1) if apart else (None,)
    return tuple(Holder(s, player) for s in range(sides) if s != but_for for player in players)


def settle_hand(
    rules: Rules,
    sides: int,
    out: int | None,
    counts: Mapping[Holder, Count],
    misplayed_by: int | None = None,
) -> Settlement | Undecided:
    """Returns who wins a hand and for how much, given a count for each of `holders_needed`."""
    if not rules.counts_pips:
        return Settlement(out)
    if rules.definition.settle:
        return rules.definition.settle(rules, sides, out, counts)
    if misplayed_by is not None:
        return Settlement(1 - misplayed_by, _winnings(rules, 1 - misplayed_by, counts, False))
    best = _lightest_sides(counts) if out is None else (out,)
    if len(best) > 1 and rules[TIE] == "lightest-tile":
        tiles = [(h.side, count.lightest_tile) for h, count in counts.items() if h.side in best]
        known = [(side, pips) for side, pips in tiles if pips is not None]
        if len(known) < len(tiles):
            return Undecided(best)
        best = _sides_with_least(known)
    if len(best) > 1:
        return Settlement(None, draws_leg=rules[TIE] == "drawn-leg")
    return Settlement(best[0], _winnings(rules, best[0], counts, blocked=out is None))


def _lightest_sides(counts: Mapping[Holder, Count]) -> tuple[int, ...]:
    return _sides_with_least([(holder.side, count.pips) for holder, count in counts.items()])


def _sides_with_least(weights: list[tuple[int, int]]) -> tuple[int, ...]:
    least = min(pips for _, pips in weights)
    return tuple(sorted({side for side, pips in weights if pips == least}))


def _winnings(rules: Rules, winner: int, counts: Mapping[Holder, Count], blocked: bool) -> int:
    score = rules[SCORE]
    if score == "hands":
        return 1
    own = others = 0
    for holder, count in counts.items():
        if holder.side == winner:
            own += count.pips
        else:
            others += count.pips
    pips = {
        "opponents": others,
        "excess": max(0, others - own) if blocked else others,
        "all": others + own,
    }
    return rules.score_pips(pips[score])


LEAST_PENALTY = 1


def tile_worth(rules: Rules, points: int, out: bool) -> int:
    """Returns a tile's score with any chip point, which is added before the finish is checked."""
    return points + 1 if out and rules[CHIP_POINT] else points


class PegBoard(NamedTuple):
    """The running score of one leg of dominoes, as an immutable value."""

    rules: Rules
    scores: tuple[int, ...]
    finished: bool = False
    winner: int | None = None
    hands: int = 0  # settled so far

    def peg(self, side: int, points: int, down: bool = False) -> "PegBoard":
        """Returns the board with a side's peg moved on, unless the rules ignore the score.

        They may ignore one that overshoots, or one that wins with the `down`: a hand's first tile.
        """
        rules, score = self.rules, self.scores[side] + points
        if not points or (score > rules.target and rules[FINISH] == "exact"):
            return self
        if down and self.is_barred_on_the_down(side, points):
            return self
        scores = self._with(side, score)
        return self._moved(scores, rules.definition.goal.after_points(rules, scores), self.hands)

    def is_barred_on_the_down(self, side: int, points: int) -> bool:
        """Whether these points would win the leg, under rules that forbid that with the down."""
        return not self.rules[OUT_ON_DOWN] and self.scores[side] + points >= self.rules.target

    def passes_penalty_on(self, side: int, points: int) -> bool:
        """Whether a side is too short of pegs for a penalty, so that the others peg it on."""
        return self.rules[PEG_BACK_SHORT] == "opponent" and self.scores[side] < points

    def peg_back(self, side: int, points: int) -> "PegBoard":
        """Returns the board after a penalty against `side`. A penalty never wins the leg."""
        score = self.scores[side]
        if self.passes_penalty_on(side, points):
            pegged_on = [min(other + points, self.rules.target - 1) for other in self.scores]
            pegged_on[side] = score
            return self._replace(scores=tuple(pegged_on))
        return self._replace(scores=self._with(side, max(min(score, 0), score - points)))

    def settle(self, settlement: Settlement, out: int | None) -> "PegBoard":
        """Returns the board with a finished hand's points added."""
        scores, hands = settlement.added_to(self.scores), self.hands + 1
        outcome = self.rules.definition.goal.after_hand(self.rules, scores, hands, out)
        return self._moved(scores, Outcome(None) if settlement.draws_leg else outcome, hands)

    def penalty_fault(self, points: int) -> str | None:
        """Returns why this penalty cannot be given, or None if it can."""
        if not self.rules.definition.goal.has_penalties:
            return f"There is no pegging back in {self.rules.title}"
        return f"A penalty is at least {LEAST_PENALTY} point" if points < LEAST_PENALTY else None

    def _moved(self, scores: tuple[int, ...], outcome: Outcome | None, hands: int) -> "PegBoard":
        winner = outcome.winner if outcome else None
        return PegBoard(self.rules, scores, outcome is not None, winner, hands)

    def _with(self, side: int, score: int) -> tuple[int, ...]:
        return (*self.scores[:side], score, *self.scores[side + 1 :])
