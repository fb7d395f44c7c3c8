import pytest

from tests.simulator import life, site
from tests.simulator.steps.seasons import FORMATS
from tests.simulator.world import STEPS

# Of every ten kinds of step, which each part takes. Two parts are `make test`'s minute.
SHARES = [{0}, {1, 4, 7}, {2, 5, 8}, {3, 6, 9}]
LATER_PARTS = [pytest.param(part, marks=pytest.mark.whole_system) for part in (2, 3)]
# These play the first format, which has every kind of game.
SPARE_SEEDS = [len(FORMATS) * times for times in range(1, 6)]


@pytest.mark.parametrize("part", [0, 1, *LATER_PARTS])
def test_every_kind_of_step_leaves_all_as_it_should_be(transactional_db, part):
    """A whole season, and parts of others until each step in this share has been taken."""
    wanted = [name for number, name in enumerate(STEPS) if number % 10 in SHARES[part]]
    for seed in (4 * part, *SPARE_SEEDS):
        site.empty()
        ran = life.live_a_season(seed, wanted, whole=seed not in SPARE_SEEDS)
        if not (wanted := [name for name in wanted if not ran[name]]):
            break
    assert wanted == []


@pytest.mark.parametrize("preset", site.SINGLES_RULES)
def test_a_singles_season_leaves_all_as_it_should_be(transactional_db, preset):
    ran = life.live_a_season(FORMATS.index(preset), ["play_a_singles_match"], whole=False)
    assert ran["play_a_singles_match"]
