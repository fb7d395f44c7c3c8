"""Checks, copies and replaces a SQLite database while others go on using it."""

import errno
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from django.db import connection

from league.common.outages import forget_damage, note_damage

HEADER = b"SQLite format 3\0"
WAIT_SECONDS = 20
SPARE_BYTES = 20 * 1024 * 1024


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _connect(path: Path, mode: str) -> closing[sqlite3.Connection]:
    address = f"{path.resolve().as_uri()}?mode={mode}"
    return closing(sqlite3.connect(address, WAIT_SECONDS, isolation_level=None, uri=True))


def find_damage(path: Path, *, quick: bool = False) -> str | None:
    """Return what is wrong with a database, if anything. `quick` skips the indexes."""
    try:
        with _connect(path, "ro") as database:
            [(verdict,)] = database.execute(f"PRAGMA {'quick' if quick else 'integrity'}_check(1)")
    except sqlite3.OperationalError:
        raise  # it is locked or out of reach, which is no fault in it
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())


def check_live(*, quick: bool = False) -> str | None:
    """Check the site's own database, and stop or allow saves to suit. Return any damage."""
    if fault := find_damage(live_file(), quick=quick):
        note_damage(fault)
    elif not quick:
        forget_damage()
    return fault


def is_empty(path: Path) -> bool:
    with _connect(path, "ro") as database:
        return not database.execute("SELECT 1 FROM sqlite_master").fetchall()


def copy(source: Path, empty: Path) -> None:
    """Copy a database as at one moment, unless that would nearly fill the disk."""
    with _connect(source, "ro") as database:
        [(size,)] = database.execute("PRAGMA page_count")
        [(page,)] = database.execute("PRAGMA page_size")
        if shutil.disk_usage(empty.parent).free < size * page + SPARE_BYTES:
            raise OSError(errno.ENOSPC, f"the disk that holds {empty.parent} is too full")
        database.execute("VACUUM INTO ?", [str(empty)])


def replace(live: Path, source: Path, *, first: Callable[[], object]) -> None:
    """Overwrite every page of `live` in one transaction, which a running server simply follows.

    `first` runs once writers are shut out, and still reads what is being replaced. If it changes
    `source`, SQLite begins the copy again.
    """
    waiting = [first]

    def after_each_page(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise sqlite3.OperationalError("database is locked")
        if waiting:
            waiting.pop()()

    with _connect(live, "rwc") as old, _connect(source, "rw") as new:
        old.execute("PRAGMA journal_mode=WAL")
        old.execute("PRAGMA synchronous=FULL")
        _carry_counters(old, new)
        new.backup(old, pages=1, progress=after_each_page)


def _carry_counters(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Keep the higher of each id counter, as a phone may hold the id of a newer match."""
    if old.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'").fetchall():
        for name, seq in old.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
            raising = "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?"
            if not new.execute(raising, [seq, name]).rowcount:
                new.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [name, seq])


def set_aside(live: Path, to: Path) -> None:
    """Move a damaged database away, with its write-ahead log."""
    for ending in ("-wal", "-shm", ""):
        if (part := Path(f"{live}{ending}")).exists():
            shutil.move(part, f"{to}{ending}")
