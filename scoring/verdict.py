"""A refereed leg as a report: data for programs, or a score sheet for people."""

from collections.abc import Sequence
from typing import Any

from scoring.notation.writer import write_move
from scoring.referee.leg import Leg
from scoring.referee.moves import Holds, NewHand, PegBack, Play, Turns
from scoring.referee.record import Step, hand_score, steps_by_hand
from scoring.referee.shapes.line import LineHand
from scoring.results import HandScore


def verdict(leg: Leg) -> dict[str, Any]:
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
        "target": f"{winner} reached {leg.rules.target}" if leg.rules.target else "Played out",
        "unfinished": "Unfinished",
    }
    return f"  {result[hand.ending]}. Points: {_by_side(leg, hand.points)}"


def _by_side(leg: Leg, scores: Sequence[int]) -> str:
    return ", ".join(f"{side} {score}" for side, score in zip(leg.sides, scores, strict=True))


def _name(leg: Leg, side: int | None) -> str | None:
    return None if side is None else leg.sides[side]
