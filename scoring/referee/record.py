"""A leg's moves, summed up hand by hand."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from scoring.referee.hand import Hand
from scoring.referee.moves import Draw, Knock, Move, PegBack, Play, Turns
from scoring.results import HandScore, PlayedMove


class Step(NamedTuple):
    move: Move
    points: int
    hand: Hand  # after the move

    @property
    def side(self) -> int:
        """Whose `points` they are. A block that costs points costs the player who was due."""
        table = self.hand.table
        return table.side(getattr(self.move, "player", None) or table.players[self.hand.turn or 0])


def steps_by_hand(steps: Sequence[Step]) -> list[list[Step]]:
    return [list(own) for _, own in groupby(steps, lambda step: step.hand.number)]


def hand_score(steps: Sequence[Step]) -> HandScore:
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
            return [PlayedMove(player, side, None, "pegs back", step.points)]
