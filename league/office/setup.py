"""Starts a league, steps through its set-up, and changes its name and match night."""

import datetime as dt
from typing import Any

from django.db import transaction

from league.access.actors import HOST, Actor, account_of
from league.access.models import Account, RecoveryCode
from league.access.operations import code_from, new_recovery_code
from league.cards.models import Card, delete_games
from league.clubs.models import League, SetUp
from league.clubs.operations import create_league, password_holder
from league.clubs.permissions import lock_as_secretary
from league.clubs.queries import is_setting_up, only_the_demo
from league.common.errors import Refusal
from league.common.names import unused_name
from league.common.tokens import hash_secret
from league.fixtures.models import Match
from league.fixtures.queries import has_fixtures
from league.seasons.models import Competition, Entrant, Season
from league.seasons.operations import add_division, begin_change, create_season
from league.seasons.presets import PRESETS

SUMMER = 5  # from May, a league that is being set up is for the coming winter


def likely_season(today: dt.date) -> str:
    year = today.year - (today.month < SUMMER)
    return f"{year}-{(year + 1) % 100:02}"


@transaction.atomic
def start_league(
    name: str, season: str, *, remove_demo: bool = False, by: Actor, **details: Any
) -> League:
    """A league with its first season, ready for the rest of the set-up."""
    demo = only_the_demo()
    league = create_league(name, by=by, **details)
    create_season(league, season, PRESETS["darts-and-doms"].rulebook, by=by)
    SetUp.objects.create(league=league)
    if founder := account_of(by):
        founder.links.filter(single_use=True).delete()
    if demo and remove_demo:
        delete_demo(demo, by=HOST)
    return league


@transaction.atomic
def delete_demo(league: League, *, by: Actor) -> None:
    lock_as_secretary(by, league)
    if not league.is_demo:
        raise Refusal(f"{league} is a real league. Only the demo can be deleted.")
    delete_games(Card.objects.filter(match__competition__season__league=league))
    # Accounts know no league, so they do not go with it by themselves.
    Account.objects.filter(roles__league=league).delete()
    marked_here = Account.objects.filter(marker_codes__match__competition__season__league=league)
    markers = list(marked_here.values_list("pk", flat=True))
    league.delete()
    Account.objects.filter(
        pk__in=markers, roles=None, marker_codes=None, may_start_league=False
    ).delete()


# Where a league's set-up has got to.


def next_step(season: Season) -> str:
    """The name of the route to carry on at."""
    if has_fixtures(season):
        return "recovery-code" if is_setting_up(season.league) else "office"
    if SetUp.objects.filter(league=season.league, format_chosen=False).exists():
        return "choose-format"
    if Entrant.objects.filter(competition__in=season.divisions()).count() < 2:
        return "paste-teams"
    return "make-fixtures"


@transaction.atomic
def start_division(season: Season, played_by: str, *, by: Actor) -> None:
    """Give a league that has entered nobody yet the kind of first division that its format needs.

    A league of teams gets its divisions from the list that is pasted next.
    """
    begin_change(season, by)
    if not Entrant.objects.filter(competition__season=season).exists():
        season.divisions().exclude(played_by=Competition.PlayedBy.TEAMS).delete()
        if played_by != Competition.PlayedBy.TEAMS:
            division = season.divisions().first() or add_division(season, by=by)
            _update(division, played_by=played_by)


@transaction.atomic
def finish(season: Season, *, by: Actor) -> bool:
    """End the set-up, if it has got as far as fixtures."""
    lock_as_secretary(by, season.league)
    if done := has_fixtures(season):
        SetUp.objects.filter(league=season.league).delete()
    return done


@transaction.atomic
def make_recovery_code(
    season: Season, replacing: int | None, *, secret: str = "", by: Actor
) -> str:
    """Make the secretary a recovery code. Once there are fixtures, this ends the set-up.

    `replacing` is the code that the page knew of, so a reload cannot spoil one just printed.
    """
    season.league.lock()
    account = password_holder(by, season.league)
    others = RecoveryCode.objects.filter(account=account).exclude(pk=replacing or 0)
    if others.exclude(code_hash=hash_secret(code_from(secret))).exists():
        raise Refusal(
            "Your code has already been made, and cannot be shown twice. "
            "If you did not keep it, make a new one."
        )
    finish(season, by=by)
    return new_recovery_code(account, secret)


@transaction.atomic
def change_league(current: Season, name: str, season: str, *, by: Actor, **details: Any) -> None:
    """Change the league's details. Its addresses stay, so links already sent still work."""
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


def _update(row: League | Season | Competition, **values: Any) -> None:
    for field, value in values.items():
        setattr(row, field, value)
    row.save(update_fields=list(values))
