"""Triangles laid side to side, on a grid whose points each hold one number."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from scoring.tiles import TRIANGLES, Tile

Point = tuple[int, int]
Cell = tuple[Point, Point, Point]  # clockwise
_FIRST_CELL: Cell = ((0, 0), (1, 0), (0, 1))
_TILES_IN_A_HEXAGON = 6


class Gap(NamedTuple):
    """An empty cell, by one of the tiles beside it. Its first two points are that tile's."""

    beside: Tile
    side: int  # of that tile: 1 joins its first and second numbers, and so on round
    cell: Cell


@dataclass(frozen=True)
class Mosaic:
    cells: Mapping[Tile, Cell] = field(default_factory=dict)  # each from its lowest corner

    @cached_property
    def numbers(self) -> dict[Point, int]:
        return {
            point: number
            for tile, cell in self.cells.items()
            for point, number in zip(cell, sorted(tile), strict=True)
        }

    @cached_property
    def gaps(self) -> dict[tuple[int, int], list[Gap]]:
        """By the two numbers that a tile needs there, clockwise. Each list is oldest first."""
        edges = {(cell[n - 1], cell[n]) for cell in self.cells.values() for n in range(3)}
        gaps: dict[tuple[int, int], list[Gap]] = {}
        for tile, cell in self.cells.items():
            for side in (1, 2, 3):
                start, end, far = cell[side - 1], cell[side % 3], cell[(side + 1) % 3]
                if (end, start) not in edges:
                    across = (start[0] + end[0] - far[0], start[1] + end[1] - far[1])
                    needs = self.numbers[end], self.numbers[start]
                    gaps.setdefault(needs, []).append(Gap(tile, side, (end, start, across)))
        return gaps

    def places(self, tile: Tile) -> dict[Gap, Cell]:
        """Where `tile` fits, each with the cell as the tile would lie in it."""
        corners, places = sorted(tile), {}
        for turn in range(1 if tile.is_double else 3):
            first, second, third = corners[turn:] + corners[:turn]
            for gap in self.gaps.get((first, second), ()):
                if self.numbers.get(gap.cell[2], third) == third:
                    places[gap] = (gap.cell[-turn], gap.cell[1 - turn], gap.cell[2 - turn])
        return places

    @cached_property
    def takes(self) -> frozenset[Tile]:
        """The tiles that fit beside one on the table."""
        return frozenset(filter(self.places, TRIANGLES))

    def add(self, tile: Tile, cell: Cell = _FIRST_CELL) -> "Mosaic":
        return Mosaic({**self.cells, tile: cell})

    def hexagons_closed(self, cell: Cell) -> int:
        """By a tile that went in this empty cell."""
        around = [sum(point in other for other in self.cells.values()) for point in cell]
        return around.count(_TILES_IN_A_HEXAGON - 1)

    def is_bridged(self, cell: Cell) -> bool:
        """A tile here would touch at all three corners."""
        return all(point in self.numbers for point in cell)
