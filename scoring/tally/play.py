"""One leg's pegs, hands and penalties, taken in the order that they were entered."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scoring.errors import EntryError, TieNeedsTiles
from scoring.options import OUT, SCORE
from scoring.pegboard import PegBoard, tile_worth
from scoring.results import Ending, HandScore
from scoring.settle import Count, Holder, Settlement, Undecided, settle_hand
from scoring.tally.counts import holders_to_count, read_counts
from scoring.tally.events import HandResult, MoveLog, Peg, Penalty
from scoring.tally.logged import replay_log
from scoring.tally.terms import Terms
from scoring.words import counted, dashed, listed


class LegPlay:
    """The working state of `score_game` for one leg. Each step returns its sentence."""

    def __init__(self, terms: Terms, number: int) -> None:
        self.terms = terms
        self.rules = terms.rules
        self.number = number
        self.board = PegBoard(terms.rules, (0,) * len(terms.sides))
        self.hands: list[HandScore] = []

    def enter(self, event: Peg | HandResult | Penalty | MoveLog) -> str:
        if not self.rules.tiles:
            raise EntryError(f"{self.rules.title} has no hands, pegs or moves to enter")
        if self.board.finished and not isinstance(event, MoveLog):
            winner = self.board.winner
            how = "was drawn" if winner is None else f"is won by {self.terms.name(winner)}"
            raise EntryError(f"Leg {self.number} {how} already")
        match event:
            case Peg():
                line = self._peg(event)
            case HandResult():
                line = self._hand(event)
            case Penalty():
                line = self._penalty(event)
            case MoveLog():
                line = self._log(event)
        if not self.board.finished:
            return line
        winner = self.board.winner
        result = "The leg is drawn" if winner is None else f"{self.terms.name(winner)} wins the leg"
        return f"{line}. {result}"

    def _peg(self, peg: Peg) -> str:
        name, before = self.terms.name(peg.side), self.board.scores[peg.side]
        self._check_peg(peg)
        worth = tile_worth(self.rules, peg.points, peg.out)
        self.board = self.board.peg(peg.side, worth)
        score = self.board.scores[peg.side]
        self._open_hand()
        if score > before:
            self._add_points(peg.side, worth)
            self._update_hand(pegs=(*self.hands[-1].pegs, (peg.side, worth)))
        out = peg.side if peg.out else None
        if self.board.finished:
            self._close_hand("target", peg.side, out, {})
        elif peg.out and holders_to_count(self.terms, out):
            self._update_hand(out=out, awaiting_count=True)
        elif peg.out:
            self._settle(out, {})
        who = f"{name} chipped out and" if peg.out else name
        if not worth:
            return f"{name} chipped out"
        if score == before:
            needs = self.rules.target - score
            return f"{who} scored {worth} but needs exactly {needs}: stays on {score}"
        return f"{who} pegged {worth}: {self.board.scores[peg.side]}"

    def _check_peg(self, peg: Peg) -> None:
        values = self.rules.peg_values
        if not values:
            raise EntryError(f"Nothing is pegged during a hand of {self.rules.title.lower()}")
        if peg.points not in values and not (peg.out and peg.points == 0):
            raise EntryError(f"One tile cannot score {peg.points}, only {listed(values, 'or')}")
        if self.hands and self.hands[-1].awaiting_count:
            raise EntryError("Count the pips left in the last hand before pegging again")

    def _hand(self, result: HandResult) -> str:
        counts = read_counts(self.terms, result)
        if result.out is not None and not self.rules.counts_pips:
            return self._peg(Peg(result.leg, result.out, 0, out=True))
        hand = self._open_hand()
        if hand.awaiting_count and hand.out != result.out:
            how = (
                "was blocked" if hand.out is None else f"ended with {self.terms.name(hand.out)} out"
            )
            raise EntryError(f"This hand {how}: count its pips first")
        settlement = self._settle(result.out, counts)
        chalked = self.rules[SCORE] == "hands"
        scores = (
            f" ({dashed(self.board.scores)})" if chalked else f" and scores {settlement.points}"
        )
        if result.out is not None:
            return f"{self.terms.name(result.out)} chipped out, wins the hand{scores}"
        if not counts:
            return "The hand was blocked"
        pips = [count.pips for count in counts.values()]
        blocked = f"Blocked, {' against '.join(map(str, pips))}"
        if settlement.winner is None:
            return f"{blocked}: nobody wins the hand"
        return f"{blocked}: {self.terms.name(settlement.winner)} wins the hand{scores}"

    def _penalty(self, penalty: Penalty) -> str:
        name = self.terms.name(penalty.side)
        if penalty.points < 1:
            raise EntryError("A penalty is at least 1 point")
        self.board = self.board.peg_back(penalty.side, penalty.points)
        return f"{name} pegged back {penalty.points}: {self.board.scores[penalty.side]}"

    def _log(self, log: MoveLog) -> str:
        if self.hands:
            raise EntryError(f"Leg {self.number} already has play entered: undo that first")
        self.board, hands = replay_log(self.terms, log)
        self.hands = list(hands)
        return f"Move log of {counted(len(hands), 'hand')}: {dashed(self.board.scores)}"

    def _settle(self, out: int | None, counts: Mapping[Holder, Count]) -> Settlement:
        settlement = settle_hand(self.rules, out, counts)
        if isinstance(settlement, Undecided):
            level = listed(self.terms.name(side) for side in settlement.sides)
            raise TieNeedsTiles(
                f"{level} are level on pips: give each side's lightest tile", settlement.sides
            )
        self.board = self.board.settle(settlement)
        if settlement.winner is not None:
            self._add_points(settlement.winner, settlement.points)
        self._close_hand("blocked" if out is None else "out", settlement.winner, out, counts)
        return settlement

    def _open_hand(self) -> HandScore:
        if not self.hands or self.hands[-1].ending != "unfinished":
            sides = len(self.terms.sides)
            self.hands.append(HandScore("unfinished", None, None, (0,) * sides, (None,) * sides))
        return self.hands[-1]

    def _add_points(self, side: int, points: int) -> None:
        totals = list(self.hands[-1].points)
        totals[side] += points
        self._update_hand(points=tuple(totals))

    def _close_hand(
        self, ending: Ending, winner: int | None, out: int | None, counts: Mapping[Holder, Count]
    ) -> None:
        pips: dict[int, int] = {}
        if out is not None and (self.terms.players_a_side == 1 or self.rules[OUT] == "side"):
            pips[out] = 0
        for holder, count in counts.items():
            pips[holder.side] = pips.get(holder.side, 0) + count.pips
        left = tuple(pips.get(side) for side in range(len(self.terms.sides)))
        self._update_hand(
            ending=ending, winner=winner, out=out, pips_left=left, awaiting_count=False
        )

    def _update_hand(self, **changes: Any) -> None:
        self.hands[-1] = replace(self.hands[-1], **changes)
