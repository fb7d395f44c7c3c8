"""The thread in `serve` that takes each day's backup, and sends each day's copy off the machine."""

import logging
import threading
import time

from django.db import connection
from django.utils import timezone

from league.common.errors import Refusal
from league.transfer import offsite
from league.transfer.backups import take_daily_backup

LOOK_EVERY, TRY_AGAIN_AFTER = 60, 60 * 60  # seconds

logger = logging.getLogger(__name__)


def start_daily_backups() -> None:
    threading.Thread(target=_run_for_ever, name="daily backups", daemon=True).start()


def _run_for_ever() -> None:
    while True:
        time.sleep(LOOK_EVERY)
        if not do_what_is_due():
            time.sleep(TRY_AGAIN_AFTER)


def do_what_is_due() -> bool:
    """Return whether all went well. Each job is tried even if the other fails."""
    succeeded = True
    for name, job in (("backup", _back_up), ("copy off the machine", _send_copy)):
        try:
            job()
        except Exception as error:  # tomorrow's backup needs this thread, whatever went wrong
            unforeseen = not isinstance(error, Refusal)
            logger.error("Today's %s failed. %s", name, error, exc_info=unforeseen)
            succeeded = False
        finally:
            connection.close()  # PostgreSQL may be restarted before tomorrow
    return succeeded


def _back_up() -> None:
    take_daily_backup(timezone.localdate())


def _send_copy() -> None:
    status = offsite.status()
    sent_on = status.proved_at and timezone.localdate(status.proved_at)
    if status.is_set_up and (status.fault or sent_on != timezone.localdate()):
        offsite.send_copy()
