"""Chicken Foot's branches: a double must have all its tiles before play goes anywhere else."""

from dataclasses import dataclass, field
from typing import Self

from scoring.games.chicken_foot import ARMS, TOES
from scoring.layout import Layout
from scoring.referee import placing
from scoring.referee.dealt import DealtHand
from scoring.referee.moves import Draw, Knock, Play
from scoring.referee.rack import Fits
from scoring.tiles import Tile
from scoring.words import counted


@dataclass(frozen=True)
class FeetHand(DealtHand):
    layout: Layout = field(default_factory=Layout)

    @property
    def engine(self) -> Tile:
        return self.table.rules.engine(self.number)

    @property
    def feet(self) -> Layout:
        """The doubles that still need tiles."""
        return Layout(ends=tuple(end for end in self.layout.ends if end.tiles[0].is_double))

    @property
    def open(self) -> Layout:
        feet = self.feet
        return feet if feet.ends else self.layout

    @property
    def takes(self) -> Fits:
        return self.open.takes if self.played else {self.engine}.__contains__

    @property
    def awaits_lead(self) -> bool:
        return False

    def placings(self, seat: int, tile: Tile) -> list[Play]:
        play = Play(self.table.players[seat], tile)
        if not self.played:
            return [play] if tile == self.engine else []
        return placing.placings(self.open, play)

    def lay(self, seat: int, play: Play) -> Self:
        if not self.played and play.tile != self.engine:
            raise placing.refusal(play, f"round {self.number} opens with {self.engine}")
        feet = () if play.misplay else self.feet.ends
        if feet and not self.takes(play.tile):
            needs = counted(feet[0].room, "more tile")
            raise placing.refusal(play, f"the {feet[0].tiles[0]} needs {needs} first")
        waiting = tuple(end for end in self.layout.ends if feet and end not in feet)
        *ends, newest = placing.place(self.feet if feet else self.layout, play).ends
        if play.tile.is_double:
            newest = newest._replace(room=TOES if self.played else self.table.rules[ARMS])
        return self.but(layout=Layout(ends=(*waiting, *ends, newest)))

    def draw(self, seat: int, move: Draw) -> Self:
        if self.played or self.over:
            return super().draw(seat, move)
        hand = self
        if self.turn is None:  # the first draw for the engine says that nobody was dealt it
            cannot = f"{move.player} cannot draw"
            seats = range(len(self.racks))
            hand = self.but(racks=tuple(self.unable(s, self.takes, move, cannot) for s in seats))
        elif self.drawn and seat == self.after(self.turn):  # no knock is needed between them
            hand = self.knock(self.turn, Knock(self.table.players[self.turn], line=move.line))
        return DealtHand.draw(hand, seat, move)
