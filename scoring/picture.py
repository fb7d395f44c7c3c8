"""The tiles on the table in a form that a page can draw: a line's `Picture`, or a `Spread`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scoring.layout import Layout
from scoring.referee.feet import FeetHand
from scoring.referee.leg import Leg
from scoring.referee.line import LineHand, places_meant
from scoring.referee.moves import Play, Turns
from scoring.referee.trains import TrainsHand
from scoring.referee.triangles import Point, TrianglesHand
from scoring.tiles import Tile


@dataclass(frozen=True)
class Laid:
    """A tile on the table. `first` is its half to the left, or nearer the spinner in an arm."""

    first: int
    second: int
    crosswise: bool
    spinner: bool
    misplay: bool
    latest: bool
    arms: tuple[tuple["Laid", ...], ...] = ()  # those started from a spinner's tips: up to two

    @property
    def tile(self) -> Tile:
        return Tile(self.first, self.second)


Picture = tuple[Laid, ...]  # the main line, left to right
_Place = tuple[Tile, int]  # a tile, and the number that it shows there


class _Played(NamedTuple):
    showing: int
    spinner: bool
    misplay: bool
    places: tuple[_Place, ...]  # where it may lie; more than one if nobody said which


def layout_of(leg: Leg) -> Layout:
    """Returns the open ends of a leg's latest hand. Empty if its tiles do not make a line."""
    return leg.hand.layout if isinstance(leg.hand, LineHand) else Layout()


def picture(leg: Leg) -> Picture:
    """Returns the line of tiles in a leg's latest hand."""
    return Tableau(leg).picture(len(leg.hand.played))


class Tableau:
    """Works out which tile lies against which, using the whole hand so far."""

    def __init__(self, leg: Leg) -> None:
        plays = []
        while layout_of(leg).ends:
            if isinstance(leg.move, Play):
                plays.append((leg.move.tile, _played(leg, leg.move)))
            leg = leg.take_back()
        self.played = dict(reversed(plays))
        self.order = {tile: place for place, tile in enumerate(self.played)}
        self.against: dict[_Place, list[Tile]] = defaultdict(list)
        for tile in list(self.played)[1:]:
            self._find_place(tile, set())

    def picture(self, tiles: int) -> Picture:
        """Returns the line as it was when that many tiles had been played."""
        if not tiles or not self.played:
            return ()
        lead = next(iter(self.played))
        if lead.is_double:
            arms = [*self._arms((lead, lead.high), tiles), (), ()]
            right, left, tips = arms[0], arms[1], tuple(filter(None, arms[2:]))
        else:
            left, right = (sum(self._arms((lead, half), tiles), ()) for half in lead)
            tips = ()
        turned = (replace(laid, first=laid.second, second=laid.first) for laid in reversed(left))
        return (*turned, self._laid(lead, lead.low, tiles, tips), *right)

    def _arms(self, place: _Place, tiles: int) -> list[Picture]:
        next_tiles = sorted(self.against[place], key=self.order.__getitem__)
        return [self._arm(tile, tiles) for tile in next_tiles if self.order[tile] < tiles]

    def _arm(self, tile: Tile, tiles: int) -> Picture:
        showing = self.played[tile].showing
        onward, *tips = self._arms((tile, showing), tiles) or [()]
        return (self._laid(tile, showing, tiles, tuple(tips)), *onward)

    def _laid(self, tile: Tile, showing: int, tiles: int, arms: tuple[Picture, ...]) -> Laid:
        played, latest = self.played[tile], self.order[tile] == tiles - 1
        first = tile.other_half(showing)
        return Laid(first, showing, tile.is_double, played.spinner, played.misplay, latest, arms)

    def _find_place(self, tile: Tile, tried: set[_Place]) -> bool:
        """Gives a tile its place, moving an earlier one whose place was never named if need be."""
        for place in self.played[tile].places:
            if len(self.against[place]) < self._room(place[0]):
                self.against[place].append(tile)
                return True
        for place in self.played[tile].places:
            if place not in tried:
                tried.add(place)
                for number, other in enumerate(self.against[place]):
                    if self._find_place(other, tried):
                        self.against[place][number] = tile
                        return True
        return False

    def _room(self, tile: Tile) -> int:
        sides = 2 if tile.is_double and self.order[tile] == 0 else 1
        return sides + 2 * self.played[tile].spinner


