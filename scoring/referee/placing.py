"""Where a played tile goes. If the move leaves real doubt, it is refused: never guess."""

from collections.abc import Sequence

from scoring.errors import AmbiguousMoveError, IllegalMoveError
from scoring.layout import End, Layout
from scoring.referee.hand import Hand
from scoring.referee.moves import Play
from scoring.tiles import Tile
from scoring.words import listed


def place(hand: Hand, play: Play) -> Layout:
    layout, tile = hand.layout, play.tile
    if play.showing is not None and play.showing not in tile:
        raise IllegalMoveError(f"The {tile} has no {play.showing} to leave showing")
    if not layout.ends:
        if play.on is not None:
            raise IllegalMoveError(f"{_cannot(play)}: there is no tile on the table yet")
        return layout.lead(tile)
    layout, end = covered_end(hand, play)
    return _lay(layout, play, end)


def covered_end(hand: Hand, play: Play) -> tuple[Layout, End]:
    """The end that a tile goes on, in a layout that no longer tells it from any just like it."""
    layout, tile = hand.layout, play.tile
    ends = [end for end in _named_ends(hand, play) if play.misplay or end.number in tile]
    if not ends:
        why = hand.open_ends if play.on is None else f"it does not match, and {hand.open_ends}"
        raise IllegalMoveError(f"{_cannot(play)}: {why}")
    if len(ends) == 1:
        return layout, ends[0]
    ways = distinct_ends(hand, play, ends)
    if len(ways) > 1:
        choices = listed((f'"on {name_end(end, ways)}"' for end in ways), "or")
        raise AmbiguousMoveError(
            f"{play.player}'s {tile} could go more than one way: add {choices}"
        )
    blurred = layout.blur(ends)
    return blurred, blurred.ends[layout.ends.index(ends[0])]


def distinct_ends(hand: Hand, play: Play, ends: Sequence[End]) -> list[End]:
    """One of `ends` for each different game that playing on them leads to."""
    scored = hand.table.rules.pegs_in_play
    outlooks = [_lay(hand.layout, play, end).outlook(scored) for end in ends]
    return [end for place, end in enumerate(ends) if outlooks.index(outlooks[place]) == place]


def name_end(end: End, among: Sequence[End]) -> int | Tile:
    """Its number if that tells it from the others, or else its tile."""
    alone = sum(other.number == end.number for other in among) == 1
    return end.number if alone else end.tiles[0]


def _lay(layout: Layout, play: Play, end: End) -> Layout:
    showing = play.tile.other_half(end.number) if play.showing is None else play.showing
    return layout.add(play.tile, end, showing)


def _named_ends(hand: Hand, play: Play) -> Sequence[End]:
    ends, on = hand.layout.ends, play.on
    if on is None:
        return ends
    if named := [end for end in ends if on == end.number or on in end.tiles]:
        return named
    why = f"the {on} is not at an open end" if isinstance(on, Tile) else hand.open_ends
    raise IllegalMoveError(f"{_cannot(play)}: {why}")


def _cannot(play: Play) -> str:
    where = "" if play.on is None else f" on {play.on}"
    return f"{play.player} cannot play {play.tile}{where}"
