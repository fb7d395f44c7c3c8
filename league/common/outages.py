"""Tells a failure of the disk or the database, which the host can mend, from a fault of ours.

Damage to a SQLite database is noted in a file beside it. Every process then refuses to save, since
a restore would put aside whatever had been saved.
"""

import errno
import sqlite3
from contextlib import suppress
from pathlib import Path

from django.db import InterfaceError, OperationalError, connection

DISK_FULL = "The disk is full."
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# PostgreSQL's codes.
NO_ROOM_THERE, NO_SUCH_TABLE = "53100", "42P01"


def outage(error: BaseException | None) -> str | None:
    """One line for the host, if this error or one that led to it is such a failure."""
    causes = _causes(error)
    if any(map(_is_full, causes)):
        return DISK_FULL
    if lost := next(filter(_is_lost, causes), None):
        return "The database cannot be used: " + str(lost).partition("\n")[0]
    return None


def known_damage() -> str | None:
    """What is wrong with the database, if any process has found it to be damaged."""
    if connection.vendor == "sqlite":
        with suppress(FileNotFoundError):
            return _damage_note().read_text(encoding="utf-8") or "cause not recorded"
    return None


def note_damage(fault: str) -> None:
    with suppress(OSError):  # whoever found it must still be told of the damage, not of this
        _damage_note().write_text(fault, encoding="utf-8")


def note_if_damage(error: BaseException | None) -> None:
    if damage := next(filter(_is_damage, _causes(error)), None):
        note_damage(str(damage))


def forget_damage() -> None:
    _damage_note().unlink(missing_ok=True)


def _damage_note() -> Path:
    return Path(f"{connection.settings_dict['NAME']}-damaged")


def _causes(error: BaseException | None) -> list[BaseException]:
    causes: list[BaseException] = []
    while error is not None and error not in causes:
        causes.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return causes


def _is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # less its extended part
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _is_full(error: BaseException) -> bool:
    return (
        (isinstance(error, OSError) and error.errno in NO_ROOM)
        or getattr(error, "sqlite_errorname", None) in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
        or getattr(error, "sqlstate", None) == NO_ROOM_THERE
    )


def _is_lost(error: BaseException) -> bool:
    return (
        isinstance(error, OperationalError | InterfaceError)
        or _is_damage(error)  # SQLite reports it with the plainest class
        or getattr(error, "sqlstate", None) == NO_SUCH_TABLE
    )