def _played(leg: Leg, play: Play) -> _Played:
    before, newest = layout_of(leg.take_back()), layout_of(leg).ends[-1]
    if not before.ends:
        return _Played(newest.number, newest.spins, play.misplay, ())
    meant = places_meant(before, play)
    touching = (play.on,) if isinstance(play.on, Tile) else before.tiles_at(meant)
    places = tuple((tile, before.ends[meant[0]].number) for tile in touching)
    return _Played(newest.number, newest.spins, play.misplay, places)


class Run(NamedTuple):
    """One row of tiles to draw: a train, a toe of a chicken's foot, or a player's pairs."""

    label: str
    tiles: Picture
    from_double: bool = False  # its first tile is the double that it leaves, shown again


class Cornered(NamedTuple):
    """A triangle. A point (x, y) is x steps to the right, then y steps down and to the right."""

    corners: tuple[tuple[Point, int], ...]
    latest: bool


@dataclass(frozen=True)
class Spread:
    """The table in a game that is not played in one line: rows of tiles, or triangles."""

    runs: tuple[Run, ...] = ()
    triangles: tuple[Cornered, ...] = ()


def spread(positions: Sequence[Leg]) -> Spread:
    """Returns the table after these positions, which are one hand's from its start."""
    leg = positions[-1]
    match leg.hand:
        case TrainsHand() as hand:
            return Spread(tuple(_trains(hand, positions)))
        case FeetHand():
            return Spread(_feet(positions))
        case TrianglesHand() as hand:
            latest = leg.move.tile if isinstance(leg.move, Play) else None
            return Spread(
                triangles=tuple(
                    Cornered(tuple(zip(cell, sorted(tile), strict=True)), tile == latest)
                    for tile, cell in hand.mosaic.cells.items()
                )
            )
    return Spread(tuple(_pairs_taken(positions)))


def _laid(tile: Tile, showing: int, *, misplay: bool = False, latest: bool = False) -> Laid:
    return Laid(tile.other_half(showing), showing, tile.is_double, False, misplay, latest)


def _again(double: Tile) -> Laid:
    return replace(_laid(double, double.high), crosswise=False)


def _trains(hand: TrainsHand, positions: Sequence[Leg]) -> Iterator[Run]:
    owners = [f"{player}’s train" for player in hand.table.players]
    for place, name in enumerate([*owners, "Mexican train"]):
        tiles = [_again(hand.aside[0])]
        for leg in positions:
            if isinstance(leg.move, Play) and isinstance(leg.hand, TrainsHand):
                showing, last = leg.hand.trains[place]
                if last == leg.move.tile:
                    latest = leg is positions[-1]
                    tiles.append(_laid(last, showing, misplay=leg.move.misplay, latest=latest))
        yield Run(name + " (marked)" * (place in hand.marked), tuple(tiles), from_double=True)


def _feet(positions: Sequence[Leg]) -> tuple[Run, ...]:
    runs: list[list[Laid]] = []
    for leg in positions:
        play = leg.move
        if not (isinstance(play, Play) and isinstance(leg.hand, FeetHand)):
            continue
        before = leg.take_back().hand
        showing = leg.hand.layout.ends[-1].number
        laid = _laid(play.tile, showing, misplay=play.misplay, latest=leg is positions[-1])
        if not runs or not isinstance(before, FeetHand):
            runs.append([laid])
            continue
        # Of ends that show the same number, one is as good as another unless the log named it.
        left = [end for end in before.layout.ends if end not in leg.hand.layout.ends]
        covered = max(left, key=lambda end: (end.number == laid.first, play.on in end.tiles))
        if covered.tiles[0].is_double:
            runs.append([_again(covered.tiles[0]), laid])
        else:
            alike = [r for r in runs if r[-1].second == covered.number and not r[-1].crosswise]
            max(alike, key=lambda run: run[-1].tile == play.on).append(laid)
    return tuple(Run("", tuple(run), from_double=place > 0) for place, run in enumerate(runs))


def _pairs_taken(positions: Sequence[Leg]) -> Iterator[Run]:
    for player in positions[-1].players:
        tiles = [
            replace(_laid(tile, tile.low, latest=leg is positions[-1]), crosswise=False)
            for leg in positions
            if isinstance(leg.move, Turns) and leg.move.player == player and leg.points
            for tile in leg.move.tiles
        ]
        if tiles:
            yield Run(f"{player}’s pairs", tuple(tiles))
