"""A leg as an immutable value: each move gives a new leg that remembers the one before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scoring.errors import IllegalMoveError
from scoring.pegboard import PegBoard, tile_worth
from scoring.referee import counting, turns
from scoring.referee.choices import legal_plays
from scoring.referee.hand import Hand
from scoring.referee.lead import first_lead, lead_after_gap, may_redeal, next_lead
from scoring.referee.moves import (
    Blocked,
    Draw,
    Holds,
    Knock,
    Left,
    Move,
    NewHand,
    PegBack,
    Play,
    Resume,
)
from scoring.referee.record import Step, hand_score, steps_by_hand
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
        return cls(Hand.deal(table, 1, 1, first_lead(table)), board, tuple((notes or {}).items()))

    def play(self, move: Move) -> "Leg":
        """The leg after `move`. Raises IllegalMoveError or AmbiguousMoveError."""
        hand, board, points = self.hand, self.board, 0
        if board.finished and not isinstance(move, Left | Knock | Blocked):
            raise IllegalMoveError(f"The leg is over: {self.outcome}")
        match move:
            case Play():
                hand, board, points = self._peg(turns.play(hand, move), move)
            case Knock():
                hand = turns.knock(hand, move)
            case Draw():
                hand = turns.draw(hand, move)
            case Holds():
                hand = turns.hold(hand, move)
            case Blocked():
                hand = turns.call_blocked(hand, move)
            case Left():
                hand = counting.show_left(hand, move)
            case NewHand():
                hand = self._next_hand()
            case Resume():
                hand, board = self._resume(move)
            case PegBack():
                board, points = self._peg_back(move)
        if hand.over and hand.settlement is None and (settlement := counting.settle(hand)):
            hand, board = hand._replace(settlement=settlement), board.settle(settlement)
        return Leg(hand, board, self.notes, self, move, points)

    def take_back(self) -> "Leg":
        if self.before is None:
            raise IllegalMoveError("There is nothing to take back")
        return self.before

    def legal_plays(self) -> list[Play]:
        """Each different way to play a tile that is, or may be, held by someone due to play."""
        return legal_plays(self.hand)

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

    def _resume(self, move: Resume) -> tuple[Hand, PegBoard]:
        table, last = self.hand.table, self.hand.number
        if move.number <= last:
            raise IllegalMoveError(f"Play can only be picked up after hand {last}")
        if len(move.scores) != table.sides:
            raise IllegalMoveError(f"Give one score for each of the {table.sides} sides")
        if not all(0 <= score < self.rules.target for score in move.scores):
            raise IllegalMoveError(f"Play goes on only from scores below {self.rules.target}")
        deals = self.hand.deals + move.number - last
        hand = Hand.deal(table, move.number, deals, lead_after_gap(table))
        return hand, PegBoard(self.rules, move.scores)

    def _peg(self, hand: Hand, move: Play) -> tuple[Hand, PegBoard, int]:
        rules = self.rules
        if not rules.pegs_in_play:
            return hand, self.board, 0
        side = hand.table.side(move.player)
        worth = tile_worth(rules, rules.score_ends(hand.layout.total), hand.out is not None)
        board = self.board.peg(side, worth)
        if board.finished:
            hand = hand._replace(ending="target", settlement=Settlement(side))
        return hand, board, board.scores[side] - self.board.scores[side]

    def _peg_back(self, move: PegBack) -> tuple[PegBoard, int]:
        side = self.hand.table.side(move.player)
        if move.points < 1:
            raise IllegalMoveError("A penalty is at least 1 point")
        board = self.board.peg_back(side, move.points)
        return board, board.scores[side] - self.board.scores[side]

    def _next_hand(self) -> Hand:
        hand = self.hand
        if self.move is None:
            return hand  # the first hand is ready, whether or not it is announced
        if hand.settlement is not None:
            return Hand.deal(hand.table, hand.number + 1, hand.deals + 1, next_lead(hand))
        if may_redeal(hand):
            return Hand.deal(hand.table, hand.number, hand.deals + 1, hand.lead)
        why = self.waiting_for or 'nobody has chipped out. If it was blocked, write "blocked"'
        raise IllegalMoveError(f"Hand {hand.number} is not finished: {why}")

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
