"""Quick entry: one leg's pegs and hands as a captain taps them in, with no moves."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scoring.errors import EntryError, TieNeedsTiles
from scoring.game import TurnScores
from scoring.options import OUT, SCORE
from scoring.pegboard import PegBoard, tile_worth
from scoring.results import Ending, HandScore
from scoring.settle import Count, Holder, Settlement, Undecided, settle_hand
from scoring.tally.counts import holders_to_count, read_counts
from scoring.tally.events import HandResult, Peg
from scoring.tally.terms import Terms
from scoring.words import dashed, listed


def blank_hand(terms: Terms) -> HandScore:
    sides = len(terms.sides)
    return HandScore("unfinished", None, None, (0,) * sides, (None,) * sides)


class QuickPlay:
    """`peg` and `hand` each take an entry, and return its sentence."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.rules = terms.rules
        self.board = PegBoard(terms.rules, (0,) * len(terms.sides))
        self.hands: list[HandScore] = []

    @property
    def in_a_hand(self) -> bool:
        return bool(self.hands) and self.hands[-1].ending == "unfinished"

    def peg(self, peg: Peg) -> str:
        name, before = self.terms.name(peg.side), self.board.scores[peg.side]
        self._check_peg(peg)
        worth = tile_worth(self.rules, peg.points, peg.out)
        self.board = self.board.peg(peg.side, worth)
        score = self.board.scores[peg.side]
        self._open_hand()
        if score != before:
            self._add_points(Settlement(peg.side, worth))
            self._update_hand(pegs=(*self.hands[-1].pegs, (peg.side, worth)))
        out = peg.side if peg.out else None
        if self.board.finished:
            self._close_hand("target", self.board.winner, out, {})
        elif peg.out and holders_to_count(self.terms, out):
            self._update_hand(out=out, awaiting_count=True)
        elif peg.out:
            self._settle(out, {})
        who = f"{name} chipped out and" if peg.out else name
        if self.rules.definition.turn_scores:
            return f"{who} scored {worth}, now on {score}"
        if not worth:
            return f"{name} chipped out"
        if score == before:
            needs = self.rules.target - score
            return f"{who} scored {worth} but needs exactly {needs}: stays on {score}"
        return f"{who} pegged {worth}, now on {score}"

    def _check_peg(self, peg: Peg) -> None:
        values = self.rules.peg_values
        if turns := self.rules.definition.turn_scores:
            self._check_turn_score(turns, peg)
        elif not values:
            raise EntryError(f"Nothing is pegged during a hand of {self.rules.title.lower()}")
        elif peg.points not in values and not (peg.out and peg.points == 0):
            raise EntryError(f"One tile cannot score {peg.points}, only {listed(values, 'or')}")
        if self.hands and self.hands[-1].awaiting_count:
            raise EntryError("Count the pips left in the last hand before pegging again")

    def _check_turn_score(self, turns: TurnScores, peg: Peg) -> None:
        hand = self._open_hand()
        begun = hand.pegs or hand.moves
        if peg.out and not turns.last:
            raise EntryError(f"Nobody chips out in {self.rules.title}")
        if peg.points not in turns.first | turns.later:
            raise EntryError(f"One turn cannot score {peg.points}")
        if not begun and peg.points not in turns.first:
            raise EntryError(f"The first tile of a hand cannot score {peg.points}")
        if begun and peg.points not in (turns.last if peg.out else turns.later):
            raise EntryError(f"A {'last tile' if peg.out else 'turn'} cannot score {peg.points}")

    def hand(self, result: HandResult) -> str:
        if not self.rules.deal_for(self.terms.players):
            raise EntryError(f"{self.rules.title} has no hands to count")
        counts = read_counts(self.terms, result, len(self.hands) + (not self.in_a_hand))
        if result.out is not None and not self.rules.counts_pips:
            return self.peg(Peg(result.leg, result.out, 0, out=True))
        hand = self._open_hand()
        if hand.awaiting_count and hand.out != result.out:
            how = (
                "was blocked" if hand.out is None else f"ended with {self.terms.name(hand.out)} out"
            )
            raise EntryError(f"This hand {how}: count its pips first")
        return self._hand_words(result.out, counts, self._settle(result.out, counts))

    def _hand_words(
        self, out: int | None, counts: Mapping[Holder, Count], settlement: Settlement
    ) -> str:
        if settlement.against:
            how = "blocked" if out is None else f"{self.terms.name(out)} chipped out"
            left = (
                f"{self.terms.name(s)} {n}" for s, n in enumerate(settlement.against) if s != out
            )
            return f"Round {len(self.hands)}, {how}: {', '.join(left)}"
        chalked = self.rules[SCORE] == "hands"
        scores = (
            f" ({dashed(self.board.scores)})" if chalked else f" and scored {settlement.points}"
        )
        if out is not None:
            return f"{self.terms.name(out)} chipped out, won the hand{scores}"
        if not counts:
            return "The hand was blocked"
        pips = [count.pips for count in counts.values()]
        blocked = f"Blocked, {' against '.join(map(str, pips))}"
        if settlement.winner is None:
            return f"{blocked}: nobody won the hand"
        return f"{blocked}: {self.terms.name(settlement.winner)} won the hand{scores}"

    def _settle(self, out: int | None, counts: Mapping[Holder, Count]) -> Settlement:
        settlement = settle_hand(self.rules, len(self.terms.sides), out, counts)
        if isinstance(settlement, Undecided):
            level = listed(self.terms.name(side) for side in settlement.sides)
            raise TieNeedsTiles(
                f"{level} are level on pips: give each side’s lightest tile", settlement.sides
            )
        self.board = self.board.settle(settlement, out)
        self._add_points(settlement)
        self._close_hand("blocked" if out is None else "out", settlement.winner, out, counts)
        return settlement

    def _open_hand(self) -> HandScore:
        if not self.in_a_hand:
            self.hands.append(blank_hand(self.terms))
        return self.hands[-1]

    def _add_points(self, settlement: Settlement) -> None:
        self._update_hand(points=settlement.added_to(self.hands[-1].points))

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
