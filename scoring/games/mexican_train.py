"""Mexican Train: a train for each player, and one for everybody."""

from scoring.game import Game, LowestTotal, rounds_summary, settle_round
from scoring.options import DEAL, ROUNDS, SET, choice

FIRST_TURN = choice(
    "first-turn",
    "On their first turn a player lays",
    {
        "single": ("One tile", "A first turn is one tile, like any other."),
        "chain": (
            "As long a train as they can",
            "On their first turn a player may lay a whole run of tiles on their own train.",
        ),
    },
)

MEXICAN_TRAIN = Game(
    name="mexican-train",
    title="Mexican Train",
    defaults={SET: "12", DEAL: None, ROUNDS: None, FIRST_TURN: "single"},
    shape="trains",
    entry="rounds",
    starts_with="go",
    deals={2: 15, 3: 15, 4: 15, 5: 12, 6: 12, 7: 10, 8: 10},
    set_aside=1,
    draws_a_turn=1,
    goal=LowestTotal(out_wins_one_round=True),
    settle=settle_round,
    summary=rounds_summary,
    presets={
        "Mexican Train": {},
        "Mexican Train, one round": {"rounds": "1"},
        "Mexican Train, with a double-nine set": {"set": "9", "deal": "10"},
    },
    about=(
        "Before the deal, put the round’s double in the middle as the engine: the highest in the "
        "first round, and one lower each round after. Every train starts from it.",
        "Each player has a train, and the Mexican train belongs to everybody. On your turn, add a "
        "tile to yours, to the Mexican, or to any train that has a marker on it. If nothing goes, "
        "draw a tile, and if that will not go either, put a marker on your train. It comes off "
        "when you next play there.",
        "Lay a double and you go again, to cover it. If you cannot, it falls to each player in "
        "turn, and nothing else may be played until it is covered.",
        "The round stops when somebody is out or nobody can go. Everyone adds the pips in their "
        "hand to their total, and the lowest total wins. Over one round, the first out wins.",
    ),
    readings=(
        "Published rules differ on doubles. Here one must be covered unless every other tile with "
        "its number is on the table, in which case its player takes their extra go anywhere. You "
        "may go out on a double.",
        "Anybody may start a round. A first-turn run must be on your own train, and may stop when "
        "you like. Level totals are a draw.",
    ),
)
