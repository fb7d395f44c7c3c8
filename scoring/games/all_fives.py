"""All fives, with Muggins and Five Up: multiples of five score in play, and pips at the end."""

from scoring.game import (
    FEWEST_PIPS,
    LINE_GAME,
    MATCHING_ENDS,
    MISPLAYS,
    PIPS_COUNTED,
    Game,
    race_summary,
)
from scoring.options import PEG_BACK, PEG_BACK_SHORT, RESERVE, SPINNER, TARGET

NAMES = {"first": "All fives", "none": "Muggins", "every": "Five Up"}

ALL_FIVES = Game(
    name="all-fives",
    title="All fives",
    defaults={
        **LINE_GAME,
        **PIPS_COUNTED,
        RESERVE: "0",
        SPINNER: "first",
        TARGET: "250",
        PEG_BACK: "0",
        PEG_BACK_SHORT: "zero",
    },
    entry="pegs",
    deals={2: 9, 3: 7, 4: 5},
    score_ends=lambda rules, total: 0 if total % 5 else total,
    score_pips=lambda rules, pips: (pips + 2) // 5 * 5,
    summary=lambda rules: race_summary(rules).replace(rules.title, NAMES[rules[SPINNER]]),
    presets={"All fives": {}, "Muggins": {"spinner": "none"}, "Five Up": {"spinner": "every"}},
    about=(
        f"{MATCHING_ENDS} If you cannot, draw until you can.",
        "Add up the open ends after your tile, counting both halves of a double. If they come to "
        "5, 10, 15 and so on, peg that many.",
        "A spinner counts as a double until it has a tile on each side. Then it drops out of the "
        "sum and its tips open. Each new arm counts once it has a tile on it.",
        f"{FEWEST_PIPS} Pips won with a hand go to the nearest five.",
        f"{MISPLAYS} It scores like any other.",
    ),
    readings=(
        "The names All Fives, Muggins and Five Up are used loosely. Here they have one spinner, "
        "none, and every double a spinner. A score does not have to be called to count.",
        "Pips are added up first and rounded once. A tile that reaches the target ends the leg, "
        "and nothing is counted after it.",
    ),
)
