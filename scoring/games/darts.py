"""Darts: count down to a double."""

from scoring import dartboard
from scoring.game import Game
from scoring.option import number_from, switch

START = number_from("start", "Each leg starts from", 301, 501, 701, 801, 1001)
DOUBLE_IN = switch("double-in", "A double is needed to start")

DARTS = Game(
    name="darts",
    title="Darts",
    discipline="darts",
    defaults={START: "501", DOUBLE_IN: "no"},
    target=START,
    summary=lambda rules: f"{rules[START]}, double in" if rules[DOUBLE_IN] else str(rules[START]),
    feats={"visit": dartboard.VISITS, "finish": dartboard.FINISHES},
    presets={"501": {}, "301, double in": {"start": "301", "double-in": "yes"}},
)
