"""The log's recent errors, for the host's page.

They are kept in a file, since the fault may be that the database cannot be reached.
"""

import datetime as dt
import json
import logging
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.utils import timezone

RECENT = dt.timedelta(days=7)
LARGEST_FILE, LONGEST_LINE = 200_000, 400


@dataclass(frozen=True)
class Fault:
    text: str
    last_at: dt.datetime
    times: int


class FaultHandler(logging.Handler):
    """Keeps an error's first line and its kind. A traceback could hold anything that was typed."""

    def emit(self, record: logging.LogRecord) -> None:
        text, _, traceback = self.format(record).partition("\n")
        if traceback and record.exc_info and record.exc_info[0]:
            text += f" ({record.exc_info[0].__name__})"
        newer, older = _files()
        with suppress(OSError):  # the log itself still has it
            if newer.exists() and newer.stat().st_size > LARGEST_FILE:
                newer.replace(older)
            # One short append, so that the lines of several processes do not mix.
            with open(newer, "a", encoding="ascii", opener=_privately) as file:
                file.write(json.dumps([timezone.now().isoformat(), text[:LONGEST_LINE]]) + "\n")


def recent_faults() -> list[Fault]:
    """The newest first, with repeats counted."""
    faults: dict[str, Fault] = {}
    since = timezone.now() - RECENT
    for path in filter(Path.exists, reversed(_files())):
        for line in path.read_bytes().splitlines():
            with suppress(ValueError):  # a full disk leaves half a line
                written, text = json.loads(line)
                if (at := dt.datetime.fromisoformat(written)) > since:
                    faults[text] = Fault(text, at, faults[text].times + 1 if text in faults else 1)
    return sorted(faults.values(), key=lambda fault: fault.last_at, reverse=True)


def _files() -> tuple[Path, Path]:
    folder = Path(settings.DATA_FOLDER)
    return folder / "faults.jsonl", folder / "faults-older.jsonl"


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
