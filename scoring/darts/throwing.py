"""A pub player at the oche, for demonstrations and tests."""

from random import Random

from scoring.dartboard import DOUBLES

_TWENTY_AND_NEIGHBOURS = (20, 20, 20, 20, 20, 1, 1, 5, 5, 12, 18)
_TREBLE, _DOUBLE, _SINGLE = 0.09, 0.15, 0.7  # how often an average player hits each


def random_visit(
    left: int, needs_double_in: bool, skill: float, rng: Random
) -> tuple[int, int | None, bool]:
    """The score, the darts used if it finished, and whether it was bust."""
    score = 0
    for dart in (1, 2, 3):
        if needs_double_in and not score:
            score = rng.choice((40, 32)) if rng.random() < _DOUBLE * skill else 0
            continue
        hit, is_double = _random_dart(left - score, skill, rng)
        score += hit
        if score == left and is_double:
            return score, dart, False
        if left - score <= 1:
            return score, None, True
    return score, None, False


def _random_dart(left: int, skill: float, rng: Random) -> tuple[int, bool]:
    if left <= 40 and left in DOUBLES:
        if rng.random() < _DOUBLE * skill:
            return left, True
        return rng.choice((0, 0, left // 2, left // 2, rng.randint(1, 20))), False
    if left <= 60:
        single = next(left - rest for rest in (40, 32, 16, 8, 4, 2) if 0 < left - rest <= 20)
        return single if rng.random() < _SINGLE else rng.randint(1, 20), False
    return rng.choice(_TWENTY_AND_NEIGHBOURS) * (3 if rng.random() < _TREBLE * skill else 1), False
