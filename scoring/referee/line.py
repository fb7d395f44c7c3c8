"""Hands in which the tiles make a line, and which end a played tile goes on.

A move that could mean two different games is refused as ambiguous, never guessed.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

from scoring.errors import AmbiguousMoveError, IllegalMoveError
from scoring.layout import End, Layout
from scoring.options import SPINNER
from scoring.pegboard import tile_worth
from scoring.referee.dealt import DealtHand
from scoring.referee.hand import check_lead, lead_fault, may_hold
from scoring.referee.moves import Play
from scoring.tiles import CARRYING, Tile
from scoring.words import listed


@dataclass
class LineHand(DealtHand):
    """A hand of block, draw, fives and threes or all fives."""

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
        return placings(self.layout, play)

    def misplays(self, seat: int) -> list[Play]:
        """Returns each different wrong way to lay a tile that this player may hold."""
        player, plays = self.table.players[seat], []
        for tile in may_hold(self, seat):
            if not self.played and lead_fault(self, tile):
                plays.append(Play(player, tile, showing=tile.low))
            for showing in sorted(set(tile)):
                plays += wrong_placings(self.layout, Play(player, tile, showing=showing))
        return plays

    def lay(self, seat: int, play: Play) -> None:
        if self.played:
            self.layout.add(play.tile, places_meant(self.layout, play), play.showing)
            return
        if not play.misplay:
            check_lead(self, play.player, play.tile)
        lay_lead(self.layout, play)

    def ends_worth(self) -> int:
        rules = self.table.rules
        return tile_worth(rules, rules.score_ends(self.layout.total), self.out is not None)


def lay_lead(layout: Layout, play: Play) -> None:
    """Lays the first tile of a hand, and refuses a play that names a place for it."""
    if play.on is not None:
        raise refusal(play, "there is no tile on the table yet")
    layout.lead(play.tile)


def places_meant(layout: Layout, play: Play) -> list[int]:
    """Returns the end that a play goes on or, if it makes no difference, each that it may."""
    places = []
    for place, end in enumerate(layout.ends):
        fits = end.number in play.tile or play.showing is not None
        if fits and (play.on is None or end.answers_to(play.on)):
            places.append(place)
    if len(places) == 1:
        return places
    if not places:
        raise refusal(play, _why_nowhere(layout, play.on))
    if not _plainly_alike(layout, places) and len(ways := _ways(layout, play, places)) > 1:
        raise doubt(play, ways)
    return places


def placings(layout: Layout, play: Play) -> list[Play]:
    """Returns each different way to make a play, naming the end only where it matters."""
    places = [place for place, end in enumerate(layout.ends) if end.number in play.tile]
    if len(places) > 1 and len(ways := _ways(layout, play, places)) > 1:
        return ways
    return [play] if places else []


def wrong_placings(layout: Layout, misplay: Play) -> list[Play]:
    """Returns each different way to lay a misplay, on the ends that it does not match."""
    touching = misplay.tile.other_half(misplay.showing or 0)
    places = [place for place, end in enumerate(layout.ends) if end.number != touching]
    return _ways(layout, misplay, places)


def refusal(play: Play, why: str) -> IllegalMoveError:
    """Returns the error for a tile that cannot be played."""
    what = f"{play.tile} {play.where}".rstrip()
    return IllegalMoveError(f"{play.player} cannot play {what}: {why}")


def doubt(play: Play, ways: Iterable[Play]) -> AmbiguousMoveError:
    """Returns the error for a tile that could go in several ways, which it lists."""
    choices = listed((f'"{way.where}"' for way in ways), "or")
    return AmbiguousMoveError(
        f"{play.player}’s {play.tile} could go more than one way: add {choices}"
    )


def _plainly_alike(layout: Layout, places: Sequence[int]) -> bool:
    """Whether these ends are so alike that the tile need not be tried on each."""
    first = layout.ends[places[0]]
    for place in places:
        end = layout.ends[place]
        if end.spins or end.number != first.number or (layout.scored and end.pips != first.pips):
            return False
    return True


def _ways(layout: Layout, play: Play, places: Sequence[int]) -> list[Play]:
    """Returns one play for each different game that laying the tile at `places` leads to."""
    by_outlook: dict[object, End] = {}
    for place in places:
        trial = layout.copy()
        trial.add(play.tile, [place], play.showing)
        by_outlook.setdefault(trial.outlook(), layout.ends[place])
    distinct = list(by_outlook.values())
    return [Play(play.player, play.tile, _name(end, distinct), play.showing) for end in distinct]


def _name(end: End, among: Sequence[End]) -> int | Tile:
    """Returns an end's number if that tells it from the others, or else its tile."""
    alone = sum(other.number == end.number for other in among) == 1
    return end.number if alone else end.tiles[0]


def _why_nowhere(layout: Layout, on: int | Tile | str | None) -> str:
    open_ends = f"the open ends are {listed(layout.shown)}"
    if on is not None and any(end.answers_to(on) for end in layout.ends):
        return f"it does not match, and {open_ends}"
    return f"the {on} is not at an open end" if isinstance(on, Tile) else open_ends
