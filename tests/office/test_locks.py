"""Slow work runs outside any transaction, and so outside the league's lock."""

import datetime as dt

import pytest
from django.core.mail import EmailMessage
from django.db import connection

from league.access.actors import HOST
from league.clubs.models import Team
from league.fixtures import drafts
from league.fixtures.drafts import publish_fixtures
from league.fixtures.models import Match
from league.fixtures.operations import close_pub
from league.fixtures.scheduler import schedule
from league.fixtures.values import Plan
from tests.builders import signed_in


@pytest.fixture
def depths(night, monkeypatch):
    """How many transactions are open, beyond the test's own, at each search or e-mail."""
    found, own = [], len(connection.atomic_blocks)

    def watched(slow):
        def run(*args):
            found.append(len(connection.atomic_blocks) - own)
            return slow(*args)

        return run

    monkeypatch.setattr(drafts, "schedule", watched(schedule))
    monkeypatch.setattr(EmailMessage, "send", watched(EmailMessage.send))
    return found


def test_previewing_and_publishing_search_without_the_lock(night, start, depths):
    desk = signed_in(night.secretary)
    address = f"/office/test-league/fixtures/preview/?start={start}&rounds=2"
    desk.post(address, {"seen": desk.get(address).context["draft"].digest})
    assert (depths, Match.objects.count()) == ([0, 0], 12)


def test_the_command_searches_without_the_lock(command, tmp_path, start, depths):
    (teams := tmp_path / "teams.csv").write_text("team,venue\nFox,Fox\nHen,Hen\nOwl,Owl\n")
    command("make_fixtures", teams, "--league", "Hill", "--season", "Winter", "--start", start)
    assert depths == [0]
    assert Match.objects.filter(competition__season__name="Winter").count() == 6


def test_a_closure_made_during_the_search_is_honoured(night, start, monkeypatch):
    search, pubs = schedule, list(night.league.pubs.all())

    def interrupted(programme, plan):
        for pub in pubs:
            close_pub(pub, start, start, by=HOST)
        return search(programme, plan)

    monkeypatch.setattr(drafts, "schedule", interrupted)
    publish_fixtures(night.season, Plan(start), by=HOST)
    assert (Match.objects.count(), Match.objects.filter(date=start).count()) == (12, 0)


def test_a_reminder_is_emailed_without_the_lock(night, settings, depths):
    settings.SENDS_EMAIL = True
    Team.objects.update(contact_email="captain@example.org")
    late = night.add_match("Swan", "Plough", night.league.today() - dt.timedelta(7))
    signed_in(night.secretary).post(f"/office/test-league/remind/{late.pk}/swan/")
    assert depths == [0]
