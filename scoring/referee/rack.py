"""One player's tiles: those we have seen, and what their play says about the rest."""

from dataclasses import dataclass
from typing import NamedTuple

from scoring.referee.moves import Move
from scoring.tiles import Tile, total_pips


class Denial(NamedTuple):
    """By this move (a knock, a draw, a block) the player claimed to hold no tile it `covers`."""

    covers: frozenset[Tile]
    move: Move


@dataclass(slots=True)
class Rack:
    # One number for each unseen tile, oldest first: how many denials were made before it arrived,
    # and so say nothing about it.
    unseen: tuple[int, ...]
    known: set[Tile]
    denials: tuple[Denial, ...] = ()
    counted: int | None = None  # what all its tiles count, if only that was given

    def copy(self) -> "Rack":
        return Rack(self.unseen, self.known.copy(), self.denials, self.counted)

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
        return next((denial for denial in self._denials_of_all if tile in denial.covers), None)

    def deny(self, tiles: frozenset[Tile], move: Move) -> None:
        # A claim that says nothing new is dropped, or endless knocking would take quadratic time.
        if self.unseen and not any(tiles <= denial.covers for denial in self._denials_of_all):
            self.denials += (Denial(tiles, move),)

    def add(self, tile: Tile | None) -> None:
        if tile is None:
            self.unseen += (len(self.denials),)
        else:
            self.known.add(tile)

    def reveal(self, tile: Tile) -> None:
        """Take `tile` to be the oldest unseen one that it can be, which leaves most choice."""
        place = next(
            place
            for place, since in enumerate(self.unseen)
            if not any(tile in denial.covers for denial in self.denials[since:])
        )
        self.unseen = self.unseen[:place] + self.unseen[place + 1 :]
        self.known.add(tile)

    @property
    def _denials_of_all(self) -> tuple[Denial, ...]:
        """The claims made since the newest unseen tile arrived."""
        return self.denials[self.unseen[-1] :] if self.unseen else ()
