import errno
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="SQLite's own files")


def no_space(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def overwrite_root_page(path, table):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
        [(size,)] = database.execute("PRAGMA page_size")
    with path.open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@pytest.fixture(autouse=True)
def kept(transactional_db, settings, tmp_path):
    """The site's own folder of backups. A backup sees only what has been committed."""
    settings.DATA_FOLDER = tmp_path
    return tmp_path / "backups"


@pytest.fixture
def backup(night, command, tmp_path):
    night.winners(0, 1)
    command("backup", tmp_path / "friday")
    return tmp_path / "friday"
