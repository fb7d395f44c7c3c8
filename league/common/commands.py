from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from league.common.errors import Refusal


class ChipoutCommand(BaseCommand):
    """Sets up or upgrades the database first, and reports a refusal without a traceback."""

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
            _migrate()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from error


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
