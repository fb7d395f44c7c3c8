"""Draw: block with a boneyard."""

from scoring.game import LINE_GAME, PIPS_COUNTED, Game
from scoring.options import LEAD, RESERVE

DRAW = Game(
    name="draw",
    title="Draw",
    defaults={**LINE_GAME, **PIPS_COUNTED, LEAD: "highest-double", RESERVE: "2"},
    deals={2: 7, 3: 5, 4: 5},
    presets={"Draw to 100": {}},
)
