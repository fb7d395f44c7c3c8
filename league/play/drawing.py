"""The geometry of tiles and peg boards, for the SVG templates."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

HALF = 24  # a tile is two squares of this side
# Pips on a three-by-three grid, numbered across from 0.
PIP_PATTERNS = ("", "4", "26", "246", "0268", "02468", "012678", "0124678", "01235678", "012345678")

BOARD_WIDTH = 340
BOARD_MARGIN = 12
FEW_HOLES = 15
MOST_HOLES_A_ROW = 50


def dots(points: Iterable[tuple[float, float]]) -> str:
    """A path of empty lines, which round caps turn into dots."""
    return "".join(f"M{round(x, 1):g} {round(y, 1):g}h0" for x, y in points)


def pips(number: int, left: float = 0) -> str | None:
    """The pips of half a tile, or None where a numeral is easier to read."""
    if number >= len(PIP_PATTERNS):
        return None
    places = (divmod(int(place), 3) for place in PIP_PATTERNS[number])
    return dots((left + 5.5 + 6.5 * column, 5.5 + 6.5 * row) for row, column in places)


@dataclass(frozen=True)
class Track:
    """One side's holes."""

    height: int
    roomy: bool
    passed: str
    ahead: str
    peg: str


@lru_cache(maxsize=1024)
def track(score: int, target: int) -> Track:
    """Rows of holes in fives, as on a crib board. The odd hole of 61 or 121 ends the last row."""
    roomy = target <= FEW_HOLES
    odd_hole = not roomy and target % 5 == 1
    body = target - odd_hole
    rows = 1 if roomy else max(2, math.ceil(body / MOST_HOLES_A_ROW)) if body > 30 else 1
    rows = min(rows, 6)
    across = body if roomy else 5 * math.ceil(body / rows / 5)
    row_height = 20 if roomy else 10 if rows <= 3 else 6

    def offset(column: int) -> float:
        return column + (0 if roomy else column // 5 * 0.6)

    step = (BOARD_WIDTH - 2 * BOARD_MARGIN) / max(offset(across - 1 + odd_hole), 1)

    def place(hole: int) -> tuple[float, float]:
        row, column = divmod(min(hole, body) - 1, across)
        column += hole > body
        return BOARD_MARGIN + offset(column) * step, 3 + (row + 0.5) * row_height

    reached = min(score, target)
    return Track(
        height=math.ceil(body / across) * row_height + 6,
        roomy=roomy,
        passed=dots(map(place, range(1, reached))),
        ahead=dots(map(place, range(reached + 1, target + 1))),
        peg=dots([place(reached)] if reached else []),
    )
