"""A hand of Chicken Foot, where a double must have all its tiles before play goes elsewhere."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from scoring.games.chicken_foot import ARMS, TOES
from scoring.layout import Layout
from scoring.referee.dealt import DealtHand
from scoring.referee.line import lay_lead, places_meant, placings, refusal
from scoring.referee.moves import Draw, Knock, Play
from scoring.tiles import Tile
from scoring.words import counted


@dataclass
class FeetHand(DealtHand):
    opens_with_a_lead: ClassVar[bool] = False

    layout: Layout = field(default_factory=Layout)

    def copy(self) -> Self:
        hand = super().copy()
        hand.layout = self.layout.copy()
        return hand

    @property
    def engine(self) -> Tile:
        return self.table.rules.engine(self.number)

    @property
    def feet(self) -> Layout:
        """The doubles that still need tiles."""
        return Layout(ends=[end for end in self.layout.ends if end.tiles[0].is_double])

    @property
    def open(self) -> Layout:
        """The ends that may be played on: any unfinished feet, or else all of them."""
        feet = self.feet
        return feet if feet.ends else self.layout

    def takes(self) -> frozenset[Tile]:
        return self.open.takes() if self.played else frozenset({self.engine})

    def placings(self, seat: int, tile: Tile) -> list[Play]:
        play = Play(self.table.players[seat], tile)
        if not self.played:
            return [play] if tile == self.engine else []
        return placings(self.open, play)

    def lay(self, seat: int, play: Play) -> None:
        if not self.played and play.tile != self.engine:
            raise refusal(play, f"round {self.number} opens with {self.engine}")
        feet = [] if play.misplay else self.feet.ends
        if feet and play.tile not in self.takes():
            needs = counted(feet[0].room, "more tile")
            raise refusal(play, f"the {feet[0].tiles[0]} needs {needs} first")
        waiting = [end for end in self.layout.ends if feet and end not in feet]
        layout = self.feet if feet else self.layout
        if self.played:
            layout.add(play.tile, places_meant(layout, play), play.showing)
        else:
            lay_lead(layout, play)
        *ends, newest = layout.ends
        if play.tile.is_double:
            newest = replace(newest, room=TOES if self.played else self.table.rules[ARMS])
        self.layout.ends = [*waiting, *ends, newest]

    def draw(self, seat: int, move: Draw) -> None:
        if not self.played and not self.over:
            self._before_drawing_for_engine(seat, move)
        super().draw(seat, move)

    def _before_drawing_for_engine(self, seat: int, move: Draw) -> None:
        if self.turn is None:  # the first draw says that nobody was dealt it
            for each in range(len(self.racks)):
                self.claim_none_of(self.takes(), each, move, f"{move.player} cannot draw")
        elif self.drawn and seat == self.after(self.turn):  # no knock is needed between them
            self.knock(self.turn, Knock(self.table.players[self.turn], line=move.line))
