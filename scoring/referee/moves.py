"""The moves that can be made in a leg of dominoes. Each is one line of a log."""

from dataclasses import dataclass, field

from scoring.tiles import Tile

OWN, MEXICAN = "own", "mexican"  # the trains that are not named after a player


@dataclass(frozen=True, slots=True)
class _Logged:
    # Kept so that a move proved false later can be pointed to.
    line: int | None = field(default=None, kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class NewHand(_Logged):
    """The tiles are shuffled and dealt for the next hand."""

    pass


@dataclass(frozen=True, slots=True)
class Resume(_Logged):
    """Starts hand `number` from these scores, after play that was not recorded."""

    number: int
    scores: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Holds(_Logged):
    """Shows the tiles that a player was dealt."""

    player: str
    tiles: tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class Play(_Logged):
    """A player lays a tile.

    `on` is the number of the end, the tile touched or a train. Only a misplay has `showing`: the
    number that it leaves open.
    """

    player: str
    tile: Tile
    on: int | Tile | str | None = None
    showing: int | None = None
    side: int | None = None  # of the triangle touched

    @property
    def where(self) -> str:
        """The place as a log writes it, such as "on 6". Empty if it was not given."""
        side = "" if self.side is None else f" side {self.side}"
        return "" if self.on is None else f"on {self.on}{side}"

    @property
    def misplay(self) -> bool:
        return self.showing is not None


@dataclass(frozen=True, slots=True)
class Knock(_Logged):
    """A player passes. It is a `misplay` if they could have gone."""

    player: str
    misplay: bool = False


@dataclass(frozen=True, slots=True)
class Draw(_Logged):
    """A player draws these tiles in order or, with none named, one that nobody saw."""

    player: str
    tiles: tuple[Tile, ...] = ()
    misplay: bool = False


@dataclass(frozen=True, slots=True)
class Blocked(_Logged):
    """The players agree that nobody can go."""

    pass


@dataclass(frozen=True, slots=True)
class Left(_Logged):
    """The pips or tiles that a player still holds when the hand is over."""

    player: str
    held: int | tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class PegBack(_Logged):
    """A penalty against a player's side."""

    player: str
    points: int


@dataclass(frozen=True, slots=True)
class Turns(_Logged):
    """Two face-down tiles are turned over."""

    player: str
    tiles: tuple[Tile, ...]


Move = NewHand | Resume | Holds | Play | Turns | Knock | Draw | Blocked | Left | PegBack


def tiles_named(move: Move | None) -> tuple[Tile, ...]:
    """Returns the tiles that a move mentions."""
    match move:
        case Play(tile=tile):
            return (tile,)
        case Holds(tiles=tiles) | Draw(tiles=tiles) | Turns(tiles=tiles) | Left(held=tuple(tiles)):
            return tiles
    return ()
