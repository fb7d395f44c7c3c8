"""Checks a backup, brings it up to date, and puts it in the database's place."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO

from django.apps import apps
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from league.cards.models import Card
from league.clubs.models import League
from league.common.errors import Refusal
from league.common.outages import forget_damage
from league.common.tokens import new_token
from league.scorer.models import TableGame
from league.transfer import league_file, sqlite
from league.transfer.archive import Archive, Damaged, TooNew, WrongKind, as_written, our_apps
from league.transfer.backups import (
    KIND,
    automatic_backup,
    back_up_sqlite,
    backed_up_models,
    is_from_a_later_release,
    take_backup,
    write_every_row,
)
from league.transfer.loader import (
    copy_in,
    migrate_to_latest,
    raise_sequences,
    scratch_database,
    upgraded_copy,
    using_sqlite,
)
from league.transfer.revocations import Access, carry_over, read_access

NOT_A_BACKUP = "That is not a whole Chipout backup."


@dataclass
class Replaced:
    """What became of the database that a backup replaced."""

    kept_at: Path | None = None  # unless there was none
    was_damaged: bool = False
    carried_over: bool = False  # every revocation, change of password and erasure in it


def restore(backup: Path) -> Replaced:
    """Replace the site's database with a backup, in one transaction, and keep what was there."""
    onto = _onto_sqlite if connection.vendor == "sqlite" else _onto_postgresql
    try:
        return onto(backup)
    except (OSError, DatabaseError, sqlite3.DatabaseError) as error:
        cause = getattr(error, "strerror", None) or str(error).strip()
        raise Refusal(f"Nothing was restored: {cause}.") from error


def _onto_sqlite(backup: Path) -> Replaced:
    live, replaced = sqlite.live_file(), Replaced()
    connection.close()

    def keep_and_carry_over() -> None:
        replaced.kept_at = _unused("before-restore")
        back_up_sqlite(live, replaced.kept_at)
        replaced.carried_over = carry_over(_access_in(live) or _upgraded_access(replaced.kept_at))

    with open_backup(backup) as copy:
        replaced.was_damaged = live.exists() and bool(sqlite.find_damage(live))
        if live.exists() and not replaced.was_damaged and not sqlite.is_empty(live):
            sqlite.replace(live, copy, first=keep_and_carry_over)
        else:
            carry_over(_access_in(live), was_sound=False)  # the damage may have spared these tables
            aside = _unused("damaged")
            if replaced.was_damaged or not live.exists():
                sqlite.set_aside(live, aside)
                live.touch(mode=0o600)
            replaced.kept_at = aside if replaced.was_damaged else None
            sqlite.replace(live, copy, first=lambda: None)
    forget_damage()
    return replaced


def _access_in(database: Path) -> Access | None:
    """Read who may sign in from a SQLite file, or return None if it cannot be read."""
    # Damaged pages can give a value of any kind.
    unreadable = suppress(DatabaseError, ValueError, TypeError, AttributeError)
    with unreadable, using_sqlite(f"{database.resolve().as_uri()}?mode=ro"):
        return read_access()
    return None


def _upgraded_access(backup: Path) -> Access | None:
    """Read who may sign in from a backup, migrating a copy of it first."""
    with suppress(Refusal), open_backup(backup):
        return read_access()
    return None


def _onto_postgresql(backup: Path) -> Replaced:
    if is_from_a_later_release():
        raise Refusal("A later Chipout has upgraded this database. Restore into an empty one.")
    tables, kept = backed_up_models(apps), _unused("before-restore")
    names = [connection.ops.quote_name(model._meta.db_table) for model in tables]
    with tempfile.TemporaryFile() as rows:
        with open_backup(backup):
            write_every_row(rows)
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        with transaction.atomic(), connection.cursor() as cursor:
            # Readers go on seeing the old rows, as they would not after TRUNCATE.
            cursor.execute(f"LOCK {', '.join(names)} IN EXCLUSIVE MODE")
            take_backup(kept)
            access = read_access()
            for name in names:
                cursor.execute(f"DELETE FROM {name}")
            copy_in(Archive(rows, KIND, limited=False), tables)
            raise_sequences(tables)
            return Replaced(kept, carried_over=carry_over(access))


def _unused(kind: str) -> Path:
    name = f"{kind}-{timezone.localtime():%Y-%m-%d-%H%M%S}"
    paths = (automatic_backup(f"{name}-{n}" if n else name) for n in count())
    return next(path for path in paths if not path.exists())


def signed_with_another_key() -> bool:
    """Whether the phones that were signed in need a secret key that this site does not have."""
    if not (latest := Session.objects.order_by("expire_date").last()):
        return False
    try:
        signing.loads(latest.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return True
    return False


# Checks a backup of either kind, and brings a copy of it up to date.


@contextmanager
def open_backup(backup: Path) -> Iterator[Path]:
    """Check a backup, and point the models at a migrated copy of it. Yield the copy's path."""
    with ExitStack() as stack:
        try:
            file = stack.enter_context(backup.open("rb"))
            is_sqlite = file.read(len(sqlite.HEADER)) == sqlite.HEADER
        except OSError as error:
            raise Refusal(f"{backup} cannot be read: {error.strerror}.") from error
        try:
            if is_sqlite:
                copy = stack.enter_context(_upgraded_database(backup))
            else:
                copy = stack.enter_context(upgraded_copy(_archive(file), as_written))
            for model in backed_up_models(apps):
                model._base_manager.first()
            connection.check_constraints()
            _renew_tokens()
        except (DatabaseError, sqlite3.DatabaseError) as error:
            if _is_the_machines_fault(error):
                raise
            raise Damaged(f"{error}") from error
        yield copy


def _renew_tokens() -> None:
    """Give every page a new version, so that no cache from before the restore is used."""
    for model in (League, Card, TableGame):
        model._base_manager.update(token=new_token())


def _is_the_machines_fault(error: Exception) -> bool:
    code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


@contextmanager
def _upgraded_database(backup: Path) -> Iterator[Path]:
    if fault := sqlite.find_damage(backup):
        raise Damaged(f"SQLite says: {fault}.")
    with scratch_database() as copy:
        sqlite.copy(backup, copy)
        if not {app for app, _ in MigrationRecorder(connection).applied_migrations()} & our_apps():
            raise Refusal(NOT_A_BACKUP)
        if is_from_a_later_release():
            raise TooNew
        migrate_to_latest()
        yield copy


def _archive(file: IO[bytes]) -> Archive:
    try:
        return Archive(file, KIND, limited=False)
    except WrongKind as error:
        hint = " It is one league’s file, for load_league." * (error.found == league_file.KIND)
        raise Refusal(NOT_A_BACKUP + hint) from error
