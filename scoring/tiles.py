"""Tiles and sets of tiles."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, Self

from scoring.errors import UnreadableError
from scoring.words import quoted

# Phones turn a hyphen into any of the Unicode dashes, or a minus sign.
WRITTEN_TILE = re.compile(
    r"(\[ ?)?([0-9]{1,2}) ?[-/|:\u2010-\u2015\u2212] ?([0-9]{1,2})(?![0-9])(?(1) ?\])"
)


class _Halves(NamedTuple):
    high: int
    low: int


class Tile(_Halves):
    """One domino. It has no way round: `Tile(3, 6) == Tile(6, 3)`, and `6 in tile`."""

    __slots__ = ()

    def __new__(cls, one: int, other: int) -> Self:
        return tuple.__new__(cls, (one, other) if one >= other else (other, one))

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(*parse_halves(text))

    @property
    def pips(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    def other_half(self, number: int) -> int:
        return self.low if number == self.high else self.high

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"

    def __repr__(self) -> str:
        return f"Tile({self.high}, {self.low})"


def parse_halves(text: str) -> tuple[int, int]:
    """A tile's two numbers in the order written."""
    written = WRITTEN_TILE.fullmatch(" ".join(text.split()))
    if not written:
        raise UnreadableError(f"{quoted(text)} is not a tile: write one like 6-3")
    return int(written[2]), int(written[3])


@cache
def full_set(highest: int) -> tuple[Tile, ...]:
    """The double-`highest` set, from 0-0 up."""
    return tuple(Tile(high, low) for high in range(highest + 1) for low in range(high + 1))


def total_pips(tiles: Iterable[Tile]) -> int:
    return sum(map(sum, tiles))
