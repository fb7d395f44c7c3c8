"""Closes a season, lists its loose ends, and starts the next season from it."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Min, QuerySet

from league.access.actors import Actor
from league.cards.models import CardStatus
from league.cards.operations import rename_sides
from league.clubs.models import Team
from league.clubs.permissions import lock_as_secretary, require_own
from league.clubs.queries import current_self
from league.common.errors import Refusal
from league.cups.entries import tell_namesakes_apart
from league.cups.queries import cup_winners
from league.fixtures.models import Match
from league.fixtures.operations import revise_matches
from league.money.operations import copy_price_list, release_season, write_up
from league.office import duplicates, records
from league.office.pubs import use_current_pubs
from league.seasons.models import Competition, Entrant, Handicap, Registration, Season
from league.seasons.operations import begin_change, create_season
from league.tables.honours import Honour, fix_winners
from league.tables.results import Fixture, SeasonResults, read_season
from league.tables.trophies import carry_over

# The rest of a season's settings carry over, including any that are added later.
NOT_CARRIED = {
    *("id", "league", "name", "slug", "starts_on", "signing_closes"),
    *("closed_on", "final_start_time", "final_time_zone"),
}


class TooEarly(Refusal):
    """The new season would not come after the old one."""


@transaction.atomic
def close_season(season: Season, *, by: Actor) -> None:
    """Close a season, fixing its start time, teams' names and pubs, and trophy winners."""
    begin_change(season, by)
    write_up(season.league)
    season.closed_on = season.league.today()
    season.final_start_time, season.final_time_zone = season.start_time, season.time_zone
    season.save(update_fields=["closed_on", "final_start_time", "final_time_zone"])
    for entrant in _entrants(season).filter(final_name="").select_related("team__pub"):
        if entrant.team:
            entrant.final_name, entrant.final_pub = entrant.team.name, entrant.team.pub
            entrant.save(update_fields=["final_name", "final_pub"])
    fix_winners(season)


@transaction.atomic
def reopen_season(season: Season, *, by: Actor) -> None:
    """Undo closing. A season that is not the latest keeps the names that it had."""
    lock_as_secretary(by, season.league)
    season.league.renew_token()
    season.refresh_from_db()
    if not season.closed_on:
        return
    season.closed_on = None
    season.save(update_fields=["closed_on"])
    season.winners.all().delete()
    if season == season.league.seasons.first():
        season.final_start_time, season.final_time_zone = None, ""
        season.save(update_fields=["final_start_time", "final_time_zone"])
        revise_matches(Match.objects.filter(competition__season=season))
        use_current_pubs(season)
        _entrants(season).update(final_name="", final_pub=None)
        rename_sides(_entrants(season))
        duplicates.catch_up(season)


@transaction.atomic
def start_next_season(
    last: Season, name: str, starts_on: dt.date, places: Mapping[Team, Competition], *, by: Actor
) -> Season:
    """Start a season with the last one's rules, divisions, squads and trophies.

    `places` gives each team that carries on one of `last`'s divisions, which are copied.
    """
    league = last.league
    lock_as_secretary(by, league)
    league.renew_token()
    require_own(league, *places)
    last.refresh_from_db()
    if (current := league.seasons.first()) != last:
        raise Refusal(f"{current} has already been started.")
    if not last.closed_on:
        raise Refusal(f"Close {last} first.")
    if starts_on <= last.starts_on:
        raise TooEarly(f"Choose a date after {last.starts_on:%d/%m/%Y}, when {last} started.")

    write_up(league)
    season = create_season(league, name, last.rulebook, starts_on=starts_on, by=by)
    for field in Season._meta.fields:
        if field.name not in NOT_CARRIED:
            setattr(season, field.name, getattr(last, field.name))
    if last.signing_closes:
        season.signing_closes = starts_on + (last.signing_closes - first_night(last))
    season.save()
    carry_over(last, season)

    divisions = {old: _copy_division(old, season) for old in last.divisions()}
    if not set(places.values()) <= {old for old in divisions if not old.of_players}:
        raise PermissionDenied(f"That is not a division of {last}.")
    Entrant.objects.bulk_create(
        Entrant(competition=divisions[division], team=team) for team, division in places.items()
    )
    staying = last.registrations.filter(team__in=places, left_on=None, player__erased=False)
    # A season that was started and deleted may have left some of them merged or renamed.
    squads = {
        (each.team_id, current_self(each.player).pk): each.approved
        for each in staying.select_related("player").order_by("approved", "pk")
    }
    Registration.objects.bulk_create(
        Registration(season=season, team_id=team, player_id=player, approved=approved)
        for (team, player), approved in squads.items()
    )
    _copy_handicaps(divisions, places)
    tell_namesakes_apart(season)
    copy_price_list(last, season)
    return season


