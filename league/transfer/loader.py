"""Copies an archive's rows into the database, or into a scratch one to try or upgrade them."""

import pickle
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from league.cards import player_games
from league.transfer.archive import (
    Archive,
    Column,
    Model,
    Reader,
    Row,
    TooNew,
    as_written,
    cleaned,
    label,
    our_models,
    with_new_uuids,
)
from league.transfer.validation import Keys, tables_of, validate_rows

Batch: TypeAlias = tuple[str, list[tuple[Any, ...]]]  # an INSERT, and rows for it
ROWS_A_BATCH = 50  # few, as each may hold a photo

SEQUENCE = "pg_get_serial_sequence(%(table)s, %(column)s)"


def copy_in(archive: Archive, tables: Iterable[Model], read: Reader = as_written) -> None:
    """Copy a checked file, in a transaction: its foreign keys hold only once every table is in."""
    insert(batches(archive, tables, read))


def insert(work: Iterable[Batch]) -> None:
    """Run the INSERTs. `bulk_create` is slower, and would put today's date on old entries."""
    with connection.cursor() as cursor:
        for statement, rows in work:
            cursor.executemany(statement, rows)


class Renumbering:
    """Reserves a new primary key for each of a file's rows, and new UUIDs."""

    def __init__(self, tables: Iterable[Model], keys: Keys) -> None:
        self._salt = uuid.uuid4()
        self.numbers: dict[str, dict[int, int]] = {}
        with transaction.atomic():
            for model in filter(is_numbered, tables):
                old = sorted(keys[label(model)])
                self.numbers[label(model)] = dict(zip(old, _reserve(model, len(old)), strict=True))

    def of(self, column: Column) -> Callable[[Any], Any] | None:
        """Return the function that gives this column's new values, or None if none change."""
        while isinstance(column, models.ForeignKey):
            column = column.target_field
        if column is column.model._meta.auto_field:
            return self.numbers[label(column.model)].get
        if isinstance(column, models.UUIDField | models.JSONField):
            return partial(with_new_uuids, salt=self._salt)
        return None


def batches(
    archive: Archive,
    tables: Iterable[Model],
    read: Reader,
    renumbering: Renumbering | None = None,
    fixed: Mapping[str, Row] | None = None,
) -> Iterator[Batch]:
    """Yield INSERTs for the file's rows. `fixed` overrides columns, by table."""
    quote = connection.ops.quote_name
    for model in tables:
        columns, values = model._meta.concrete_fields, (fixed or {}).get(label(model), {})
        names = ", ".join(quote(str(column.column)) for column in columns)
        places = ", ".join(["%s"] * len(columns))
        statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})"
        rows = _as_stored(model, (row | values for row in archive.rows(model, read)), renumbering)
        while batch := list(islice(rows, ROWS_A_BATCH)):
            yield statement, batch


@contextmanager
def prepared(work: Iterable[Batch]) -> Iterator[Iterable[Batch]]:
    """Work the batches out into a temporary file, so that SQLite's write lock is held briefly."""
    if connection.vendor != "sqlite":
        yield work
        return
    with tempfile.TemporaryFile() as file:
        count = 0
        for batch in work:
            pickle.dump(batch, file)
            count += 1
        file.seek(0)
        yield (pickle.load(file) for _ in range(count))


def _as_stored(
    model: Model, rows: Iterable[Row], renumbering: Renumbering | None
) -> Iterator[tuple[Any, ...]]:
    database = connections[DEFAULT_DB_ALIAS]
    columns = model._meta.concrete_fields
    changes = [renumbering.of(column) if renumbering else None for column in columns]

    def stored(row: Row) -> Iterator[Any]:
        for column, change in zip(columns, changes, strict=True):
            value = row[column.name] if column.name in row else column.get_default()
            value = column.get_db_prep_save(change(value) if change else value, database)
            yield bytes(value) if isinstance(value, memoryview) else value

    return (tuple(stored(row)) for row in rows)


# The database's counters, from which new rows take their keys.


def is_numbered(model: Model) -> bool:
    return model._meta.auto_field is not None


def _reserve(model: Model, count: int) -> Iterable[int]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            table = model._meta.db_table
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
            last = cursor.fetchone()[0] or 0
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last + count])
            return range(last + 1, last + count + 1)
        cursor.execute(
            f"SELECT nextval({SEQUENCE}) FROM generate_series(1, %(count)s)",
            _counter(model) | {"count": count},
        )
        return sorted(key for (key,) in cursor.fetchall())


def raise_sequences(tables: Iterable[Model]) -> None:
    """Move PostgreSQL's sequences past the keys of rows that were inserted with their own.

    None is lowered, since a rollback would not put it back.
    """
    with connection.cursor() as cursor:
        for model in filter(is_numbered, tables):
            highest = model._base_manager.aggregate(key=models.Max("pk"))["key"]
            cursor.execute(
                f"SELECT setval({SEQUENCE}, greatest(%(highest)s, nextval({SEQUENCE})))",
                _counter(model) | {"highest": highest},
            )


def _counter(model: Model) -> dict[str, Any]:
    return {"table": model._meta.db_table, "column": model._meta.pk.column}


# A database to throw away, in which a file is tried and brought up to date.


@contextmanager
def trial_copy(archive: Archive, tables: Sequence[Model]) -> Iterator[None]:
    """Point the models at a scratch database that holds a checked file of this release."""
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
    """Point the models at a scratch database that holds the file, migrated to this release."""
    with scratch_database() as path:
        executor = MigrationExecutor(connection)
        if not archive.migrations.items() <= executor.loader.graph.nodes.keys():
            raise TooNew
        tables = tables_of(archive, executor.migrate(list(archive.migrations.items())).apps)
        validate_rows(archive, tables, read)
        with transaction.atomic():
            copy_in(archive, tables)
        migrate_to_latest()
        yield path


def migrate_to_latest() -> None:
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    player_games.fill_if_empty()


@contextmanager
def scratch_database() -> Iterator[Path]:
    """Point the models at an empty temporary database, so that nothing touches the real one."""
    with tempfile.TemporaryDirectory(prefix="chipout-") as folder:
        path = Path(folder) / "scratch.sqlite3"
        with using_sqlite(str(path), "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"):
            yield path


@contextmanager
def using_sqlite(name: str, pragmas: str = "") -> Iterator[None]:
    """Point the models at a SQLite file, on this thread only."""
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
