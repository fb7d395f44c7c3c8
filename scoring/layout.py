"""The open ends of a line of tiles, which is all that play and scoring need to know of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from scoring.tiles import Tile, full_set, tiles_carrying


@dataclass(slots=True)
class End:
    """An open end of the line. Layouts share their ends, so one is replaced and never changed."""

    number: int
    pips: int  # what it adds to the total
    tiles: tuple[Tile, ...]  # itself, then any that it may be, if a log did not tell them apart
    room: int = 1  # two beside an opening double, and at the tips of a spinner
    spins: bool = False  # a spinner whose tips have yet to open
    tip: bool = False  # those tips, once open

    def answers_to(self, name: int | Tile | str) -> bool:
        """Whether a move that says "on" this number or tile could mean this end."""
        return name == self.number or name in self.tiles


@dataclass(slots=True)
class Layout:
    """The open ends on the table, newest last. Laying a tile changes it in place."""

    spinner: str = "none"  # which of the doubles still to come are spinners
    ends: list[End] = field(default_factory=list)
    scored: bool = False  # the total of the ends matters

    def copy(self) -> "Layout":
        return Layout(self.spinner, self.ends.copy(), self.scored)

    @property
    def total(self) -> int:
        """The sum of the open ends, with both halves of a double."""
        return sum([end.pips for end in self.ends])

    @property
    def shown(self) -> tuple[int, ...]:
        """The number at each place where a tile may go, highest first."""
        return tuple(sorted((e.number for e in self.ends for _ in range(e.room)), reverse=True))

    def takes(self) -> frozenset[Tile]:
        """Returns the tiles that match an open end."""
        numbers = 0
        for end in self.ends:
            numbers |= 1 << end.number
        return tiles_carrying(numbers)

    def lead(self, tile: Tile) -> None:
        """Lays the first tile of a hand."""
        high, low = tile
        if high != low:
            self.ends += [_far_end(tile, low, self.spinner), _far_end(tile, high, self.spinner)]
            return
        self.ends.append(End(high, high + low, (tile,), room=2, spins=self.spinner != "none"))
        if self.spinner == "first":
            self.spinner = "none"

    def add(self, tile: Tile, places: Sequence[int], showing: int | None = None) -> None:
        """Lays `tile` against the first of the ends at `places`, which must all be alike.

        Only a misplay needs to say which number is `showing` outwards.
        """
        if len(places) > 1:
            self._blur(places)
        end = self.ends.pop(places[0])
        if end.room > 1:
            self.ends.append(End(end.number, end.pips, end.tiles, end.room - 1, end.spins, end.tip))
        elif end.spins:
            self.ends.append(End(end.number, 0, end.tiles, room=2, tip=True))
        touching = end.number if showing is None else tile.other_half(showing)
        newest = _far_end(tile, touching, self.spinner)
        self.ends.append(newest)
        if newest.spins and self.spinner == "first":
            self.spinner = "none"

    def tiles_at(self, places: Sequence[int]) -> tuple[Tile, ...]:
        """Returns every tile that one of these ends may be, in order."""
        tiles: tuple[Tile, ...] = ()
        for place in places:
            for tile in self.ends[place].tiles:
                if tile not in tiles:
                    tiles += (tile,)
        return tiles

    def _blur(self, places: Sequence[int]) -> None:
        """Lets each of these ends be named by the others' tiles, as nobody said which is which."""
        for place in places:
            end = self.ends[place]
            if place != places[0] or end.room > 1 or end.spins:  # or it is about to be covered
                tiles = self.tiles_at([place, *places])
                self.ends[place] = End(end.number, end.pips, tiles, end.room, end.spins, end.tip)

    def outlook(self) -> object:
        """Returns a key that is equal for layouts which play and scoring cannot tell apart."""
        places = (
            (end.number, end.spins, end.pips if self.scored else 0)
            for end in self.ends
            for _ in range(end.room)
        )
        return tuple(sorted(places))


@cache  # benchmarks.replay is a fifth slower without it
def _far_end(tile: Tile, touching: int, spinner: str) -> End:
    if tile.is_double:
        return End(tile.high, tile.pips, (tile,), spins=spinner != "none")
    showing = tile.other_half(touching)
    return End(showing, showing, (tile,))


def possible_totals(highest: int, spinner: str) -> frozenset[int]:
    """Returns every total that the open ends can show with a double-`highest` set.

    It is exact without spinners. With them it ignores the tiles needed to build the arms, so it may
    hold a total too many but never one too few.
    """
    spinners = {"none": 0, "first": 1, "every": highest + 1}[spinner]
    most_ends = 2 + 2 * spinners
    totals = [1] + [0] * most_ends  # bit t of totals[n]: n ends can add up to t
    for tile in full_set(highest):
        for ends in range(most_ends, 0, -1):
            for pips in (tile.pips,) if tile.is_double else tile:
                totals[ends] |= totals[ends - 1] << pips
    return frozenset(
        total for bits in totals for total in range(bits.bit_length()) if bits >> total & 1
    )
