"""A marker's code scores one match, for one night."""

import datetime as dt
import uuid

import pytest
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.utils import timezone

from league.access.actors import HOST
from league.access.models import Account
from league.access.operations import close_account
from league.cards.markers import MOST_MARKERS, make_marker_code, revoke_marker_code
from league.cards.models import MarkerCode
from league.cards.operations import open_card, record_card_entry, send_card
from league.clubs.links import invite_captain, revoke_link
from league.common.errors import Refusal
from league.play.log import Submission
from scoring import GameResult, event_to_data
from tests.builders import HTMX, Night, hand_in, lands_on, post_entry, shown_link, signed_in, words
from tests.cards.helpers import home_win, marker_of


@pytest.fixture
def card(night):
    return f"/cards/{night.match.pk}/"


@pytest.fixture
def link(night, card):
    return shown_link(signed_in(night.home_captain).post(f"{card}marker/", follow=True))


@pytest.fixture
def marker(link):
    phone = Client()
    phone.post(link)
    return phone


def test_the_code_leads_to_the_card_and_a_preview_does_not(link, card, client):
    assert "Start scoring" in words(client.get(link))
    assert client.get(card).url == "/sign-in/"
    assert client.post(link).url == card
    assert client.get(link).url == card
    assert client.get("/me/").url == card


def test_a_markers_link_can_be_pasted_to_sign_in(link, client):
    assert "Start scoring" in words(client.post("/sign-in/", {"link": link}, follow=True))


@pytest.mark.parametrize("who", ["home_captain", "away_captain", "secretary"])
def test_asking_again_shows_the_same_code(night, link, card, who):
    assert shown_link(signed_in(getattr(night, who)).post(f"{card}marker/", follow=True)) == link


def test_what_is_stored_lets_nobody_in(link, client):
    token = MarkerCode.objects.get().token
    assert link.split("/")[-2] not in str(list(MarkerCode.objects.values()))
    for wrong in (f"/cards/mark/{token}/", f"/cards/mark/{token}./", f"{link[:-2]}/"):
        assert client.post(wrong).status_code == 404


def test_a_marker_names_players_and_enters_games(night, marker, card):
    marker.post(
        f"{card}players/home/", {"game": 1, "seat": 0, "player": night.players["Ann Ash"].pk}
    )
    post_entry(marker, night.line(1), "result", result="0")
    line = night.line(1)
    assert (line.player_names()[0], line.game.winner) == (["Ann Ash"], 0)
    assert line.game.entries.get().author.name == "Marker"


def test_a_marker_is_neither_offered_nor_allowed_a_captains_jobs(night, marker, card):
    night.winners(*[0] * 9)
    page = words(marker.get(card))
    assert not any(job in page for job in ("Send the card", "match score", "someone else score"))
    score = {"id": uuid.uuid4(), "darts_home": 3, "darts_away": 2}
    for path in ("score/", "send/", "marker/", "marker/revoke/"):
        assert marker.post(card + path, score).status_code == 403
    for path in ("score/", "marker/"):
        assert marker.get(card + path).status_code == 403


def test_no_marker_or_outsider_can_give_out_a_code_or_send_the_card(night):
    marker = marker_of(night.match, HOST)
    rival = Night(name="Rival League").secretary
    for actor in (marker, night.other_captain, rival, AnonymousUser()):
        for operation in (make_marker_code, revoke_marker_code, send_card):
            with pytest.raises(PermissionDenied):
                operation(night.match, by=actor)
        with pytest.raises(PermissionDenied):
            record_card_entry(night.match, Submission({}, None), by=actor)


def test_a_marker_reaches_no_other_card(night, marker):
    other = night.add_match("Red Lion A", "Plough")
    make_marker_code(other, by=HOST)
    assert marker.get(f"/cards/{other.pk}/").status_code == 403


def test_a_marker_enters_nothing_once_the_card_is_sent(night, marker, link, card, client):
    home_win(night)
    assert post_entry(marker, night.line(1), "undo").status_code == 403
    assert marker.post(f"{card}players/home/", {"game": 1, "seat": 0}).status_code == 403
    assert marker.get(card, headers=HTMX)["HX-Redirect"] == night.match.get_absolute_url()
    assert "nothing left to score" in words(client.post(link))
    with pytest.raises(Refusal, match="has been sent"):
        make_marker_code(night.match, by=night.home_captain)


