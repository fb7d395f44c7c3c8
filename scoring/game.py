"""What a game is: its defaults, and the few pieces of code that are its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from scoring import options
from scoring.option import Option

if TYPE_CHECKING:
    from scoring.rules import Rules

Defaults = Mapping[Option[object], str | None]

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
    discipline: str = "doms"
    deals: Mapping[int, int] = field(default_factory=dict)  # players: tiles each
    score_ends: Callable[[Rules, int], int] | None = None  # the ends' total: points pegged
    round_pips: Callable[[int], int] = int  # the pips that a hand's winner takes: points
    target: Option[int] = options.TARGET
    summary: Callable[[Rules], str] = race_summary
    feats: Mapping[str, frozenset[int]] = field(default_factory=dict)  # kind: possible scores
    presets: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # title: options
