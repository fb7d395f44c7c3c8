"""Checks a backup of either kind, and brings a copy of it up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from django.apps import apps
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from league.cards.models import Card
from league.clubs.models import League
from league.common.errors import Refusal
from league.common.tokens import new_token
from league.office.archive import operations as league_file
from league.office.archive.reading import Archive, Damaged, TooNew, WrongKind
from league.office.archive.schema import our_apps
from league.office.archive.scratch import migrate_to_latest, scratch_database, upgraded_copy
from league.office.archive.values import as_written
from league.office.backups import sqlite
from league.office.backups.taking import KIND, carried, is_from_a_later_release
from league.scorer.models import TableGame

NOT_A_BACKUP = "That is not a whole Chipout backup."


@contextmanager
def opened(backup: Path) -> Iterator[Path]:
    """Inside this, the models read a sound copy of the backup, which is at the path given."""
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
            for model in carried(apps):
                model._base_manager.first()
            connection.check_constraints()
            _renew_tokens()
        except (DatabaseError, sqlite3.DatabaseError) as error:
            if _is_the_machines_fault(error):
                raise
            raise Damaged(f"{error}") from error
        yield copy


def _renew_tokens() -> None:
    """Servers and phones remember pages by token, so an old one must never come back."""
    for model in (League, Card, TableGame):
        model._base_manager.update(token=new_token())


def _is_the_machines_fault(error: Exception) -> bool:
    code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


@contextmanager
def _upgraded_database(backup: Path) -> Iterator[Path]:
    if fault := sqlite.fault_in(backup):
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
