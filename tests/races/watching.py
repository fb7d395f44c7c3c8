"""Follows one request's SQL inside a test's transaction, where each `atomic` is a savepoint."""

import re
from unittest import mock

from django.db import connection

from league.clubs.models import League

WRITES = ("INSERT", "UPDATE", "DELETE")


def changes_something(sql):
    """More than a token, or the note of a person's last form."""
    return sql.startswith(WRITES) and not re.match(r'UPDATE "\w+" SET "(token|last_form)"', sql)


class Watched:
    """Sends a form, and fails unless each write is in a transaction that began by taking the lock.

    With `meanwhile`, that is called just before the request opens its transaction number `at`.
    """

    def __init__(self, post, meanwhile=None, at=1):
        self.transactions, self.other, self.has_written = 0, None, False
        self._meanwhile, self._at = meanwhile, at
        self._locked = []  # for each open savepoint, whether the lock was taken in it
        self._too_soon = []
        self._is_waiting = False
        lock = League.lock_where

        def noted_lock(**lookup):
            if not self._is_waiting:
                assert self._locked, "The lock was taken outside a transaction."
                self._locked[-1] = True
            lock(**lookup)

        noting = mock.patch.object(League, "lock_where", noted_lock)
        with noting, connection.execute_wrapper(self._run):
            self.response = post()
        assert not self._too_soon, f"{post.address} ran SQL before it had the lock."

    def _run(self, execute, sql, params, many, context):
        if not self._is_waiting:
            self._follow(sql)
        return execute(sql, params, many, context)

    def _follow(self, sql):
        if sql.startswith("SAVEPOINT"):
            if not self._locked:
                self._begin()
            self._locked.append(False)
        elif sql.startswith("ROLLBACK TO"):
            self._locked[-1] = False  # PostgreSQL lets go of the locks that were taken since
        elif sql.startswith("RELEASE"):
            if self._locked.pop() and self._locked:
                self._locked[-1] = True
        elif any(self._locked):
            self.has_written |= changes_something(sql)
        elif self._locked or sql.startswith(WRITES):
            self._too_soon.append(sql)

    def _begin(self):
        self.transactions += 1
        if self._meanwhile and self.transactions == self._at:
            self._is_waiting = True
            self.other = self._meanwhile()
            self._is_waiting = False
