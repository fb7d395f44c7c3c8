import io
import shutil
import sqlite3
import threading
import uuid
from contextlib import closing

import pytest
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.urls import reverse

from league.about import operations
from league.access.actors import HOST
from league.cards.models import Score
from league.clubs.models import League, Role
from league.common.errors import Refusal
from league.scorer.models import TableGame
from league.tables import results
from league.tables.views import season
from league.transfer import restore, sqlite
from league.transfer.backups import take_backup
from scoring import GameResult
from tests.about.test_pages import ABOUT, PDF, add_page, attach, picture
from tests.builders import Night, post_entry, signed_in, words
from tests.tables.leagues import Letters
from tests.transfer.backups.conftest import no_space, on_sqlite, overwrite_root_page
from tests.transfer.files import everything, everything_restored, file_of, members, zipped


def test_a_restore_brings_back_every_row_and_can_itself_be_undone(night, command, kept, tmp_path):
    night.winners(0, 1)
    phone, then = signed_in(night.home_captain), everything_restored()
    out, _ = command("backup", tmp_path / "friday")
    assert out.startswith("Backed up 1 league and 1 card to ")
    night.enter(3, GameResult(1))
    newer = Night(name="Newer League")
    since = everything_restored()

    out, warnings = command("restore", tmp_path / "friday")
    [replaced] = kept.iterdir()
    assert (everything_restored(), warnings) == (then, "")
    assert f"What it replaced is in {replaced}." in out
    assert phone.get(reverse("card-photos", args=[night.match.pk])).status_code == 200
    # A phone may still hold the newer match's number.
    assert night.add_match("Swan", "Plough").pk > newer.match.pk

    command("restore", replaced)
    # The database that was replaced had never heard of the newer league's links.
    doubted = Role.objects.filter(in_doubt=True)
    assert set(doubted) == set(newer.league.roles.all())
    doubted.update(in_doubt=False)
    assert everything_restored() == since


def test_a_running_server_forgets_a_damaged_score_that_it_had_read(command, tmp_path):
    league = Letters()
    league.play("AB54")
    command("backup", tmp_path / "good")
    Score.objects.update(home=0)
    assert league.line("A") == (1, 0, 0, 1, 0, 4, 0)
    command("restore", tmp_path / "good")
    assert league.line("A") == (1, 1, 0, 0, 5, 4, 2)


def test_a_page_drawn_as_a_later_result_came_in_is_forgotten(
    command, tmp_path, client, monkeypatch
):
    league, read_season = Letters(), results.read_season
    league.play("AB54")
    command("backup", tmp_path / "good")

    def a_result_comes_first(its_season, **options):
        league.play("CD81")
        return read_season(its_season, **options)

    with monkeypatch.context() as patch:
        patch.setattr(season, "read_season", a_result_comes_first)
        assert "C v D" in words(client.get(league.address))
    command("restore", tmp_path / "good")
    assert "C v D" not in words(client.get(league.address))


def test_nothing_saved_during_a_restore_is_lost(backup, command, monkeypatch):
    """Once the copy to be kept is taken, another server's save must wait for the restore."""

    def save():
        League.objects.create(name="Meanwhile", slug="meanwhile")
        connection.close()

    other = threading.Thread(target=save)
    name = "back_up_sqlite" if connection.vendor == "sqlite" else "take_backup"
    keep = getattr(restore, name)

    def keep_then_race(*paths):
        keep(*paths)
        other.start()
        other.join(0.3)

    monkeypatch.setattr(restore, name, keep_then_race)
    command("restore", backup)
    other.join()
    assert [league.name for league in League.objects.all()] == ["Meanwhile", "Test League"]


