"""A database to throw away, in which a file is tried and brought up to date."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from league.office.archive.copying import check, copy_in, tables_of
from league.office.archive.reading import Archive, Reader, TooNew
from league.office.archive.schema import Model, our_models
from league.office.archive.values import cleaned


@contextmanager
def trial_copy(archive: Archive, tables: Sequence[Model]) -> Iterator[None]:
    """Inside this, the models read a checked file of this release."""
    with scratch_database():
        with connection.schema_editor() as editor:
            for model in our_models():
                if not model._meta.auto_created:
                    editor.create_model(model)
        with transaction.atomic():
            copy_in(archive, tables, cleaned)
        yield


@contextmanager
def upgraded_copy(archive: Archive, read: Reader) -> Iterator[Path]:
    """Inside this, the models read the file, after the migrations that a database would run."""
    with scratch_database() as path:
        executor = MigrationExecutor(connection)
        if not archive.migrations.items() <= executor.loader.graph.nodes.keys():
            raise TooNew
        tables = tables_of(archive, executor.migrate(list(archive.migrations.items())).apps)
        check(archive, tables, read)
        with transaction.atomic():
            copy_in(archive, tables)
        migrate_to_latest()
        yield path


def migrate_to_latest() -> None:
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())


@contextmanager
def scratch_database() -> Iterator[Path]:
    """An empty one that the models use, so no migration can stray into the real database."""
    with tempfile.TemporaryDirectory(prefix="chipout-") as folder:
        path = Path(folder) / "scratch.sqlite3"
        with using_sqlite(str(path), "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"):
            yield path


@contextmanager
def using_sqlite(name: str, pragmas: str = "") -> Iterator[None]:
    """Inside this, the models on this thread use that SQLite file."""
    usual = connections[DEFAULT_DB_ALIAS]
    settings = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": name,
        "OPTIONS": {"init_command": pragmas},
    }
    other = ConnectionHandler({DEFAULT_DB_ALIAS: settings})[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = other
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
        other.close()
