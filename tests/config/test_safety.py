"""Headers, logs, limits and the pages for what goes wrong."""

import logging
import re
import smtplib
import sqlite3
import uuid
from contextlib import suppress
from pathlib import Path

import pytest
from django.core import mail
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.test import Client

from league.access import throttle
from league.common.outages import outage
from league.common.tokens import new_secret
from league.config import settings as site_settings
from league.config.logs import Formatter
from league.scorer import operations
from tests.builders import post_entry, signed_in, words
from tests.config.test_routes import ROUTES

INLINE = re.compile(
    r"""<style|<script(?![^>]*(src=|application/json))|<[^>]*\s(style|on\w+|hx-on\S*)=["']"""
)
SECRET_PART = re.compile(r"<\w+:(secret|code)>")


@pytest.fixture
def visitor(db):
    return Client(raise_request_exception=False)


def test_no_template_needs_what_the_policy_forbids(settings):
    templates = list(Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html"))
    markup = {path: re.sub(r"{%.*?%}", "", path.read_text(encoding="utf-8")) for path in templates}
    found = [path.name for path, text in markup.items() if INLINE.search(text)]
    assert templates
    assert found == []


@pytest.mark.parametrize("route", [route for route in ROUTES.values() if SECRET_PART.search(route)])
def test_a_fault_is_logged_without_the_secret_in_its_address(visitor, monkeypatch, caplog, route):
    secret = new_secret()
    for target in ("django.db.models.QuerySet.filter", "django.core.signing.Signer.unsign"):
        monkeypatch.setattr(target, lambda *args, **kwargs: {}[secret])
    response = visitor.get(re.sub(r"<.*?>", "1", SECRET_PART.sub(secret, route)))
    assert response.status_code == 500
    assert "The fault is ours" in words(response)
    ours = [each for each in logging.root.handlers if isinstance(each.formatter, Formatter)]
    log = "".join(handler.format(record) for handler in ours for record in caplog.records)
    assert "KeyError" in log
    assert secret not in log


def test_a_full_disk_acknowledges_nothing_and_the_entry_can_be_sent_again(night, disk):
    captain, line, id = signed_in(night.home_captain), night.line(7), str(uuid.uuid4())
    captain.raise_request_exception, disk.is_full = False, True
    refused = post_entry(captain, line, "peg", peg="0:4", id=id)
    assert (refused.status_code, refused.get("Entry-Received")) == (503, None)
    assert "Its disk is full" in words(refused)
    disk.is_full = False
    assert post_entry(captain, line, "peg", peg="0:4", id=id)["Entry-Received"] == id
    assert line.game.legs.get().scores == [4, 0]


def test_a_command_names_a_full_disk(command, disk):
    disk.is_full = True
    with pytest.raises(CommandError, match=r"^The disk is full\.$"):
        command("invite", "--new-league")


def test_sqlites_error_for_a_full_disk_is_reported_as_one():
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count=1")
    with pytest.raises(sqlite3.Error) as full:
        database.execute("CREATE TABLE pubs (name)")
    database.close()
    assert outage(full.value) == "The disk is full."


def test_a_database_that_has_lost_its_tables_gives_a_503(visitor):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE clubs_league RENAME TO elsewhere")
    response = visitor.get("/")
    assert (response.status_code, response["Cache-Control"]) == (503, "no-store")
    assert "cannot reach its database" in words(response)


def test_a_fault_of_ours_is_not_called_an_outage():
    assert outage(DatabaseError("Save with update_fields did not affect any rows.")) is None
    assert outage(FileNotFoundError()) is None


@pytest.mark.parametrize(
    "form", [{"link": "x" * 3_000_000}, dict.fromkeys(map(str, range(1001)), 1)]
)
def test_too_much_typing_is_refused_with_the_limit(visitor, form):
    response = visitor.post("/sign-in/", form)
    assert response.status_code == 413
    assert "2.5 MB of typing in up to 1000 boxes" in words(response)


@pytest.mark.parametrize("path", ["/leagues/test-league/find/?q=a%00", "/cards/mark/a%00/"])
def test_a_null_character_never_reaches_the_database(night, visitor, path):
    assert visitor.get(path).status_code == 400


def test_the_403_and_404_pages_say_where_to_go(night, visitor):
    missing = visitor.get("/no-such-page/")
    forbidden = signed_in(night.home_captain).get("/office/test-league/")
    assert (missing.status_code, forbidden.status_code) == (404, 403)
    # The masthead has such links on every page.
    assert 'href="/">Go to the table' in missing.text.split("<main")[1]
    assert 'href="/me/">My cards' in forbidden.text.split("<main")[1]


def test_visitors_behind_the_proxy_each_have_their_own_limit(visitor, settings, monkeypatch):
    settings.SITE_URL = "https://league.example.org"
    monkeypatch.setattr(operations, "GAMES_AN_HOUR_FROM_ONE_ADDRESS", 1)
    senders = ["198.51.100.1", "198.51.100.2", "198.51.100.3, 198.51.100.1"]
    preset = re.search(r'/score/new/[^"]+', visitor.get("/score/").text)[0]
    answers = [visitor.post(preset, headers={"X-Forwarded-For": each}) for each in senders]
    assert [answer.status_code for answer in answers] == [302, 302, 429]


def test_guesses_at_many_accounts_are_limited_by_address(visitor, monkeypatch):
    monkeypatch.setattr(throttle, "MOST_FROM_ONE_ADDRESS", 2)

    def guess(name, **request):
        return visitor.post("/sign-in/password/", {"username": name, "password": "x"}, **request)

    assert [guess(name).status_code for name in "abc"] == [422, 422, 429]
    assert visitor.post("/sign-in/recover/", {"code": "A" * 20}).status_code == 429
    assert guess("d", REMOTE_ADDR="198.51.100.1").status_code == 422


def test_a_right_answer_buys_an_address_no_more_guesses(db, rf, monkeypatch):
    monkeypatch.setattr(throttle, "MOST_FROM_ONE_ADDRESS", 2)
    request = rf.post("/")
    for is_right in (False, True, True, False):
        with suppress(LookupError), throttle.from_one_address(request):
            if not is_right:
                raise LookupError
    with pytest.raises(throttle.TooManyAttempts), throttle.from_one_address(request):
        pass


def test_an_e_mail_that_fails_is_logged_with_its_cause(monkeypatch, caplog):
    def refuse(*args, **kwargs):
        raise smtplib.SMTPAuthenticationError(535, b"Wrong password")

    monkeypatch.setattr(smtplib, "SMTP", refuse)
    server = mail.get_connection(site_settings.EMAIL_BACKEND, host="mail.example.org")
    with pytest.raises(smtplib.SMTPException):
        mail.send_mail("Card", "Please", None, ["ann@example.org"], connection=server)
    assert re.search("not sent through mail.example.org:587.*Wrong password", caplog.text)
