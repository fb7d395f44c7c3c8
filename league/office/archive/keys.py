"""The database's counters, from which new rows take their keys."""

import uuid
from collections.abc import Callable, Iterable, Mapping, Set
from functools import partial
from typing import Any, TypeAlias

from django.db import connection, models, transaction

from league.office.archive.schema import Model, label
from league.office.archive.values import Column, renewed

Keys: TypeAlias = Mapping[str, Set[Any]]  # by table
SEQUENCE = "pg_get_serial_sequence(%(table)s, %(column)s)"


class Renumbering:
    """A new key for each of a file's rows. They are set aside at once, and given to no other."""

    def __init__(self, tables: Iterable[Model], keys: Keys) -> None:
        self._salt = uuid.uuid4()
        self.numbers: dict[str, dict[int, int]] = {}
        with transaction.atomic():
            for model in filter(is_numbered, tables):
                old = sorted(keys[label(model)])
                self.numbers[label(model)] = dict(zip(old, _reserve(model, len(old)), strict=True))

    def of(self, column: Column) -> Callable[[Any], Any] | None:
        """What turns a value in this column into its new one, unless it stays as it is."""
        while isinstance(column, models.ForeignKey):
            column = column.target_field
        if column is column.model._meta.auto_field:
            return self.numbers[label(column.model)].get
        if isinstance(column, models.UUIDField | models.JSONField):
            return partial(renewed, salt=self._salt)
        return None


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
    """After rows go into PostgreSQL under their own keys.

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
