"""The `rebuild` command, which restores a lost site from its copies."""

import datetime as dt
import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from league.common.errors import Refusal
from league.transfer import offsite
from league.transfer.management.commands import restore


class Command(restore.Command):
    help = "Rebuild a lost site from its newest copy off the machine."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the recovery file, or - for standard input")
        parser.add_argument("--day", type=dt.date.fromisoformat, help="use the copy of YYYY-MM-DD")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            given = sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes()
        except OSError as error:
            raise Refusal(f"{file} cannot be read: {error.strerror}.") from error
        rebuilt = offsite.rebuild(given.decode("utf-8-sig", "replace"), options["day"])
        self.report(f"the copy {rebuilt.copy}", rebuilt.replaced)
        key_file = settings.DATA_FOLDER / "secret-key"
        self.stdout.write(f"The site's secret key is back in {key_file}.")
        if rebuilt.other_address:
            self.stderr.write(
                f"That site had {rebuilt.other_address}, so this one sends no copies to its "
                "remote. To have copies of this one, run: chipout offsite REMOTE",
                str,
            )
