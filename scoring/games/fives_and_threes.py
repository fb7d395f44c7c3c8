"""Fives and threes: peg whenever the ends divide by five or by three."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scoring.game import LINE_GAME, Game
from scoring.option import choice
from scoring.options import CHIP_POINT, FINISH, NEXT_LEAD, OUT, PEG_BACK, TARGET

if TYPE_CHECKING:
    from scoring.rules import Rules

COUNT = choice(
    "count",
    "Ends that divide by five or three score",
    {"pub": "One for each five and each three", "pips": "A point a pip"},
)
_POINT_A_PIP = {"count": "pips", "finish": "reach", "chip-point": "no"}


def score_ends(rules: Rules, total: int) -> int:
    times = sum(total // divisor for divisor in (3, 5) if total % divisor == 0)
    return total if times and rules[COUNT] == "pips" else times


FIVES_AND_THREES = Game(
    name="fives-and-threes",
    title="Fives and threes",
    defaults={
        **LINE_GAME,
        NEXT_LEAD: "rotate",
        TARGET: "61",
        FINISH: "exact",
        COUNT: "pub",
        CHIP_POINT: "yes",
        OUT: "player",
        PEG_BACK: "0",
    },
    deals={2: 9, 3: 6, 4: 6},
    score_ends=score_ends,
    presets={
        "Fives and threes to 61": {},
        "Fives and threes to 121": {"target": "121"},
        "Fives and threes, a point a pip, to 61": _POINT_A_PIP,
        "Fives and threes, a point a pip, to 251": {**_POINT_A_PIP, "target": "251"},
    },
)
