"""Who wins a hand and for how much. The referee and the tally both ask here."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from scoring.options import LIGHTEST, PARTNERS, SCORE, TIE

if TYPE_CHECKING:
    from scoring.rules import Rules


class Holder(NamedTuple):
    """Whose pips are counted together: a side, or one of its partners (0 or 1)."""

    side: int
    player: int | None = None


class Count(NamedTuple):
    pips: int
    lightest_tile: int | None = None  # its pips, where known
    extra: int = 0  # for the double blank, where it counts


class Settlement(NamedTuple):
    winner: int | None
    points: int = 0
    draws_leg: bool = False
    against: tuple[int, ...] = ()  # what each side adds, where the lowest total wins

    def added_to(self, scores: Sequence[int]) -> tuple[int, ...]:
        if self.against:
            return tuple(score + more for score, more in zip(scores, self.against, strict=True))
        totals = list(scores)
        if self.winner is not None:
            totals[self.winner] += self.points
        return tuple(totals)


class Undecided(NamedTuple):
    """These sides are level, and their lightest tiles are not all known."""

    sides: tuple[int, ...]


def holders_needed(rules: Rules, sides: int, out: int | None) -> tuple[Holder, ...]:
    """Whose pips must be counted after side `out` chips out, or (None) the hand is blocked."""
    if not rules.counts_pips:
        return ()
    if out is None:
        return _holders(sides, apart=rules[PARTNERS] and rules[LIGHTEST] == "player")
    if rules[SCORE] == "hands":
        return ()
    partner_counts = rules[PARTNERS] and rules[SCORE] == "all"
    return _holders(sides, but_for=None if partner_counts else out)


@cache
def _holders(sides: int, apart: bool = False, but_for: int | None = None) -> tuple[Holder, ...]:
    players = (0, 1) if apart else (None,)
    return tuple(Holder(s, player) for s in range(sides) if s != but_for for player in players)


def settle_hand(
    rules: Rules, sides: int, out: int | None, counts: Mapping[Holder, Count]
) -> Settlement | Undecided:
    """Settle a hand from the counts of `holders_needed`."""
    if not rules.counts_pips:
        return Settlement(out)
    if rules.definition.settle:
        return rules.definition.settle(rules, sides, out, counts)
    best = _lightest_sides(counts) if out is None else (out,)
    if len(best) > 1 and rules[TIE] == "lightest-tile":
        tiles = [(h.side, count.lightest_tile) for h, count in counts.items() if h.side in best]
        known = [(side, pips) for side, pips in tiles if pips is not None]
        if len(known) < len(tiles):
            return Undecided(best)
        best = _sides_with_least(known)
    if len(best) > 1:
        return Settlement(None, draws_leg=rules[TIE] == "drawn-leg")
    return Settlement(best[0], _winnings(rules, best[0], counts, blocked=out is None))


def _lightest_sides(counts: Mapping[Holder, Count]) -> tuple[int, ...]:
    return _sides_with_least([(holder.side, count.pips) for holder, count in counts.items()])


def _sides_with_least(weights: list[tuple[int, int]]) -> tuple[int, ...]:
    least = min(pips for _, pips in weights)
    return tuple(sorted({side for side, pips in weights if pips == least}))


def _winnings(rules: Rules, winner: int, counts: Mapping[Holder, Count], blocked: bool) -> int:
    score = rules[SCORE]
    if score == "hands":
        return 1
    own = others = 0
    for holder, count in counts.items():
        if holder.side == winner:
            own += count.pips
        else:
            others += count.pips
    pips = {
        "opponents": others,
        "excess": max(0, others - own) if blocked else others,
        "all": others + own,
    }
    return rules.score_pips(pips[score])
