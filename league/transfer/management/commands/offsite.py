"""The `offsite` command, which sends an encrypted copy off the machine."""

from typing import Any

from django.core.management import CommandParser

from league.common.commands import ChipoutCommand
from league.transfer import offsite


class Command(ChipoutCommand):
    help = "Send an encrypted copy of the site to an rclone remote, now and then every day."
    only_reads = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("remote", nargs="?", help="such as storage:chipout; default: as before")

    def handle(self, *args: Any, remote: str | None, **options: Any) -> None:
        name = offsite.send_copy() if remote is None else offsite.set_up(remote)
        self.stdout.write(f"Sent the copy {name}, and read back a sound one.")
        if not offsite.status().host_has_recovery_file:
            self.stderr.write(
                "Now download the recovery file from the host's page, and keep it somewhere else. "
                "No copy can be opened without it.",
                str,
            )
