"""Everything that can be entered in a game, and its form as JSON.

Sides count from 0 and legs from 1. The JSON is stored for ever: add to it, but never change it.
"""

from dataclasses import MISSING, dataclass, field, fields
from types import UnionType
from typing import Any, Literal, get_args, get_origin

from scoring.errors import EntryError, UnreadableError
from scoring.tiles import Tile
from scoring.words import quoted


@dataclass(frozen=True)
class GameResult:
    """The stated result of the whole game; no winner means a draw."""

    winner: int | None
    legs: tuple[int, ...] | None = None
    # Conceded to the winner or, with none, void.
    unplayed: bool = field(default=False, metadata={"stored_if_set": True})


@dataclass(frozen=True)
class LegResult:
    """The stated result of one leg, perhaps with its final pegs."""

    leg: int
    winner: int | None
    scores: tuple[int, ...] | None = None


@dataclass(frozen=True)
class HandResult:
    """The end of a hand: side `out` chipped out or, if that is None, it was blocked.

    `left` has the pips or tiles of each of `holders_to_count`, in that order.
    """

    leg: int
    out: int | None
    left: tuple[int | tuple[Tile, ...] | None, ...] = ()
    lightest_tiles: tuple[int | None, ...] | None = None
    # The side left with it, where it counts extra and their number of pips leaves that out.
    double_blank: int | None = field(default=None, metadata={"stored_if_set": True})
    # The side whose wrong tile gave the hand away, in which case nobody is out.
    misplayed_by: int | None = field(default=None, metadata={"stored_if_set": True})


@dataclass(frozen=True)
class Peg:
    """What one tile or turn scored before any chip point; `out` if it was the side's last."""

    leg: int
    side: int
    points: int
    out: bool = False
    # It was the first tile of its hand, which matters only with `out-on-down: no`.
    down: bool = field(default=False, metadata={"stored_if_set": True})


@dataclass(frozen=True)
class Penalty:
    """Points pegged back from a side."""

    leg: int
    side: int
    points: int


@dataclass(frozen=True)
class MoveLog:
    """A whole leg's moves; `first_side` is the side of the first player that it names."""

    leg: int
    text: str
    first_side: int


@dataclass(frozen=True)
class Feat:
    """A high visit or finish at darts. `player` counts from 0 within the side."""

    side: int
    kind: Literal["visit", "finish"]
    score: int
    player: int | None = None


@dataclass(frozen=True)
class Visit:
    """One turn at darts. `darts` is for a finish, and `player` if not the next in order."""

    leg: int
    side: int
    score: int
    darts: int | None = None
    bust: bool = False  # stated, with or without the score that did it
    player: int | None = None


@dataclass(frozen=True)
class MoveEntry:
    """One move in the log's words, such as "6-3 on 6". Seat `s` is on side `s % sides`."""

    leg: int
    seat: int
    words: str


PlayEvent = HandResult | Peg | Penalty | MoveLog | MoveEntry | Visit
Event = GameResult | LegResult | Feat | PlayEvent


_KINDS: dict[str, type[Event]] = {
    "result": GameResult,
    "leg": LegResult,
    "hand": HandResult,
    "peg": Peg,
    "penalty": Penalty,
    "log": MoveLog,
    "feat": Feat,
    "visit": Visit,
    "move": MoveEntry,
}
_TAGS = {kind: tag for tag, kind in _KINDS.items()}
_LARGEST_NUMBER = 1_000_000
_MISFIT = object()


def event_to_data(event: Event) -> dict[str, Any]:
    """Returns an event as a dictionary that is ready for JSON."""
    values = {
        part.name: _plain(getattr(event, part.name))
        for part in fields(event)
        # So that an event which does not use a newer field is stored as it always was.
        if getattr(event, part.name) is not part.default or "stored_if_set" not in part.metadata
    }
    return {"type": _TAGS[type(event)], **values}


def event_from_data(data: object) -> Event:
    """Returns the event that stored or posted data holds. Raises EntryError if it is malformed.

    A field that has a default may be left out.
    """
    tag = data.get("type") if isinstance(data, dict) else None
    if not isinstance(data, dict) or not isinstance(tag, str) or tag not in _KINDS:
        raise EntryError("That is not a kind of entry that can be scored")
    known = {part.name: part for part in fields(_KINDS[tag])}
    for key in data:
        if key != "type" and key not in known:
            raise EntryError(f"A {tag} entry has no {quoted(str(key))}")
    values = {}
    for name, part in known.items():
        if name in data:
            values[name] = _typed(data[name], part.type)
            if values[name] is _MISFIT:
                raise EntryError(f'The "{name}" of that {tag} entry cannot be read')
        elif part.default is MISSING:
            raise EntryError(f'A {tag} entry needs its "{name}"')
    return _KINDS[tag](**values)


def _plain(value: object) -> object:
    if isinstance(value, Tile):
        return str(value)
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _typed(value: object, annotation: Any) -> Any:
    """Returns `value` as the annotated type, or `_MISFIT` if it is not of that type."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is UnionType:
        readings = (_typed(value, part) for part in parts)
        return next((reading for reading in readings if reading is not _MISFIT), _MISFIT)
    if origin is Literal:
        return value if value in parts else _MISFIT
    if origin is tuple and isinstance(value, list):
        items = tuple(_typed(item, parts[0]) for item in value)
        return _MISFIT if _MISFIT in items else items
    if annotation is Tile and isinstance(value, str):
        try:
            return Tile.parse(value)
        except UnreadableError:
            return _MISFIT
    if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
        return _MISFIT
    return value if type(value) is annotation else _MISFIT
