"""A hand of Tri-Ominos, and the grid that its triangles lie on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from scoring.games import triominoes
from scoring.referee.dealt import DealtHand
from scoring.referee.hand import Lead, check_lead, lead_fault
from scoring.referee.line import doubt, refusal
from scoring.referee.moves import Knock, Move, Play
from scoring.tiles import TRIANGLES, Tile

Point = tuple[int, int]
Cell = tuple[Point, Point, Point]  # clockwise
_FIRST_CELL: Cell = ((0, 0), (1, 0), (0, 1))
_TILES_IN_A_HEXAGON = 6


class Gap(NamedTuple):
    """An empty cell beside a tile. The cell's first two points are that tile's."""

    beside: Tile
    side: int  # of that tile: 1 joins its first and second numbers, and so on round
    cell: Cell


@dataclass(frozen=True)
class Mosaic:
    """Triangles laid side to side, on a grid whose points each hold one number."""

    cells: Mapping[Tile, Cell] = field(default_factory=dict)  # each from its lowest corner

    @cached_property
    def numbers(self) -> dict[Point, int]:
        """The number at each point that a tile touches."""
        return {
            point: number
            for tile, cell in self.cells.items()
            for point, number in zip(cell, sorted(tile), strict=True)
        }

    @cached_property
    def gaps(self) -> dict[tuple[int, int], list[Gap]]:
        """The empty cells, oldest first, by the two numbers that a tile needs there, clockwise."""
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
        """Returns the gaps that `tile` fits, each with its cell as the tile would lie in it."""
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
        """Returns how many hexagons a tile in this empty cell would complete."""
        around = [sum(point in other for other in self.cells.values()) for point in cell]
        return around.count(_TILES_IN_A_HEXAGON - 1)

    def is_bridged(self, cell: Cell) -> bool:
        """Whether a tile in this empty cell would touch others at all three corners."""
        return all(point in self.numbers for point in cell)


@dataclass
class TrianglesHand(DealtHand):
    mosaic: Mosaic = field(default_factory=Mosaic)

    def set_out(self) -> None:
        self.lead = Lead(self.lead.seats, "highest-tile")

    def takes(self) -> frozenset[Tile]:
        return self.mosaic.takes

    def placings(self, seat: int, tile: Tile) -> list[Play]:
        play = Play(self.table.players[seat], tile)
        if not self.played:
            return [] if lead_fault(self, tile) else [play]
        gaps = list(self._ways(play))
        return [play] if len(gaps) == 1 else [self._naming(play, gap) for gap in gaps]

    def lay(self, seat: int, play: Play) -> None:
        if play.misplay:
            raise refusal(play, "a triangle that does not fit must be taken back")
        if not self.played:
            check_lead(self, play.player, play.tile)
            if play.on is not None:
                raise refusal(play, "there is no tile on the table yet")
            self.mosaic = self.mosaic.add(play.tile)
            return
        ways = self._ways(play)
        if not ways:
            missing = play.on is not None and play.on not in self.played
            why = "name a tile that is on the table" if missing else "its corners do not match"
            raise refusal(play, why)
        if len(ways) > 1:
            raise doubt(play, (self._naming(play, gap) for gap in ways))
        self.mosaic = self.mosaic.add(play.tile, *ways.values())

    def apply(self, move: Move) -> int:
        before = self.copy()
        super().apply(move)
        return self._worth(move, before)

    def _worth(self, move: Move, before: Self) -> int:
        if isinstance(move, Play):
            if not before.played:
                return triominoes.opening_score(move.tile)
            bonus = _bonus(before.mosaic, self.mosaic.cells[move.tile])
            return triominoes.turn_score(move.tile.pips, bonus=bonus)
        draws = before.draws_left - self.draws_left
        # A block may end the turn before its knock is written down.
        gave_up = not before.over and (self.over or isinstance(move, Knock))
        unlucky = gave_up and before.drawn + draws == triominoes.MOST_DRAWS
        return -triominoes.DRAW_COST * draws - (triominoes.NO_PLAY_COST if unlucky else 0)

    def _ways(self, play: Play) -> dict[Gap, Cell]:
        """Returns each different cell that the play could mean, by the oldest tile beside it."""
        age = list(self.mosaic.cells).index
        places = self.mosaic.places(play.tile)
        ways: dict[frozenset[object], Gap] = {}
        for gap in sorted(places, key=lambda gap: (age(gap.beside), gap.side)):
            if play.on in (None, gap.beside) and play.side in (None, gap.side):
                ways.setdefault(frozenset(gap.cell), gap)
        gaps = list(ways.values())
        if len(self.played) == 1 and all(tile.is_double for tile in self.played):
            del gaps[1:]  # a lone triple is the same on every side
        return {gap: places[gap] for gap in gaps}

    def _naming(self, play: Play, gap: Gap) -> Play:
        beside = Play(play.player, play.tile, gap.beside)
        alone = len(self._ways(beside)) == 1
        return beside if alone else Play(play.player, play.tile, gap.beside, side=gap.side)


def _bonus(mosaic: Mosaic, cell: Cell) -> triominoes.Bonus | None:
    if hexagons := mosaic.hexagons_closed(cell):
        return triominoes.HEXAGONS[hexagons - 1]
    return triominoes.BRIDGE if mosaic.is_bridged(cell) else None
