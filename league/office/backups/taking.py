"""A backup of SQLite is a SQLite file. One of PostgreSQL is a zip, laid out like a league's."""

from pathlib import Path
from typing import IO

from django.apps.registry import Apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from league.common.errors import Refusal
from league.common.outages import note_damage
from league.office.archive.schema import Migrations, Model
from league.office.archive.writing import write
from league.office.backups import sqlite
from league.office.backups.files import whole_file

KIND = "Chipout backup"
NOT_CARRIED = {"auth", "contenttypes"}  # Django fills these by itself, and nothing points at them


def take_backup(path: Path) -> None:
    """Of the database as it stands, whichever migrations it has had."""
    if connection.vendor == "sqlite":
        back_up_sqlite(sqlite.live_file(), path)
    else:
        with whole_file(path) as draft, draft.open("wb") as out:
            write_every_row(out)


def back_up_sqlite(live: Path, path: Path) -> None:
    with whole_file(path) as draft:
        # Copying a damaged database can fail, or can carry the damage over.
        if fault := sqlite.fault_in(live):
            note_damage(fault)
            raise Refusal(f"No backup was taken: the database is damaged ({fault}).")
        sqlite.copy(live, draft)


def write_every_row(out: IO[bytes]) -> None:
    loader = MigrationLoader(connection)
    migrations = _furthest_applied(loader)
    # The models as they were then, since today's may have columns that this database lacks.
    tables = carried(loader.project_state(list(migrations.items())).apps)
    rows = {model: model._base_manager.all() for model in tables}
    write(out, KIND, rows, lambda m: [f.name for f in m._meta.concrete_fields], migrations)


def carried(apps: Apps) -> list[Model]:
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.app_label not in NOT_CARRIED]


def _furthest_applied(loader: MigrationLoader) -> Migrations:
    return {
        app: name
        for leaf in loader.graph.leaf_nodes()
        for app, name in loader.graph.forwards_plan(leaf)
        if app == leaf[0] and app not in NOT_CARRIED and (app, name) in loader.applied_migrations
    }


def is_from_a_later_release() -> bool:
    loader = MigrationLoader(connection)
    return not loader.applied_migrations.keys() <= loader.disk_migrations.keys()