def altered(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def test_a_bad_backup_is_explained_and_changes_nothing(backup, night, command, kept, subtests):
    good, before, bad = backup.read_bytes(), everything(), backup.with_name("bad")
    cases = [
        ("cannot be read: No such file", lambda: bad.unlink()),
        ("not a whole Chipout backup", lambda: bad.write_bytes(b"")),
        ("for load_league", lambda: bad.write_bytes(file_of(night.league).read())),
        ("damaged|not a whole", lambda: bad.write_bytes(good[: len(good) // 2])),
    ]
    if connection.vendor == "sqlite":
        later = "INSERT INTO django_migrations VALUES (NULL, 'clubs', '9999_next', '2099-01-01')"
        cases += [
            ("from a later Chipout", lambda: altered(bad, later)),
            ("not a whole Chipout backup", lambda: altered(bad, "DROP TABLE django_migrations")),
            ("no such table: play_hand", lambda: altered(bad, "DROP TABLE play_hand")),
            ("invalid foreign key", lambda: altered(bad, "DELETE FROM clubs_team")),
        ]
    else:
        short = zipped(members(backup) | {"tables/clubs.team.jsonl": ""}).getvalue()
        cases += [("should have 4 rows", lambda: bad.write_bytes(short))]
    for cause, spoil in cases:
        shutil.copy(backup, bad)
        spoil()
        with subtests.test(cause), pytest.raises(CommandError, match=cause):
            command("restore", bad)
    assert (everything(), list(kept.glob("*"))) == (before, [])


def test_with_no_room_to_keep_the_old_nothing_is_restored(backup, night, command, monkeypatch):
    night.enter(3, GameResult(1))
    before = everything()

    monkeypatch.setattr("os.fsync", no_space)
    with pytest.raises(CommandError, match="cannot be written: No space left"):
        command("restore", backup)
    assert everything() == before


def test_another_secret_key_is_pointed_out(night, command, settings, tmp_path):
    signed_in(night.home_captain)
    command("backup", tmp_path / "friday")
    settings.SECRET_KEY = "another"
    assert "had another secret key" in command("restore", tmp_path / "friday")[1]


@on_sqlite
def test_a_damaged_database_is_not_backed_up_but_is_restored_and_kept(backup, command, kept):
    before = everything_restored()
    connection.close()
    sqlite.live_file().write_bytes(b"scribble" * 1000)
    with pytest.raises(Refusal, match="No backup was taken: the database is damaged"):
        take_backup(backup.with_name("saturday"))
    assert "The database was damaged" in command("restore", backup)[0]
    assert Role.objects.filter(in_doubt=True).update(in_doubt=False) == Role.objects.count()
    assert everything_restored() == before
    assert [path.read_bytes()[:8] for path in kept.glob("damaged-*.sqlite3")] == [b"scribble"]


@on_sqlite
def test_once_damage_is_seen_entries_wait_until_a_restore(backup, night, command, client):
    captain, line, id = signed_in(night.home_captain), night.line(7), str(uuid.uuid4())
    captain.raise_request_exception = False
    connection.close()
    overwrite_root_page(sqlite.live_file(), "scorer_tablegame")
    try:
        assert client.get("/healthz").status_code == 200
        with pytest.raises(DatabaseError, match="malformed"):
            list(TableGame.objects.all())
        refused = post_entry(captain, line, "peg", peg="0:4", id=id)
        assert (refused.status_code, refused.get("Entry-Received")) == (503, None)
        assert client.get("/healthz").status_code == 503
        assert client.get(night.season.get_absolute_url()).status_code == 200
    finally:
        command("restore", backup)
    assert client.get("/healthz").status_code == 200
    again = post_entry(signed_in(night.home_captain), line, "peg", peg="0:4", id=id)
    assert again["Entry-Received"] == id


def test_a_restore_brings_back_the_leagues_own_pages(night, command, client, tmp_path):
    league = night.league
    operations.set_badge(league, io.BytesIO(picture()), by=HOST)
    page = add_page(league, "Minutes", "Read them.")
    pdf = attach(page, "Dispute", private=True).get_absolute_url()
    operations.save_officer(league, None, job="Chair", name="Zoe Zed", by=HOST)
    operations.save_meeting(league, None, title="The AGM", date=league.today(), by=HOST)
    badge = league.badge_png()
    command("backup", tmp_path / "friday")
    for each in (page, league.officers.get(), league.meetings.get()):
        operations.remove(each, by=HOST)
    signed_in(night.secretary).post(f"/office/{league.slug}/about/badge/", {"remove": ""})
    assert client.get(f"{ABOUT}badge").status_code == 404

    command("restore", tmp_path / "friday")
    shown = words(client.get(ABOUT))
    assert all(each in shown for each in ("Minutes", "Zoe Zed", "The AGM"))
    assert "Read them." in words(client.get(f"{ABOUT}minutes/"))
    assert client.get(f"{ABOUT}badge").content == badge
    assert signed_in(night.home_captain).get(pdf).content == PDF
    assert client.get(pdf).status_code == 404
