"""A season's or a division's rules as one validated value: a match format and its tables."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, Self

from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.formats import MatchFormat, Section
from league.seasons.points import PointsScheme
from league.seasons.tie_breaks import DEFAULT_TIE_BREAKS, TIE_BREAKS, any_counts_legs

OVERALL = "overall"


@dataclass(frozen=True)
class Table:
    """Either counts some `sections` of the card under its scheme, or `adds` other tables."""

    key: str
    name: str
    sections: tuple[str, ...] = ()
    scheme: PointsScheme = PointsScheme()  # noqa: RUF009 - frozen
    adds: tuple[str, ...] = ()
    tie_breaks: tuple[str, ...] = DEFAULT_TIE_BREAKS

    def __post_init__(self) -> None:
        if bool(self.sections) == bool(self.adds):
            raise Refusal(f"The {self.name} table must count games or add tables, but not both.")
        for rule in self.tie_breaks:
            if rule not in TIE_BREAKS:
                raise Refusal(f'"{rule}" is not a tie-break. Choose from: {", ".join(TIE_BREAKS)}.')

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        lists = {name: tuple(data[name]) for name in ("sections", "adds", "tie_breaks")}
        fields: dict[str, Any] = {**data, **lists, "scheme": PointsScheme(**data["scheme"])}
        return cls(**fields)


@dataclass(frozen=True)
class Rulebook:
    format: MatchFormat
    tables: tuple[Table, ...]

    def __post_init__(self) -> None:
        keys = [table.key for table in self.tables]
        if not keys or len(set(keys)) != len(keys):
            raise Refusal("A season needs at least one table, and each needs its own key.")
        sections = {section.key for section in self.format.sections}
        counting = {table.key for table in self.tables if table.sections}
        for table in self.tables:
            if unknown := (set(table.sections) - sections) | (set(table.adds) - counting):
                raise Refusal(f"The {table.name} table cannot count {', '.join(sorted(unknown))}.")

    @property
    def main_table(self) -> Table:
        """The one that a visitor sees first."""
        return next((table for table in self.tables if table.key == OVERALL), self.tables[0])

    def find_table(self, key: str | None) -> Table | None:
        """The table with this key or name. No key, or "overall", always finds the main one."""
        if not key or key == OVERALL:
            return self.main_table
        named = (table for table in self.tables if name_key(table.name) == name_key(key))
        return next((table for table in self.tables if table.key == key), None) or next(named, None)

    def table(self, key: str | None, whose: str = "This season") -> Table:
        """Like `find_table`, but refuses a table that is not there."""
        if found := self.find_table(key):
            return found
        keys = ", ".join(table.key for table in self.tables)
        raise Refusal(f'{whose} has no "{key}" table. Choose from: {keys}.')

    def table_or_main(self, key: str | None) -> Table:
        return self.find_table(key) or self.main_table

    def parts(self, table: Table) -> tuple[Table, ...]:
        """The tables whose points make up this one's."""
        return tuple(part for part in self.tables if part.key in table.adds) or (table,)

    def needs_legs(self, section: str) -> bool:
        """Whether a result cannot count without its legs, because they earn points."""
        return any(section in table.sections and table.scheme.per_leg for table in self.tables)

    def uses_legs(self, section: str) -> bool:
        """Whether legs are worth asking for: they earn points, or split level teams."""
        return self.needs_legs(section) or any(
            section in part.sections
            for table in self.tables
            if any_counts_legs(table.tie_breaks)
            for part in self.parts(table)
        )

    def to_data(self) -> dict[str, Any]:
        return {"format": self.format.to_data(), "tables": list(map(asdict, self.tables))}

    @staticmethod
    def from_data(data: dict[str, Any]) -> "Rulebook":
        return _from_json(json.dumps(data))


def tables_in(rulebooks: Iterable[Rulebook]) -> list[Table]:
    """One table for each key, from the first rulebook that has it."""
    found: dict[str, Table] = {}
    for table in (table for rulebook in rulebooks for table in rulebook.tables):
        found.setdefault(table.key, table)
    return list(found.values())


def sections_in(rulebooks: Iterable[Rulebook]) -> tuple[Section, ...]:
    """One section for each key, from the first rulebook that has it."""
    found: dict[str, Section] = {}
    for section in (each for rulebook in rulebooks for each in rulebook.format.sections):
        found.setdefault(section.key, section)
    return tuple(found.values())


@lru_cache(maxsize=128)  # checking one takes a good part of a request
def _from_json(text: str) -> Rulebook:
    data = json.loads(text)
    tables = tuple(map(Table.from_data, data["tables"]))
    return Rulebook(MatchFormat.from_data(data["format"]), tables)
