"""What defines a game: how a hand is settled, how a leg is won, and the `Game` record itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from scoring.options import (
    DEAL,
    LEAD,
    LIGHTEST,
    NEXT_LEAD,
    PARTNERS,
    SCORE,
    SET,
    SPINNER,
    TARGET,
    TIE,
    HouseRules,
    Option,
)
from scoring.tiles import Tile
from scoring.words import counted


class Holder(NamedTuple):
    """Someone whose pips are counted: a whole side, or one of its two partners (0 or 1)."""

    side: int
    player: int | None = None


class Count(NamedTuple):
    """What one holder has left at the end of a hand."""

    pips: int
    lightest_tile: int | None = None  # its pips, where known
    extra: int = 0  # for the double blank, where it counts


class Settlement(NamedTuple):
    """The result of a hand: its winner, if any, and the points that it adds."""

    winner: int | None
    points: int = 0
    draws_leg: bool = False
    against: tuple[int, ...] = ()  # what each side adds, where the lowest total wins

    def added_to(self, scores: Sequence[int]) -> tuple[int, ...]:
        """Returns the sides' scores after this hand."""
        if self.against:
            return tuple(score + more for score, more in zip(scores, self.against, strict=True))
        totals = list(scores)
        if self.winner is not None:
            totals[self.winner] += self.points
        return tuple(totals)


class Outcome(NamedTuple):
    """The result of a leg that has ended."""

    winner: int | None  # None if drawn


def leader(scores: Sequence[int]) -> int | None:
    """Returns the side with the highest score, or None if the highest is shared."""
    best = max(scores)
    return scores.index(best) if scores.count(best) == 1 else None


class Goal:
    """How a leg is won. Here the first side to reach the target wins; other games subclass it."""

    on_peg_board = True
    lowest_wins = False
    can_draw = False
    scores_fall = False  # in the ordinary run of play, and even below 0
    has_penalties = True

    def after_points(self, rules: HouseRules, scores: Sequence[int]) -> Outcome | None:
        """Returns the outcome if these scores end the leg at once, in the middle of a hand."""
        return Outcome(leader(scores)) if max(scores) >= rules.target else None

    def after_hand(
        self, rules: HouseRules, scores: Sequence[int], hands: int, out: int | None
    ) -> Outcome | None:
        """Returns the outcome if the leg is over on these scores, after that many hands."""
        return self.after_points(rules, scores)

    def ahead(self, scores: Sequence[int]) -> int | None:
        """Returns the side that is winning, or None if the best are level."""
        return leader([-score for score in scores] if self.lowest_wins else scores)

    def winners(self, rules: HouseRules, scores: Sequence[int]) -> tuple[int | None, ...]:
        """Returns who can have won a leg that ended on these scores, the likeliest first."""
        return (scores.index(max(scores)) if max(scores) >= rules.target else None,)

    def final_fault(self, rules: HouseRules, scores: Sequence[int]) -> str | None:
        """Returns why a leg with no peg board cannot end on these scores, or None if it can."""
        return None


Defaults = Mapping[Option[object], str | None]
Entry = Literal["hands", "pegs", "rounds", "pairs", "turns", "visits", "legs"]

LINE_GAME: Defaults = {
    SET: "6",
    DEAL: None,  # depends on the number of players
    PARTNERS: "no",
    LEAD: "any",
    NEXT_LEAD: "winner",
    SPINNER: "none",
    TARGET: "100",
}
PIPS_COUNTED: Defaults = {SCORE: "opponents", LIGHTEST: "side", TIE: "draw"}

MATCHING_ENDS = (
    "Shuffle the tiles face down and deal. After the lead, take turns to add a tile to an open end "
    "that shows the same number, with doubles laid across the line. If you can go, you must."
)
FEWEST_PIPS = (
    "Lay your last tile and you have chipped out, which wins the hand. If nobody can go, the hand "
    "is blocked, and the side holding the fewest pips wins it."
)
MISPLAYS = (
    "A tile that does not match can be picked up again until the next player has had their go. "
    "After that it stays where it is."
)


class TurnScores(NamedTuple):
    """The scores that one turn can make, in a game that does not count the open ends."""

    first: frozenset[int]  # of a hand
    later: frozenset[int]
    last: frozenset[int] = frozenset()  # going out


