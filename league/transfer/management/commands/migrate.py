"""Django's `migrate` command, with a backup taken first."""

from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from league.cards import player_games
from league.common.commands import setting_up
from league.common.errors import Refusal
from league.transfer.backups import back_up_before_migrating


class Command(migrate.Command):
    """Django's own, with a backup first. Every other command upgrades through this one."""

    @setting_up()
    def handle(self, *args: Any, **options: Any) -> None:
        executor = MigrationExecutor(connection)
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
        only_looking = options["plan"] or options["check_unapplied"]
        if (pending or options["migration_name"]) and not only_looking:
            try:
                kept = back_up_before_migrating()
            except Refusal as refusal:
                raise CommandError(f"The database was not upgraded. {refusal}") from refusal
            if kept:
                self.stderr.write(f"Upgrading the database. It is backed up in {kept}.", str)
        super().handle(*args, **options)
        if not (only_looking or options["app_label"]):
            player_games.fill_if_empty()
