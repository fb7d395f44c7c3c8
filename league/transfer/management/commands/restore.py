"""The `restore` command, which replaces the whole site with a backup."""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from league.access.models import Account
from league.clubs.models import League, Role
from league.common.commands import ChipoutCommand
from league.transfer.backups import site_summary
from league.transfer.restore import Replaced, restore, signed_with_another_key

ANOTHER_KEY = (
    "The backup's site had another secret key, so its phones are signed out. Their links still "
    "work. To keep them signed in, give this site the old secret-key file or CHIPOUT_SECRET_KEY."
)
CARRIED_OVER = "Links revoked, passwords changed and names erased since the backup stay that way."
NOT_CARRIED_OVER = (
    "What was revoked, changed or erased since the backup could not all be learnt. Each secretary "
    "is asked at their desk to check the links, passwords and erased names. Squads and "
    "competition nights may need their links sending again."
)


class Command(ChipoutCommand):
    help = "Check a backup, then put it in the place of the whole site, of which a copy is kept."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="from backup, or from the backups folder")

    def prepare_database(self) -> None:
        """It may be damaged, half upgraded or from a later release: that is why we are here."""

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.report(str(file), restore(file))
        if signed_with_another_key():
            self.stderr.write(ANOTHER_KEY, str)

    def report(self, source: str, replaced: Replaced) -> None:
        self.stdout.write(f"Restored {site_summary()} from {source}.")
        if replaced.was_damaged:
            self.stdout.write(f"The database was damaged, and is now in {replaced.kept_at}.")
        elif replaced.kept_at:
            self.stdout.write(f"What it replaced is in {replaced.kept_at}.")
        self.stdout.write(CARRIED_OVER if replaced.carried_over else NOT_CARRIED_OVER)
        if replaced.was_damaged or not replaced.kept_at:
            self.stderr.write("If the site is being served, start it again.", str)
        # Their present link may be newer than the backup, and their old one is still revoked.
        revoked = Role.objects.filter(team=None, account__is_active=False)
        for league in League.objects.filter(pk__in=revoked.values("league")):
            self.stderr.write(
                f"If the secretary of {league} cannot sign in, run: "
                f"invite --league {league.slug} --secretary",
                str,
            )
        if Account.objects.filter(is_host=True, is_active=False).exists():
            self.stderr.write("If the host's link no longer works, run: invite --host", str)
