"""A leg of dominoes, refereed move by move.

`Position` is the working state, which a move changes in place. `Leg` is an immutable snapshot of
it that remembers the one before, so any move can be taken back or replayed.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import groupby
from typing import NamedTuple

from scoring.errors import IllegalMoveError, LogError
from scoring.game import Settlement
from scoring.pegboard import PegBoard
from scoring.referee import counts
from scoring.referee.face_down import FaceDownHand
from scoring.referee.feet import FeetHand
from scoring.referee.hand import Hand, Table, first_lead, lead_after_gap, may_redeal, next_lead
from scoring.referee.line import LineHand
from scoring.referee.moves import (
    Blocked,
    Draw,
    Knock,
    Left,
    Move,
    NewHand,
    PegBack,
    Play,
    Resume,
    Turns,
)
from scoring.referee.trains import TrainsHand
from scoring.referee.triangles import TrianglesHand
from scoring.results import HandScore, PlayedMove
from scoring.rules import Rules
from scoring.start import LEVEL, Start

# The kind of hand for each value of `Game.shape`.
SHAPES: dict[str, type[Hand]] = {
    "line": LineHand,
    "trains": TrainsHand,
    "feet": FeetHand,
    "face-down": FaceDownHand,
    "triangles": TrianglesHand,
}


class Step(NamedTuple):
    """One move, what it pegged, and the hand after it."""

    move: Move
    points: int
    hand: Hand  # after the move

    @property
    def side(self) -> int:
        """The side that scored `points`. A block that costs points costs the player who was due."""
        table = self.hand.table
        return table.side(getattr(self.move, "player", None) or table.players[self.hand.turn or 0])


def steps_by_hand(steps: Sequence[Step]) -> list[list[Step]]:
    """Groups a leg's steps into its hands."""
    return [list(own) for _, own in groupby(steps, lambda step: step.hand.number)]


def hand_score(steps: Sequence[Step]) -> HandScore:
    """Returns the score of a hand from its steps."""
    hand = steps[-1].hand
    table, settlement = hand.table, hand.settlement
    moves = tuple(move for step in steps for move in _played_moves(step))
    scoring = (step for step in steps if step.points and not isinstance(step.move, PegBack))
    pegs = tuple((step.side, step.points) for step in scoring)
    points = [0] * table.sides
    for side, pegged in pegs:
        points[side] += pegged
    return HandScore(
        ending=hand.ending if settlement else "unfinished",
        winner=settlement.winner if settlement else None,
        out=hand.out,
        points=settlement.added_to(points) if settlement else tuple(points),
        pips_left=tuple(_side_pips(hand, side) for side in range(table.sides)),
        pegs=pegs,
        moves=moves,
        awaiting_count=hand.over and not settlement,
        misplayed_by=hand.misplayed_by,
    )


def _side_pips(hand: Hand, side: int) -> int | None:
    pips = [hand.racks[seat].pips for seat in hand.table.seats(side)]
    return None if None in pips else sum(filter(None, pips))


