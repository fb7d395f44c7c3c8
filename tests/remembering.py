"""What many tests start from, made once in the real way and then copied: tables, and leagues."""

import hashlib
import pickle
import shutil
import tempfile
from functools import wraps
from pathlib import Path

import django
from django.core.cache import cache
from django.db import connection, transaction

from league.clubs.models import League
from league.common.locks import lock_file
from tests.config.processes import fresh_environment, run

PROJECT = Path(__file__).parent.parent
KEPT = PROJECT / ".pytest_cache" / "databases"
DJANGOS_OWN = {"auth_permission", "django_content_type", "django_migrations"}


def migrated_database():
    """An empty SQLite file, to be copied. It is kept between runs, until a migration changes."""
    migrations = sorted(PROJECT.glob("league/*/migrations/*.py"))
    sources = [(file.parts[-3:], file.read_bytes()) for file in migrations]
    name = hashlib.sha256(repr([django.VERSION, sources]).encode()).hexdigest()
    KEPT.mkdir(parents=True, exist_ok=True)
    with lock_file(KEPT / "lock"):
        if not (KEPT / name).exists():
            with tempfile.TemporaryDirectory(dir=KEPT) as folder:
                migrating = run(fresh_environment(folder), "migrate", "--skip-checks")
                assert migrating.returncode == 0, migrating.stderr
                shutil.move(Path(folder) / "chipout.sqlite3", KEPT / name)
    return KEPT / name


def remembered(build):
    """Later calls put back the first one's rows, and return a copy of what it returned.

    That is only into an empty SQLite database. In any other, each call builds afresh.
    A fixture can be remembered, if it asks for nothing but `db`.
    """
    kept = {}

    @wraps(build)
    def build_or_copy(**fixtures):
        if connection.vendor != "sqlite" or _tables_in_use():
            return build(**fixtures)
        # "Tonight" must still be tonight, by the league's clock, which some tests move.
        hour = League(time_zone="UTC").now().strftime("%F %H")
        if hour not in kept:
            built = build(**fixtures)
            kept[hour] = pickle.dumps(built), {table: _rows(table) for table in _tables_in_use()}
            return built
        pickled, tables = kept[hour]
        with transaction.atomic():
            for table, rows in tables.items():
                places = ", ".join("?" * len(rows[0]))
                connection.connection.executemany(f"INSERT INTO {table} VALUES ({places})", rows)
        cache.clear()  # pages are kept under the league's token, which is the same in each copy
        return pickle.loads(pickled)

    return build_or_copy


def _tables_in_use():
    tables = set(connection.introspection.table_names()) - DJANGOS_OWN
    query = " UNION ALL ".join(
        f"SELECT '{t}' WHERE EXISTS (SELECT 1 FROM {t})" for t in sorted(tables)
    )
    return [table for (table,) in connection.connection.execute(query)]


def _rows(table):
    """As they are stored: the plus keeps a column from being read as a date or a time."""
    execute = connection.connection.execute
    columns = ", ".join(f'+"{name}"' for _, name, *_ in execute(f"PRAGMA table_info({table})"))
    return execute(f"SELECT {columns} FROM {table}").fetchall()
