import random
from dataclasses import replace

import pytest

from scoring import score_game
from scoring.tally.mirror import mirrored
from tests.scoring.random_entries import random_game


@pytest.mark.parametrize("seed", range(40))
def test_changing_the_sides_over_changes_the_score_over(seed):
    terms, events = random_game(random.Random(seed))
    score = score_game(terms, events)
    changed_over = replace(terms, start=terms.start.moved_round(1, 2))
    other = score_game(changed_over, [mirrored(terms, event) for event in events])
    assert other.winner == (None if score.winner is None else 1 - score.winner)
    assert [leg.scores and leg.scores[::-1] for leg in score.legs] == [
        leg.scores for leg in other.legs
    ]
