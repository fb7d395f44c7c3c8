"""Draw: block with a boneyard."""

from scoring.game import FEWEST_PIPS, LINE_GAME, MATCHING_ENDS, MISPLAYS, PIPS_COUNTED, Game
from scoring.options import LEAD, RESERVE

DRAW = Game(
    name="draw",
    title="Draw",
    defaults={**LINE_GAME, **PIPS_COUNTED, LEAD: "highest-double", RESERVE: "2"},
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
