"""Where a captain's link leads."""

import datetime as dt
import re

import pytest
from django.utils import timezone

from league.access.actors import HOST
from league.cards import signatures
from league.cards.forfeits import forfeit
from league.cards.models import Absent
from league.cards.operations import record_walkover
from league.fixtures.operations import move_match
from tests.builders import signed_in, words

TUESDAY = dt.date(2026, 10, 6)


@pytest.fixture
def landing(night, monkeypatch):
    move_match(night.match, TUESDAY, by=HOST)

    def at(utc):
        monkeypatch.setattr(timezone, "now", lambda: dt.datetime.fromisoformat(f"{utc}+00:00"))
        return signed_in(night.away_captain).get("/me/").url

    return at


@pytest.mark.parametrize(
    ("utc", "opens"),
    [
        ("2026-10-05 22:59", False),
        ("2026-10-05 23:00", True),  # midnight in London
        ("2026-10-07 04:59", True),
        ("2026-10-07 05:00", False),  # six in the morning there
    ],
)
def test_tonights_card_opens_until_six_the_next_morning(night, landing, utc, opens):
    assert landing(utc) == (f"/cards/{night.match.pk}/" if opens else "/cards/")


def test_the_day_is_the_leagues_own(night, landing):
    night.league.time_zone = "Pacific/Auckland"
    night.league.save()
    assert landing("2026-10-05 12:00") == f"/cards/{night.match.pk}/"


def test_a_card_in_progress_comes_first_and_says_that_it_is_not_sent(night, landing):
    night.add_match("Crown B", "Swan", TUESDAY + dt.timedelta(7))
    night.winners(0)
    address = landing("2026-10-13 19:00")
    assert address == f"/cards/{night.match.pk}/"
    assert "from Tue 6 Oct has not been sent" in words(signed_in(night.away_captain).get(address))


def test_the_list_has_only_the_teams_own_matches(night, landing):
    night.add_match("Swan", "Crown B", dt.date(2026, 11, 3))
    night.add_match("Swan", "Plough", dt.date(2026, 11, 10))
    page = words(signed_in(night.away_captain).get(landing("2026-10-20 12:00")))
    assert "Not sent yet Red Lion A v Crown B Tue 6 Oct" in page
    assert "Coming matches (1) Swan v Crown B Tue 3 Nov" in page


def test_a_stray_tap_on_a_later_card_does_not_hide_tonights(night, landing):
    tonight = night.add_match("Crown B", "Swan", TUESDAY - dt.timedelta(7))
    night.winners(0)
    assert landing("2026-09-29 19:00") == f"/cards/{tonight.pk}/"


def test_a_walkover_or_a_forfeit_is_not_listed_as_a_score_that_was_sent(night):
    record_walkover(night.match, Absent.AWAY, by=HOST)
    played = night.result("Crown B", "Swan", darts=(3, 2), doms=(2, 2))
    played.refresh_from_db()
    forfeit(played, 0, [], "A ringer", seen=signatures.version(played.card), by=HOST)
    page = words(signed_in(night.away_captain).get("/cards/"))
    assert re.search(r"Red Lion A v Crown B \w+ \d+ \w+( \d{4})? Walkover", page)
    assert re.search(r"Crown B v Swan \w+ \d+ \w+( \d{4})? Forfeited", page)
    assert "5–0" not in page
