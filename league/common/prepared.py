"""Queries whose SQL is written once.

Django takes several times longer to write a small query than the database takes to answer it.
That matters only where every phone asks, every few seconds: elsewhere, use a plain queryset.
No result is kept. Each call asks the database.
"""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from django.db import connections, models
from django.db.models import query
from django.db.models.expressions import Col
from django.http import Http404

Row = TypeVar("Row")
LARGEST_KEY = models.BigIntegerField.MAX_BIGINT
READY_FROM_THE_DRIVER = ("BooleanField", "DateField")


class Slot(models.Expression):
    """Stands in a filter for a whole number or text that each call gives by name."""

    def __init__(self, name: str) -> None:
        super().__init__(models.Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[Row]):
    """Takes a queryset of models, with any `select_related`, or a plain `values_list`."""

    def __init__(self, queryset: "models.QuerySet[Any, Row]") -> None:
        self._queryset = queryset
        self._plans: dict[str, _Plan] = {}  # by kind of database

    def all(self, **values: int | str) -> list[Row]:
        if any(isinstance(value, int) and value > LARGEST_KEY for value in values.values()):
            return []
        connection = connections[self._queryset.db]
        if connection.vendor not in self._plans:
            self._plans[connection.vendor] = _Plan(self._queryset.all())
        plan = self._plans[connection.vendor]
        given = [values[each.name] if isinstance(each, Slot) else each for each in plan.parameters]
        with connection.cursor() as cursor:
            cursor.execute(plan.sql, given)
            return plan.build(cursor.fetchall())

    def first(self, **values: int | str) -> Row | None:
        return next(iter(self.all(**values)), None)


class _Plan:
    """What Django's `ModelIterable` works out for each query. Nothing else uses its internals."""

    def __init__(self, queryset: Any) -> None:
        if queryset._iterable_class not in (query.ModelIterable, query.ValuesListIterable):
            raise TypeError("A prepared query gives models or tuples.")
        self._alias, self._compiler = queryset.db, queryset.query.get_compiler(queryset.db)
        self.sql, self.parameters = self._compiler.as_sql()
        select, described = self._compiler.select, self._compiler.klass_info
        columns = [None if _is_ready(column) else column for column, *_ in select]
        self._converters = self._compiler.get_converters(columns)
        self._model = queryset.model if queryset._iterable_class is query.ModelIterable else None
        if self._model:
            self._own = slice(described["select_fields"][0], described["select_fields"][-1] + 1)
            self._names = [column.target.attname for column, *_ in select[self._own]]
            self._related = vars(query)["get_related_populators"](described, select, self._alias)

    def build(self, rows: Any) -> list[Any]:
        if self._converters:
            rows = map(tuple, self._compiler.apply_converters(rows, self._converters))
        return [self._instance(self._model, row) for row in rows] if self._model else list(rows)

    def _instance(self, model: type[models.Model], row: Sequence[Any]) -> models.Model:
        instance = model.from_db(self._alias, self._names, row[self._own])
        for related in self._related:
            related.populate(row, instance)
        for name, position in self._compiler.annotation_col_map.items():
            setattr(instance, name, row[position])
        return instance


def _is_ready(column: Any) -> bool:
    return isinstance(column, Col) and column.target.get_internal_type() in READY_FROM_THE_DRIVER


def or_404(found: Row | None) -> Row:
    if found is None:
        raise Http404
    return found
