import random

import pytest

from league.common.errors import Refusal
from league.money.amounts import read_amount, share_prizes, written_amount


@pytest.mark.parametrize(
    ("typed", "pence"),
    {
        **{"4.50": 450, "£4.5": 450, "4,50": 450, "10": 1000, ".07": 7, "50p": 50},
        **{" € 1,200 ": 120000, "1,200.99": 120099, "0": 0, "19.99": 1999},
    }.items(),
)
def test_an_amount_is_read_as_whole_pence(typed, pence):
    assert read_amount(typed) == pence


@pytest.mark.parametrize(
    "typed", ["4.505", "-3", "1e3", "NaN", "£", ".", "1.2.3", "12,34,56", "٣", "100000.01"]
)
def test_what_is_not_plainly_an_amount_is_refused_and_never_rounded(typed):
    with pytest.raises(Refusal):
        read_amount(typed)


def test_an_amount_is_written_in_the_leagues_currency():
    assert (written_amount(120005, "GBP"), written_amount(-5, "EUR")) == ("£1,200.05", "−€0.05")


@pytest.mark.parametrize(
    ("positions", "shares"),
    [
        ([1, 2, 3, 4], [13000, 10000, 7001, 0]),
        ([1, 1, 3, 4], [11500, 11500, 7001, 0]),
        ([1, 1, 1, 4], [10001, 10000, 10000, 0]),
        ([1, 2, 3, 3], [13000, 10000, 3501, 3500]),  # level across the last prize
        ([1, 2], [13000, 10000]),
    ],
)
def test_level_teams_pool_the_prizes_of_the_places_that_they_cover(positions, shares):
    assert share_prizes([13000, 10000, 7001], positions) == shares


def test_every_penny_of_the_prizes_is_paid_and_level_teams_differ_by_one_at_most():
    rng = random.Random(21)
    for _ in range(200):
        prizes = [rng.randrange(20000) for _ in range(rng.randint(0, 8))]
        positions = sorted(rng.randint(1, 5) for _ in range(8))
        shares = share_prizes(prizes, positions)
        assert sum(shares) == sum(prizes)
        for position in positions:
            level = [share for at, share in zip(positions, shares, strict=True) if at == position]
            assert max(level) - min(level) <= 1
