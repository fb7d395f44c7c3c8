"""Tri-Ominos: three-cornered tiles, with bonuses for bridges and hexagons."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scoring.errors import EntryError
from scoring.game import Count, Game, Goal, Holder, Outcome, Settlement, TurnScores, leader
from scoring.options import DEAL, TARGET, HouseRules
from scoring.tiles import TRIANGLES, Tile

MOST_DRAWS = 3
DRAW_COST = 5
NO_PLAY_COST = 10
GOING_OUT = 25


class Bonus(NamedTuple):
    label: str
    points: int


BRIDGE = Bonus("Bridge", 40)
HEXAGONS = (Bonus("Hexagon", 50), Bonus("Two hexagons", 60), Bonus("Three hexagons", 70))
BONUSES = (BRIDGE, *HEXAGONS)


def opening_score(tile: Tile) -> int:
    """Returns what the first tile of a hand scores, with any bonus for a triple."""
    if not tile.is_double:
        return tile.pips
    return tile.pips + 10 if tile.pips else 40


def turn_score(pips: int | None, draws: int = 0, bonus: Bonus | None = None) -> int:
    """Returns the score of a later turn. `pips` is the sum of the tile laid, or None if none."""
    if not 0 <= draws <= MOST_DRAWS:
        raise EntryError(f"A turn has from 0 to {MOST_DRAWS} draws")
    if pips is None:
        if bonus:
            raise EntryError("There is no bonus without a tile")
        return -DRAW_COST * draws - (NO_PLAY_COST if draws == MOST_DRAWS else 0)
    if pips not in _SUMS:
        raise EntryError(f"No tile adds up to {pips}")
    return pips + (bonus.points if bonus else 0) - DRAW_COST * draws


_SUMS = frozenset(tile.pips for tile in TRIANGLES)


def _scores_after(draws: int) -> frozenset[int]:
    return frozenset(turn_score(pips, draws, bonus) for pips in _SUMS for bonus in (None, *BONUSES))


_TURN_SCORES = TurnScores(
    first=frozenset(map(opening_score, TRIANGLES)),
    later=frozenset(
        score
        for draws in range(MOST_DRAWS + 1)
        for score in (*_scores_after(draws), turn_score(None, draws))
    ),
    last=_scores_after(0),  # a player who has just drawn has another tile
)


class HighestPastTarget(Goal):
    """The goal of Tri-Ominos: the highest score wins, after the hand that reaches the target."""

    on_peg_board = False
    scores_fall = True

    def after_points(self, rules: HouseRules, scores: Sequence[int]) -> None:
        return None

    def after_hand(
        self, rules: HouseRules, scores: Sequence[int], hands: int, out: int | None
    ) -> Outcome | None:
        return None if self.final_fault(rules, scores) else Outcome(leader(scores))

    def final_fault(self, rules: HouseRules, scores: Sequence[int]) -> str | None:
        if max(scores) < rules.target:
            return f"Nobody has reached {rules.target}, so the leg is not won"
        return (
            "The leaders are level, so another hand is played" if leader(scores) is None else None
        )


def settle(
    rules: HouseRules, sides: int, out: int | None, counts: Mapping[Holder, Count]
) -> Settlement:
    """Settles a hand: the winner scores from the tiles that the others hold."""
    left = [count.pips for count in counts.values()]
    if out is not None:
        return Settlement(out, GOING_OUT + sum(left))
    lightest = leader([-pips for pips in left])
    return Settlement(lightest, 0 if lightest is None else sum(left) - 2 * min(left))


TRIOMINOES = Game(
    name="triominoes",
    title="Tri-Ominos",
    defaults={DEAL: None, TARGET: "400"},
    shape="triangles",
    entry="turns",
    opener_is_dealt=True,
    tiles=TRIANGLES,
    deals={2: 9, 3: 7, 4: 7, 5: 6, 6: 6},
    draws_a_turn=MOST_DRAWS,
    turn_scores=_TURN_SCORES,
    goal=HighestPastTarget(),
    settle=settle,
    presets={"Tri-Ominos": {}},
    about=(
        "The 56 tiles are triangles with a number from 0 to 5 in each corner. The highest triple "
        "starts, for its three numbers and 10 more; three blanks are worth 40. Without a triple, "
        "the heaviest tile starts, with no bonus.",
        "Lay a tile side to side with another, so that all the corners that meet agree, and score "
        "its three numbers. Add 40 for a bridge, where its far corner meets another tile too. Add "
        "50 for closing a hexagon, 60 for two at once, or 70 for three.",
        "If nothing goes, draw, and lose 5 for each tile drawn. If three draws bring no luck, lose "
        "another 10 and knock.",
        "Going out earns 25 and everything in the other hands. If nobody can go, the lightest hand "
        "scores the other hands, less its own.",
    ),
    readings=(
        "Editions differ on what makes a bridge. Here it is any tile that touches along a side and "
        "at the corner opposite, unless it closes a hexagon, which scores instead.",
        "You must play if you can. Knocking costs nothing once the pool is too small for three "
        "draws. Nobody scores for a blocked hand if the lightest are level.",
        "The hand in which the target is reached is played out, and then the highest score wins.",
    ),
)
