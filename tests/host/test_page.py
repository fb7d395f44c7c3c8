"""The host's page, the ways into it, and /healthz."""

import datetime as dt
import io
import logging
import os
import smtplib
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.access import throttle
from league.access.hosts import EXAMPLE_PHRASE, host_account
from league.access.models import Account, PasswordAttempt
from league.access.operations import close_account
from league.clubs.models import League
from league.host import faults, health
from league.transfer import offsite
from league.transfer.restore import open_backup
from tests.builders import Night, lands_on, shown_link, signed_in, words

PHRASE = "four purple dominoes knock twice"
GB = 2**30


@pytest.fixture(autouse=True)
def data(settings, tmp_path, monkeypatch):
    monkeypatch.setattr(health, "free_bytes", lambda: 9 * GB)
    monkeypatch.setattr(health, "STARTED_AT", timezone.now())
    settings.DATA_FOLDER = tmp_path
    return tmp_path


@pytest.fixture
def host(db):
    return signed_in(host_account())


@pytest.fixture
def set_phrase(command, monkeypatch):
    def run(phrase=PHRASE):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{phrase}\n"))
        return command("invite", "--host", "--claim")[0]

    return run


def follow(link):
    return Client().post(urlsplit(link.strip()).path, follow=True)


def claim(phrase, client=None):
    return (client or Client()).post("/host/claim/", {"phrase": phrase})


def test_the_hosts_link_leads_to_every_league_and_into_none(night, command):
    Night(name="Rival League")
    page = follow(command("invite", "--host")[0])
    assert lands_on(page) == "/host/"
    assert "Rival League 4 teams" in words(page)
    assert "Free disk 9.0 GB" in words(page)
    assert page.client.get("/office/test-league/").status_code == 403


def test_a_league_adds_no_query_to_the_page(night, host, django_assert_num_queries):
    with CaptureQueriesContext(connection) as first:
        host.get("/host/")
    Night(name="Rival League")
    with django_assert_num_queries(len(first)):
        host.get("/host/")


def test_a_link_to_start_a_league_is_made_once_by_a_double_tap(host):
    links = {
        shown_link(host.post("/host/new-league/", {"csrfmiddlewaretoken": "t"})) for _ in range(2)
    }
    [link] = links
    assert lands_on(follow(link)) == "/start/"
    assert Account.objects.filter(may_start_league=True, is_host=False).count() == 1


def test_a_locked_out_secretary_gets_back_in_as_themselves(night, host):
    role = night.secretary.roles.get()
    desk = follow(shown_link(host.post("/host/leagues/test-league/", {"role": role.pk})))
    assert (lands_on(desk), desk.wsgi_request.user) == ("/office/test-league/", night.secretary)


def test_a_revoked_secretary_stays_out_and_the_league_gets_a_new_one(night, host):
    close_account(night.secretary)
    for account in (night.secretary, night.home_captain, Night(name="Rival").secretary):
        refused = host.post("/host/leagues/test-league/", {"role": account.roles.get().pk})
        assert "no longer a secretary of Test League" in words(refused)
    assert "No secretary" in words(host.get("/host/"))
    desk = follow(shown_link(host.post("/host/leagues/test-league/")))
    assert lands_on(desk) == "/office/test-league/"


def test_replacing_the_hosts_link_shuts_out_every_other_link_and_phone(host, command):
    old = command("invite", "--host")[0]
    thief = follow(old).client
    new = shown_link(host.post("/host/replace-link/"))
    assert (follow(old).status_code, thief.get("/host/")["Location"]) == (404, "/sign-in/")
    assert (host.get("/host/").status_code, lands_on(follow(new))) == (200, "/host/")


def test_only_the_phrase_claims_a_site_and_only_once(set_phrase, client):
    assert "/host/" in set_phrase()
    assert PHRASE not in repr(Account.objects.values())
    assert lands_on(client.get("/host/", follow=True)) == "/host/claim/"
    assert "That is not the phrase" in words(claim("four purple dominoes knock once"))

    claimed = claim(f" {PHRASE.upper()}  ", client)
    assert client.get("/host/").status_code == 200
    assert lands_on(follow(shown_link(claimed))) == "/host/"
    assert "already has a host" in set_phrase()
    assert "not waiting to be claimed" in words(claim(PHRASE))


def test_a_site_with_no_phrase_cannot_be_claimed(command, client):
    command("invite", "--host")
    assert "not waiting to be claimed" in words(claim(PHRASE))
    assert lands_on(client.get("/host/claim/", follow=True)) == "/sign-in/"


def test_the_phrase_dies_when_the_host_comes_in_by_a_link(set_phrase, command):
    set_phrase()
    assert lands_on(follow(command("invite", "--host")[0])) == "/host/"
    assert "not waiting to be claimed" in words(claim(PHRASE))


def test_a_strangers_guesses_are_limited_and_do_not_shut_the_owner_out(set_phrase, monkeypatch):
    set_phrase()
    monkeypatch.setattr(throttle, "MOST_FROM_ONE_ADDRESS", 2)
    stranger = Client(REMOTE_ADDR="198.51.100.9")
    assert [claim(each, stranger).status_code for each in ("a", "b", PHRASE)] == [422, 422, 429]
    assert claim(PHRASE).status_code == 200


