import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.utils import timezone

from league.access.actors import HOST
from league.access.models import PasswordAttempt
from league.access.operations import new_link
from league.access.throttle import MOST_ATTEMPTS, WINDOW
from league.cards.markers import become_marker, make_marker_code
from league.clubs.operations import set_password
from league.common.errors import Refusal
from tests.builders import Night, lands_on, signed_in, words

SET = "/office/test-league/password/"
DESK = "/office/test-league/"
PASSWORD = "oche double spinner"
ANSWERS = {"username": "Pat Moss", "new_password1": PASSWORD, "new_password2": PASSWORD}


@pytest.fixture
def pat(night):
    set_password(night.league, "Pat Moss", "Pat@Example.org", PASSWORD, by=night.secretary)
    return night.secretary


@pytest.fixture
def rival(db):
    rival = Night(name="Rival League")
    set_password(rival.league, "Sam", "sam@example.org", PASSWORD, by=rival.secretary)
    return rival.secretary


def sign_in(name, password=PASSWORD, **request):
    answers = {"username": name, "password": password}
    return Client().post("/sign-in/password/", answers, follow=True, **request)


def lock_out(name):
    for guess in range(MOST_ATTEMPTS):
        assert sign_in(name, "wrong", REMOTE_ADDR=f"192.0.2.{guess}").status_code == 422


def test_setting_a_password_needs_no_email_and_keeps_only_this_phone_signed_in(night):
    phone, other_phone = signed_in(night.secretary), signed_in(night.secretary)
    assert "Password saved" in words(phone.post(SET, ANSWERS, follow=True))
    assert [each.get(DESK).status_code for each in (phone, other_phone)] == [200, 302]
    assert lands_on(sign_in("Pat Moss")) == DESK


@pytest.mark.parametrize("name", [" pat  MOSS", "PAT@example.org"])
def test_a_secretary_signs_in_by_name_or_email(pat, name):
    assert lands_on(sign_in(name)) == DESK


def test_a_password_can_be_changed_under_the_same_name(pat):
    new = {"new_password1": "knock chalk peg", "new_password2": "knock chalk peg"}
    signed_in(pat).post(SET, ANSWERS | new)
    assert sign_in("Pat Moss").status_code == 422
    assert lands_on(sign_in("Pat Moss", "knock chalk peg")) == DESK


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"new_password2": "another"}, "match"),
        ({"new_password1": "oche", "new_password2": "oche"}, "too short"),
        ({"new_password1": "password", "new_password2": "password"}, "too common"),
        ({"new_password1": "pat moss 1", "new_password2": "pat moss 1"}, "too similar"),
        ({"username": "SAM"}, "Someone else signs in with that name"),
        ({"username": "pat@example.org"}, "goes in the next box"),
        ({"email": "Sam@example.org"}, "Someone else signs in with that address"),
    ],
)
def test_a_poor_answer_is_explained(night, rival, answers, message):
    response = signed_in(night.secretary).post(SET, ANSWERS | answers)
    assert response.status_code == 422
    assert message in words(response)


def test_a_name_taken_at_the_last_moment_is_refused(night, rival):
    with pytest.raises(Refusal, match="Someone else"):
        set_password(night.league, "Sam", "", PASSWORD, by=night.secretary)


def test_only_the_leagues_secretary_can_set_a_password(night, rival):
    marker = become_marker(make_marker_code(night.match, by=HOST), by=AnonymousUser())
    for account in (night.home_captain, marker, rival):
        assert signed_in(account).post(SET, ANSWERS).status_code == 403
        with pytest.raises(PermissionDenied):
            set_password(night.league, "Me", "", PASSWORD, by=account)
    assert Client().post(SET, ANSWERS).url == "/sign-in/"


def test_an_account_without_a_password_cannot_be_signed_in_to(night):
    for password in ("", night.home_captain.password):
        assert sign_in(night.home_captain.username, password).status_code == 422


def test_guesses_lock_the_account_and_not_the_pub(pat, rival, client):
    lock_out("Pat Moss")
    locked = sign_in("pat@example.org")
    assert locked.status_code == 429
    assert "Try again in 15 minutes" in words(locked)
    assert lands_on(sign_in("Sam")) == "/office/rival-league/"
    assert lands_on(client.post(new_link(pat), follow=True)) == DESK


def test_the_lock_ends_however_often_it_is_tried(pat, monkeypatch):
    lock_out("Pat Moss")
    start = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: start + WINDOW / 2)
    assert {sign_in("Pat Moss").status_code for _ in range(MOST_ATTEMPTS)} == {429}
    monkeypatch.setattr(timezone, "now", lambda: start + WINDOW)
    assert lands_on(sign_in("Pat Moss")) == DESK
    # All that is left is the address's count of the tries that were refused since.
    times = list(PasswordAttempt.objects.values_list("made_at", flat=True))
    assert times == [start + WINDOW / 2] * MOST_ATTEMPTS


def test_a_new_password_lifts_the_lock(pat):
    lock_out("Pat Moss")
    signed_in(pat).post(SET, ANSWERS)
    assert lands_on(sign_in("Pat Moss")) == DESK


def test_an_unknown_name_is_answered_like_a_known_one_and_not_stored(db):
    lock_out("nobody")
    assert sign_in("Nobody").status_code == 429
    assert "nobody" not in str(list(PasswordAttempt.objects.values()))
