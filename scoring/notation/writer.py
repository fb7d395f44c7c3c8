"""A leg to text that reads back as the same leg."""

from collections.abc import Iterable

from scoring.errors import OptionError
from scoring.notation.names import LONGEST_NAME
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
from scoring.tiles import Tile
from scoring.words import quoted


def write_log(leg: Leg) -> str:
    for player in leg.players:
        if "," in player or len(player) > LONGEST_NAME:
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
    for step in leg.steps:
        if isinstance(step.move, NewHand | Resume):
            lines.append("")
        is_new_hand = isinstance(step.move, NewHand)
        lines.append(f"hand {step.hand.number}" if is_new_hand else write_move(step.move))
    return "\n".join(lines) + "\n"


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
