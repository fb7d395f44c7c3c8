import datetime as dt
import os
import stat
import threading

import pytest
from django.apps import apps
from django.core.management import CommandError
from django.db import connection, transaction

from league.clubs.models import League, Pub
from league.transfer import backup_thread, backups
from league.transfer.archive import foreign_keys, label, latest_migrations
from league.transfer.backups import NOT_CARRIED, backed_up_models
from league.transfer.restore import open_backup
from tests.transfer.backups.conftest import no_space
from tests.transfer.files import everything, later_migrations

# Each is written to JSON and read back by archive/values.py, and has its data in the database.
KNOWN_COLUMNS = {
    *("AutoField", "BigAutoField", "ForeignKey", "OneToOneField", "UUIDField", "BooleanField"),
    *("IntegerField", "SmallIntegerField", "PositiveIntegerField", "PositiveSmallIntegerField"),
    *("CharField", "SlugField", "TextField", "JSONField", "BinaryField"),
    *("DateField", "DateTimeField", "TimeField"),
}


def test_every_table_is_in_a_backup_and_every_column_can_be():
    tables = backed_up_models(apps)
    left = set(connection.introspection.table_names()) - {m._meta.db_table for m in tables}
    assert {table.split("_")[0] for table in left if not table.startswith("django_")} == {"auth"}
    assert {t for t in left if t.startswith("django_")} == {
        "django_migrations",
        "django_content_type",
    }
    for model in tables:
        kinds = {field.get_internal_type() for field in model._meta.concrete_fields}
        assert kinds <= KNOWN_COLUMNS, label(model)
        assert (
            not {link.related_model._meta.app_label for link in foreign_keys(model)} & NOT_CARRIED
        )


def test_a_backup_is_private_and_overwrites_nothing(backup, command):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    with pytest.raises(CommandError, match="is there already"):
        command("backup", backup)
    with pytest.raises(CommandError, match="cannot be written: No such file"):
        command("backup", backup.parent / "nowhere" / "friday")


def test_a_backup_neither_waits_for_a_save_nor_holds_half_of_it(night, command, tmp_path):
    half_way, backed_up = threading.Event(), threading.Event()

    def save():
        with transaction.atomic():
            League.objects.update(name="Half saved")
            half_way.set()
            backed_up.wait(10)
        connection.close()

    other = threading.Thread(target=save)
    other.start()
    half_way.wait(10)
    command("backup", tmp_path / "friday")
    backed_up.set()
    other.join()
    with open_backup(tmp_path / "friday"):
        assert League.objects.get().name == "Test League"


def test_a_full_disk_leaves_no_half_backup(night, command, tmp_path, monkeypatch):
    abandoned = tmp_path / ".chipout-killed.part"
    abandoned.touch()
    os.utime(abandoned, (0, 0))
    monkeypatch.setattr("os.fsync", no_space)
    with pytest.raises(CommandError, match="friday cannot be written: No space left on device"):
        command("backup", tmp_path / "friday")
    assert list(tmp_path.iterdir()) == []


def test_an_upgrade_is_backed_up_first_and_that_backup_restores(
    night, command, kept, settings, tmp_path, monkeypatch
):
    """The database is put back to before a rename, as an earlier release would have left it."""
    released = latest_migrations()["clubs"]
    before = everything()
    later_migrations(settings, tmp_path, monkeypatch)
    try:
        command("migrate", "clubs", "0900_then")
        for first in kept.iterdir():
            first.unlink()
        command("standings", "--league", "Test League", "--season", "2026-27")
        [backup] = kept.iterdir()
        Pub.objects.update(address="Changed since")
        command("restore", backup)
        assert set(Pub.objects.values_list("address", "boards")) == {("", 2)}
        assert everything()["fixtures.match"] == before["fixtures.match"]
    finally:
        command("migrate", "clubs", released)


def test_no_backup_means_no_upgrade(night, command, kept, settings, tmp_path, monkeypatch):
    later_migrations(settings, tmp_path, monkeypatch)
    kept.write_text("not a folder")
    with pytest.raises(CommandError, match="The database was not upgraded"):
        command("standings", "--league", "Test League", "--season", "2026-27")
    assert set(Pub.objects.values_list("boards", flat=True)) == {1}


def test_a_week_of_days_is_kept_and_the_first_of_six_months(night, kept):
    kept.mkdir()
    for day in range(300):
        (kept / f"daily-{dt.date(2027, 1, 1) + dt.timedelta(day)}.sqlite3").touch()
    (kept / "my-own.sqlite3").touch()
    backups.take_daily_backup(dt.date(2027, 10, 28))
    assert sorted(path.stem for path in kept.iterdir()) == [
        *(f"daily-2027-{month:02}-01" for month in range(5, 11)),
        *(f"daily-2027-10-{day}" for day in range(22, 29)),
        "my-own",
    ]
    with open_backup(*kept.glob("daily-2027-10-28.*")):
        assert League.objects.get().name == "Test League"


def test_daily_backups_carry_on_after_a_failure_and_one_is_taken_a_day(
    night, kept, monkeypatch, caplog
):
    kept.write_text("not a folder")
    waits = []

    def sleep(seconds):
        waits.append(seconds)
        if len(waits) == 2:
            kept.unlink()
        if len(waits) == 5:
            raise SystemExit

    monkeypatch.setattr(backup_thread.time, "sleep", sleep)
    with pytest.raises(SystemExit):
        backup_thread._run_for_ever()
    assert waits == [60, 3600, 60, 60, 60]
    assert "Today's backup failed" in caplog.text
    assert len(list(kept.glob("daily-*"))) == 1
