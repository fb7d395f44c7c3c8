"""The command `python -m scoring FILE…`, which referees move logs and prints their verdicts."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit

from scoring.errors import LogError, UnreadableError
from scoring.notation import LARGEST_LOG, check_size, read_log, write_move
from scoring.referee.leg import Leg, Step, hand_score, steps_by_hand
from scoring.referee.line import LineHand
from scoring.referee.moves import Holds, NewHand, PegBack, Play, Turns
from scoring.results import HandScore


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command, and returns its exit status: 1 if any file has a fault."""
    parser = argparse.ArgumentParser(
        prog="python -m scoring", description="Referee and score move logs of dominoes."
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="a move log; - is standard input")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    asked = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # whatever the locale
    refereed = [_report(name, asked.json, titled=len(asked.files) > 1) for name in asked.files]
    return 0 if all(refereed) else 1


def _report(name: str, as_json: bool, titled: bool) -> bool:
    try:
        leg = read_log(_read(name))
    except LogError as error:
        if as_json:
            print(
                json.dumps({"file": name, "error": {"line": error.line, "message": error.reason}})
            )
        else:
            where = name if error.line is None else f"{name}:{error.line}"
            print(f"{where}: {error.reason}", file=sys.stderr)
        return False
    if as_json:
        print(json.dumps({"file": name, **verdict(leg)}))
    else:
        print(f"== {name}\n{score_sheet(leg)}\n" if titled else score_sheet(leg))
    return True


def _read(name: str) -> str:
    try:
        if name == "-":
            data = sys.stdin.buffer.read(LARGEST_LOG + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(LARGEST_LOG + 1)
    except OSError as error:
        raise UnreadableError(f"The file cannot be read: {error.strerror}") from None
    check_size(len(data))
    return decode(data)


def decode(data: bytes) -> str:
    """Returns a file's text, in whichever of the usual encodings it was saved."""
    # UTF-16 with no byte-order mark shows itself by the empty half of its first letter.
    unmarked = {0: ["utf-16-be"], 1: ["utf-16-le"]}.get(data.find(0, 0, 2), [])
    encodings = [*unmarked, "utf-8", "windows-1252"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


def verdict(leg: Leg) -> dict[str, Any]:
    """Returns a leg's result as the data that `--json` prints."""
    data = {
        "game": leg.rules.game,
        "players": list(leg.players),
        "sides": list(leg.sides),
        "scores": list(leg.scores),
        "finished": leg.finished,
        "winner": _name(leg, leg.winner),
        "hands": [_hand_verdict(leg, steps) for steps in steps_by_hand(leg.steps)],
    }
    return data | {"waiting_for": leg.waiting_for} if leg.waiting_for else data


def _hand_verdict(leg: Leg, steps: Sequence[Step]) -> dict[str, Any]:
    score = hand_score(steps)
    data = {
        "ending": score.ending,
        "winner": _name(leg, score.winner),
        "points": list(score.points),
        "pips_left": [rack.pips for rack in steps[-1].hand.racks],
    }
    pegged = [step.points for step in steps if isinstance(step.move, Play | Turns)]
    return data | {"pegged": pegged} if leg.rules.peg_values else data


def score_sheet(leg: Leg) -> str:
    """Returns a leg's moves and scores as text for a person to read."""
    lines = [f"{leg.rules.summary}: {' v '.join(leg.sides)}"]
    lines += [f"{key.capitalize()}: {note}" for key, note in leg.notes]
    for steps in steps_by_hand(leg.steps):
        shown = (step for step in steps if not isinstance(step.move, NewHand | Holds))
        lines += [
            "",
            f"Hand {steps[-1].hand.number}",
            *map(_move_line, shown),
            _result_line(leg, hand_score(steps)),
        ]
    if leg.waiting_for:
        lines.append(f"  Not scored yet: {leg.waiting_for}")
    return "\n".join([*lines, "", f"{_by_side(leg, leg.scores)}: {leg.outcome}"])


def _move_line(step: Step) -> str:
    line = f"  {write_move(step.move)}"
    if not step.points or isinstance(step.move, PegBack):
        return line
    if isinstance(step.hand, LineHand):
        return f"{line:<30} ends {step.hand.layout.total}, pegs {step.points}"
    return f"{line:<30} scores {step.points}"


def _result_line(leg: Leg, hand: HandScore) -> str:
    winner = _name(leg, hand.winner)
    result = {
        "out": f"{winner} chipped out",
        "blocked": f"Blocked, and won by {winner}" if winner else "Blocked, with no winner",
        "misplay": f"Given to {winner} by a wrong tile",
        "target": f"{winner} reached {leg.rules.target}" if leg.rules.target else "Played out",
        "unfinished": "Unfinished",
    }
    return f"  {result[hand.ending]}. Points: {_by_side(leg, hand.points)}"


def _by_side(leg: Leg, scores: Sequence[int]) -> str:
    return ", ".join(f"{side} {score}" for side, score in zip(leg.sides, scores, strict=True))


def _name(leg: Leg, side: int | None) -> str | None:
    return None if side is None else leg.sides[side]
