"""Block and draw. The pips left decide each hand, and draw adds a boneyard."""

from scoring.game import FEWEST_PIPS, LINE_GAME, MATCHING_ENDS, MISPLAYS, PIPS_COUNTED, Game
from scoring.options import LEAD, MISPLAY, RESERVE

BLOCK = Game(
    name="block",
    title="Block",
    defaults={**LINE_GAME, **PIPS_COUNTED, LEAD: "highest-tile", MISPLAY: "stands"},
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


DRAW = Game(
    name="draw",
    title="Draw",
    defaults={**LINE_GAME, **PIPS_COUNTED, LEAD: "highest-double", RESERVE: "2", MISPLAY: "stands"},
    deals={2: 7, 3: 5, 4: 5},
    presets={"Draw to 100": {}},
    about=(
        MATCHING_ENDS,
        "If you cannot, keep drawing from the boneyard until you can. Knock only when there is "
        "nothing more that you may draw.",
        FEWEST_PIPS,
        MISPLAYS,
    ),
    readings=("Some books let a player draw by choice. Here you draw only when you cannot go.",),
)
