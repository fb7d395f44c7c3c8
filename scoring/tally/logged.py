"""A pasted move log, turned round to face the game's own sides."""

from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from scoring.errors import EntryError, LogError
from scoring.notation.reader import read_log
from scoring.pegboard import PegBoard
from scoring.results import HandScore
from scoring.tally.events import MoveLog
from scoring.tally.terms import Terms

Item = TypeVar("Item")


@lru_cache(maxsize=16)  # a game is scored afresh after every entry
def replay_log(terms: Terms, log: MoveLog) -> tuple[PegBoard, tuple[HandScore, ...]]:
    terms.name(log.first_side)
    try:
        leg = read_log(log.text, terms.rules, terms.players)
    except LogError as error:
        raise EntryError(str(error)) from error
    if not leg.hand.played and leg.hand.number == 1:
        raise EntryError("This log has no tiles played in it")
    sides = [(side + log.first_side) % len(terms.sides) for side in range(len(terms.sides))]
    winner = None if leg.winner is None else sides[leg.winner]
    board = PegBoard(terms.rules, _in_order(leg.scores, sides), leg.finished, winner)
    return board, tuple(_turned(hand, sides) for hand in leg.hands)


def _turned(hand: HandScore, sides: list[int]) -> HandScore:
    # Pegs may carry on from an unfinished hand, and its pips would then be out of date.
    in_play = hand.ending == "unfinished" and not hand.awaiting_count
    return replace(
        hand,
        winner=None if hand.winner is None else sides[hand.winner],
        out=None if hand.out is None else sides[hand.out],
        points=_in_order(hand.points, sides),
        pips_left=(None,) * len(sides) if in_play else _in_order(hand.pips_left, sides),
        pegs=tuple((sides[side], points) for side, points in hand.pegs),
        moves=tuple(replace(move, side=sides[move.side]) for move in hand.moves),
    )


def _in_order(items: tuple[Item, ...], sides: list[int]) -> tuple[Item, ...]:
    return tuple(items[sides.index(side)] for side in range(len(sides)))
