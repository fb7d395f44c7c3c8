"""Any other game, such as crib or pool. It has no referee, so only its winners are recorded."""

from scoring.game import Game
from scoring.options import DRAWN_LEGS, NAME

OTHER = Game(
    name="other",
    title="Another game",
    discipline="other",
    shape="",
    entry="legs",
    starts_with="go",
    defaults={NAME: "Another game", DRAWN_LEGS: "no"},
    summary=lambda rules: rules.title,
    presets={
        "Another game": {},
        "Crib": {"name": "Crib"},
        "Pool": {"name": "Pool"},
        "Skittles": {"name": "Skittles", "drawn-legs": "yes"},
    },
    about=(
        "Play it by your own rules, and score it in your usual way. Only the winner of each leg, "
        "or of the whole game, is recorded here.",
    ),
)
