"""The `backup` command, which copies the whole site to one file."""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from league.common.commands import ChipoutCommand
from league.transfer.backups import require_new, site_summary, take_backup


class Command(ChipoutCommand):
    help = "Copy the whole site to one file, which restore reads. The site can go on serving."
    only_reads = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, such as friday.backup")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        require_new(file)
        take_backup(file)
        self.stdout.write(f"Backed up {site_summary()} to {file}.")
