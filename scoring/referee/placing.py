"""Where a played tile goes. If the move leaves real doubt, it is refused: never guess."""

from collections.abc import Sequence

from scoring.errors import AmbiguousMoveError, IllegalMoveError
from scoring.layout import End, Layout
from scoring.referee.moves import Play
from scoring.tiles import Tile
from scoring.words import listed


def place(layout: Layout, play: Play) -> Layout:
    if not layout.ends:
        if play.on is not None:
            raise refusal(play, "there is no tile on the table yet")
        return layout.lead(play.tile)
    layout, end = covered_end(layout, play)
    return _lay(layout, play, end)


def covered_end(layout: Layout, play: Play) -> tuple[Layout, End]:
    """The end that a tile goes on, in a layout that no longer tells it from any just like it."""
    ends = [end for end in _named_ends(layout, play) if play.misplay or end.number in play.tile]
    if not ends:
        mismatch = "" if play.on is None else "it does not match, and "
        raise refusal(play, mismatch + _open_ends(layout))
    if len(ends) == 1:
        return layout, ends[0]
    ways = _ways(layout, play, ends)
    if len(ways) > 1:
        choices = listed((f'"{way.where}"' for way in ways), "or")
        raise AmbiguousMoveError(
            f"{play.player}'s {play.tile} could go more than one way: add {choices}"
        )
    blurred = layout.blur(ends)
    return blurred, blurred.ends[layout.ends.index(ends[0])]


def placings(layout: Layout, play: Play) -> list[Play]:
    """Each different way to make a play. It says where it goes only if it must."""
    ends = [end for end in layout.ends if end.number in play.tile]
    if len(ends) > 1 and len(ways := _ways(layout, play, ends)) > 1:
        return ways
    return [play] if ends else []


def wrong_placings(layout: Layout, misplay: Play) -> list[Play]:
    """The same, on the ends that the half which touches them does not match."""
    touching = misplay.tile.other_half(misplay.showing or 0)
    return _ways(layout, misplay, [end for end in layout.ends if end.number != touching])


def refusal(play: Play, why: str) -> IllegalMoveError:
    what = f"{play.tile} {play.where}".rstrip()
    return IllegalMoveError(f"{play.player} cannot play {what}: {why}")


def _ways(layout: Layout, play: Play, ends: Sequence[End]) -> list[Play]:
    """The play on one of `ends` for each different game that they lead to."""
    outlooks = [_lay(layout, play, end).outlook() for end in ends]
    distinct = [end for place, end in enumerate(ends) if outlooks.index(outlooks[place]) == place]
    return [Play(play.player, play.tile, _name(end, distinct), play.showing) for end in distinct]


def _name(end: End, among: Sequence[End]) -> int | Tile:
    """Its number if that tells it from the others, or else its tile."""
    alone = sum(other.number == end.number for other in among) == 1
    return end.number if alone else end.tiles[0]


def _lay(layout: Layout, play: Play, end: End) -> Layout:
    showing = play.tile.other_half(end.number) if play.showing is None else play.showing
    return layout.add(play.tile, end, showing)


def _named_ends(layout: Layout, play: Play) -> Sequence[End]:
    on = play.on
    if on is None:
        return layout.ends
    if named := [end for end in layout.ends if on == end.number or on in end.tiles]:
        return named
    why = f"the {on} is not at an open end" if isinstance(on, Tile) else _open_ends(layout)
    raise refusal(play, why)


def _open_ends(layout: Layout) -> str:
    return f"the open ends are {listed(layout.shown)}"
