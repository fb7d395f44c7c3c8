"""What can be entered. Sides count from 0 and legs from 1."""

from dataclasses import dataclass, field
from typing import Literal

from scoring.tiles import Tile


@dataclass(frozen=True)
class GameResult:
    """The stated result of the whole game; no winner means a draw."""

    winner: int | None
    legs: tuple[int, ...] | None = None
    # Conceded to the winner or, with none, void.
    unplayed: bool = field(default=False, metadata={"stored_if_set": True})


@dataclass(frozen=True)
class LegResult:
    """The stated result of one leg, perhaps with its final pegs."""

    leg: int
    winner: int | None
    scores: tuple[int, ...] | None = None


@dataclass(frozen=True)
class HandResult:
    """Side `out` chipped out, or (None) it was blocked. `left` follows `holders_to_count`."""

    leg: int
    out: int | None
    left: tuple[int | tuple[Tile, ...] | None, ...] = ()
    lightest_tiles: tuple[int | None, ...] | None = None
    # The side left with it, where it counts extra and their number of pips leaves that out.
    double_blank: int | None = field(default=None, metadata={"stored_if_set": True})


@dataclass(frozen=True)
class Peg:
    """What one tile or turn scored before any chip point; `out` if it was the side's last."""

    leg: int
    side: int
    points: int
    out: bool = False


@dataclass(frozen=True)
class Penalty:
    leg: int
    side: int
    points: int


@dataclass(frozen=True)
class MoveLog:
    """A whole leg's moves; `first_side` is the side of the first player that it names."""

    leg: int
    text: str
    first_side: int


@dataclass(frozen=True)
class Feat:
    """A high visit or finish at darts. `player` counts from 0 within the side."""

    side: int
    kind: Literal["visit", "finish"]
    score: int
    player: int | None = None


@dataclass(frozen=True)
class Visit:
    """Three darts. `darts` is for a finish, and `player` if not the next in the side's order."""

    leg: int
    side: int
    score: int
    darts: int | None = None
    bust: bool = False  # stated, with or without the score that did it
    player: int | None = None


@dataclass(frozen=True)
class MoveEntry:
    """One move in the log's words, such as "6-3 on 6". Seat `s` is on side `s % sides`."""

    leg: int
    seat: int
    words: str


PlayEvent = HandResult | Peg | Penalty | MoveLog | MoveEntry | Visit
Event = GameResult | LegResult | Feat | PlayEvent
