"""Whether the site can save, and what else needs the host's attention."""

import datetime as dt
import shutil
from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.db import Error, transaction
from django.utils import timezone

from league.access.models import PasswordAttempt
from league.common.outages import DISK_FULL, known_damage, outage
from league.host.faults import Fault, recent_faults
from league.transfer import offsite
from league.transfer.backups import last_daily_backup_at

MB = 2**20
FULL_DISK, LOW_DISK = 20 * MB, 500 * MB  # the first is the largest photo
OVERDUE = dt.timedelta(hours=26)
FIRST_BACKUP_WITHIN = dt.timedelta(minutes=15)
STARTED_AT = timezone.now()


def free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_FOLDER).free


def why_saving_fails() -> str | None:
    """Try a real save. Anyone may read the answer, so it never quotes the database."""
    if known_damage():
        return "The database is damaged. Restore a backup."
    if free_bytes() < FULL_DISK:
        return DISK_FULL
    try:
        # It is committed, so it reaches the disk, and yet it leaves no row.
        with transaction.atomic():
            PasswordAttempt.objects.create(key="health", made_at=timezone.now()).delete()
    except (Error, OSError) as error:
        return DISK_FULL if outage(error) == DISK_FULL else "The database cannot be saved to."
    return None


@dataclass(frozen=True)
class Report:
    cannot_save: str | None
    free_bytes: int
    backed_up_at: dt.datetime | None
    copies: offsite.Status
    faults: list[Fault]

    def problems(self) -> Iterator[str]:
        """What needs attention, the worst first, each with what to do."""
        now, copies = timezone.now(), self.copies
        if self.cannot_save:
            yield f"Nothing can be saved. {self.cannot_save}"
        if self.free_bytes < LOW_DISK:
            yield "The disk is nearly full. Delete something, or give the server a bigger disk."
        last = self.backed_up_at
        if now > (last + OVERDUE if last else STARTED_AT + FIRST_BACKUP_WITHIN):
            yield "The daily backup is overdue. Look under Recent faults for the cause."
        if not copies.is_set_up:
            yield (
                "No copy is kept off this machine. If the machine is lost, so is every league. "
                "Set up copies under Backups, and until then download a backup each week."
            )
        elif copies.fault:
            yield f"The last copy off this machine failed. It is tried each hour. {copies.fault}"
        elif not copies.proved_at or now > copies.proved_at + OVERDUE:
            yield "No copy has left this machine for over a day. Run chipout offsite to see why."
        if copies.is_set_up and not copies.host_has_recovery_file:
            yield "Download the recovery file, under Backups. Without it, no copy can be opened."
        if self.faults and now < self.faults[0].last_at + dt.timedelta(days=1):
            yield "Something has gone wrong in the last day. Look under Recent faults."


def report() -> Report:
    return Report(
        cannot_save=why_saving_fails(),
        free_bytes=free_bytes(),
        backed_up_at=last_daily_backup_at(),
        copies=offsite.status(),
        faults=recent_faults(),
    )
