import pytest

from league.seasons.presets import PRESETS
from tests.builders import Night


@pytest.fixture
def darts(db):
    """Seven games of darts, each the best of three."""
    return Night(PRESETS["darts-with-bonuses"].rulebook)
