"""Block: no drawing, and the pips left decide each hand."""

from scoring.game import LINE_GAME, PIPS_COUNTED, Game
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
)
