"""One hand as it stands, and what can be told from it."""

from typing import NamedTuple

from scoring.errors import IllegalMoveError
from scoring.layout import Layout
from scoring.options import OUT, SET, SPINNER
from scoring.referee.moves import Blocked, Draw, Knock
from scoring.referee.rack import Denial, Rack
from scoring.referee.table import Table
from scoring.results import Ending
from scoring.settle import Settlement
from scoring.tiles import Tile
from scoring.words import listed


class Lead(NamedTuple):
    """Who may lead a hand, and by which value of the `lead` option."""

    seats: tuple[int, ...]
    rule: str = "any"


class Hand(NamedTuple):
    table: Table
    number: int
    deals: int  # in the leg so far, redeals included
    lead: Lead
    racks: tuple[Rack, ...]
    layout: Layout
    draws_left: int
    played: frozenset[Tile] = frozenset()
    leader: int | None = None
    turn: int | None = None  # None until the lead
    knocked: frozenset[int] = frozenset()  # the seats that have knocked since the last tile
    knocked_wrongly: frozenset[int] = frozenset()  # the same, for false knocks that stood
    ending: Ending = "unfinished"
    out: int | None = None  # the side that chipped out
    settlement: Settlement | None = None  # None until play is over and the pips are counted

    @classmethod
    def deal(cls, table: Table, number: int, deals: int, lead: Lead) -> "Hand":
        players = len(table.players)
        racks = (Rack(unseen=(0,) * table.deal),) * players
        layout = Layout(table.rules[SPINNER])
        return cls(table, number, deals, lead, racks, layout, table.rules.draws_for(players))

    @property
    def over(self) -> bool:
        return self.ending != "unfinished"

    @property
    def unseen(self) -> frozenset[Tile]:
        return self.table.tiles.difference(self.played, *(rack.known for rack in self.racks))

    @property
    def open_ends(self) -> str:
        return f"the open ends are {listed(self.layout.shown)}"

    def with_rack(self, seat: int, rack: Rack) -> tuple[Rack, ...]:
        return (*self.racks[:seat], rack, *self.racks[seat + 1 :])

    def after(self, seat: int) -> int:
        """The next seat that has tiles."""
        seat = (seat + 1) % len(self.racks)
        return seat if self.racks[seat].size else self.after(seat)

    def fitting_tile(self, seat: int) -> Tile | None:
        """A tile that this player is known to hold and could play."""
        return max(filter(self.layout.takes, self.racks[seat].known), default=None)

    def chipped_out(self, seat: int) -> bool:
        table = self.table
        if self.racks[seat].size:
            return False
        side = table.seats(seat % table.sides)
        return table.rules[OUT] == "player" or not any(self.racks[each].size for each in side)

    def is_blocked(self) -> bool:
        """True once it is certain that nobody can play or draw."""
        if self.draws_left:
            return False
        waiting = [rack for seat, rack in enumerate(self.racks) if seat not in self.knocked]
        takes = self.layout.takes
        if any(takes(tile) for rack in waiting for tile in rack.known):
            return False
        return not any(rack.unseen for rack in waiting) or not any(map(takes, self.unseen))

    def check_unseen(self, tile: Tile, cannot: str) -> None:
        """Refuse a tile that is not in the set or is known to be somewhere else."""
        if tile not in self.table.tiles:
            raise IllegalMoveError(
                f"{cannot}: the set stops at {self.table.rules[SET]}-{self.table.rules[SET]}"
            )
        if tile in self.played:
            raise IllegalMoveError(f"{cannot}: it has been played already")
        for player, rack in zip(self.table.players, self.racks, strict=True):
            if tile in rack.known:
                raise IllegalMoveError(f"{cannot}: {player} holds it")

    def rack_showing(self, seat: int, tile: Tile, verb: str) -> Rack:
        """The player's rack with `tile` known to be in it, if it can be."""
        rack = self.racks[seat]
        if tile in rack.known:
            return rack
        cannot = f"{self.table.players[seat]} cannot {verb} {tile}"
        self.check_unseen(tile, cannot)
        if not rack.unseen:
            raise IllegalMoveError(f"{cannot}: it is not one of their tiles")
        if denial := rack.denial_of(tile):
            raise IllegalMoveError(f"{cannot}: {_proved_false(denial)}")
        return rack.reveal(tile)


def _proved_false(denial: Denial) -> str:
    claims = {Knock: "they knocked", Draw: "they drew", Blocked: "the hand was called blocked"}
    when = "earlier" if denial.move.line is None else f"on line {denial.move.line}"
    return f"{claims[type(denial.move)]} {when}, when it would have gone"
