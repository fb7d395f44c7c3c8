"""Where to draw pips, peg boards and a line of tiles, for the SVG templates."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from scoring import Laid, Picture, Spread

HALF = 24  # a tile is two squares of this side
# Pips on a three-by-three grid, numbered across from 0.
PIP_PATTERNS = ("", "4", "26", "246", "0268", "02468", "012678", "0124678", "01235678", "012345678")

BOARD_WIDTH = 340
BOARD_MARGIN = 12
FEW_HOLES = 15
MOST_HOLES_A_ROW = 50

WIDTH = 18  # in half tiles
SIDE = 2 * HALF  # of a triangle


def dots(points: Iterable[tuple[float, float]]) -> str:
    """Returns an SVG path of lines with no length, which round caps draw as dots."""
    return "".join(f"M{round(x, 1):g} {round(y, 1):g}h0" for x, y in points)


def pips(number: int, left: float = 0) -> str | None:
    """Returns the SVG path of half a tile's pips, or None if a numeral is easier to read."""
    if number >= len(PIP_PATTERNS):
        return None
    places = (divmod(int(place), 3) for place in PIP_PATTERNS[number])
    return dots((left + 5.5 + 6.5 * column, 5.5 + 6.5 * row) for row, column in places)


@dataclass(frozen=True)
class Track:
    """One side's part of the peg board, as SVG paths of its holes and its peg."""

    height: int
    roomy: bool
    passed: str
    ahead: str
    peg: str


@lru_cache(maxsize=512)
def track(score: int, target: int) -> Track:
    """Returns a side's holes, in fives as on a crib board. The odd hole of 61 or 121 comes last."""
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


# Lays a line of tiles out to fit a phone, turning corners as players do at a small table.


@dataclass(frozen=True)
class Placed:
    """A tile's centre, and how far it is turned clockwise from `first` on the left."""

    laid: Laid
    x: int
    y: int
    turn: int


@dataclass(frozen=True)
class Snake:
    """A line of tiles that turns corners to fit the screen."""

    tiles: list[Placed]
    height: int
    is_arm: bool  # its first tile is the spinner that it comes from, shown again
    label: str = ""
    width: int = WIDTH * HALF


@dataclass(frozen=True)
class Mosaic:
    """Each triangle's outline, its numbers with their places, and whether it is the latest."""

    view_box: str
    triangles: list[tuple[str, list[tuple[int, int, int]], bool]]


def snakes(picture: Picture) -> list[Snake]:
    """Lays out the main line, and then each spinner's arms as lines of their own."""
    return [_snake(line, is_arm=number > 0) for number, line in enumerate(_lines(picture))]


def runs(spread: Spread) -> list[Snake]:
    """Lays out each train, toe or row of pairs as a line of its own."""
    return [replace(_snake(run.tiles, run.from_double), label=run.label) for run in spread.runs]


def mosaic(spread: Spread) -> Mosaic | None:
    """Lays out the triangles of Tri-Ominos, or returns None if there are none."""

    def spot(point: tuple[int, int]) -> tuple[int, int]:
        return round(SIDE * (point[0] + point[1] / 2)), round(SIDE * point[1] * math.sqrt(3) / 2)

    triangles, points = [], []
    for triangle in spread.triangles:
        spots = [spot(point) for point, _ in triangle.corners]
        across, down = (sum(each) / 3 for each in zip(*spots, strict=True))
        numbers = [
            (round((x + across) / 2), round((y + down) / 2) + 4, number)
            for (x, y), (_, number) in zip(spots, triangle.corners, strict=True)
        ]
        triangles.append((" ".join(f"{x},{y}" for x, y in spots), numbers, triangle.latest))
        points += spots
    if not points:
        return None
    xs, ys = zip(*points, strict=True)
    width = max(max(xs) - min(xs), WIDTH * HALF * 3 // 4)
    left = (min(xs) + max(xs) - width) // 2
    return Mosaic(f"{left} {min(ys)} {width} {max(ys) - min(ys)}", triangles)


def _lines(line: Picture) -> Iterator[Picture]:
    if line:
        yield line
    for laid in line:
        for arm in laid.arms:
            yield from _lines((replace(laid, arms=(), latest=False, crosswise=False), *arm))


def _snake(line: Sequence[Laid], is_arm: bool) -> Snake:
    spots: list[tuple[Laid, float, float, int]] = []
    x, y, heading, just_turned = 0.0, 1.0, 1, False
    for laid in line:
        length = 1 if laid.crosswise else 2
        room = WIDTH - x if heading == 1 else x
        if room - length < 1:
            spots.append((laid, x + heading / 2, y + 0.5, 90))
            x, y, heading, just_turned = x + heading, y + 2, -heading, True
            continue
        y += 0.5 * (just_turned and laid.crosswise)
        turn = 90 if laid.crosswise else 0 if heading == 1 else 180
        spots.append((laid, x + heading * length / 2, y, turn))
        x, just_turned = x + heading * length, False
    one_row = heading == 1 and y == 1
    indent = (WIDTH - x) / 2 if one_row and not is_arm else 0
    tiles = [
        Placed(laid, round((x + indent) * HALF), round(y * HALF), turn)
        for laid, x, y, turn in spots
    ]
    return Snake(tiles, max(tile.y for tile in tiles) + HALF, is_arm)
