"""Totals pass over the matches whose fees are plainly right, and so must notice when one is not."""

import datetime as dt

import pytest

from league.access.actors import HOST
from league.cards.operations import record_walkover, take_back_result
from league.fixtures.models import Match
from league.money import operations
from league.money.charges import Events, EventsToCharge
from league.money.models import Charge

SCORE = {"darts": (3, 2), "doms": (2, 2)}


@pytest.fixture
def charged(money, night):
    """Swan v Plough, a week ago, with both its fees written down."""
    money.charge("match", 300)
    match = night.result("Swan", "Plough", night.league.today() - dt.timedelta(7), **SCORE)
    operations.write_up(night.league)
    assert money.owed() == {"Swan": 300, "Plough": 300}
    return match


def test_only_matches_without_their_fees_are_read_even_after_a_price_is_corrected(
    money, night, charged
):
    operations.change_charge(Charge.objects.get(), 400, correct=True, by=HOST)
    later = night.result("Swan", "Crown B", **SCORE)
    read = EventsToCharge(Events(night.season)).matches
    assert {each.pk for each in read} == {later.pk, night.match.pk}
    assert money.owed() == {"Swan": 800, "Plough": 400, "Crown B": 400}


@pytest.mark.parametrize(
    "change",
    [
        lambda match: take_back_result(match, by=HOST),
        lambda match: record_walkover(match, "away", by=HOST),
        lambda match: match.home.carried_forward.create(table="darts", up_to=match.date),
        lambda match: Charge.objects.update(since=match.date + dt.timedelta(1)),
        lambda match: Charge.objects.all().delete(),
    ],
    ids=["taken back", "a walkover", "carried forward", "before the price", "no price"],
)
def test_written_fees_lapse_when_the_match_no_longer_calls_for_them(money, charged, change):
    change(charged)
    assert money.owed() == {}


def test_a_divisions_own_price_takes_the_place_of_fees_already_written(money, night, charged):
    money.charge("match", 500, competition=night.division)
    assert money.owed() == {"Swan": 500, "Plough": 500}


def test_a_written_fee_follows_a_change_of_side(money, night, charged):
    Match.objects.filter(pk=charged.pk).update(away=night.entrants["Crown B"])
    assert money.owed() == {"Swan": 300, "Crown B": 300}


def test_headings_keep_the_order_in_which_they_were_first_written(money, night, charged):
    money.charge("entry", 1000)
    operations.write_up(night.league)
    assert money.accounts().income == [("Match played", 600), ("Entering the league", 4000)]
