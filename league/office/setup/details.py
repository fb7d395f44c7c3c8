"""Changing a league's details and its season's limits."""

from typing import Any

from django.db import transaction

from league.access.actors import Actor
from league.clubs.models import League
from league.clubs.permissions import lock_as_secretary
from league.common.names import unused_name
from league.fixtures.models import Match
from league.seasons.models import Season
from league.seasons.operations import begin_change


@transaction.atomic
def change_league(current: Season, name: str, season: str, *, by: Actor, **details: Any) -> None:
    """New names keep the old addresses, so links that have been handed out still work."""
    league = current.league
    lock_as_secretary(by, league)
    league.refresh_from_db()
    current.refresh_from_db(fields=["name", "closed_on"])
    name = unused_name(name, League.objects.exclude(pk=league.pk), "league")
    season = unused_name(season, league.seasons.exclude(pk=current.pk), "season")
    if season != current.name:
        current.require_open()
    in_calendars = (league.name, league.start_time, league.time_zone)
    _update(current, name=season)
    _update(league, name=name, **details)
    if in_calendars != (league.name, league.start_time, league.time_zone) and not current.closed_on:
        # A calendar changes an event only when its revision goes up.
        Match.objects.filter(competition__season=current).revise()
    league.renew_token()


@transaction.atomic
def change_limits(season: Season, *, by: Actor, **limits: Any) -> None:
    begin_change(season, by)
    _update(season, **limits)


def _update(row: League | Season, **values: Any) -> None:
    for field, value in values.items():
        setattr(row, field, value)
    row.save(update_fields=list(values))
