"""Puts a file's rows into the database."""

import pickle
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeAlias

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connection, connections

from league.office.archive.keys import Keys, Renumbering
from league.office.archive.reading import Archive, Damaged, Reader
from league.office.archive.schema import Model, Row, label, links, target
from league.office.archive.values import as_written

Batch: TypeAlias = tuple[str, list[tuple[Any, ...]]]  # an INSERT, and rows for it
ROWS_A_BATCH = 50  # few, as each may hold a photo


def tables_of(archive: Archive, apps: Apps) -> list[Model]:
    known = {label(model): model for model in apps.get_models(include_auto_created=True)}
    for name, columns in archive.columns.items():
        if name not in known or known[name]._meta.pk.name not in columns:
            raise Damaged(f"It has a table that is not Chipout’s: {name[:60]}.")
    return [known[name] for name in archive.columns]


def check(archive: Archive, tables: Sequence[Model], read: Reader) -> Keys:
    """Read it all without saving. A row may point only at a row that is in the file."""
    present: dict[str, set[object]] = defaultdict(set)
    wanted: dict[tuple[str, str], set[object]] = defaultdict(set)
    for model in tables:
        name, pointers = label(model), [(link.name, target(link)) for link in links(model)]
        for row in archive.rows(model, read):
            present[name].add(row[model._meta.pk.name])
            for column, other in pointers:
                wanted[name, other].add(row.get(column))
        if len(present[name]) != archive.counts[name]:
            raise Damaged(f"Two rows of {name} have the same key.")
    for (name, other), keys in wanted.items():
        if strays := keys - present[other] - {None}:
            raise Damaged(f"A row of {name} points at {other} {strays.pop()}, which is not in it.")
    return present


def copy_in(archive: Archive, tables: Iterable[Model], read: Reader = as_written) -> None:
    """Copy a checked file, in a transaction: its foreign keys hold only once every table is in."""
    insert(batches(archive, tables, read))


def insert(work: Iterable[Batch]) -> None:
    """`bulk_create` is slower, and would put today's date on old entries."""
    with connection.cursor() as cursor:
        for statement, rows in work:
            cursor.executemany(statement, rows)


def batches(
    archive: Archive,
    tables: Iterable[Model],
    read: Reader,
    renumbering: Renumbering | None = None,
    fixed: Mapping[str, Row] | None = None,
) -> Iterator[Batch]:
    """Rows keep their keys unless they are renumbered. `fixed` sets columns, by table."""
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
    """The same batches, worked out beforehand: nobody can save to SQLite while they go in."""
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