@pytest.mark.parametrize("who", ["away_captain", "other_captain", "secretary"])
def test_a_phone_that_is_signed_in_stays_so(night, link, card, who):
    account = getattr(night, who)
    phone = signed_in(account)
    response = phone.post(link, follow=True)
    assert (lands_on(response), response.status_code) == (card, 200)
    assert response.context["user"] == account
    assert ("Send the card" in words(response)) == (who != "other_captain")


def test_withdrawing_a_code_stops_its_phones_for_good(night, marker, link, card):
    captain = signed_in(night.home_captain)
    assert "no code now" in words(captain.post(f"{card}marker/revoke/", follow=True))
    assert shown_link(captain.post(f"{card}marker/", follow=True)) != link
    assert marker.get(card).status_code == 403
    assert marker.post(link).status_code == 404


def test_a_code_stops_with_the_link_that_made_it(night):
    role, _ = invite_captain(night.match.home.team, by=HOST)
    marker = marker_of(night.match, role.account)
    revoke_link(role, by=HOST)
    with pytest.raises(PermissionDenied):
        night.enter(1, GameResult(0), by=marker)


def test_a_code_stops_when_the_night_ends(night, marker, link, card, monkeypatch):
    end = MarkerCode.objects.get().expires_at
    monkeypatch.setattr(timezone, "now", lambda: end - dt.timedelta(seconds=1))
    assert marker.get(card).status_code == 200
    monkeypatch.setattr(timezone, "now", lambda: end)
    assert (marker.get(card).status_code, marker.get(link).status_code) == (403, 404)
    assert make_marker_code(night.match, by=HOST).expires_at > end


@pytest.mark.parametrize(
    ("zone", "made", "ends"),
    [
        ("Europe/London", "2026-10-24 20:00+01:00", "2026-10-25 06:00Z"),  # the clocks go back
        ("Europe/London", "2026-10-24 02:00+01:00", "2026-10-25 06:00Z"),
        ("Europe/London", "2026-10-25 00:30+01:00", "2026-10-25 06:00Z"),
        ("Europe/London", "2026-10-20 20:00+01:00", "2026-10-21 06:00+01:00"),
        ("Europe/London", "2026-10-28 01:00Z", "2026-10-28 06:00Z"),
        ("America/Jamaica", "2026-10-24 22:00-05:00", "2026-10-25 06:00-05:00"),
    ],
)
def test_the_night_ends_at_six_in_the_leagues_time(night, monkeypatch, zone, made, ends):
    match = night.add_match("Swan", "Plough", dt.date(2026, 10, 24))
    match.league.time_zone = zone
    monkeypatch.setattr(timezone, "now", lambda: dt.datetime.fromisoformat(made))
    assert make_marker_code(match, by=HOST).expires_at == dt.datetime.fromisoformat(ends)


def hand_in_late(night, by):
    (entry,) = Submission.chain([event_to_data(GameResult(0))], None)
    hand_in(night.match, night.line(1), entry, before_sending=True, by=by)


def test_a_marker_hands_in_late_entries_for_no_other_match(night):
    other = night.add_match("Plough", "Swan")
    open_card(other, by=HOST)
    with pytest.raises(PermissionDenied):
        hand_in_late(night, by=marker_of(other, night.other_captain))


def test_a_revoked_captains_marker_hands_in_nothing(night):
    marker = marker_of(night.match, night.home_captain)
    close_account(night.home_captain)
    with pytest.raises(PermissionDenied):
        hand_in_late(night, by=marker)


def test_markers_codes_add_only_so_many_accounts_and_keep_those_who_scored(night):
    before = Account.objects.count()
    for _ in range(2):
        code = make_marker_code(night.match, by=HOST)
        answers = [Client().post(code.get_absolute_url()) for _ in range(MOST_MARKERS + 1)]
        assert [each.status_code for each in answers] == [302] * MOST_MARKERS + [422]
        assert "revoke it and show a new one" in words(answers[-1])
        if not night.line(1).game.finished:
            night.enter(1, GameResult(0), by=code.markers.first())
        revoke_marker_code(night.match, by=HOST)
    assert Account.objects.count() - before == Session.objects.count() == MOST_MARKERS + 1
    assert night.line(1).game.entries.get().author.name == "Marker"
