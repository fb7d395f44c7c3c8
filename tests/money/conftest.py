import pytest

from tests.money.books import Treasury


@pytest.fixture
def money(night):
    return Treasury(night)