def _copy_division(old: Competition, season: Season) -> Competition:
    """A singles or pairs division keeps those who saw the season out."""
    settings = {
        field.name: getattr(old, field.name)
        for field in Competition._meta.fields
        if field.name not in ("id", "season", "meetings")
    }
    new = season.competitions.create(**settings)
    stayed = old.entrants.filter(team=None, withdrawn_on=None, expunged=False)
    sides = (
        [current_self(player) for player in (each.player, each.partner) if player]
        for each in stayed.select_related("player", "partner").order_by("pk")
    )
    Entrant.objects.bulk_create(
        Entrant(competition=new, player=side[0], partner=side[1] if side[1:] else None)
        for side in sides
        if not any(player.erased for player in side)
    )
    return new


def _copy_handicaps(
    divisions: Mapping[Competition, Competition], places: Mapping[Team, Competition]
) -> None:
    """A team's start goes with it only if it stays in its division."""
    handicaps = Handicap.objects.filter(competition__in=divisions).exclude(player__erased=True)
    kept: dict[object, Handicap] = {}
    found = handicaps.select_related("competition", "team", "player")
    # A player's own start comes before that of an entry that was merged into them.
    for each in sorted(found, key=lambda each: bool(each.player and each.player.merged_into_id)):
        if not each.team or places.get(each.team) == each.competition:
            each.pk, each.competition = None, divisions[each.competition]
            each.player = each.player and current_self(each.player)
            kept.setdefault((each.competition, each.game, each.holder), each)
    Handicap.objects.bulk_create(kept.values())


def first_night(season: Season) -> dt.date:
    """The date of the first league match or, with no fixtures, the season's start."""
    matches = Match.objects.filter(competition__in=season.divisions())
    first: dt.date = matches.aggregate(first=Min("date", default=season.starts_on))["first"]
    return first


def can_take_back(season: Season) -> bool:
    """Whether it can be deleted: it has no results, and there is a season to go back to."""
    return (
        not season.closed_on
        and season.league.seasons.exclude(pk=season.pk).exists()
        and not records.has_results(_entrants(season))
    )


@transaction.atomic
def delete_season(season: Season, *, by: Actor) -> None:
    begin_change(season, by)
    if not can_take_back(season):
        raise Refusal(f"{season} cannot be deleted: it has results, or is the only season.")
    release_season(season)
    records.delete_entrants(_entrants(season))
    season.delete()


def _entrants(season: Season) -> QuerySet[Entrant]:
    return Entrant.objects.filter(competition__season=season)


# Whether a season has run its course, and what is left to do if not.


@dataclass(frozen=True)
class LooseEnds:
    unplayed: list[Fixture]
    disputed: list[Fixture]
    provisional: list[Fixture]
    cups: list[str]
    shared_titles: list[Honour]
    signings: int

    def __bool__(self) -> bool:
        return any(vars(self).values())


def loose_ends(results: SeasonResults, champions: list[Honour]) -> LooseEnds:
    season = results.season
    return LooseEnds(
        unplayed=results.to_play,
        disputed=[f for f in results.played if f.mark == CardStatus.DISPUTED],
        provisional=[f for f in results.played if f.mark == CardStatus.PROVISIONAL],
        cups=[cup.name for cup, winner, _ in cup_winners(season) if winner is None],
        shared_titles=[honour for honour in champions if len(honour.winners) > 1],
        signings=season.registrations.filter(approved=False, left_on=None).count(),
    )


def ready_to_close(season: Season) -> bool:
    """Whether it is open, every match has a result, and every cup has a winner."""
    waiting = Match.objects.filter(competition__season=season, card__sent_at=None).not_struck_out()
    # For most of the season this one query settles it.
    if season.closed_on or waiting.filter(date__gte=season.league.today()).exists():
        return False
    results = read_season(season)
    cups_won = all(winner for _, winner, _ in cup_winners(season))
    return bool(results.played) and not results.to_play and cups_won
