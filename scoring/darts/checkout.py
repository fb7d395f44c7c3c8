"""The way out that a player would choose: few darts, big beds, and a double that splits well."""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from scoring.dartboard import BEDS, OUTER_BULL


class _Aim(NamedTuple):
    name: str
    score: int
    bother: int  # how much a player would rather not


# Best first. A missed double 16 leaves double 8; a missed double 19 leaves an odd number.
_FAVOURITE_DOUBLES = (20, 16, 18, 12, 8, 10, 4, 14, 6, 2, 19, 17, 15, 13, 11, 9, 7, 5, 3, 1)
_LAST_DARTS = (
    *(_Aim(f"D{bed}", 2 * bed, 2 * place) for place, bed in enumerate(_FAVOURITE_DOUBLES)),
    _Aim("Bull", 2 * OUTER_BULL, 45),
)
_SETTING_UP = (
    *(_Aim(f"T{bed}", 3 * bed, 65 - bed) for bed in reversed(BEDS)),
    _Aim(str(OUTER_BULL), OUTER_BULL, 60),
    *(_Aim(str(bed), bed, 35) for bed in reversed(BEDS)),
)


def checkout(left: int) -> tuple[str, ...]:
    """Such as ("T20", "D20") for 100. Empty if three darts cannot finish."""
    return _checkouts().get(left, ())


@cache
def _checkouts() -> dict[int, tuple[str, ...]]:
    best: dict[int, tuple[int, tuple[str, ...]]] = {}
    for darts in range(3):
        for first in combinations_with_replacement(_SETTING_UP, darts):
            scored, bother = sum(aim.score for aim in first), sum(aim.bother for aim in first)
            for last in _LAST_DARTS:
                left = scored + last.score
                if left not in best or bother + last.bother < best[left][0]:
                    best[left] = bother + last.bother, tuple(aim.name for aim in (*first, last))
    return {left: route for left, (_, route) in best.items()}
