"""Fives and threes: peg whenever the ends divide by five or by three."""

from scoring.game import LINE_GAME, MATCHING_ENDS, MISPLAYS, Game
from scoring.options import (
    CHIP_POINT,
    FINISH,
    NEXT_LEAD,
    OUT,
    OUT_ON_DOWN,
    PEG_BACK,
    PEG_BACK_SHORT,
    TARGET,
    HouseRules,
    choice,
)

COUNT = choice(
    "count",
    "Ends that divide by five or three score",
    {
        "pub": (
            "One for each five and each three",
            "Peg one for each five and each three in the ends: 9 pegs 3, 10 pegs 2 and 15 pegs 8.",
        ),
        "pips": ("A point a pip", "Ends that divide by five or by three peg their whole total."),
    },
)
_POINT_A_PIP = {"count": "pips", "finish": "reach", "chip-point": "no"}


def score_ends(rules: HouseRules, total: int) -> int:
    """Returns what is pegged for open ends that add up to `total`."""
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
        OUT_ON_DOWN: "yes",
        PEG_BACK: "0",
        PEG_BACK_SHORT: "zero",
    },
    entry="pegs",
    deals={2: 9, 3: 6, 4: 6},
    score_ends=score_ends,
    presets={
        "Fives and threes to 61": {},
        "Fives and threes to 121": {"target": "121"},
        "Fives and threes, a point a pip, to 61": _POINT_A_PIP,
        "Fives and threes, a point a pip, to 251": {**_POINT_A_PIP, "target": "251"},
    },
    about=(
        f"{MATCHING_ENDS} If you cannot, knock: there is no drawing.",
        "Add up the open ends after your tile, counting both halves of a double. You peg if the "
        "total divides exactly by five or by three. The lead counts its own pips.",
        "A hand stops when somebody chips out or nobody can go. Tiles left in hand are worth "
        "nothing. The leg ends the moment that a side gets home.",
        f"{MISPLAYS} It scores like any other.",
    ),
    readings=(
        "Leagues differ on the point for chipping out. Here it is part of the last tile’s score, "
        "so on an exact finish it can take you over, and then neither counts.",
    ),
)
