"""Copies off the machine, through real rclone to a folder. `.ci/check-deploy` runs these."""

import datetime as dt
import shutil
import stat
import zipfile
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from league.access.hosts import host_account
from league.access.models import Account
from league.clubs.models import League
from league.common.errors import Refusal
from league.host.health import report
from league.transfer import backup_thread, offsite
from tests.builders import signed_in
from tests.transfer.files import everything_restored, file_of, members


@pytest.fixture
def site(transactional_db, night, settings, tmp_path):
    """A site whose host has told rclone of some storage, which is the folder `far`."""
    data, far = tmp_path / "data", tmp_path / "far"
    data.mkdir()
    (data / "rclone.conf").write_text(f"[storage]\ntype = alias\nremote = {far}\n")
    settings.DATA_FOLDER, settings.SITE_URL = data, "https://league.test"
    night.winners(0, 1)
    return SimpleNamespace(data=data, far=far, rclone=offsite.Rclone(data / "rclone.conf"))


def lose_the_server(settings, tmp_path):
    (recovery := tmp_path / "recovery.conf").write_text(offsite.take_recovery_file())
    call_command("flush", interactive=False, verbosity=0)
    settings.DATA_FOLDER, settings.SECRET_KEY = tmp_path / "new", "a new server's key"
    settings.DATA_FOLDER.mkdir()
    return recovery


def test_a_lost_site_is_rebuilt_from_an_encrypted_copy(site, night, command, settings, tmp_path):
    captain, key = signed_in(night.home_captain), settings.SECRET_KEY
    host = host_account()
    before = everything_restored()
    assert "download the recovery file" in command("offsite", "storage:league")[1]
    [stored] = (site.far / "league").iterdir()
    assert "zip" not in stored.suffix
    assert not zipfile.is_zipfile(stored)
    assert stat.S_IMODE((site.data / "rclone.conf").stat().st_mode) == 0o600

    recovery = lose_the_server(settings, tmp_path)
    said, remarks = command("rebuild", recovery)
    assert "Restored 1 league and 1 card from the copy" in said
    assert "another secret key" not in remarks
    after = everything_restored()
    assert {table for table in before if before[table] != after[table]} == {
        "clubs.role",  # in doubt
        "access.account",  # the host's, which nothing can vouch for
    }
    assert not Account.objects.get(pk=host.pk).is_active
    settings.SECRET_KEY = (settings.DATA_FOLDER / "secret-key").read_text()
    assert key == settings.SECRET_KEY
    assert captain.get("/me/")["Location"].startswith("/cards/")
    assert offsite.status().is_set_up
    with pytest.raises(CommandError, match="This site has a league"):
        command("rebuild", recovery)


def test_a_rehearsal_needs_the_right_file_and_sends_no_copies(site, command, settings, tmp_path):
    command("offsite", "storage:league")
    recovery, wrong = lose_the_server(settings, tmp_path), tmp_path / "wrong"
    settings.SITE_URL = "https://rehearsal.test"
    for text, cause in [
        ("password = hunter2", "not a recovery file"),
        (recovery.read_text().replace("password = ", "password = AAAA"), "has no copy"),
    ]:
        wrong.write_text(text)
        with pytest.raises(CommandError, match=cause):
            command("rebuild", wrong)
    with pytest.raises(CommandError, match=f"There are copies from {timezone.localdate()}"):
        command("rebuild", recovery, "--day", "2001-01-01")
    assert "this one sends no copies" in command("rebuild", recovery)[1]
    assert League.objects.get().name == "Test League"
    assert not offsite.status().is_set_up


def test_one_copy_goes_each_day_and_only_our_own_old_ones_are_deleted(site, monkeypatch, tmp_path):
    offsite.set_up("storage:league")
    [first] = site.rclone.files()
    (site.far / "league" / "the host's own notes").touch()
    (old := tmp_path / "old").mkdir()
    for day in range(1, 10):
        (old / f"2020-03-0{day}-000100.zip").touch()
    (old / "2020-03-09-010100.zip.part").touch()
    site.rclone("copy", str(old), "chipout:")

    assert backup_thread.do_what_is_due()
    assert len(site.rclone.files()) == 11
    tomorrow = timezone.now() + dt.timedelta(hours=25)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert backup_thread.do_what_is_due()
    *earlier, today, newest = sorted(site.rclone.files())
    assert [name[:10] for name in earlier] == [f"2020-03-0{day}" for day in (1, 5, 6, 7, 8, 9)]
    assert (today, newest[:10]) == (first, str(timezone.localdate()))
    assert (site.far / "league" / "the host's own notes").exists()


def test_a_copy_that_comes_back_spoilt_does_not_count(site, monkeypatch):
    first, run = offsite.set_up("storage:league"), offsite.Rclone.__call__
    proved_at, [sound] = offsite.status().proved_at, (site.far / "league").iterdir()

    def storage_that_returns_an_older_file(rclone, *arguments, **options):
        output = run(rclone, *arguments, **options)
        for stored in set((site.far / "league").iterdir()) - {sound}:
            shutil.copy(sound, stored)
        return output

    League.objects.update(name="Renamed")
    monkeypatch.setattr(offsite.Rclone, "__call__", storage_that_returns_an_older_file)
    with pytest.raises(Refusal, match="not the one that was sent"):
        offsite.send_copy()
    assert (site.rclone.files(), offsite.status().proved_at) == ([first], proved_at)
    assert any("The last copy off this machine failed" in each for each in report().problems())


@pytest.mark.parametrize(
    ("remote", "cause"),
    [
        ("bucket", "Give an rclone remote and a folder"),
        ("storage:a\n[other]", "Give an rclone remote and a folder"),
        ("chipout:bucket", "Give your remote another"),
        ("misspelt:bucket", "rclone failed: .*didn't find section"),
    ],
)
def test_a_remote_that_does_not_work_is_not_kept(site, command, remote, cause):
    before = (site.data / "rclone.conf").read_text()
    with pytest.raises(CommandError, match=cause):
        command("offsite", remote)
    assert (site.data / "rclone.conf").read_text() == before


def test_a_new_remote_keeps_the_key_and_asks_for_the_recovery_file_again(site):
    offsite.set_up("storage:league")
    first = offsite.take_recovery_file()
    assert offsite.status().host_has_recovery_file
    offsite.set_up("storage:moved")
    assert not offsite.status().host_has_recovery_file
    assert offsite.take_recovery_file() == first.replace("storage:league", "storage:moved")


def test_the_hosts_secrets_reach_no_log_backup_or_league_file(site, night, caplog):
    offsite.set_up("storage:league")
    config = site.data / "rclone.conf"
    key = config.read_text().split("password = ")[1].strip()
    # rclone quotes a remote that it cannot use, with whatever is in its name.
    config.write_text(config.read_text().replace("storage:league", ":nosuch,key=hunter2:league"))
    (site.data / "offsite.json").unlink()  # so that a copy is due
    assert not backup_thread.do_what_is_due()
    assert "copy off the machine failed. rclone failed" in caplog.text

    kept = [path.read_bytes() for path in site.data.rglob("*") if path.is_file() and path != config]
    everywhere = repr([caplog.text, kept, members(file_of(night.league))])
    assert "Test League" in everywhere
    assert [secret for secret in ("hunter2", key) if secret in everywhere] == []
