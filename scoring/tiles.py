"""Tiles and sets of tiles."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Self

from scoring.errors import UnreadableError
from scoring.words import quoted

HIGHEST_SET = 18

# Phones turn a hyphen into any of the Unicode dashes, or a minus sign.
_JOIN = r" ?[-/|:\u2010-\u2015\u2212] ?"
WRITTEN_TILE = re.compile(rf"(\[ ?)?([0-9]{{1,2}}){_JOIN}([0-9]{{1,2}})(?![0-9])(?(1) ?\])")
WRITTEN_TRIANGLE = re.compile(rf"(\[ ?)?([0-5]){_JOIN}([0-5]){_JOIN}([0-5])(?![0-9])(?(1) ?\])")


class Tile(tuple[int, ...]):
    """One domino. It has no way round: `Tile(3, 6) == Tile(6, 3)`, and `6 in tile`."""

    __slots__ = ()

    def __new__(cls, one: int, other: int) -> Self:
        return tuple.__new__(cls, (one, other) if one >= other else (other, one))

    def __getnewargs__(self) -> tuple[int, ...]:
        return tuple(self)

    @staticmethod
    def parse(text: str) -> "Tile":
        """Reads a domino such as "6-3", or a triangle written clockwise from any corner."""
        if text in USUAL_SPELLINGS:
            return USUAL_SPELLINGS[text]
        written = WRITTEN_TRIANGLE.fullmatch(" ".join(text.split()))
        if not written:
            return Tile(*parse_halves(text))
        corners = [int(number) for number in written.groups()[1:]]
        triangle = Triangle(*corners)
        if not any(corners[turn:] + corners[:turn] == sorted(corners) for turn in range(3)):
            raise UnreadableError(f"There is no {quoted(text)}: clockwise, that tile is {triangle}")
        return triangle

    @property
    def high(self) -> int:
        return self[0]

    @property
    def low(self) -> int:
        return self[-1]

    @property
    def pips(self) -> int:
        return sum(self)

    @property
    def is_double(self) -> bool:
        return self[0] == self[-1]

    def other_half(self, number: int) -> int:
        return self.low if number == self.high else self.high

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"

    def __repr__(self) -> str:
        return f"Tile({self.high}, {self.low})"


class Triangle(Tile):
    """A Tri-Ominos tile. Its corners rise clockwise from the lowest. A triple `is_double`."""

    __slots__ = ()

    def __new__(cls, *corners: int) -> Self:
        return tuple.__new__(cls, sorted(corners, reverse=True))

    def __str__(self) -> str:
        return "-".join(map(str, reversed(self)))

    def __repr__(self) -> str:
        return f"Triangle{self[::-1]}"


# Every set shares these objects, as a tile is found sooner by identity than by equality.
_DOMINOES = tuple(Tile(high, low) for high in range(HIGHEST_SET + 1) for low in range(high + 1))
# Most tiles are written plainly, and need no pattern to read them.
USUAL_SPELLINGS = {f"{a}-{b}": tile for tile in _DOMINOES for a, b in (tile, tile[::-1])}
CARRYING = tuple(frozenset(t for t in _DOMINOES if n in t) for n in range(HIGHEST_SET + 1))
DOUBLE_BLANK_TILE = Tile(0, 0)
TRIANGLES = tuple(Triangle(*corners) for corners in combinations_with_replacement(range(6), 3))


def parse_halves(text: str) -> tuple[int, int]:
    """Returns a written domino's two numbers, in the order written."""
    written = WRITTEN_TILE.fullmatch(" ".join(text.split()))
    if not written:
        raise UnreadableError(f"{quoted(text)} is not a tile: write one like 6-3")
    return int(written[2]), int(written[3])


def full_set(highest: int) -> tuple[Tile, ...]:
    """Returns the double-`highest` set, from 0-0 up. The biggest is `HIGHEST_SET`."""
    return _DOMINOES[: _DOMINOES.index((highest, highest)) + 1]


@lru_cache(maxsize=512)  # benchmarks.replay is a tenth slower without it
def tiles_carrying(numbers: int) -> frozenset[Tile]:
    """Returns the dominoes that show any of `numbers`, a mask in which bit n stands for n."""
    return frozenset().union(*(tiles for n, tiles in enumerate(CARRYING) if numbers >> n & 1))


def total_pips(tiles: Iterable[Tile]) -> int:
    return sum(map(sum, tiles))