def a_point_a_pip(rules: HouseRules, pips: int) -> int:
    return pips


def race_summary(rules: HouseRules) -> str:
    """Returns a short name for a race to a target, such as "Block, first to 5 hands"."""
    if rules[SCORE] != "hands":
        return f"{rules.title} to {rules.target}"
    if rules.target == 1:
        return f"{rules.title}, one hand"
    return f"{rules.title}, first to {rules.target} hands"


@dataclass(frozen=True, eq=False)
class Game:
    """The definition of one game: its default options, its rules in words, and its own scoring."""

    name: str
    title: str
    defaults: Defaults  # the options that apply to it, and no others
    about: tuple[str, ...]  # paragraphs for a rules page, true whatever the options
    readings: tuple[str, ...] = ()  # what we do where the sources disagree or are silent
    discipline: str = "doms"
    shape: str = "line"  # of the tiles on the table, which picks the referee's kind of hand
    entry: Entry = "hands"
    starts_with: str = "drop"  # the verb in "Ann to drop first"
    opener_is_dealt: bool = False  # whoever holds a certain tile must start
    least_to_go: int = 1  # the fewest points that a handicap may leave a side to score
    tiles: tuple[Tile, ...] = ()  # where they are not a double-N set
    deals: Mapping[int, int] = field(default_factory=dict)  # players: tiles each
    set_aside: int = 0  # tiles taken out before the deal
    draws_a_turn: int = 0  # where there is a limit
    goal: Goal = field(default_factory=Goal)
    # The sides, who went out and their counts: the result, where `score` does not give it.
    settle: Callable[[HouseRules, int, int | None, Mapping[Holder, Count]], Settlement] | None = (
        None
    )
    turn_scores: TurnScores | None = None
    score_ends: Callable[[HouseRules, int], int] | None = None  # the ends' total: points pegged
    score_pips: Callable[[HouseRules, int], int] = a_point_a_pip  # the pips won with a hand: points
    target: Option[int] = TARGET
    summary: Callable[[HouseRules], str] = race_summary
    feats: Mapping[str, frozenset[int]] = field(default_factory=dict)  # kind: possible scores
    presets: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # title: options

    @cached_property
    def options_by_key(self) -> Mapping[str, Option[object]]:
        return {option.key: option for option in self.defaults}


@dataclass(frozen=True)
class LowestTotal(Goal):
    """The goal of a game in rounds: after the last round, the lowest total wins."""

    out_wins_one_round: bool = False  # even against a player left with only the double blank

    on_peg_board = False
    lowest_wins = True
    can_draw = True
    has_penalties = False

    def after_points(self, rules: HouseRules, scores: Sequence[int]) -> None:
        return None

    def after_hand(
        self, rules: HouseRules, scores: Sequence[int], hands: int, out: int | None
    ) -> Outcome | None:
        if hands < rules.rounds:
            return None
        return Outcome(out if out is not None and self._out_wins(rules) else self.ahead(scores))

    def winners(self, rules: HouseRules, scores: Sequence[int]) -> tuple[int | None, ...]:
        out = [side for side, score in enumerate(scores) if not score and self._out_wins(rules)]
        return (self.ahead(scores), *out)

    def final_fault(self, rules: HouseRules, scores: Sequence[int]) -> str | None:
        most = rules.rounds * sum(map(rules.worth, rules.tiles))
        if sum(scores) > most:
            return f"{counted(rules.rounds, 'round')} cannot leave more than {most} in all"
        return None

    def _out_wins(self, rules: HouseRules) -> bool:
        return self.out_wins_one_round and rules.rounds == 1


def settle_round(
    rules: HouseRules, sides: int, out: int | None, counts: Mapping[Holder, Count]
) -> Settlement:
    """Settles a round in which the pips left count against their holder."""
    against = [0] * sides
    for holder, count in counts.items():
        against[holder.side] = count.pips + count.extra
    winner = LowestTotal().ahead(against) if out is None else out
    return Settlement(winner, against=tuple(against))


def rounds_summary(rules: HouseRules) -> str:
    return f"{rules.title}, {counted(rules.rounds, 'round')}"
