"""One hand as it stands, in any game."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Hand(ABC):
    """Each shape that tiles can make on the table is a subclass, in `shapes/`."""

    table: Table
    number: int
    deals: int  # in the leg so far, redeals included
    lead: Lead
    racks: tuple[Rack, ...]
    draws_left: int
    played: frozenset[Tile] = frozenset()
    leader: int | None = None
    turn: int | None = None  # None until somebody has moved
    ending: Ending = "unfinished"
    out: int | None = None  # the side that chipped out
    settlement: Settlement | None = None  # None until play is over and the pips are counted

    @classmethod
    def deal(cls, table: Table, number: int, deals: int, lead: Lead) -> Self:
        players = len(table.players)
        racks = (Rack(unseen=(0,) * table.deal),) * players
        return cls(table, number, deals, lead, racks, table.rules.draws_for(players)).set_out()

    def set_out(self) -> Self:
        """The hand with its table ready for the first move."""
        return self

    @abstractmethod
    def apply(self, move: Move) -> Self:
        """The hand after a move, which must be legal."""

    @abstractmethod
    def other_moves(self) -> list[Move]:
        """The legal moves that do not lay a tile."""

    def legal_plays(self) -> list[Play]:
        return []

    def points_for(self, move: Move, before: Self) -> int:
        """What the move that led here from `before` is worth to its player."""
        return 0

    def but(self, **changes: Any) -> Self:
        """`dataclasses.replace`, at a fraction of the cost."""
        changed = object.__new__(type(self))
        vars(changed).update(vars(self), **changes)
        return changed

    @property
    def over(self) -> bool:
        return self.ending != "unfinished"

    @property
    def due(self) -> tuple[int, ...]:
        """The seats that may move."""
        return () if self.over else self.lead.seats if self.turn is None else (self.turn,)

    @property
    def aside(self) -> frozenset[Tile]:
        """Tiles that are taken out before the deal."""
        return frozenset()

    @property
    def unseen(self) -> frozenset[Tile]:
        known = (rack.known for rack in self.racks)
        return self.table.tiles.difference(self.played, self.aside, *known)

    def with_rack(self, seat: int, rack: Rack) -> tuple[Rack, ...]:
        return (*self.racks[:seat], rack, *self.racks[seat + 1 :])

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
            why = f"it is {players[self.turn]}'s turn"
        raise IllegalMoveError(f"{players[seat]} cannot {action}: {why}")

    @property
    def how_it_ended(self) -> str:
        if self.out is not None:
            return f"{self.table.side_names[self.out]} chipped out"
        return "the hand is blocked" if self.ending == "blocked" else "the leg is won"

    def foreign_move(self) -> IllegalMoveError:
        return IllegalMoveError(f"That is not a move in {self.table.rules.title}")