@pytest.mark.parametrize("phrase", ["", "a b c d", "darts darts darts darts", EXAMPLE_PHRASE])
def test_a_phrase_that_could_be_guessed_is_refused(set_phrase, phrase):
    with pytest.raises(CommandError, match="phrase"):
        set_phrase(phrase)
    assert not Account.objects.exists()


def test_the_phrase_that_is_refused_is_the_one_in_the_manual(settings):
    manual = settings.STATICFILES_DIRS[0].parent / "docs/hosting.md"
    assert f'--claim "{EXAMPLE_PHRASE}"' in manual.read_text(encoding="utf-8")


def test_the_download_is_a_backup_that_opens(transactional_db, night, host, data):
    assert "No copy is kept off this machine" in words(host.get("/host/"))
    (data / "download").write_bytes(b"".join(host.get("/host/site.backup").streaming_content))
    with open_backup(data / "download"):
        assert League.objects.get().name == "Test League"


def test_the_recovery_file_is_asked_for_until_it_has_been_downloaded(host, data):
    assert "no recovery file" in words(host.post("/host/recovery-file/"))
    (data / "rclone.conf").write_text(text := "[chipout]\ntype = crypt\npassword = hunter2\n")
    page = host.get("/host/")
    assert "Without it, no copy can be opened" in words(page)
    assert "hunter2" not in page.text
    assert host.post("/host/recovery-file/").text == text
    assert "Without it, no copy can be opened" not in words(host.get("/host/"))


@pytest.mark.parametrize(
    ("backup_hours", "copy_hours", "free", "says"),
    [
        (25, 25, GB, "Nothing needs your attention"),
        (27, 25, GB, "The daily backup is overdue"),
        (25, 27, GB, "No copy has left this machine for over a day"),
        (25, 25, GB // 4, "The disk is nearly full"),
    ],
)
def test_the_page_says_just_what_needs_attention(
    host, data, monkeypatch, backup_hours, copy_hours, free, says
):
    backed_up, copied = (timezone.now() - dt.timedelta(hours=h) for h in (backup_hours, copy_hours))
    (backup := data / "backups/daily-2027-01-31.zip").parent.mkdir()
    backup.touch()
    os.utime(backup, (backed_up.timestamp(),) * 2)
    monkeypatch.setattr(offsite, "status", lambda: offsite.Status(True, copied, "", True))
    monkeypatch.setattr(health, "free_bytes", lambda: free)
    page = host.get("/host/")
    assert says in words(page)
    assert page.text.count('class="notice') == 1


def test_faults_are_counted_for_a_week_without_secrets_or_what_was_typed(host, monkeypatch):
    for _ in range(3):
        logging.getLogger("django.request").error(
            "Internal Server Error: /sign-in/%s/", "s" * 32, exc_info=KeyError("Ann Ash")
        )
    page = words(host.get("/host/"))
    assert "Internal Server Error: /sign-in/[secret]/ (KeyError) 3 times" in page
    assert "Something has gone wrong in the last day" in page
    assert "Ann Ash" not in page
    next_week = timezone.now() + dt.timedelta(days=8)
    monkeypatch.setattr(timezone, "now", lambda: next_week)
    assert faults.recent_faults() == []


def test_a_flood_of_faults_cannot_fill_the_disk(data, monkeypatch):
    monkeypatch.setattr(faults, "LARGEST_FILE", 500)
    for number in range(100):
        logging.getLogger("league").error("Fault %s", number)
    assert sum(path.stat().st_size for path in data.iterdir()) < 1200
    assert faults.recent_faults()[0].text == "Fault 99"


def test_a_test_e_mail_is_sent_or_the_cause_is_shown(host, settings, mailoutbox, monkeypatch):
    def refuse(*args):
        raise smtplib.SMTPAuthenticationError(535, b"Wrong password")

    settings.SENDS_EMAIL, form = True, {"to": "pat@example.org"}
    assert "The mail server took it" in words(host.post("/host/", form, follow=True))
    assert [message.to for message in mailoutbox] == [["pat@example.org"]]
    monkeypatch.setattr("league.host.operations.send_mail", refuse)
    assert "Wrong password" in words(host.post("/host/", form))


def test_healthz_passes_and_leaves_nothing_behind(db, client):
    assert client.get("/healthz").text == "ok\n"
    assert not PasswordAttempt.objects.exists()


def test_healthz_and_the_page_fail_on_a_full_disk(host, client, disk):
    disk.is_full = True
    answer = client.get("/healthz")
    assert (answer.status_code, answer.text) == (503, "The disk is full.\n")
    assert "Nothing can be saved. The disk is full." in words(host.get("/host/"))


def test_healthz_fails_with_no_room_for_a_photo(db, client, monkeypatch):
    monkeypatch.setattr(health, "free_bytes", lambda: 19 * 2**20)
    assert client.get("/healthz").status_code == 503


def test_healthz_fails_on_a_database_that_can_only_be_read(transactional_db, client):
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute(
            "PRAGMA query_only=1" if is_sqlite else "SET default_transaction_read_only=1"
        )
    try:
        assert [client.get(path).status_code for path in ("/score/", "/healthz")] == [200, 503]
    finally:
        connection.close()
