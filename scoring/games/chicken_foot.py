"""Chicken Foot: every double needs three toes before play goes on."""

from scoring.game import Game, LowestTotal, rounds_summary, settle_round
from scoring.options import DEAL, DOUBLE_BLANK, ROUNDS, SET, Option, number_from

TOES = 3
ARMS: Option[int] = number_from(
    "arms",
    "Tiles that the opening double needs",
    (4, 6),
    lambda rules: f"The opening double needs {rules[ARMS]} tiles before play goes anywhere else.",
)

CHICKEN_FOOT = Game(
    name="chicken-foot",
    title="Chicken Foot",
    defaults={SET: "9", DEAL: None, ROUNDS: None, ARMS: "4", DOUBLE_BLANK: "50"},
    shape="feet",
    entry="rounds",
    opener_is_dealt=True,
    deals={**dict.fromkeys(range(2, 8), 7), 8: 6},
    draws_a_turn=1,
    goal=LowestTotal(),
    settle=settle_round,
    summary=rounds_summary,
    presets={"Chicken Foot": {}},
    about=(
        "The highest double starts the first round, and the next one down starts each round after. "
        "Whoever holds it lays it. If it is in the boneyard, take turns to draw until it turns up.",
        "The opening double must have all its arms before anybody plays elsewhere. After that, "
        "match any open end. Each new double is a chicken foot: play waits for its three toes.",
        "With nothing to play, draw a single tile: lay it if it goes, and knock if not.",
        "The round stops when somebody is out or nobody can go. Everyone adds the pips in their "
        "hand to their total, with a heavy price on the double blank. The lowest total wins.",
    ),
    readings=(
        "Published rules differ on a foot that can never be finished. Here it blocks the round, "
        "once the boneyard has been drawn. You may go out on a double. Level totals are a draw.",
    ),
)
