"""The line of tiles on the table, as far as play and scoring need it: its open ends."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from scoring.tiles import Tile, full_set


class End(NamedTuple):
    """A tile that can be played on."""

    number: int
    pips: int  # what it adds to the total
    tiles: tuple[Tile, ...]  # itself, then any that it may be, if a log did not tell them apart
    room: int = 1  # two beside an opening double, and at the tips of a spinner
    spins: bool = False  # a spinner whose tips have yet to open
    tip: bool = False  # those tips, once open


class Layout(NamedTuple):
    spinner: str = "none"  # which of the doubles still to come are spinners
    ends: tuple[End, ...] = ()
    scored: bool = False  # the total of the ends matters

    @property
    def total(self) -> int:
        return sum([end.pips for end in self.ends])

    @property
    def shown(self) -> tuple[int, ...]:
        """The number at each place where a tile may go, highest first."""
        return tuple(sorted((e.number for e in self.ends for _ in range(e.room)), reverse=True))

    def takes(self, tile: Tile) -> bool:
        return not self.ends or any(end.number in tile for end in self.ends)

    def lead(self, tile: Tile) -> "Layout":
        if tile.is_double:
            return self._with_double((), tile, room=2)
        return Layout(self.spinner, tuple(End(half, half, (tile,)) for half in tile), self.scored)

    def add(self, tile: Tile, end: End, showing: int) -> "Layout":
        """Lay `tile` against `end`, with the number `showing` outwards."""
        place = self.ends.index(end)
        ends = self.ends[:place] + self.ends[place + 1 :]
        if end.room > 1:
            ends += (end._replace(room=end.room - 1),)
        elif end.spins:
            ends += (End(end.number, 0, end.tiles, room=2, tip=True),)
        if tile.is_double:
            return self._with_double(ends, tile, room=1)
        return Layout(self.spinner, (*ends, End(showing, showing, (tile,))), self.scored)

    def blur(self, alike: Sequence[End]) -> "Layout":
        """Let each of these ends answer to the others' tiles, since nobody said which is which."""
        tiles = tuple(tile for end in alike for tile in end.tiles)
        ends = (
            end._replace(tiles=tuple(dict.fromkeys(end.tiles + tiles))) if end in alike else end
            for end in self.ends
        )
        return Layout(self.spinner, tuple(ends), self.scored)

    def outlook(self) -> object:
        """Equal for two layouts when the rest of the hand cannot tell them apart."""
        return sorted(
            (end.number, end.spins, end.pips if self.scored else 0)
            for end in self.ends
            for _ in range(end.room)
        )

    def _with_double(self, ends: tuple[End, ...], tile: Tile, room: int) -> "Layout":
        end = End(tile.high, tile.pips, (tile,), room, spins=self.spinner != "none")
        return Layout(
            "none" if self.spinner == "first" else self.spinner, (*ends, end), self.scored
        )


@cache
def possible_totals(highest: int, spinner: str) -> frozenset[int]:
    """Every total that different tiles of a set can show at the ends.

    Exact without spinners. With them it ignores the tiles needed to build the arms, so it may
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
