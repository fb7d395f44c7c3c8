"""A line with two ends, and more if it has spinners."""

from dataclasses import dataclass, field
from typing import Self

from scoring.layout import Layout
from scoring.options import SPINNER
from scoring.pegboard import tile_worth
from scoring.referee import placing
from scoring.referee.dealt import DealtHand
from scoring.referee.lead import check_lead, lead_fault
from scoring.referee.moves import Move, Play
from scoring.referee.rack import Fits
from scoring.referee.revealing import may_hold
from scoring.tiles import Tile


@dataclass(frozen=True)
class LineHand(DealtHand):
    layout: Layout = field(default_factory=Layout)

    def set_out(self) -> Self:
        return self.but(
            layout=Layout(self.table.rules[SPINNER], scored=self.table.rules.pegs_in_play)
        )

    @property
    def takes(self) -> Fits:
        return self.layout.takes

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

    def lay(self, seat: int, play: Play) -> Self:
        if not self.played and not play.misplay:
            check_lead(self, play.player, play.tile)
        return self.but(layout=placing.place(self.layout, play))

    def points_for(self, move: Move, before: Self) -> int:
        rules = self.table.rules
        if not (isinstance(move, Play) and rules.pegs_in_play):
            return 0
        return tile_worth(rules, rules.score_ends(self.layout.total), self.out is not None)
