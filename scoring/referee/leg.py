"""A leg as an immutable value: each move gives a new leg that remembers the one before."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from scoring.errors import IllegalMoveError, LogError
from scoring.pegboard import PegBoard
from scoring.referee import counting
from scoring.referee.hand import Hand
from scoring.referee.lead import first_lead
from scoring.referee.moves import Move, Play, Resume
from scoring.referee.position import Position, outcome
from scoring.referee.record import Step, hand_score, steps_by_hand
from scoring.referee.shapes import SHAPES
from scoring.referee.table import Table
from scoring.results import HandScore
from scoring.rules import Rules


@dataclass(frozen=True, eq=False, repr=False)
class Leg:
    hand: Hand  # the one being played, or the last; only a copy is ever played on
    board: PegBoard
    notes: tuple[tuple[str, str], ...] = ()
    _earlier: "Leg | None" = None
    _run: tuple[Move, ...] = ()  # the moves that led here from `_earlier`
    points: int = 0  # what the last of them pegged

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
        position = self._working_copy()
        points = position.advance(move)
        position.hand.share_unchanged_racks(self.hand)
        return Leg(position.hand, position.board, self.notes, self, (move,), points)

    def play_all(self, moves: Iterable[Move]) -> "Leg":
        """As `play` for each in turn, but with no snapshots between them until one is wanted.

        An error carries the `line` of the move that was refused.
        """
        run, position = tuple(moves), self._working_copy()
        if not run:
            return self
        try:
            for move in run:
                points = position.advance(move)
        except LogError as error:
            error.line = move.line
            raise
        return Leg(position.hand, position.board, self.notes, self, run, points)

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

    def _working_copy(self) -> Position:
        return Position(self.hand.copy(), self.board, has_begun=bool(self._run))

    @property
    def move(self) -> Move | None:
        """What led here from `before`."""
        return self._run[-1] if self._run else None

    @property
    def before(self) -> "Leg | None":
        return self._replayed_to_last_move if len(self._run) > 1 else self._earlier

    @cached_property
    def _replayed_to_last_move(self) -> "Leg":
        assert self._earlier is not None
        return reduce(Leg.play, self._run[:-1], self._earlier)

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
        return outcome(self.hand, self.board)

    @property
    def waiting_for(self) -> str | None:
        """What must be given before a hand whose play is over can be scored."""
        hand = self.hand
        return counting.waiting_for(hand) if hand.over and hand.settlement is None else None

    @property
    def history(self) -> tuple["Leg", ...]:
        """The leg as it stood after each move."""
        legs, leg = [], self
        while (before := leg.before) is not None:
            legs.append(leg)
            leg = before
        return tuple(reversed(legs))

    @property
    def steps(self) -> tuple[Step, ...]:
        """Every move so far, with what it pegged and the hand as it left it."""
        return tuple(Step(leg.move, leg.points, leg.hand) for leg in self.history if leg.move)

    @property
    def moves(self) -> tuple[Move, ...]:
        runs, leg = [], self
        while leg._earlier is not None:
            runs.append(leg._run)
            leg = leg._earlier
        return tuple(move for run in reversed(runs) for move in run)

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
