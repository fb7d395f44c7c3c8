"""Keeps an unplayed match on tonight, however long ago the demo was made."""

import datetime as dt
import time
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import transaction
from django.db.models import Max
from django.http import HttpRequest, HttpResponse

from league.access.actors import HOST
from league.access.models import Account
from league.cards.models import CardStatus, Side
from league.clubs.models import League, Meeting
from league.clubs.operations import appoint
from league.clubs.queries import demo_league
from league.cups.models import Round
from league.demo.seed import WEEK, add_round
from league.fixtures.models import Match
from league.nights.models import Night
from league.nights.queries import nights_of
from league.seasons.models import Season

ROLES = {"secretary": "Secretary", "home": "Home captain", "away": "Away captain"}
CHECK_EVERY_SECONDS = 10


@transaction.atomic
def bring_up_to_date(league: League) -> Match:
    """Slide the whole calendar until its first unsent match is today, and give that match."""
    league.lock()
    season = league.seasons.earliest("pk")
    matches = Match.objects.filter(competition__season=season).exclude(date=None)
    unsent = (
        matches.not_struck_out()
        .filter(card__sent_at=None, competition__in=season.divisions())
        .with_league()
    )
    if not unsent.exists():
        _add_another_round(season, matches.aggregate(last=Max("date"))["last"] + WEEK)
    match, today = unsent[0], league.today()
    if shift := today - (match.date or today):
        _slide(season, list(matches), shift)
        match.date = today
    if shift or league.match_night != today.weekday():
        league.match_night = today.weekday()
        league.save(update_fields=["match_night"])
        league.renew_token()
    return match


def _add_another_round(season: Season, start: dt.date) -> None:
    for division in season.divisions():
        add_round(list(division.entrants.filter(expunged=False).order_by("pk")), start)


def _slide(season: Season, matches: list[Match], shift: dt.timedelta) -> None:
    for match in matches:
        match.date = match.date and match.date + shift
        match.planned_for = match.planned_for and match.planned_for + shift
    Match.objects.bulk_update(matches, ["date", "planned_for"])
    rounds = list(Round.objects.filter(competition__season=season))
    for each in rounds:
        each.date = each.date and each.date + shift
    Round.objects.bulk_update(rounds, ["date"])
    nights = list(nights_of(season))
    for night in nights:
        night.date += shift
    Night.objects.bulk_update(nights, ["date"])
    meetings = list(season.league.meetings.all())
    for meeting in meetings:
        meeting.date += shift
    Meeting.objects.bulk_update(meetings, ["date"])
    season.starts_on += shift
    season.save(update_fields=["starts_on"])


def demo_account(league: League, role: str) -> Account:
    match = bring_up_to_date(league)
    # Whoever has just sent a card as one captain will want to answer it as the other.
    waiting = Match.objects.filter(
        competition__season__league=league,
        date=match.date,
        card__status=CardStatus.PROVISIONAL,
        card__sent_for=Side.HOME if role == "away" else Side.AWAY,
    )
    home, away = (waiting.first() or match).teams
    return appoint(league, {"secretary": None, "home": home, "away": away}[role], by=HOST)


def demo_calendar(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware for `serve --demo`, which may be left running for days."""
    if not settings.SERVE_DEMO:
        raise MiddlewareNotUsed
    next_check = 0.0

    def middleware(request: HttpRequest) -> HttpResponse:
        nonlocal next_check
        if time.monotonic() >= next_check:
            next_check = time.monotonic() + CHECK_EVERY_SECONDS
            if league := demo_league():
                bring_up_to_date(league)
        return get_response(request)

    return middleware
