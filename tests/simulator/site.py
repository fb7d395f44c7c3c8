"""The simulator's only ways into the product other than its pages."""

import datetime as dt
import io
import random
from contextlib import contextmanager
from unittest.mock import patch

from django.apps import apps
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import connection

from league.access.actors import HOST
from league.seasons.presets import PRESETS
from league.transfer.league_file import load_league

PRESET_RULES, SINGLES_RULES = (
    {key: preset.rulebook.to_data() for key, preset in PRESETS.items() if preset.played_by == kind}
    for kind in ("teams", "singles")
)


class Clock:
    """Moves only when it is set, and by a tick at each reading, so that events keep their order."""

    def __init__(self, now):
        self.now = now

    def read(self):
        self.now += dt.timedelta(microseconds=10)
        return self.now.astimezone(dt.UTC)


@contextmanager
def running(clock, seed):
    """An empty site that tells the time by this clock, and makes its cup draws from this seed."""
    draws = random.Random(seed)
    seeded = {name: getattr(draws, name) for name in ("sample", "choice", "shuffle")}
    with (
        patch("django.utils.timezone.now", clock.read),
        patch.multiple(random.SystemRandom, **seeded),
    ):
        yield


def empty():
    call_command("flush", interactive=False, inhibit_post_migrate=True)
    cache.clear()


def founders_link():
    out = io.StringIO()
    call_command("invite", "--new-league", stdout=out, stderr=io.StringIO())
    return out.getvalue().strip()


def load_copy(file):
    """Gives the slug of a new league made from this league file."""
    return load_league(io.BytesIO(file), "Copy", by=HOST).slug


def wrong_totals():
    """What `check_totals` says, if a stored total differs from a rebuild."""
    out = io.StringIO()
    try:
        call_command("check_totals", stdout=out)
    except CommandError as error:
        return f"{out.getvalue()}{error}"
    return ""


def row_counts():
    counts = " UNION ALL ".join(f"SELECT '{name}', COUNT(*) FROM {name}" for name in _tables())
    with connection.cursor() as cursor:
        cursor.execute(counts)
        return dict(cursor.fetchall())


def rows_holding(text):
    """Every stored row that has this text anywhere in it."""
    found = []
    with connection.cursor() as cursor:
        for table in _tables():
            cursor.execute(f"SELECT * FROM {table}")
            rows = (str([_readable(cell) for cell in row]) for row in cursor.fetchall())
            found += [f"{table}: {row}" for row in rows if text.casefold() in row.casefold()]
    return found


def _readable(cell):
    return bytes(cell) if isinstance(cell, memoryview) else cell


def _tables():
    return [model._meta.db_table for model in apps.get_models(include_auto_created=True)]
