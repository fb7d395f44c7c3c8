"""Darts: count down to a double."""

from scoring import dartboard
from scoring.game import Game
from scoring.options import Option, number_from, switch

START: Option[int] = number_from(
    "start",
    "Each leg starts from",
    (301, 501, 701, 801, 1001),
    lambda rules: f"Each leg starts from {rules[START]}.",
)
DOUBLE_IN = switch(
    "double-in",
    "A double is needed to start",
    yes="Nothing counts until a side has hit a double.",
    no="It is a straight start: every dart counts from the first.",
)

DARTS = Game(
    name="darts",
    title="Darts",
    discipline="darts",
    shape="",
    entry="visits",
    defaults={START: "501", DOUBLE_IN: "no"},
    target=START,
    summary=lambda rules: f"{rules[START]}, double in" if rules[DOUBLE_IN] else str(rules[START]),
    feats={"visit": dartboard.VISITS, "finish": dartboard.FINISHES},
    presets={
        "501": {},
        "301": {"start": "301"},
        "301, double in": {"start": "301", "double-in": "yes"},
        "701": {"start": "701"},
        "1001": {"start": "1001"},
    },
    about=(
        "Sides take turns to throw three darts, and take the score off what they have left. "
        "Players on the same side throw in rotation.",
        "The first to reach exactly nothing wins the leg, and the last dart must be a double or "
        "the bull. Go too far, leave 1, or get there without a double, and you are bust: the whole "
        "visit is wiped out.",
    ),
    readings=("For averages, a bust counts as three darts thrown for no score.",),
)
