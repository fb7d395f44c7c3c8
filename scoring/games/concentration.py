"""Concentration: turn two tiles, and keep them if they make the total."""

from collections.abc import Sequence

from scoring.game import Game, Goal, Outcome, TurnScores, leader
from scoring.options import SET, HouseRules, switch

PAIR = 2  # scores are in tiles
AGAIN = switch(
    "again",
    "A pair earns another turn",
    yes="A player who takes a pair goes again.",
    no="The turn passes on, pair or no pair.",
)


def tiles_to_take(rules: HouseRules) -> int:
    """Returns how many tiles are taken in a whole game: all, or all but an odd one."""
    return len(rules.tiles) // PAIR * PAIR


class MostTiles(Goal):
    """The goal of Concentration: when every pair is taken, the most tiles wins."""

    on_peg_board = False
    can_draw = True
    has_penalties = False

    def after_points(self, rules: HouseRules, scores: Sequence[int]) -> Outcome | None:
        return Outcome(leader(scores)) if sum(scores) == tiles_to_take(rules) else None

    def winners(self, rules: HouseRules, scores: Sequence[int]) -> tuple[int | None, ...]:
        return (leader(scores),)

    def final_fault(self, rules: HouseRules, scores: Sequence[int]) -> str | None:
        if odd := [score for score in scores if score % PAIR]:
            return f"Tiles are taken in pairs, so nobody can have {odd[0]}"
        if sum(scores) != tiles_to_take(rules):
            return f"That makes {sum(scores)} tiles, but there are {tiles_to_take(rules)} to take"
        return None


CONCENTRATION = Game(
    name="concentration",
    title="Concentration",
    defaults={SET: "6", AGAIN: "no"},
    shape="face-down",
    entry="pairs",
    starts_with="go",
    deals=dict.fromkeys(range(2, 9), 0),
    turn_scores=TurnScores(first=frozenset({PAIR}), later=frozenset({PAIR})),
    goal=MostTiles(),
    summary=lambda rules: f"{rules.title}, pairs that make {2 * rules[SET]}",
    presets={"Concentration": {}},
    about=(
        "Shuffle the set and lay it out face down in rows. Take turns to show two tiles.",
        "If their pips add up to the same as the highest double, which is 12 in an ordinary set, "
        "they are yours. If not, turn them back where they were, and try to remember them.",
        "When the last pair has gone, the player with the most tiles wins.",
    ),
    readings=(
        "Anybody may start. Some sets leave one tile over, which counts for nobody. If the leaders "
        "are level, the game is drawn.",
    ),
)
