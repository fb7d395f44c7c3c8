"""The scores of moves, hands, legs and rounds, however the play was entered."""

from dataclasses import dataclass
from typing import Literal

from scoring.rules import Rules
from scoring.tiles import Tile

Ending = Literal["out", "blocked", "misplay", "target", "unfinished"]


@dataclass(frozen=True)
class PlayedMove:
    """One move of a hand, as a score sheet lists it."""

    player: str
    side: int
    tile: Tile | None
    words: str
    points: int = 0  # below zero for a penalty


@dataclass(frozen=True)
class HandScore:
    """The score of one hand. It is "unfinished" until any pips that it needs are counted."""

    ending: Ending
    winner: int | None
    out: int | None
    points: tuple[int, ...]  # what each side added; penalties are not taken off
    pips_left: tuple[int | None, ...]
    pegs: tuple[tuple[int, int], ...] = ()
    moves: tuple[PlayedMove, ...] = ()
    awaiting_count: bool = False  # play is over, but the pips that the score needs are not in
    misplayed_by: int | None = None  # the side that gave the hand away with a wrong tile


@dataclass(frozen=True)
class LegScore:
    """The score of one leg, with any hands that were entered for it."""

    number: int
    scores: tuple[int, ...] | None  # None when only its winner was stated
    finished: bool
    winner: int | None
    hands: tuple[HandScore, ...] = ()
    running: tuple[int, ...] | None = None  # where the hands alone leave the pegs


@dataclass(frozen=True)
class Round:
    """One row of a score sheet of rounds. `points` and `totals` are None until it is scored."""

    number: int
    engine: Tile
    is_next: bool = False
    out: int | None = None
    points: tuple[int, ...] | None = None
    totals: tuple[int, ...] | None = None
    ahead: int | None = None  # the side that leads after it, if only one does


def round_sheet(rules: Rules, leg: LegScore | None) -> tuple[Round, ...]:
    """Returns a row for every round of a leg, played or not. `leg` is None before any entry."""
    hands = leg.hands if leg else ()
    scored = {n: hand for n, hand in enumerate(hands, 1) if hand.ending != "unfinished"}
    upcoming = len(hands) + (not hands or len(hands) in scored)
    totals = leg.running if leg and leg.running else ()
    rows = []
    # Backwards from the running score, as a log may have been picked up part of the way through.
    for number in range(rules.rounds, 0, -1):
        engine = rules.engine(number)
        if hand := scored.get(number):
            ahead = rules.definition.goal.ahead(totals)
            rows.append(Round(number, engine, False, hand.out, hand.points, totals, ahead))
            totals = tuple(total - added for total, added in zip(totals, hand.points, strict=True))
        else:
            rows.append(Round(number, engine, is_next=number == upcoming))
    return tuple(reversed(rows))
