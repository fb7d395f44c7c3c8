import pytest
from django.db.models import F
from django.forms import model_to_dict

from league.access.actors import HOST
from league.cards.models import CardGame
from league.cards.operations import open_card
from league.clubs.models import Team
from league.common.prepared import Prepared, Slot
from league.fixtures.models import Match

BY_SLUG = Prepared(
    Team.objects.filter(paper_only=False, slug=Slot("slug"), league=Slot("league")).select_related(
        "pub"
    )
)


def test_each_call_fills_the_slots_by_name(night, django_assert_num_queries):
    with django_assert_num_queries(2):
        swan = BY_SLUG.first(league=night.league.pk, slug="swan")
        plough = BY_SLUG.first(slug="plough", league=night.league.pk)
        assert (swan.pub.name, plough.pub.name) == ("The Swan", "The Plough")
    assert BY_SLUG.all(league=night.league.pk + 1, slug="swan") == []


def test_no_result_is_kept(night):
    assert BY_SLUG.first(league=night.league.pk, slug="swan")
    Team.objects.update(paper_only=True)
    assert BY_SLUG.first(league=night.league.pk, slug="swan") is None


def test_text_stays_text_and_a_number_too_big_to_store_finds_nothing(night):
    assert BY_SLUG.all(league=night.league.pk, slug="swan' OR '%s'='%s") == []
    assert BY_SLUG.all(league=10**30, slug="swan") == []


def test_rows_are_what_the_queryset_itself_gives(night):
    open_card(night.match, by=HOST)
    matches = Match.objects.filter(pk=night.match.pk)
    columns = matches.values_list("date", "planned_for", "struck_out", "card__started", "card")
    [row] = Prepared(columns).all()
    assert row == (night.match.date, None, False, False, night.match.pk)
    assert row[2] is row[3] is False

    games = CardGame.objects.select_related("game").annotate(double=F("number") * 2)
    for ours, theirs in zip(Prepared(games).all(), games, strict=True):
        assert model_to_dict(ours.game) == model_to_dict(theirs.game)
        assert (model_to_dict(ours), ours.double) == (model_to_dict(theirs), 2 * theirs.number)


def test_other_kinds_of_row_are_refused(night):
    with pytest.raises(TypeError, match="models or tuples"):
        Prepared(Team.objects.values("slug")).all()
