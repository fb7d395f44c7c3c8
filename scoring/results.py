"""What scoring gives back, the same whether results were entered or moves were logged."""

from dataclasses import dataclass
from typing import Literal

from scoring.tiles import Tile

Ending = Literal["out", "blocked", "target", "unfinished"]


@dataclass(frozen=True)
class PlayedMove:
    player: str
    side: int
    tile: Tile | None
    words: str
    points: int = 0  # below zero for a penalty


@dataclass(frozen=True)
class HandScore:
    """One hand. It stays "unfinished" until any pips that its score needs have been counted."""

    ending: Ending
    winner: int | None
    out: int | None
    points: tuple[int, ...]  # what each side added; penalties are not taken off
    pips_left: tuple[int | None, ...]
    pegs: tuple[tuple[int, int], ...] = ()
    moves: tuple[PlayedMove, ...] = ()
    awaiting_count: bool = False  # play is over: `out` chipped out, or (None) it was blocked


@dataclass(frozen=True)
class LegScore:
    number: int
    scores: tuple[int, ...] | None  # None when only its winner was stated
    finished: bool
    winner: int | None
    hands: tuple[HandScore, ...] = ()
    running: tuple[int, ...] | None = None  # where the hands alone leave the pegs
