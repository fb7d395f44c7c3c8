"""The tiles of the games that are not played in one line, in a form that can be drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scoring.mosaic import Point
from scoring.referee.leg import Leg
from scoring.referee.moves import Play, Turns
from scoring.referee.shapes.feet import FeetHand
from scoring.referee.shapes.trains import TrainsHand
from scoring.referee.shapes.triangles import TrianglesHand
from scoring.showing.picture import Laid, Picture
from scoring.tiles import Tile


class Run(NamedTuple):
    """A train, a toe of a chicken's foot, or a player's pairs."""

    label: str
    tiles: Picture
    from_double: bool = False  # its first tile is the double that it leaves, shown again


class Cornered(NamedTuple):
    """A triangle. A point (x, y) is x steps to the right, then y steps down and to the right."""

    corners: tuple[tuple[Point, int], ...]
    latest: bool


@dataclass(frozen=True)
class Spread:
    runs: tuple[Run, ...] = ()
    triangles: tuple[Cornered, ...] = ()


def spread(positions: Sequence[Leg]) -> Spread:
    """The table after these positions, which are one hand's from its start."""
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
