"""Puts a backup in the database's place, in one transaction, and keeps what was there."""

import sqlite3
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from django.apps import apps
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from league.common.errors import Refusal
from league.common.outages import forget_damage
from league.office.archive.copying import copy_in
from league.office.archive.keys import raise_sequences
from league.office.archive.reading import Archive
from league.office.archive.scratch import using_sqlite
from league.office.backups import sqlite
from league.office.backups.files import own_backup
from league.office.backups.opening import opened
from league.office.backups.revocations import Access, carry_over, read_access
from league.office.backups.taking import (
    KIND,
    back_up_sqlite,
    carried,
    is_from_a_later_release,
    take_backup,
    write_every_row,
)


@dataclass
class Replaced:
    """What became of the database that a backup replaced."""

    kept_at: Path | None = None  # unless there was none
    was_damaged: bool = False
    carried_over: bool = False  # every revocation, change of password and erasure in it


def restore(backup: Path) -> Replaced:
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

    with opened(backup) as copy:
        replaced.was_damaged = live.exists() and bool(sqlite.fault_in(live))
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
    # Damaged pages can give a value of any kind.
    unreadable = suppress(DatabaseError, ValueError, TypeError, AttributeError)
    with unreadable, using_sqlite(f"{database.resolve().as_uri()}?mode=ro"):
        return read_access()
    return None


def _upgraded_access(backup: Path) -> Access | None:
    """For a database that an earlier release left."""
    with suppress(Refusal), opened(backup):
        return read_access()
    return None


def _onto_postgresql(backup: Path) -> Replaced:
    if is_from_a_later_release():
        raise Refusal("A later Chipout has upgraded this database. Restore into an empty one.")
    tables, kept = carried(apps), _unused("before-restore")
    names = [connection.ops.quote_name(model._meta.db_table) for model in tables]
    with tempfile.TemporaryFile() as rows:
        with opened(backup):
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
    paths = (own_backup(f"{name}-{n}" if n else name) for n in count())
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
