"""A leg as an immutable value: each move gives a new leg that remembers the one before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scoring.errors import IllegalMoveError
from scoring.pegboard import PegBoard
from scoring.referee import counting
from scoring.referee.hand import Hand
from scoring.referee.lead import first_lead, lead_after_gap, may_redeal, next_lead
from scoring.referee.moves import (
    Blocked,
    Knock,
    Left,
    Move,
    NewHand,
    PegBack,
    Play,
    Resume,
)
from scoring.referee.record import Step, hand_score, steps_by_hand
from scoring.referee.shapes import SHAPES
from scoring.referee.table import Table
from scoring.results import HandScore
from scoring.rules import Rules
from scoring.settle import Settlement


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Leg:
    hand: Hand  # the one being played, or the last
    board: PegBoard
    notes: tuple[tuple[str, str], ...] = ()
    before: "Leg | None" = None
    move: Move | None = None  # what led here from `before`
    points: int = 0  # what that move pegged

    @classmethod
    def start(
        cls, rules: Rules, players: Sequence[str], notes: Mapping[str, str] | None = None
    ) -> "Leg":
        table = Table.of(rules, players)
        board = PegBoard(rules, (0,) * table.sides)
        hand = SHAPES[rules.definition.shape].deal(table, 1, 1, first_lead(table))
        return cls(hand, board, tuple((notes or {}).items()))

    def play(self, move: Move) -> "Leg":
        """The leg after `move`. Raises IllegalMoveError or AmbiguousMoveError."""
        if self.finished and not isinstance(move, Left | Knock | Blocked):
            raise IllegalMoveError(f"The leg is over: {self.outcome}")
        match move:
            case NewHand():
                return self._next_hand(move)
            case Resume():
                return self._resume(move)
            case PegBack():
                return self._peg_back(move)
        hand, board, points = self.hand.apply(move), self.board, 0
        if worth := hand.points_for(move, self.hand):
            side = Step(move, worth, hand).side
            board = board.peg(side, worth)
            points = board.scores[side] - self.scores[side]
            if board.finished:
                hand = hand.but(ending="target", settlement=Settlement(board.winner))
        if hand.over and hand.settlement is None and (settlement := counting.settle(hand)):
            hand, board = hand.but(settlement=settlement), board.settle(settlement, hand.out)
        return Leg(hand, board, self.notes, self, move, points)

    def take_back(self) -> "Leg":
        if self.before is None:
            raise IllegalMoveError("There is nothing to take back")
        return self.before

    def legal_plays(self) -> list[Play]:
        """Each different way to play a tile that is, or may be, held by someone due to play."""
        return self.hand.legal_plays()

    def legal_moves(self) -> list[Move]:
        """The legal plays, and any draw, knock or turning of tiles that could come next."""
        return [*self.legal_plays(), *self.hand.other_moves()]

    def moved_round(self, seats: int) -> "Leg":
        """The same leg, with everybody sitting that many seats further on."""
        if not seats:
            return self
        players = self.players[-seats:] + self.players[:-seats]
        leg = Leg.start(self.rules, players, dict(self.notes))
        for move in self.moves:
            if isinstance(move, Resume):
                move = replace(move, scores=move.scores[-seats:] + move.scores[:-seats])
            leg = leg.play(move)
        return leg

    def _resume(self, move: Resume) -> "Leg":
        table, last, rules = self.hand.table, self.hand.number, self.rules
        if not table.deal:
            raise self.hand.foreign_move()
        if move.number <= last:
            raise IllegalMoveError(f"Play can only be picked up after hand {last}")
        if len(move.scores) != table.sides:
            raise IllegalMoveError(f"Give one score for each of the {table.sides} sides")
        if rules.definition.goal.after_hand(rules, move.scores, move.number - 1, None):
            raise IllegalMoveError("The leg would be over by then")
        deals = self.hand.deals + move.number - last
        hand = self.hand.deal(table, move.number, deals, lead_after_gap(table))
        board = PegBoard(rules, move.scores, hands=move.number - 1)
        return Leg(hand, board, self.notes, self, move)

    def _peg_back(self, move: PegBack) -> "Leg":
        side = self.hand.table.side(move.player)
        if fault := self.board.penalty_fault(move.points):
            raise IllegalMoveError(fault)
        board = self.board.peg_back(side, move.points)
        return Leg(self.hand, board, self.notes, self, move, board.scores[side] - self.scores[side])

    def _next_hand(self, move: NewHand) -> "Leg":
        hand = self.hand
        if self.move is None:
            pass  # the first hand is ready, whether or not it is announced
        elif hand.settlement is not None:
            hand = hand.deal(hand.table, hand.number + 1, hand.deals + 1, next_lead(hand))
        elif may_redeal(hand):
            hand = hand.deal(hand.table, hand.number, hand.deals + 1, hand.lead)
        else:
            why = self.waiting_for or 'nobody has chipped out. If it was blocked, write "blocked"'
            raise IllegalMoveError(f"Hand {hand.number} is not finished: {why}")
        return Leg(hand, self.board, self.notes, self, move)

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def players(self) -> tuple[str, ...]:
        return self.hand.table.players

    @property
    def sides(self) -> tuple[str, ...]:
        return self.hand.table.side_names

    @property
    def scores(self) -> tuple[int, ...]:
        return self.board.scores

    @property
    def finished(self) -> bool:
        return self.board.finished

    @property
    def winner(self) -> int | None:
        return self.board.winner

    @property
    def outcome(self) -> str:
        if self.winner is not None:
            return f"{self.sides[self.winner]} won"
        return "it was drawn" if self.finished else "it is unfinished"

    @property
    def waiting_for(self) -> str | None:
        """What must be given before a hand whose play is over can be scored."""
        hand = self.hand
        return counting.waiting_for(hand) if hand.over and hand.settlement is None else None

    @property
    def history(self) -> tuple["Leg", ...]:
        """The leg as it stood after each move."""
        legs, leg = [], self
        while leg.before is not None:
            legs.append(leg)
            leg = leg.before
        return tuple(reversed(legs))

    @property
    def steps(self) -> tuple[Step, ...]:
        """Every move so far, with what it pegged and the hand as it left it."""
        return tuple(Step(leg.move, leg.points, leg.hand) for leg in self.history if leg.move)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self.steps)

    @property
    def hands(self) -> tuple[HandScore, ...]:
        return tuple(hand_score(steps) for steps in steps_by_hand(self.steps))

    def _identity(self) -> tuple[object, ...]:
        return self.rules, self.players, self.notes, self.moves

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Leg) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        scores = ", ".join(f"{s} {n}" for s, n in zip(self.sides, self.scores, strict=True))
        return f"<Leg of {self.rules.game}: {scores}>"
