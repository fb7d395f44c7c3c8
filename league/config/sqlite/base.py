"""Django's SQLite engine, with a fair queue for writers and no writing to a damaged file.

Left to itself, a writer that finds SQLite busy sleeps for longer and longer, and newcomers pass it.
"""

from collections.abc import Callable
from typing import IO, Any

from django.db import DatabaseError, OperationalError
from django.db.backends.sqlite3 import base

from league.common.locks import lock_file
from league.common.outages import known_damage, note_if_damage

WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._turn: IO[bytes] | None = None
        self.execute_wrappers.append(self._execute_in_turn)

    def _execute_in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        try:
            if self._turn is None and sql.startswith(WRITES):
                self._wait_for_turn()
            return execute(sql, *rest)
        except DatabaseError as error:
            note_if_damage(error)
            raise
        finally:
            self._end_turn()

    def _wait_for_turn(self) -> None:
        name, seconds = self.settings_dict["NAME"], self.settings_dict["OPTIONS"]["timeout"]
        try:
            # Whoever is next holds the queue, so one that has just written cannot slip in again.
            with lock_file(f"{name}-queue", seconds):
                self._turn = lock_file(f"{name}-writer", seconds)
        except TimeoutError as error:
            raise OperationalError("database is locked") from error
        if fault := known_damage():
            raise OperationalError(f"it is damaged ({fault}). Restore a backup.")

    def _end_turn(self) -> None:
        if self._turn and not (self.connection and self.connection.in_transaction):
            self._turn.close()
            self._turn = None

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            if self._turn:
                self._turn.close()
                self._turn = None
