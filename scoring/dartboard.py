"""What three darts can score, worked out from the board."""

_BEDS = range(1, 21)
_OUTER_BULL = 25
_MISS = 0

DOUBLES = frozenset(2 * bed for bed in (*_BEDS, _OUTER_BULL))
DARTS = frozenset({_MISS, _OUTER_BULL, *_BEDS, *DOUBLES, *(3 * bed for bed in _BEDS)})

_TWO_DARTS = {first + second for first in DARTS for second in DARTS}
VISITS = frozenset(two + last for two in _TWO_DARTS for last in DARTS)
FINISHES = frozenset(two + last for two in _TWO_DARTS for last in DOUBLES)
