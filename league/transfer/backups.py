"""Takes backups: on request, daily, and before an upgrade."""

import datetime as dt
import os
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.apps.registry import Apps
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from league.cards.models import Card
from league.clubs.models import League
from league.common.errors import Refusal
from league.common.outages import note_damage
from league.transfer import sqlite
from league.transfer.archive import Migrations, Model, write_archive
from scoring.words import counted

KIND = "Chipout backup"
NOT_CARRIED = {"auth", "contenttypes"}  # Django fills these by itself, and nothing points at them

ABANDONED_AFTER = dt.timedelta(days=1)

DAYS_KEPT, MONTHS_KEPT, UPGRADES_KEPT = 7, 6, 3


def take_backup(path: Path) -> None:
    """Write the whole database to `path`: a SQLite file from SQLite, or a zip from PostgreSQL."""
    if connection.vendor == "sqlite":
        back_up_sqlite(sqlite.live_file(), path)
    else:
        with atomic_file(path) as draft, draft.open("wb") as out:
            write_every_row(out)


def back_up_sqlite(live: Path, path: Path) -> None:
    with atomic_file(path) as draft:
        # Copying a damaged database can fail, or can carry the damage over.
        if fault := sqlite.find_damage(live):
            note_damage(fault)
            raise Refusal(f"No backup was taken: the database is damaged ({fault}).")
        sqlite.copy(live, draft)


def write_every_row(out: IO[bytes]) -> None:
    """Write a backup as a zip, at whichever migrations the database has had."""
    loader = MigrationLoader(connection)
    migrations = _furthest_applied(loader)
    # The models as they were then, since today's may have columns that this database lacks.
    tables = backed_up_models(loader.project_state(list(migrations.items())).apps)
    rows = {model: model._base_manager.all() for model in tables}
    write_archive(out, KIND, rows, lambda m: [f.name for f in m._meta.concrete_fields], migrations)


def backed_up_models(apps: Apps) -> list[Model]:
    """Return the models whose rows a backup holds."""
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.app_label not in NOT_CARRIED]


def _furthest_applied(loader: MigrationLoader) -> Migrations:
    return {
        app: name
        for leaf in loader.graph.leaf_nodes()
        for app, name in loader.graph.forwards_plan(leaf)
        if app == leaf[0] and app not in NOT_CARRIED and (app, name) in loader.applied_migrations
    }


def is_from_a_later_release() -> bool:
    loader = MigrationLoader(connection)
    return not loader.applied_migrations.keys() <= loader.disk_migrations.keys()


# Files


def backups_folder() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"


def automatic_backup(name: str) -> Path:
    """Return the path for a backup of this name in the site's own folder."""
    with suppress(OSError):  # writing to it will say why
        backups_folder().mkdir(mode=0o700, exist_ok=True)
    return backups_folder() / f"{name}.{'sqlite3' if connection.vendor == 'sqlite' else 'zip'}"


def require_new(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} is there already. Give the new file another name.")


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Yield a private draft to write. It becomes `path` only once it is safely on the disk."""
    try:
        _clear_drafts(path.parent)
        handle, name = tempfile.mkstemp(prefix=".chipout-", suffix=".part", dir=path.parent)
        os.close(handle)
        draft = Path(name)
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(path)
            _flush(path.parent)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refusal(f"{path} cannot be written: {cause}.") from error


def _clear_drafts(folder: Path) -> None:
    """Delete the drafts that killed backups have left."""
    for draft in folder.glob(".chipout-*.part*"):
        with suppress(OSError):
            if draft.stat().st_mtime < (timezone.now() - ABANDONED_AFTER).timestamp():
                draft.unlink()


def _flush(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


# Automatic backups


def back_up_before_migrating() -> Path | None:
    """Take a backup, unless the database is new, and return its path.

    It is named by the number of migrations applied, so retrying a failed upgrade prunes nothing.
    """
    if not (applied := MigrationRecorder(connection).applied_migrations()):
        return None
    path = automatic_backup(f"before-upgrade-{len(applied):04}")
    take_backup(path)
    others = set(backups_folder().glob("before-upgrade-[0-9][0-9][0-9][0-9].*")) - {path}
    for old in sorted(others, key=lambda each: -each.stat().st_mtime)[UPGRADES_KEPT - 1 :]:
        old.unlink(missing_ok=True)
    return path


def take_daily_backup(today: dt.date) -> None:
    """Take today's backup unless it exists, and only then delete old ones."""
    if (path := automatic_backup(f"daily-{today}")).exists():
        return
    take_backup(path)
    days = _daily_backups()
    kept = {today, *days_to_keep(days.values())}
    for old, day in days.items():
        if day not in kept:
            old.unlink(missing_ok=True)


def days_to_keep(days: Iterable[dt.date]) -> set[dt.date]:
    """The last few of these days, and the first in each of the last few months."""
    ordered = sorted(set(days))
    first_of_month = {(day.year, day.month): day for day in reversed(ordered)}
    return {*ordered[-DAYS_KEPT:], *sorted(first_of_month.values())[-MONTHS_KEPT:]}


def last_daily_backup_at() -> dt.datetime | None:
    if not (days := _daily_backups()):
        return None
    return dt.datetime.fromtimestamp(max(days).stat().st_mtime, dt.UTC)


def _daily_backups() -> dict[Path, dt.date]:
    found = {}
    for path in backups_folder().glob("daily-*"):
        with suppress(ValueError):  # the host's own files may be here too
            if path.suffix in (".sqlite3", ".zip"):
                found[path] = dt.date.fromisoformat(path.stem.removeprefix("daily-"))
    return found


def site_summary() -> str:
    """Count the leagues and cards, so that the host notices a wrong backup or data folder."""
    leagues, cards = League.objects.count(), Card.objects.filter(started=True).count()
    return f"{counted(leagues, 'league')} and {counted(cards, 'card')}"
