"""A leg to text that reads back as the same leg."""

from collections.abc import Iterable

from scoring.errors import OptionError
from scoring.notation.header import LONGEST_NAME
from scoring.referee.leg import Leg
from scoring.referee.moves import Blocked, Draw, Holds, Knock, Left, Move, NewHand, PegBack, Play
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
        is_new_hand = isinstance(step.move, NewHand)
        lines.append(f"\nhand {step.hand.number}" if is_new_hand else write_move(step.move))
    return "\n".join(lines) + "\n"


def write_move(move: Move) -> str:
    match move:
        case Play(player, tile, on, showing):
            where = "" if on is None else f" on {on}"
            if showing is None:
                return f"{player} {tile}{where}"
            return f"{player} {tile.other_half(showing)}-{showing}{where} misplay"
        case Knock(player, misplay):
            return f"{player} knock misplay" if misplay else f"{player} knock"
        case Draw(player, tiles):
            return f"{player} draws {_tiles(tiles)}".rstrip()
        case Holds(player, tiles):
            return f"{player} holds {_tiles(tiles)}"
        case Left(player, held):
            return f"{player} left {held if isinstance(held, int) else _tiles(held) or 0}"
        case PegBack(player, points):
            return f"{player} penalty {points}"
        case Blocked():
            return "blocked"
        case NewHand():
            return "hand"


def _tiles(tiles: Iterable[Tile]) -> str:
    return " ".join(map(str, tiles))
