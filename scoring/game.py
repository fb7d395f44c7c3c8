"""What a game is: its defaults, and the few pieces of code that are its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from scoring import options
from scoring.goals import Goal
from scoring.option import Option
from scoring.settle import Count, Holder, Settlement
from scoring.tiles import Tile

if TYPE_CHECKING:
    from scoring.rules import Rules

Defaults = Mapping[Option[object], str | None]
Entry = Literal["hands", "pegs", "rounds", "pairs", "turns", "visits"]

LINE_GAME: Defaults = {
    options.SET: "6",
    options.DEAL: None,  # depends on the number of players
    options.PARTNERS: "no",
    options.LEAD: "any",
    options.NEXT_LEAD: "winner",
    options.SPINNER: "none",
    options.TARGET: "100",
}
PIPS_COUNTED: Defaults = {options.SCORE: "opponents", options.LIGHTEST: "side", options.TIE: "draw"}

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
    "After that it stays where it is, and counts like any other."
)


class TurnScores(NamedTuple):
    """What one turn can score, in a game that scores turns by something other than the ends."""

    first: frozenset[int]  # of a hand
    later: frozenset[int]
    last: frozenset[int] = frozenset()  # going out


def a_point_a_pip(rules: Rules, pips: int) -> int:
    return pips


def race_summary(rules: Rules) -> str:
    if rules[options.SCORE] != "hands":
        return f"{rules.title} to {rules.target}"
    if rules.target == 1:
        return f"{rules.title}, one hand"
    return f"{rules.title}, first to {rules.target} hands"


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    defaults: Defaults  # the options that apply to it, and no others
    about: tuple[str, ...]  # paragraphs for a rules page, true whatever the options
    readings: tuple[str, ...] = ()  # what we do where the sources disagree or are silent
    discipline: str = "doms"
    shape: str = "line"  # of the tiles on the table, which picks the referee's kind of hand
    entry: Entry = "hands"
    tiles: tuple[Tile, ...] = ()  # where they are not a double-N set
    deals: Mapping[int, int] = field(default_factory=dict)  # players: tiles each
    set_aside: int = 0  # tiles taken out before the deal
    draws_a_turn: int = 0  # where there is a limit
    goal: Goal = field(default_factory=Goal)
    # The sides, who went out and their counts: the result, where `score` does not give it.
    settle: Callable[[Rules, int, int | None, Mapping[Holder, Count]], Settlement] | None = None
    turn_scores: TurnScores | None = None
    score_ends: Callable[[Rules, int], int] | None = None  # the ends' total: points pegged
    score_pips: Callable[[Rules, int], int] = a_point_a_pip  # the pips won with a hand: points
    target: Option[int] = options.TARGET
    summary: Callable[[Rules], str] = race_summary
    feats: Mapping[str, frozenset[int]] = field(default_factory=dict)  # kind: possible scores
    presets: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # title: options

    @cached_property
    def options_by_key(self) -> Mapping[str, Option[object]]:
        return {option.key: option for option in self.defaults}
