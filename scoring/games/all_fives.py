"""All fives, with Muggins and Five Up: multiples of five score in play, and pips at the end."""

from scoring.game import LINE_GAME, PIPS_COUNTED, Game
from scoring.options import PEG_BACK, RESERVE, SPINNER, TARGET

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
    },
    deals={2: 9, 3: 7, 4: 5},
    score_ends=lambda rules, total: 0 if total % 5 else total,
    round_pips=lambda pips: (pips + 2) // 5 * 5,
    presets={"All fives": {}, "Muggins": {"spinner": "none"}, "Five Up": {"spinner": "every"}},
)
