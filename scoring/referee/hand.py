"""One hand as it stands, in any game."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, Self

from scoring.errors import IllegalMoveError
from scoring.referee.moves import Move, Play
from scoring.referee.rack import Rack
from scoring.referee.table import Table
from scoring.results import Ending
from scoring.settle import Settlement
from scoring.tiles import Tile
from scoring.words import listed


class Lead(NamedTuple):
    """Who may lead a hand, and by which value of the `lead` option."""

    seats: tuple[int, ...]
    rule: str = "any"


@dataclass
class Hand(ABC):
    """Each shape that tiles can make on the table is a subclass, in `shapes/`.

    A move changes a hand in place. Any field that is itself changed in place must be copied in
    `copy`, or it would change the legs that came before.
    """

    table: Table
    number: int
    deals: int  # in the leg so far, redeals included
    lead: Lead
    racks: list[Rack]
    draws_left: int
    played: tuple[Tile, ...] = ()
    leader: int | None = None
    turn: int | None = None  # None until somebody has moved
    over: bool = False  # set with `ending`, by `end`
    ending: Ending = "unfinished"
    out: int | None = None  # the side that chipped out
    settlement: Settlement | None = None  # None until play is over and the pips are counted

    @classmethod
    def deal(cls, table: Table, number: int, deals: int, lead: Lead) -> Self:
        unseen = (0,) * table.deal
        racks = [Rack(unseen, set()) for _ in table.players]
        hand = cls(table, number, deals, lead, racks, table.draws)
        hand.set_out()
        return hand

    def set_out(self) -> None:  # noqa: B027
        """Make the table ready for the first move, if it needs anything."""

    @abstractmethod
    def apply(self, move: Move) -> int:
        """Make a move, which must be legal, and return what it is worth to its player."""

    @abstractmethod
    def other_moves(self) -> list[Move]:
        """The legal moves that do not lay a tile."""

    def legal_plays(self) -> list[Play]:
        return []

    def copy(self) -> Self:
        hand = type(self)(*_field_reader(type(self))(self))
        hand.racks = [rack.copy() for rack in self.racks]
        return hand

    def share_unchanged_racks(self, earlier: Self) -> None:
        """For a hand that will not change again, so that a long history stays small."""
        pairs = zip(earlier.racks, self.racks, strict=True)
        self.racks = [old if old == new else new for old, new in pairs]

    def end(self, ending: Ending) -> None:
        self.over, self.ending = True, ending

    @property
    def due(self) -> tuple[int, ...]:
        """The seats that may move."""
        return () if self.over else self.lead.seats if self.turn is None else (self.turn,)

    @property
    def aside(self) -> tuple[Tile, ...]:
        """Tiles that are taken out before the deal."""
        return ()

    @property
    def unseen(self) -> frozenset[Tile]:
        known = (rack.known for rack in self.racks)
        return self.table.tiles.difference(self.played, self.aside, *known)

    def are_unseen(self, tiles: set[Tile]) -> bool:
        """`tiles <= self.unseen`, without building that set."""
        for rack in self.racks:
            if rack.known and not tiles.isdisjoint(rack.known):
                return False
        return tiles <= self.table.tiles and tiles.isdisjoint(self.played + self.aside)

    def check_unseen(self, tile: Tile, cannot: str) -> None:
        """Refuse a tile that is not in the set or is known to be somewhere else."""
        if tile not in self.table.tiles:
            top = max(self.table.tiles)
            why = f"the set stops at {top}" if len(tile) == len(top) else "it is not in this set"
            raise IllegalMoveError(f"{cannot}: {why}")
        if tile in self.played or tile in self.aside:
            raise IllegalMoveError(f"{cannot}: it has been played already")
        for player, rack in zip(self.table.players, self.racks, strict=True):
            if tile in rack.known:
                raise IllegalMoveError(f"{cannot}: {player} holds it")

    def check_turn(self, seat: int, action: str) -> None:
        players = self.table.players
        if seat in self.due:
            return
        if self.over:
            why = f'{self.how_it_ended}. To start the next hand, write "hand"'
        elif self.turn is None:
            why = f"it is for {listed((players[each] for each in self.lead.seats), 'or')} to lead"
        else:
            why = f"it is {players[self.turn]}’s turn"
        raise IllegalMoveError(f"{players[seat]} cannot {action}: {why}")

    @property
    def how_it_ended(self) -> str:
        if self.out is not None:
            return f"{self.table.side_names[self.out]} chipped out"
        return "the hand is blocked" if self.ending == "blocked" else "the leg is won"

    def foreign_move(self) -> IllegalMoveError:
        return IllegalMoveError(f"That is not a move in {self.table.rules.title}")


@cache
def _field_reader(shape: type) -> Callable[[Hand], tuple[Any, ...]]:
    """Lets a hand be copied at a fraction of the cost of `dataclasses.replace`."""
    return attrgetter(*(field.name for field in fields(shape)))
