"""A secretary is reminded, now and then, to download their league."""

import datetime as dt

import pytest
from django.utils import timezone

from league.clubs.models import League
from tests.builders import signed_in, words

DOWNLOAD, NOT_NOW = (f"/office/test-league/take-away/{end}" for end in ("league.zip", "not-now/"))


@pytest.fixture
def secretary(night):
    night.result("Plough", "Swan", darts=(3, 2), doms=(2, 2))
    return signed_in(night.secretary)


@pytest.fixture
def is_reminded_after(secretary, monkeypatch):
    def wait_and_look(days):
        later = timezone.now() + dt.timedelta(days)
        monkeypatch.setattr(timezone, "now", lambda: later)
        return "Keep your own copy" in words(secretary.get("/office/test-league/"))

    return wait_and_look


@pytest.mark.parametrize(("method", "path"), [("GET", DOWNLOAD), ("POST", NOT_NOW)])
def test_a_reminder_comes_six_weeks_after_a_result_and_goes_until_there_are_more(
    night, secretary, is_reminded_after, method, path
):
    assert [is_reminded_after(41), is_reminded_after(1)] == [False, True]
    secretary.generic(method, path)
    assert not is_reminded_after(100)
    night.result("Swan", "Plough", darts=(3, 2), doms=(2, 2))
    assert [is_reminded_after(41), is_reminded_after(1)] == [False, True]


def test_the_demo_reminds_nobody(is_reminded_after):
    League.objects.update(is_demo=True)
    assert not is_reminded_after(50)


def test_a_league_can_be_downloaded_from_a_site_that_cannot_save(secretary, disk):
    disk.is_full = True
    assert secretary.get(DOWNLOAD).status_code == 200
