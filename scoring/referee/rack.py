"""One player's tiles: those we have seen, and what their play says about the rest."""

from collections.abc import Callable
from typing import NamedTuple

from scoring.referee.moves import Move
from scoring.tiles import Tile, total_pips

Fits = Callable[[Tile], bool]


class Denial(NamedTuple):
    """By this move (a knock, a draw, a block) the player claimed to hold no tile it `covers`."""

    covers: Fits
    move: Move


class Rack(NamedTuple):
    known: frozenset[Tile] = frozenset()
    # One number for each unseen tile, oldest first: how many denials were made before it arrived,
    # and so say nothing about it.
    unseen: tuple[int, ...] = ()
    denials: tuple[Denial, ...] = ()
    counted: int | None = None  # what all its tiles count, if only that was given

    @property
    def size(self) -> int:
        return len(self.known) + len(self.unseen)

    @property
    def pips(self) -> int | None:
        return self.counted if self.unseen else total_pips(self.known)

    @property
    def lightest_tile(self) -> int | None:
        if self.size == 1:
            return self.pips
        return None if self.unseen else min(map(sum, self.known), default=None)

    def denial_of(self, tile: Tile) -> Denial | None:
        """The first claim that says no unseen tile can be `tile`."""
        claims = self.denials[self.unseen[-1] :] if self.unseen else ()
        return next((denial for denial in claims if denial.covers(tile)), None)

    def deny(self, fits: Fits, move: Move) -> "Rack":
        if not self.unseen:
            return self
        return self._replace(denials=(*self.denials, Denial(fits, move)))

    def add(self, tile: Tile | None) -> "Rack":
        if tile is None:
            return self._replace(unseen=(*self.unseen, len(self.denials)))
        return self._replace(known=self.known | {tile})

    def reveal(self, tile: Tile) -> "Rack":
        """Take `tile` to be the oldest unseen one that it can be, which leaves most choice."""
        place = next(
            place
            for place, since in enumerate(self.unseen)
            if not any(denial.covers(tile) for denial in self.denials[since:])
        )
        unseen = self.unseen[:place] + self.unseen[place + 1 :]
        return Rack(self.known | {tile}, unseen, self.denials, self.counted)

    def remove(self, tile: Tile) -> "Rack":
        return Rack(self.known - {tile}, self.unseen, self.denials)
