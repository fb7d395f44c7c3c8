"""The referee's working position, which each move changes in place. A `Leg` is a snapshot."""

from dataclasses import dataclass

from scoring.errors import IllegalMoveError
from scoring.pegboard import PegBoard
from scoring.referee import counting
from scoring.referee.hand import Hand
from scoring.referee.lead import lead_after_gap, may_redeal, next_lead
from scoring.referee.moves import Blocked, Knock, Left, Move, NewHand, PegBack, Resume
from scoring.referee.record import Step
from scoring.settle import Settlement

_NOT_OF_A_HAND = frozenset({NewHand, Resume, PegBack})


@dataclass(slots=True)
class Position:
    """A refused move may leave it half changed, so it is then thrown away."""

    hand: Hand
    board: PegBoard
    has_begun: bool

    def advance(self, move: Move) -> int:
        """Make a move, and return what it pegged."""
        hand, points = self.hand, 0
        if hand.over and self.board.finished and not isinstance(move, Left | Knock | Blocked):
            raise IllegalMoveError(f"The leg is over: {outcome(hand, self.board)}")
        if type(move) not in _NOT_OF_A_HAND:
            if worth := hand.apply(move):
                points = self._peg(Step(move, worth, hand).side, worth)
            if hand.over and hand.settlement is None and (settlement := counting.settle(hand)):
                hand.settlement, self.board = settlement, self.board.settle(settlement, hand.out)
        elif isinstance(move, PegBack):
            points = self._peg_back(move)
        elif isinstance(move, Resume):
            self._resume(move)
        elif self.has_begun:  # the first hand is ready, whether or not it is announced
            self._next_hand()
        self.has_begun = True
        return points

    def _peg(self, side: int, worth: int) -> int:
        before, self.board = self.board, self.board.peg(side, worth)
        if self.board.finished:
            self.hand.end("target")
            self.hand.settlement = Settlement(self.board.winner)
        return self.board.scores[side] - before.scores[side]

    def _peg_back(self, move: PegBack) -> int:
        side = self.hand.table.side(move.player)
        if fault := self.board.penalty_fault(move.points):
            raise IllegalMoveError(fault)
        before, self.board = self.board, self.board.peg_back(side, move.points)
        return self.board.scores[side] - before.scores[side]

    def _resume(self, move: Resume) -> None:
        table, last, rules = self.hand.table, self.hand.number, self.board.rules
        if not table.deal:
            raise self.hand.foreign_move()
        if move.number <= last:
            raise IllegalMoveError(f"Play can only be picked up after hand {last}")
        if len(move.scores) != table.sides:
            raise IllegalMoveError(f"Give one score for each of the {table.sides} sides")
        if rules.definition.goal.after_hand(rules, move.scores, move.number - 1, None):
            raise IllegalMoveError("The leg would be over by then")
        deals = self.hand.deals + move.number - last
        self.hand = self.hand.deal(table, move.number, deals, lead_after_gap(table))
        self.board = PegBoard(rules, move.scores, hands=move.number - 1)

    def _next_hand(self) -> None:
        hand = self.hand
        if hand.settlement is not None:
            self.hand = hand.deal(hand.table, hand.number + 1, hand.deals + 1, next_lead(hand))
        elif may_redeal(hand):
            self.hand = hand.deal(hand.table, hand.number, hand.deals + 1, hand.lead)
        else:
            why = 'nobody has chipped out. If it was blocked, write "blocked"'
            why = counting.waiting_for(hand) if hand.over else why
            raise IllegalMoveError(f"Hand {hand.number} is not finished: {why}")


def outcome(hand: Hand, board: PegBoard) -> str:
    if board.winner is not None:
        return f"{hand.table.side_names[board.winner]} won"
    return "it was drawn" if board.finished else "it is unfinished"
