"""What games in rounds share: pips count against their holder, and the lowest total wins."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scoring.goals import Goal, Outcome
from scoring.settle import Count, Holder, Settlement
from scoring.words import counted

if TYPE_CHECKING:
    from scoring.rules import Rules


@dataclass(frozen=True)
class LowestTotal(Goal):
    out_wins_one_round: bool = False  # even against a player left with only the double blank

    on_peg_board = False
    lowest_wins = True
    can_draw = True
    has_penalties = False

    def after_points(self, rules: Rules, scores: Sequence[int]) -> None:
        return None

    def after_hand(
        self, rules: Rules, scores: Sequence[int], hands: int, out: int | None
    ) -> Outcome | None:
        if hands < rules.rounds:
            return None
        return Outcome(out if out is not None and self._out_wins(rules) else self.ahead(scores))

    def winners(self, rules: Rules, scores: Sequence[int]) -> tuple[int | None, ...]:
        out = [side for side, score in enumerate(scores) if not score and self._out_wins(rules)]
        return (self.ahead(scores), *out)

    def final_fault(self, rules: Rules, scores: Sequence[int]) -> str | None:
        most = rules.rounds * sum(map(rules.worth, rules.tiles))
        if sum(scores) > most:
            return f"{counted(rules.rounds, 'round')} cannot leave more than {most} in all"
        return None

    def _out_wins(self, rules: Rules) -> bool:
        return self.out_wins_one_round and rules.rounds == 1


def settle_round(
    rules: Rules, sides: int, out: int | None, counts: Mapping[Holder, Count]
) -> Settlement:
    against = [0] * sides
    for holder, count in counts.items():
        against[holder.side] = count.pips + count.extra
    winner = LowestTotal().ahead(against) if out is None else out
    return Settlement(winner, against=tuple(against))


def rounds_summary(rules: Rules) -> str:
    return f"{rules.title}, {counted(rules.rounds, 'round')}"
