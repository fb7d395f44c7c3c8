"""Only the two captains and the secretary can write to a card without a marker's code."""

import uuid

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.test import Client

from league.access.operations import close_account
from league.cards.lineups import name_players
from league.cards.models import Card, CardEntry
from league.cards.operations import record_result, send_card
from league.play.models import Entry
from scoring import GameResult
from scoring.match import StatedScore
from tests.builders import Night, signed_in

ENTRY = {"pad": "result", "result": "0"}
WRITES = {
    "games/1/": ENTRY,
    "games/1/result/": ENTRY,
    "score/": {"darts_home": 3, "darts_away": 2},
    "players/home/": {"game": 1, "seat": 0, "name": "Zoë"},
    "send/": {},
    "confirm/": {},
    "photos/": {},
    "photos/1/": {},
    "settle/": {"reason": "Why not"},
    "marker/": {},
    "marker/revoke/": {},
}


def strangers(night):
    rival = Night(name="Rival League")
    return [night.other_captain, rival.secretary, rival.home_captain]


def post(client, night, path):
    return client.post(f"/cards/{night.match.pk}/{path}", {"id": uuid.uuid4(), **WRITES[path]})


def test_an_outsider_cannot_write_to_a_card(night):
    for client in [Client(), *map(signed_in, strangers(night))]:
        answers = {path: post(client, night, path).status_code for path in WRITES}
        assert answers == dict.fromkeys(WRITES, 403)
    assert not any(model.objects.exists() for model in (Card, CardEntry, Entry))


@pytest.mark.parametrize("who", ["home_captain", "away_captain", "secretary"])
def test_the_captains_and_the_secretary_can_write_to_a_card(night, who):
    post(signed_in(getattr(night, who)), night, "games/1/")
    assert Entry.objects.get().author == getattr(night, who)


def test_card_operations_refuse_an_outsider_without_a_view(night):
    for stranger in [AnonymousUser(), *strangers(night)]:
        with pytest.raises(PermissionDenied):
            night.enter(1, GameResult(0), by=stranger)
        with pytest.raises(PermissionDenied):
            name_players(night.match, 0, {}, by=stranger)
        with pytest.raises(PermissionDenied):
            send_card(night.match, by=stranger)
    with pytest.raises(PermissionDenied):
        record_result(night.match, {"darts": StatedScore((3, 2))}, by=night.home_captain)


def test_a_revoked_captain_is_refused_by_the_operation_as_well_as_at_the_door(night):
    close_account(night.home_captain)
    with pytest.raises(PermissionDenied):
        night.enter(1, GameResult(0), by=night.home_captain)


def test_a_visitor_who_opens_a_card_is_told_how_to_sign_in(night, client):
    assert client.get(f"/cards/{night.match.pk}/").url == "/sign-in/"


def test_a_post_from_another_site_is_refused(night):
    client = Client(enforce_csrf_checks=True)
    client.force_login(night.home_captain)
    assert post(client, night, "games/1/").status_code == 403
