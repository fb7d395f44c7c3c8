"""What darts can score, worked out from the board, and the usual route for each checkout."""

from itertools import combinations_with_replacement
from typing import NamedTuple

BEDS = range(1, 21)
OUTER_BULL = 25
_MISS = 0

DOUBLES = frozenset(2 * bed for bed in (*BEDS, OUTER_BULL))
DARTS = frozenset({_MISS, OUTER_BULL, *BEDS, *DOUBLES, *(3 * bed for bed in BEDS)})


def _with_another_dart(scores: frozenset[int]) -> frozenset[int]:
    return frozenset(score + dart for score in scores for dart in DARTS)


TWO_DARTS = _with_another_dart(DARTS)
VISITS = _with_another_dart(TWO_DARTS)
MAXIMUM = max(VISITS)
TON = 100  # from which a visit or a finish is worth a mention
FINISHES_WITH = {1: DOUBLES, 2: _with_another_dart(DOUBLES)}
FINISHES = FINISHES_WITH[3] = _with_another_dart(FINISHES_WITH[2])
OPENINGS = FINISHES  # a double and two more darts, in the other order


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


_WAYS_TO_SET_UP = tuple(
    aims for darts in range(3) for aims in combinations_with_replacement(_SETTING_UP, darts)
)


def checkout(left: int) -> tuple[str, ...]:
    """Returns the darts that a player would choose to finish, such as ("T20", "D20") for 100.

    It prefers few darts, big beds and a double that splits well. Empty if there is no finish.
    """
    if left not in FINISHES:
        return ()
    last_darts = {aim.score: aim for aim in _LAST_DARTS}
    routes = (
        (*first, last)
        for first in _WAYS_TO_SET_UP
        if (last := last_darts.get(left - sum(aim.score for aim in first)))
    )
    best = min(routes, key=lambda route: sum(aim.bother for aim in route))
    return tuple(aim.name for aim in best)
