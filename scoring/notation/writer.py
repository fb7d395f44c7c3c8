"""A leg to text that reads back as the same leg."""

from collections.abc import Iterable, Sequence

from scoring.errors import OptionError, UnreadableError
from scoring.notation.header import starts_with_key
from scoring.notation.lines import Line
from scoring.notation.names import LONGEST_NAME
from scoring.notation.statements import StatementReader
from scoring.referee.leg import Leg
from scoring.referee.moves import (
    Blocked,
    Draw,
    Holds,
    Knock,
    Left,
    Move,
    NewHand,
    PegBack,
    Play,
    Resume,
    Turns,
)
from scoring.text import name_key
from scoring.tiles import Tile
from scoring.words import quoted


def write_log(leg: Leg) -> str:
    for player in leg.players:
        if "," in player or len(player) > LONGEST_NAME or starts_with_key(player):
            raise OptionError(f"A log cannot hold the name {quoted(player)}", "players")
    header = {
        "game": leg.rules.game,
        "players": ", ".join(leg.players),
        **leg.rules.options,
        **dict(leg.notes),
    }
    for key, value in header.items():
        if "#" in value or len(value.splitlines()) > 1:
            raise OptionError(f"A log cannot hold {quoted(value)}: no # or line break", key)
    lines = [f"{key}: {value}".rstrip() for key, value in header.items()]
    reader = StatementReader(leg.players) if _names_overlap(leg.players) else None
    for move, _, hand in leg.steps:
        if isinstance(move, NewHand | Resume):
            lines.append("")
        line = f"hand {hand.number}" if isinstance(move, NewHand) else write_move(move)
        if reader and (mover := getattr(move, "player", None)) and _misread(reader, line, mover):
            line = f"{mover}: {write_action(move)}"
        lines.append(line)
    return "\n".join(lines) + "\n"


def _names_overlap(players: Sequence[str]) -> bool:
    keys = [name_key(player) for player in players]
    return any(one != other and other.startswith(one) for one in keys for other in keys)


def _misread(reader: StatementReader, line: str, player: str) -> bool:
    """Without a colon, Al's "Al left 6-3" is a tile played by Al Left."""
    try:
        return getattr(reader.read(Line(0, line)), "player", None) != player
    except UnreadableError:
        return False


def write_move(move: Move) -> str:
    if isinstance(move, Blocked | NewHand | Resume):
        return write_action(move)
    return f"{move.player} {write_action(move)}"


def write_action(move: Move) -> str:
    """A move's line without its player's name."""
    match move:
        case Play(_, tile, _, showing):
            where = move.where and f" {move.where}"
            if showing is None:
                return f"{tile}{where}"
            return f"{tile.other_half(showing)}-{showing}{where} misplay"
        case Knock(_, misplay):
            return "knock misplay" if misplay else "knock"
        case Draw(_, tiles, misplay):
            return f"draws {_tiles(tiles)}".rstrip() + (" misplay" if misplay else "")
        case Holds(_, tiles):
            return f"holds {_tiles(tiles)}"
        case Turns(_, tiles):
            return f"turns {_tiles(tiles)}"
        case Left(_, held):
            return f"left {held if isinstance(held, int) else _tiles(held) or 0}"
        case PegBack(_, points):
            return f"penalty {points}"
        case Blocked():
            return "blocked"
        case NewHand():
            return "hand"
        case Resume(number, scores):
            return f"hand {number} from {', '.join(map(str, scores))}"


def _tiles(tiles: Iterable[Tile]) -> str:
    return " ".join(map(str, tiles))
