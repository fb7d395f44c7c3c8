"""The base class of every management command, which prepares the database first."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from league.common.errors import Refusal
from league.common.locks import lock_file
from league.common.outages import note_if_damage, outage

UPGRADE_LOCK = int.from_bytes(b"chipout")
_is_setting_up = ContextVar("is_setting_up", default=False)


class ChipoutCommand(BaseCommand):
    """Sets up or upgrades the database first, and reports a refusal without a traceback."""

    only_reads = False  # if so, it refuses to run where there is no site yet
    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            is_trial = options.get("dry_run") and _file_is_missing()
            with _throwaway_database() if is_trial else nullcontext():
                self.prepare_database()
                return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        except (Error, OSError) as error:
            note_if_damage(error)
            if cause := outage(error):
                raise CommandError(cause) from error
            raise

    def prepare_database(self) -> None:
        if self.only_reads and _file_is_missing():
            raise _no_site()  # before connecting, which would make the file
        with setting_up():
            executor = MigrationExecutor(connection)
            _refuse_wrong_database(executor.loader)
            if self.only_reads and not executor.loader.applied_migrations:
                raise _no_site()
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _file_is_missing() -> bool:
    return connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists()


@contextmanager
def _throwaway_database() -> Iterator[None]:
    """Use a temporary database, so that a dry run needs no site and leaves none behind."""
    name = connection.settings_dict["NAME"]
    with tempfile.TemporaryDirectory(prefix="chipout-") as folder:
        connection.settings_dict["NAME"] = Path(folder) / "trial.sqlite3"
        try:
            yield
        finally:
            connection.close()
            connection.settings_dict["NAME"] = name


def _no_site() -> Refusal:
    return Refusal(
        f"There is no Chipout database at {connection.settings_dict['NAME']}. "
        "Run this with the same CHIPOUT_DATA and DATABASE_URL as the server."
    )


def _refuse_wrong_database(loader: MigrationLoader) -> None:
    if set(loader.applied_migrations) - set(loader.disk_migrations):
        raise Refusal("A later Chipout made this database. Upgrade, or restore an earlier backup.")
    # An empty site would tell the phones that their matches had gone.
    backups = settings.DATA_FOLDER / "backups"
    if connection.vendor == "sqlite" and not loader.applied_migrations and any(backups.glob("*")):
        raise Refusal(
            f"The database is missing or empty. Restore the newest backup in {backups}, "
            "or move that folder away to start afresh."
        )


@contextmanager
def setting_up() -> Iterator[None]:
    """Hold the set-up lock, as servers and commands may all start at once."""
    if _is_setting_up.get():
        yield
        return
    token = _is_setting_up.set(True)
    try:
        with lock_file(settings.SET_UP_LOCK), _other_machines_waiting():
            yield
    finally:
        _is_setting_up.reset(token)


@contextmanager
def _other_machines_waiting() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [UPGRADE_LOCK])
