import datetime as dt
from collections import Counter

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from league.access.actors import HOST
from league.access.models import Account
from league.cards.markers import make_marker_code
from league.cards.models import Card, Score
from league.cards.operations import record_result
from league.clubs.links import invite_captain
from league.clubs.models import League, Player
from league.clubs.queries import demo_league
from league.demo.seed import build_demo
from league.demo.tonight import bring_up_to_date
from league.fixtures.models import Match
from league.play.models import Entry, Game
from scoring.match import StatedScore
from tests.builders import Night, words
from tests.visitor import Visitor


@pytest.fixture(scope="module")
def built(django_db_setup, django_db_blocker):
    """Made once, as it takes seconds. Each test runs in a savepoint inside this transaction."""
    with django_db_blocker.unblock(), transaction.atomic():
        build_demo()
        yield
        transaction.set_rollback(True)


@pytest.fixture
def demo(built, db):
    return demo_league()


def test_half_a_season_is_played_at_every_depth(demo):
    matches = Match.objects.filter(competition__kind="division")
    assert matches.count() == 2 * 6 * 5
    assert matches.exclude(card__sent_at=None).filter(card__flagged=False).count() == 6 * 5
    assert all(
        score.home + score.away == {"darts": 5, "doms": 4}[score.section]
        for score in Score.objects.filter(card__match__competition__one_night=False)
    )
    played = Game.objects.filter(finished=True)  # three are on the boards at the singles night
    assert set(played.values_list("depth", flat=True)) == {"game", "leg", "hand", "move"}
    assert Card.objects.filter(games=None, entries__isnull=False).exists()


def test_a_competition_night_is_half_played_tonight_however_long_ago_it_was_made(demo, monkeypatch):
    then = timezone.now() + dt.timedelta(40)
    monkeypatch.setattr(timezone, "now", lambda: then)
    bring_up_to_date(demo)
    visitor = Visitor(demo.get_absolute_url())
    visitor.tap("Tonight: Singles night")
    assert all(f"Board {board} " in visitor.text for board in (1, 2, 3))
    assert (visitor.text.count("Chalking:"), visitor.text.count("✓")) == (3, 10)


def test_no_pub_has_more_matches_on_a_night_than_boards(demo):
    assert demo.pubs.count() < demo.teams.count()
    matches = Match.objects.filter(competition__one_night=False)  # a night's ties take turns
    booked = Counter((match.date, match.pub) for match in matches.with_names())
    assert all(count <= pub.boards for (_, pub), count in booked.items())


@pytest.mark.parametrize(("role", "days_later"), [("home", 0), ("away", 1), ("home", 1000)])
def test_a_captain_gets_an_unplayed_card_tonight(demo, client, monkeypatch, role, days_later):
    then = timezone.now() + dt.timedelta(days_later)
    monkeypatch.setattr(timezone, "now", lambda: then)
    card = client.post(f"/demo/{role}/", follow=True).context["card"]
    assert (card.match.date, card.started) == (demo.today(), False)
    account = Account.objects.get(pk=client.session["_auth_user_id"])
    assert account.roles.get().team == getattr(card.match, role).team


def test_there_is_a_match_tonight_even_when_all_have_been_played(demo):
    for match in Match.objects.filter(card=None, competition__one_night=False).with_league():
        record_result(match, {"darts": StatedScore((3, 2))}, by=HOST)
    match = bring_up_to_date(demo)
    assert (match.date, match.meeting) == (demo.today(), 2)


def test_the_demos_roles_reach_no_real_league(demo, client):
    real = Night()
    client.post("/demo/secretary/")
    assert client.get("/office/test-league/").status_code == 403
    assert client.post(f"/cards/{real.match.pk}/send/").status_code == 403
    assert client.get("/start/").url == "/me/"
    assert "Home captain" not in words(client.get("/leagues/test-league/"))


def test_a_real_markers_code_does_not_open_the_card_to_the_whole_demo(demo, client):
    real, passer_by = Night(), Client()
    for phone in (client, passer_by):
        phone.post("/demo/secretary/")
    client.post(make_marker_code(real.match, by=HOST).get_absolute_url())
    assert client.get(f"/cards/{real.match.pk}/").status_code == 200
    assert passer_by.get(f"/cards/{real.match.pk}/").status_code == 403


def test_the_demos_secretary_cannot_set_a_password(demo, client):
    assert "password" not in words(client.post("/demo/secretary/", follow=True))
    assert client.post(f"/office/{demo.slug}/password/").status_code == 403


def test_revoking_every_link_leaves_the_buttons_working(demo, client):
    client.post("/demo/secretary/")
    for team in demo.teams.all():
        invite_captain(team, by=HOST)
    for role in demo.roles.all():
        client.post(f"/office/{demo.slug}/links/{role.pk}/revoke/")
    assert not demo.roles.named_links().exists()
    assert "Send the card" in words(client.post("/demo/home/", follow=True))
    assert "Secretary’s desk" in words(client.post("/demo/secretary/", follow=True))


def test_another_site_cannot_press_the_buttons(demo, client):
    assert client.post("/demo/home/", headers={"Origin": "https://example.org"}).status_code == 403


def test_only_its_secretary_deletes_the_demo_and_it_stays_deleted(demo, client):
    Client().post(make_marker_code(bring_up_to_date(demo), by=HOST).get_absolute_url())
    client.post("/demo/home/")
    assert client.post(f"/office/{demo.slug}/delete/").status_code == 403
    client.post("/demo/secretary/")
    assert "No league yet" in words(client.post(f"/office/{demo.slug}/delete/", follow=True))
    assert not any(model.objects.exists() for model in (League, Player, Game, Entry, Account))
    assert build_demo() is None
    assert client.post("/demo/secretary/").status_code == 404


def test_the_demos_book_has_debts_a_fine_to_decide_and_made_up_bank_details(demo, client):
    client.post("/demo/secretary/")
    book = words(client.get(f"/office/{demo.slug}/money/"))
    assert "1 fine to decide" in book
    assert "Owes £" in book
    assert "made up" in demo.book.how_to_pay


def test_the_demo_has_a_badge_and_pages_of_its_own(demo, client):
    about = f"/leagues/{demo.slug}/about/"
    assert "Rule book" in words(client.get(about))
    assert "made up" in words(client.get(f"{about}how-to-join/"))
    assert client.get(f"{about}badge")["Content-Type"] == "image/png"
