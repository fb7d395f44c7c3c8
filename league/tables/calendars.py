"""A season's or a team's matches as an iCalendar feed."""

import datetime as dt
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar, Event, Timezone, TimezoneStandard

from league.clubs.models import Team
from league.common.names import clean_text
from league.fixtures.models import Match
from league.seasons import diary
from league.seasons.models import Season
from league.tables.results import Fixture, read_season

MATCH_LASTS = dt.timedelta(hours=3)
LOOK_AGAIN_AFTER = dt.timedelta(hours=6)


def calendar(season: Season, team: Team | None, site: str) -> bytes:
    """An iCalendar feed. It omits struck-out matches, so subscribers' calendars drop them."""
    league = season.league
    feed = Calendar()
    feed.add("prodid", "-//Chipout//Fixtures//EN")
    feed.add("version", "2.0")
    feed.add("x-wr-calname", clean_text(f"{team or league} {season}"))
    feed.add("refresh-interval", LOOK_AGAIN_AFTER, {"VALUE": "DURATION"})
    matches = Match.objects.filter(competition__season=season)
    stored = (matches.of_team(team) if team else matches).only("uid", "revision").in_bulk()
    for match in read_season(season, team=team.slug if team else "").listed:
        wanted = team is None or team in (match.home.team, match.away.team)
        # Nobody knows when a result with no date was played: only that it was not as planned.
        date = match.date if match.played and not match.is_walkover else match.night
        if wanted and date and match.id in stored and not match.expunged:
            event = _event(season, match, date)
            event.add("uid", f"{stored[match.id].uid}@chipout")
            event.add("sequence", stored[match.id].revision)
            event.add("url", site + reverse("match", args=[league.slug, season.slug, match.id]))
            feed.add_component(event)
    for entry in diary.events(season):
        feed.add_component(_diary_event(season, entry, site))
    if not feed.subcomponents:
        feed.add_component(_utc())
    return bytes(feed.to_ical())


def _diary_event(season: Season, entry: diary.Event, site: str) -> Event:
    """With no starting time, it is an all-day event."""
    event = Event()
    event.add("uid", f"{entry.uid}@chipout")
    event.add("sequence", entry.revision)
    event.add("dtstamp", timezone.now())
    if entry.starts_at is None:
        event.add("dtstart", entry.date)
    else:
        start = dt.datetime.combine(entry.date, entry.starts_at, ZoneInfo(season.time_zone))
        event.add("dtstart", start.astimezone(dt.UTC))
        event.add("dtend", start.astimezone(dt.UTC) + MATCH_LASTS)
    event.add("summary", clean_text(entry.title))
    event.add("status", "CONFIRMED")
    event.add("description", clean_text(f"{season.league}\n{entry.note}".strip()))
    event.add("url", site + (entry.address or reverse("about", args=[season.league.slug])))
    if pub := entry.pub:
        event.add("location", clean_text(", ".join(filter(None, (pub.name, pub.address)))))
    return event


def _utc() -> Timezone:
    """A time zone component, since RFC 5545 wants at least one component in a calendar."""
    zone, always = Timezone(), TimezoneStandard()
    always.add("dtstart", dt.datetime.combine(dt.date(1970, 1, 1), dt.time()))
    always.add("tzoffsetfrom", dt.timedelta())
    always.add("tzoffsetto", dt.timedelta())
    zone.add("tzid", "UTC")
    zone.add_component(always)
    return zone


def _event(season: Season, match: Fixture, date: dt.date) -> Event:
    start = dt.datetime.combine(date, season.start_time, ZoneInfo(season.time_zone))
    sides = clean_text(f"{match.home} v {match.away}")
    why_off = "Walkover" if match.is_walkover else "Postponed" if match.postponed else ""
    event = Event()
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start.astimezone(dt.UTC))
    event.add("dtend", start.astimezone(dt.UTC) + MATCH_LASTS)
    event.add("summary", f"{why_off}: {sides}" if why_off else sides)
    event.add("status", "CANCELLED" if why_off else "CONFIRMED")
    event.add("description", clean_text(f"{season.league}, {match.occasion}"))
    if pub := match.pub:
        event.add("location", clean_text(", ".join(filter(None, (pub.name, pub.address)))))
    return event
