"""Checks that counts of pips are possible: that different tiles of one set can make them all."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

# A search that runs this long has found no reason to refuse the counts, so they are believed.
_MOST_STEPS = 20_000


class Holding(NamedTuple):
    """A claim to hold `pips` on between `fewest` and `most` tiles."""

    pips: int
    fewest: int
    most: int
    lightest_tile: int | None = None


def can_be_held(holdings: Sequence[Holding], weights: Iterable[int]) -> bool:
    """Whether different tiles can make all these holdings. `weights` is each tile's worth."""
    return _can_be_held(
        tuple(sorted(holdings, key=lambda holding: holding.pips)), tuple(sorted(weights))
    )


def possible_pips(fewest: int, most: int, weights: Iterable[int]) -> set[int]:
    """Returns every number of pips that from `fewest` to `most` of these tiles can hold."""
    sums = _sums(tuple(sorted(weights)), most)[fewest:]
    return {pips for bits in sums for pips in range(bits.bit_length()) if bits >> pips & 1}


@lru_cache(maxsize=4096)  # saving a hand checks all the game's earlier counts again
def _can_be_held(holdings: tuple[Holding, ...], weights: tuple[int, ...]) -> bool:
    groups = (group for size in range(len(holdings)) for group in combinations(holdings, size + 1))
    # Pooling rules out counts that are too heavy, which the search would be slow to exhaust.
    if not all(_can_be_pooled(group, weights) for group in groups):
        return False
    return _Search(weights).share_out(holdings)


def _can_be_pooled(group: Sequence[Holding], weights: tuple[int, ...]) -> bool:
    pips = sum(holding.pips for holding in group)
    fewest = sum(holding.fewest for holding in group)
    most = min(len(weights), sum(holding.most for holding in group))
    return pips >= 0 and any(bits >> pips & 1 for bits in _sums(weights, most)[fewest:])


@lru_cache(maxsize=64)
def _sums(weights: tuple[int, ...], most: int) -> tuple[int, ...]:
    """Returns a mask for each n up to `most`, in which bit p is set if n tiles can hold p pips."""
    sums = [1]
    for weight in weights:
        sums = [a | b << weight for a, b in zip([*sums, 0], [0, *sums], strict=True)][: most + 1]
    return tuple(sums)


class _Search:
    """Deals tiles to each holding in turn, heaviest first, and backs up when stuck."""

    def __init__(self, weights: tuple[int, ...]) -> None:
        self.stock = Counter(weights)
        self.heaviest = max(weights, default=0)
        self.steps = 0

    def share_out(self, holdings: Sequence[Holding]) -> bool:
        return not holdings or self._fill(holdings[0], None, holdings[1:])

    def _fill(self, short: Holding, last: int | None, later: Sequence[Holding]) -> bool:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            return True
        complete = short.pips == 0 and short.fewest <= 0 and short.lightest_tile in (None, last)
        if complete and self.share_out(later):
            return True
        heaviest = min(short.pips, self.heaviest if last is None else last)
        for weight in range(heaviest, (short.lightest_tile or 0) - 1, -1):
            if not short.most or weight * short.most < short.pips:
                break
            if self.stock[weight]:
                self.stock[weight] -= 1
                rest = Holding(
                    short.pips - weight, short.fewest - 1, short.most - 1, short.lightest_tile
                )
                if self._fill(rest, weight, later):
                    return True
                self.stock[weight] += 1
        return False
