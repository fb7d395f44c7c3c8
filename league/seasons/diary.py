"""The league's diary: its meetings, its presentation and a season's competition nights."""

import datetime as dt
import uuid
from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from league.clubs.models import Meeting, Pub
from league.seasons.models import Competition, Season

# So that the meeting before a season starts is in that season's calendar.
LEAD_UP = dt.timedelta(days=90)
# What a meeting and a night both have. The table's page reads them, so they are plain values.
SHARED = ("date", "starts_at", "pub__name", "pub__address", "uid", "revision")
# Built once, for the same reason. `events` puts their rows in order.
MEETINGS = Meeting.objects.order_by().values_list("title", "note", *SHARED)
# Nights are built on seasons, so they are reached through their competitions.
NIGHTS = (
    Competition.objects.order_by()
    .filter(cup__night__isnull=False)
    .values_list("name", *(f"cup__night__{column}" for column in ("pk", *SHARED)))
)


@dataclass(frozen=True)
class Event:
    title: str
    date: dt.date
    starts_at: dt.time | None
    pub: Pub | None
    note: str
    address: str  # of its own page, if it has one
    uid: uuid.UUID
    revision: int


def events(season: Season) -> list[Event]:
    """The season's, in order. A meeting is the season's until the next season starts."""
    league = season.league
    first = min(season.starts_on - LEAD_UP, league.night())
    later = Season.objects.filter(league=league.pk, starts_on__gt=season.starts_on).order_by()
    end = min(later.values_list("starts_on", flat=True), default=dt.date.max)
    meetings = MEETINGS.filter(league=league.pk, date__gte=first, date__lt=end)
    found = [_event(title, note, "", *shared) for title, note, *shared in meetings]
    for name, pk, *shared in NIGHTS.filter(season=season.pk):
        found.append(_event(name, "", reverse("night", args=[league.slug, pk]), *shared))
    return sorted(found, key=lambda each: (each.date, each.starts_at or dt.time.min, each.title))


def _event(title: str, note: str, address: str, *shared: Any) -> Event:
    date, starts_at, pub, street, uid, revision = shared
    where = pub and Pub(name=pub, address=street)
    return Event(title, date, starts_at, where, note, address, uid, revision)


def to_come(season: Season) -> list[Event]:
    """Tonight's and later."""
    night = season.league.night()
    return [event for event in events(season) if event.date >= night]
