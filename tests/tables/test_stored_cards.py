"""A card that has been read is kept, and must never outlive a change."""

import pytest
from django.core.management import call_command
from django.db import transaction

from league.access.actors import HOST
from league.cards.confirmation import settle_card
from league.cards.models import Card, Score
from league.cards.operations import record_result, take_back_result
from league.seasons.presets import WHOLE_MATCH
from league.tables.results import read_season
from scoring.match import StatedScore
from tests.tables.leagues import Letters

pytestmark = pytest.mark.django_db


@pytest.fixture
def league():
    league = Letters()
    league.first, league.second, league.third = map(league.play, ["AB54", "CD63", "AC72"])
    assert scores(league) == ["54", "63", "72"]
    return league


def scores(league):
    fixtures = sorted(read_season(league.season).fixtures, key=lambda fixture: fixture.id)
    return ["".join(f"{s.home}{s.away}" for s in f.scores.values()) for f in fixtures]


def correct(match, home, away):
    settle_card(match, "Misread", by=HOST)
    record_result(match, {WHOLE_MATCH: StatedScore((home, away))}, by=HOST)


def test_cards_that_have_not_changed_are_not_read_again(league, django_assert_max_num_queries):
    with django_assert_max_num_queries(7) as captured:
        scores(league)
    assert not any("cards_score" in query["sql"] for query in captured)


def test_corrections_show_wherever_they_fall_in_the_season(league):
    correct(league.first, 1, 8)
    correct(league.third, 0, 9)
    assert scores(league) == ["18", "63", "09"]


def test_a_result_that_is_taken_back_or_deleted_goes(league):
    take_back_result(league.first, by=HOST)
    Card.objects.filter(match=league.second).delete()
    assert scores(league) == ["", "", "72"]


def test_a_preview_that_is_rolled_back_leaves_nothing_behind(league):
    with transaction.atomic():
        correct(league.second, 2, 7)
        assert scores(league) == ["54", "27", "72"]
        transaction.set_rollback(True)
    assert scores(league) == ["54", "63", "72"]


def test_a_mended_total_shows():
    league = Letters()
    league.play("AB54")
    Score.objects.update(home=0)
    assert scores(league) == ["04"]
    call_command("check_totals", "--mend")
    assert scores(league) == ["54"]
