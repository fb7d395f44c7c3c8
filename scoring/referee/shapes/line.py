"""A line with two ends, and more if it has spinners."""

from dataclasses import dataclass, field
from typing import Self

from scoring.layout import Layout
from scoring.options import SPINNER
from scoring.pegboard import tile_worth
from scoring.referee import placing
from scoring.referee.dealt import DealtHand
from scoring.referee.lead import check_lead, lead_fault
from scoring.referee.moves import Play
from scoring.referee.revealing import may_hold
from scoring.tiles import CARRYING, Tile


@dataclass
class LineHand(DealtHand):
    layout: Layout = field(default_factory=Layout)

    def set_out(self) -> None:
        self.layout.spinner = self.table.rules[SPINNER]
        self.layout.scored = self.table.pegs_in_play

    def copy(self) -> Self:
        hand = super().copy()
        hand.layout = self.layout.copy()
        return hand

    def takes(self) -> frozenset[Tile]:
        return self.layout.takes()

    def anyone_may_go(self) -> bool:
        # One known tile that matches one end settles it, and is nearly always quick to find.
        for rack in self.racks:
            for end in self.layout.ends:
                if not CARRYING[end.number].isdisjoint(rack.known):
                    return True
        return super().anyone_may_go()

    def placings(self, seat: int, tile: Tile) -> list[Play]:
        play = Play(self.table.players[seat], tile)
        if not self.played:
            return [] if lead_fault(self, tile) else [play]
        return placing.placings(self.layout, play)

    def misplays(self, seat: int) -> list[Play]:
        """Each different wrong way to lay a tile that this player may hold."""
        player, plays = self.table.players[seat], []
        for tile in may_hold(self, seat):
            if not self.played and lead_fault(self, tile):
                plays.append(Play(player, tile, showing=tile.low))
            for showing in sorted(set(tile)):
                plays += placing.wrong_placings(self.layout, Play(player, tile, showing=showing))
        return plays

    def lay(self, seat: int, play: Play) -> None:
        if self.played:
            self.layout.add(play.tile, placing.places_meant(self.layout, play), play.showing)
            return
        if not play.misplay:
            check_lead(self, play.player, play.tile)
        placing.lead(self.layout, play)

    def ends_worth(self) -> int:
        rules = self.table.rules
        return tile_worth(rules, rules.score_ends(self.layout.total), self.out is not None)
