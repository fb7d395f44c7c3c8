"""A hand of Tri-Ominos."""

from dataclasses import dataclass, field
from typing import Self

from scoring.games import triominoes
from scoring.mosaic import Cell, Gap, Mosaic
from scoring.referee.dealt import DealtHand
from scoring.referee.hand import Lead
from scoring.referee.lead import check_lead, lead_fault
from scoring.referee.moves import Knock, Move, Play
from scoring.referee.placing import doubt, refusal
from scoring.tiles import Tile


@dataclass
class TrianglesHand(DealtHand):
    mosaic: Mosaic = field(default_factory=Mosaic)

    def set_out(self) -> None:
        self.lead = Lead(self.lead.seats, "highest-tile")

    def takes(self) -> frozenset[Tile]:
        return self.mosaic.takes

    def placings(self, seat: int, tile: Tile) -> list[Play]:
        play = Play(self.table.players[seat], tile)
        if not self.played:
            return [] if lead_fault(self, tile) else [play]
        gaps = list(self._ways(play))
        return [play] if len(gaps) == 1 else [self._naming(play, gap) for gap in gaps]

    def lay(self, seat: int, play: Play) -> None:
        if play.misplay:
            raise refusal(play, "a triangle that does not fit must be taken back")
        if not self.played:
            check_lead(self, play.player, play.tile)
            if play.on is not None:
                raise refusal(play, "there is no tile on the table yet")
            self.mosaic = self.mosaic.add(play.tile)
            return
        ways = self._ways(play)
        if not ways:
            missing = play.on is not None and play.on not in self.played
            why = "name a tile that is on the table" if missing else "its corners do not match"
            raise refusal(play, why)
        if len(ways) > 1:
            raise doubt(play, (self._naming(play, gap) for gap in ways))
        self.mosaic = self.mosaic.add(play.tile, *ways.values())

    def apply(self, move: Move) -> int:
        before = self.copy()
        super().apply(move)
        return self._worth(move, before)

    def _worth(self, move: Move, before: Self) -> int:
        if isinstance(move, Play):
            if not before.played:
                return triominoes.opening_score(move.tile)
            bonus = _bonus(before.mosaic, self.mosaic.cells[move.tile])
            return triominoes.turn_score(move.tile.pips, bonus=bonus)
        draws = before.draws_left - self.draws_left
        # A block may end the turn before its knock is written down.
        gave_up = not before.over and (self.over or isinstance(move, Knock))
        unlucky = gave_up and before.drawn + draws == triominoes.MOST_DRAWS
        return -triominoes.DRAW_COST * draws - (triominoes.NO_PLAY_COST if unlucky else 0)

    def _ways(self, play: Play) -> dict[Gap, Cell]:
        """Each different cell that the play could mean, by the oldest tile beside it."""
        age = list(self.mosaic.cells).index
        places = self.mosaic.places(play.tile)
        ways: dict[frozenset[object], Gap] = {}
        for gap in sorted(places, key=lambda gap: (age(gap.beside), gap.side)):
            if play.on in (None, gap.beside) and play.side in (None, gap.side):
                ways.setdefault(frozenset(gap.cell), gap)
        gaps = list(ways.values())
        if len(self.played) == 1 and all(tile.is_double for tile in self.played):
            del gaps[1:]  # a lone triple is the same on every side
        return {gap: places[gap] for gap in gaps}

    def _naming(self, play: Play, gap: Gap) -> Play:
        beside = Play(play.player, play.tile, gap.beside)
        alone = len(self._ways(beside)) == 1
        return beside if alone else Play(play.player, play.tile, gap.beside, side=gap.side)


def _bonus(mosaic: Mosaic, cell: Cell) -> triominoes.Bonus | None:
    if hexagons := mosaic.hexagons_closed(cell):
        return triominoes.HEXAGONS[hexagons - 1]
    return triominoes.BRIDGE if mosaic.is_bridged(cell) else None
