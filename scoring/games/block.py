"""Block: no drawing, and the pips left decide each hand."""

from scoring.game import FEWEST_PIPS, LINE_GAME, MATCHING_ENDS, MISPLAYS, PIPS_COUNTED, Game
from scoring.options import LEAD

BLOCK = Game(
    name="block",
    title="Block",
    defaults={**LINE_GAME, **PIPS_COUNTED, LEAD: "highest-tile"},
    deals={2: 6, 3: 6, 4: 6},
    presets={
        "Block to 100": {},
        "Block, first to 5 hands": {"score": "hands", "target": "5"},
        "Block, first to 7 hands": {"score": "hands", "target": "7"},
        "Straight dominoes": {"score": "hands", "target": "1", "tie": "drawn-leg"},
    },
    about=(
        MATCHING_ENDS,
        "If you cannot, knock. The tiles that were not dealt take no part.",
        FEWEST_PIPS,
        MISPLAYS,
    ),
    readings=(
        "Pubs differ on what a hand is worth and on level blocks, so both are house rules. Of two "
        "tiles with the same pips, the one with the higher number is the heavier for the lead.",
    ),
)