def _played_moves(step: Step) -> list[PlayedMove]:
    move = step.move
    if not isinstance(move, Play | Knock | Draw | PegBack | Turns):
        return []
    player, side = move.player, step.hand.table.side(move.player)
    match move:
        case Play():
            words = "misplays" if move.misplay else "plays"
            return [PlayedMove(player, side, move.tile, words, step.points)]
        case Knock():
            return [PlayedMove(player, side, None, "knocks wrongly" if move.misplay else "knocks")]
        case Draw():
            return [PlayedMove(player, side, tile, "draws") for tile in move.tiles or (None,)]
        case Turns():
            words = "takes" if step.points else "turns"
            return [PlayedMove(player, side, tile, words, step.points // 2) for tile in move.tiles]
        case PegBack():
            words = "pegs back" if step.points else "is penalised"
            return [PlayedMove(player, side, None, words, step.points)]


_NOT_OF_A_HAND = frozenset({NewHand, Resume, PegBack})


@dataclass(slots=True)
class Position:
    """A leg's working state. A refused move may leave it half changed, so it is then dropped."""

    hand: Hand
    board: PegBoard
    has_begun: bool

    def advance(self, move: Move) -> int:
        """Makes a move, and returns what it pegged."""
        hand, points = self.hand, 0
        if hand.over and self.board.finished and not isinstance(move, Left | Knock | Blocked):
            raise IllegalMoveError(f"The leg is over: {outcome(hand, self.board)}")
        if type(move) not in _NOT_OF_A_HAND:
            if worth := hand.apply(move):
                points = self._peg(Step(move, worth, hand).side, worth)
            if hand.over and hand.settlement is None and (settlement := counts.settle(hand)):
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
        down = len(self.hand.played) == 1
        before, self.board = self.board, self.board.peg(side, worth, down)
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
            why = counts.waiting_for(hand) if hand.over else why
            raise IllegalMoveError(f"Hand {hand.number} is not finished: {why}")


def outcome(hand: Hand, board: PegBoard) -> str:
    """Says how a leg has ended, such as "Ann won" or "it is unfinished"."""
    if board.winner is not None:
        return f"{hand.table.side_names[board.winner]} won"
    return "it was drawn" if board.finished else "it is unfinished"


@dataclass(frozen=True, eq=False, repr=False)
class Leg:
    """A leg of dominoes as an immutable value. Make one with `Leg.start` or `read_log`."""

    hand: Hand  # the one being played, or the last; only a copy is ever played on
    board: PegBoard
    notes: tuple[tuple[str, str], ...] = ()
    _earlier: "Leg | None" = None
    _run: tuple[Move, ...] = ()  # the moves that led here from `_earlier`
    points: int = 0  # what the last of them pegged

    @classmethod
    def start(
        cls,
        rules: Rules,
        players: Sequence[str],
        notes: Mapping[str, str] | None = None,
        start: Start = LEVEL,
    ) -> "Leg":
        """Returns a leg before its first move. `players` are in playing order."""
        table = Table.of(rules, players, start)
        board = PegBoard(rules, start.scores(table.sides))
        hand = SHAPES[rules.definition.shape].deal(table, 1, 1, first_lead(table))
        return cls(hand, board, tuple((notes or {}).items()))

    def play(self, move: Move) -> "Leg":
        """Returns the leg after `move`. Raises IllegalMoveError or AmbiguousMoveError."""
        position = self._working_copy()
        points = position.advance(move)
        position.hand.share_unchanged_racks(self.hand)
        return Leg(position.hand, position.board, self.notes, self, (move,), points)

    def play_all(self, moves: Iterable[Move]) -> "Leg":
        """Returns the leg after these moves. It is faster than `play`, as it takes no snapshots.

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
        """Returns the leg as it was before the latest move."""
        if self.before is None:
            raise IllegalMoveError("There is nothing to take back")
        return self.before

    def legal_plays(self) -> list[Play]:
        """Returns each way to lay a tile that a player who is due holds, or may hold."""
        return self.hand.legal_plays()

    def legal_moves(self) -> list[Move]:
        """Returns the legal plays, and any draw, knock or turning of tiles that could come next."""
        return [*self.legal_plays(), *self.hand.other_moves()]

    def moved_round(self, seats: int) -> "Leg":
        """Returns the same leg with everybody sitting that many seats further on."""
        if not seats:
            return self
        players = self.players[-seats:] + self.players[:-seats]
        start = self.hand.table.start.moved_round(seats, len(self.sides))
        leg = Leg.start(self.rules, players, dict(self.notes), start)
        for move in self.moves:
            if isinstance(move, Resume):
                move = replace(move, scores=move.scores[-seats:] + move.scores[:-seats])
            leg = leg.play(move)
        return leg

    def _working_copy(self) -> Position:
        return Position(self.hand.copy(), self.board, has_begun=bool(self._run))

    @property
    def move(self) -> Move | None:
        """The latest move, or None if there has been none."""
        return self._run[-1] if self._run else None

    @property
    def before(self) -> "Leg | None":
        """The leg before the latest move, or None if there has been none."""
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
        """What must be added before the last hand can be scored, or None if nothing is."""
        hand = self.hand
        return counts.waiting_for(hand) if hand.over and hand.settlement is None else None

    @property
    def history(self) -> tuple["Leg", ...]:
        """A snapshot of the leg after each move."""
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
        return self.rules, self.players, self.notes, self.hand.table.start, self.moves

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Leg) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        scores = ", ".join(f"{s} {n}" for s, n in zip(self.sides, self.scores, strict=True))
        return f"<Leg of {self.rules.game}: {scores}>"


def claim_disproved(leg: Leg, move: Move) -> Knock | Draw | None:
    """Returns the earlier knock or draw that `move` proves false by showing a tile, if any."""
    match move:
        case Play(player, tile) if not leg.hand.over:
            shown = [tile]
        case Left(player, tuple(tiles)):
            shown = list(tiles)
        case _:
            return None
    hand = leg.hand
    seat = hand.table.seat(player)
    rack = hand.racks[seat].copy()
    for tile in shown:
        if tile in rack.known or not rack.unseen:
            continue
        if denial := rack.denial_of(tile):
            return denial.move if isinstance(denial.move, Knock | Draw) else None
        rack.reveal(tile)
    return None


def let_stand(leg: Leg, claim: Knock | Draw) -> Leg:
    """Returns `leg` played again, with this knock or draw marked as a misplay."""
    since = [leg]
    while since[-1].move is not claim:
        since.append(since[-1].take_back())
    leg = since[-1].take_back()
    for old in reversed(since):
        assert old.move is not None
        leg = leg.play(replace(claim, misplay=True) if old.move is claim else old.move)
        if old.hand.over and not leg.hand.over:
            leg = leg.play(Blocked())  # the false knock ended the hand, and that stands too
    return leg


def play_on(leg: Leg, move: Move) -> tuple[Leg, Knock | Draw | None]:
    """Plays `move` as at a real table, where a false knock or draw that it shows up stays.

    Returns the new leg, and the knock or draw that was proved false, if any.
    """
    disproved = None
    while claim := claim_disproved(leg, move):
        leg, disproved = let_stand(leg, claim), claim
    return leg.play(move), disproved
