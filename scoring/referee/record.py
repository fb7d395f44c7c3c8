"""A leg's moves, summed up hand by hand."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from scoring.referee.hand import Hand
from scoring.referee.moves import Draw, Knock, Move, PegBack, Play
from scoring.results import HandScore, PlayedMove


class Step(NamedTuple):
    move: Move
    points: int
    hand: Hand  # after the move


def steps_by_hand(steps: Sequence[Step]) -> list[list[Step]]:
    return [list(own) for _, own in groupby(steps, lambda step: step.hand.number)]


def hand_score(steps: Sequence[Step]) -> HandScore:
    hand = steps[-1].hand
    table, settlement = hand.table, hand.settlement
    moves = tuple(move for step in steps for move in _played_moves(step))
    pegs = tuple((move.side, move.points) for move in moves if move.points > 0)
    points = [0] * table.sides
    for side, pegged in pegs:
        points[side] += pegged
    if settlement and settlement.winner is not None:
        points[settlement.winner] += settlement.points
    return HandScore(
        ending=hand.ending if settlement else "unfinished",
        winner=settlement.winner if settlement else None,
        out=hand.out,
        points=tuple(points),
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
    if not isinstance(move, Play | Knock | Draw | PegBack):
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
        case PegBack():
            return [PlayedMove(player, side, None, "pegs back", step.points)]
