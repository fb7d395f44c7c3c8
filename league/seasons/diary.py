"""The league's diary: its meetings, its presentation and a season's competition nights."""

import datetime as dt
import uuid
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from league.clubs.models import Meeting, Pub
from league.seasons.models import Season

# So that the meeting before a season starts is in that season's calendar.
LEAD_UP = dt.timedelta(days=90)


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
    later = league.seasons.filter(starts_on__gt=season.starts_on, starts_on__lte=OuterRef("date"))
    first = min(season.starts_on - LEAD_UP, league.night())
    meetings = Meeting.objects.filter(~Exists(later), league=league, date__gte=first)
    found = [
        Event(m.title, m.date, m.starts_at, m.pub, m.note, "", m.uid, m.revision)
        for m in meetings.select_related("pub")
    ]
    # Nights are built on seasons, so they are reached through their competitions.
    competitions = season.competitions.filter(cup__night__isnull=False)
    for competition in competitions.select_related("cup__night__pub"):
        n = competition.cup.night
        page = n.get_absolute_url()
        found.append(
            Event(competition.name, n.date, n.starts_at, n.pub, "", page, n.uid, n.revision)
        )
    return sorted(found, key=lambda event: (event.date, event.starts_at or dt.time.min))


def to_come(season: Season) -> list[Event]:
    """Tonight's and later."""
    night = season.league.night()
    return [event for event in events(season) if event.date >= night]
