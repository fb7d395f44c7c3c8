import pytest

from tests.simulator import life, site
from tests.simulator.steps.seasons import FORMATS
from tests.simulator.world import STEPS

PARTS = 4
# The first takes about a minute, which is the simulator's share of `make test`.
LATER_PARTS = [pytest.param(part, marks=pytest.mark.whole_system) for part in range(1, PARTS)]
# These play the first format, which has every kind of game.
SPARE_SEEDS = [len(FORMATS) * times for times in range(1, 6)]


@pytest.mark.parametrize("part", [0, *LATER_PARTS])
def test_every_kind_of_step_leaves_all_as_it_should_be(transactional_db, part):
    """A whole season, and parts of others until each step in this share has been taken."""
    wanted = list(STEPS)[part::PARTS]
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
