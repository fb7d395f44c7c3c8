"""What three darts can score, worked out from the board."""

BEDS = range(1, 21)
OUTER_BULL = 25
_MISS = 0

DOUBLES = frozenset(2 * bed for bed in (*BEDS, OUTER_BULL))
DARTS = frozenset({_MISS, OUTER_BULL, *BEDS, *DOUBLES, *(3 * bed for bed in BEDS)})


def _with_another_dart(scores: frozenset[int]) -> frozenset[int]:
    return frozenset(score + dart for score in scores for dart in DARTS)


VISITS = _with_another_dart(_with_another_dart(DARTS))
MAXIMUM = max(VISITS)
TON = 100  # from which a visit or a finish is worth a mention
FINISHES_WITH = {1: DOUBLES, 2: _with_another_dart(DOUBLES)}
FINISHES = FINISHES_WITH[3] = _with_another_dart(FINISHES_WITH[2])
OPENINGS = FINISHES  # a double and two more darts, in the other order
