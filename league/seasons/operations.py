"""Creates seasons and divisions, enters teams, signs players, and starts any season's change."""

import datetime as dt
import re
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db import transaction
from django.db.models import Model, Q, QuerySet

from league.access.actors import Actor
from league.clubs.models import League, Player, Team
from league.clubs.permissions import may_act_for, require_own, require_secretary
from league.common.errors import Refusal
from league.common.names import checked_name, free_slug, tidy, unused_name
from league.seasons.models import (
    REASON_LENGTH,
    Adjustment,
    Competition,
    Entrant,
    Registration,
    Season,
)
from league.seasons.points import MOST_POINTS
from league.seasons.rulebook import Rulebook

FIRST_DIVISION = "Division 1"
LARGEST_SQUAD = 60

# Their addresses are where a season's would be.
LEAGUE_PAGES = ("about", "find")


def begin_change(season: Season, by: Actor) -> None:
    """The first step of a secretary's change to a season, inside its transaction."""
    begin_league_change(season.league, by)
    lock_season(season)


def begin_league_change(league: League, by: Actor) -> None:
    """The same, for a change that belongs to no season."""
    league.lock()
    require_secretary(by, league)
    league.renew_token()


def lock_season(season: Season) -> None:
    """Take the league's lock, bring the season's rules up to date, and refuse a closed one."""
    season.league.lock()
    rules = season.rulebook_data
    reread(season, "closed_on", "rulebook_data")
    if season.rulebook_data != rules:
        vars(season).pop("rulebook", None)
    season.require_open()


def reread(row: Model, *fields: str) -> None:
    """Bring a row that was read before the lock up to date, or refuse if it has been deleted."""
    try:
        row.refresh_from_db(fields=fields or None)
    except ObjectDoesNotExist as error:
        raise Refusal(f"That was not saved: {row} has been deleted.") from error


@transaction.atomic
def create_season(
    league: League, name: str, rulebook: Rulebook, *, starts_on: dt.date | None = None, by: Actor
) -> Season:
    begin_league_change(league, by)
    name = unused_name(name, league.seasons.all(), "season")
    return league.seasons.create(
        name=name,
        slug=free_slug(name, league.seasons.all(), "season", LEAGUE_PAGES),
        starts_on=starts_on or _likely_start(name, league.today()),
        rulebook_data=rulebook.to_data(),
    )


def _likely_start(name: str, today: dt.date) -> dt.date:
    """So that last year's results, brought in without dates, do not become the current season."""
    year = re.search(r"\b(19|20)\d\d\b", name)
    return min(today, dt.date(int(year[0]), 7, 1)) if year else today


@transaction.atomic
def add_division(season: Season, name: str = FIRST_DIVISION, *, by: Actor) -> Competition:
    begin_change(season, by)
    name = unused_name(name, season.competitions.all(), "division")
    slug = free_slug(name, season.competitions.all(), "division")
    return season.competitions.create(name=name, slug=slug)


@transaction.atomic
def enter_team(competition: Competition, team: Team, *, by: Actor) -> Entrant:
    begin_change(competition.season, by)
    require_own(competition.season.league, team)
    if competition.of_players:
        raise Refusal(f"{competition} is for {competition.played_by}, so {team} cannot enter it.")
    return competition.entrants.create(team=team, joined_on=joining_date(competition))


def joining_date(division: Competition) -> dt.date | None:
    """Today, for a side that enters once the division has fixtures."""
    return division.season.league.today() if division.matches.exists() else None


@transaction.atomic
def adjust_points(
    entrant: Entrant,
    points: int,
    reason: str,
    *,
    table: str | None = None,
    date: dt.date | None = None,
    by: Actor,
) -> Adjustment:
    """Give or take points in one table: its division's main table unless another is named.

    With no date, they count from the start of the season.
    """
    season = entrant.competition.season
    begin_change(season, by)
    if abs(points) > MOST_POINTS:
        raise Refusal(f"An adjustment can be {MOST_POINTS} points at most.")
    if len(reason := tidy(reason)) > REASON_LENGTH:
        raise Refusal(f"A reason can have {REASON_LENGTH} characters at most.")
    reread(entrant.competition, "rulebook_data")
    key = entrant.competition.table(table).key
    return entrant.adjustments.create(table=key, points=points, reason=reason, date=date)


def squad(season: Season, team: Team, on: dt.date | None = None) -> QuerySet[Player]:
    """Those in it now and, for a card that is filled in late, those who were still in it `on`."""
    there = Q(registrations__left_on=None)
    if on:
        there |= Q(registrations__left_on__gt=on)
    return Player.objects.filter(there, registrations__season=season, registrations__team=team)


def require_room(season: Season, team: Team) -> None:
    if squad(season, team).count() >= LARGEST_SQUAD:
        raise Refusal(
            f"{team} already has {LARGEST_SQUAD} players, the most that a squad can hold."
        )


@transaction.atomic
def sign_player(season: Season, team: Team, name: str, *, by: Actor) -> Player:
    """Add a new player to a squad, for that team's captain or the secretary."""
    if team.league_id != season.league_id or not may_act_for(by, season.league, [team]):
        raise PermissionDenied(
            f"Only the captain of {team} and the secretary can sign its players."
        )
    return register_player(season, team, name)


def register_player(season: Season, team: Team, name: str, **details: Any) -> Player:
    """The step shared by operations that have checked their own permission."""
    lock_season(season)
    require_room(season, team)
    player = season.league.players.create(name=checked_name(name, "player"))
    season.registrations.create(team=team, player=player, **details)
    season.league.renew_token()
    return player


@transaction.atomic
def approve_signing(registration: Registration, *, by: Actor) -> None:
    begin_change(registration.season, by)
    reread(registration, "approved")
    registration.approved = True
    registration.save(update_fields=["approved"])
