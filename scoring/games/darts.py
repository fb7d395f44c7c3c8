"""Darts: count down to a double."""

from scoring import dartboard
from scoring.game import Game
from scoring.options import HouseRules, Option, number, switch

START: Option[int] = number(
    "start",
    "Each leg starts from",
    101,
    3001,
    lambda rules: f"Each leg starts from {rules[START]}.",
)
DOUBLE_IN = switch(
    "double-in",
    "A double is needed to start",
    yes="Nothing counts until a side has hit a double.",
    no="It is a straight start: every dart counts from the first.",
)
BUST = switch(
    "bust",
    "A bust wipes out the whole visit",
    yes="A bust wipes out the whole visit.",
    no="There is no bust: only the dart that goes too far is ignored, and it ends the visit.",
)


def summary(rules: HouseRules) -> str:
    house_rules = ["double in"] * rules[DOUBLE_IN] + ["no bust"] * (not rules[BUST])
    return ", ".join([str(rules[START]), *house_rules])


DARTS = Game(
    name="darts",
    title="Darts",
    discipline="darts",
    shape="",
    entry="visits",
    defaults={START: "501", DOUBLE_IN: "no", BUST: "yes"},
    target=START,
    starts_with="throw",
    least_to_go=4,  # from 3, a side that must start on a double could never finish
    summary=summary,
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
        "the bull. Go too far, leave 1, or get there without a double, and you are bust.",
    ),
    readings=("For averages, a bust counts as three darts thrown.",),
)
