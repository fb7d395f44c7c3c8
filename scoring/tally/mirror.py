"""Changes over the two sides of an event, for a game that was entered the wrong way round."""

from dataclasses import replace
from typing import TypeVar

from scoring.tally.events import Event, GameResult, HandResult, LegResult, MoveEntry, MoveLog
from scoring.tally.hands import holders_to_count
from scoring.tally.terms import Terms

T = TypeVar("T")


def mirrored(terms: Terms, event: Event) -> Event:
    """Returns `event` with side 0 as side 1, and side 1 as side 0."""
    match event:
        case GameResult():
            return replace(event, winner=_other(event.winner), legs=_reversed(event.legs))
        case LegResult():
            return replace(event, winner=_other(event.winner), scores=_reversed(event.scores))
        case HandResult():
            holders = holders_to_count(terms, event.out, event.misplayed_by)
            left = sorted(zip(holders, event.left, strict=True), key=lambda pair: -pair[0].side)
            return HandResult(
                event.leg,
                _other(event.out),
                tuple(pips for _, pips in left),
                _reversed(event.lightest_tiles),
                _other(event.double_blank),
                _other(event.misplayed_by),
            )
        case MoveLog():
            return replace(event, first_side=1 - event.first_side)
        case MoveEntry():
            # Everyone moves one seat round, which keeps the order of play.
            return replace(event, seat=(event.seat + 1) % terms.players)
    return replace(event, side=1 - event.side)


def _other(side: int | None) -> int | None:
    return None if side is None else 1 - side


def _reversed(pair: tuple[T, ...] | None) -> tuple[T, ...] | None:
    return pair and pair[::-1]
