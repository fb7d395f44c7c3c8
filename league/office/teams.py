"""Adds, changes and deletes teams."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db import transaction

from league.access.actors import Actor
from league.access.operations import close_account
from league.cards.operations import rename_sides
from league.clubs.models import Player, Pub, Team
from league.clubs.operations import add_team
from league.clubs.permissions import require_own
from league.common.errors import Refusal
from league.common.names import unused_name
from league.cups.entries import tell_namesakes_apart
from league.fixtures.clashes import no_new_clashes
from league.fixtures.models import Match
from league.fixtures.operations import forget_former_homes, keep_past_pubs, keep_pubs
from league.fixtures.queries import matches_of
from league.money.operations import release_team
from league.money.queries import is_in_the_book
from league.office import records
from league.seasons.models import Competition, Entrant, Season
from league.seasons.operations import begin_change, enter_team, reread


class CannotMove(Refusal):
    """The team must stay in its division."""


@dataclass(frozen=True)
class TeamDetails:
    name: str
    pub: Pub | None = None
    division: Competition | None = None  # None sits the season out
    paper_only: bool = False
    contact_phone: str = ""
    contact_email: str = ""
    contact_name: str = ""


def place_of(team: Team, season: Season) -> Entrant | None:
    return team.entrants.filter(competition__in=season.divisions()).first()


@transaction.atomic
def create_team(season: Season, details: TeamDetails, *, by: Actor) -> Team:
    begin_change(season, by)
    team = add_team(season.league, details.name, by=by)
    _set_details(season, team, details, by)
    return team


@transaction.atomic
def change_team(
    season: Season, team: Team, details: TeamDetails, *, anyway: bool = False, by: Actor
) -> None:
    """Change a team's details. Its slug stays, so links and calendars go on working."""
    begin_change(season, by)
    reread(team)
    with no_new_clashes(season, anyway):
        _set_details(season, team, details, by)


def _set_details(season: Season, team: Team, details: TeamDetails, by: Actor) -> None:
    require_own(season.league, team, details.pub)
    if details.pub:
        reread(details.pub)
    name = unused_name(details.name, season.league.teams.exclude(pk=team.pk), "team")
    _place(season, team, details.division, by)
    ours = team.entrants.filter(final_name="")
    if details.pub != team.pub:
        at_home = Match.objects.hosted_by([team]).filter(venue=None, home__final_name="")
        keep_past_pubs(at_home)
        # Unlike its teams, a closed season's players have no record of their pub.
        ties = Match.objects.hosted_by([team]).filter(venue=None, home__team=None)
        keep_pubs(ties.exclude(competition__season__closed_on=None).with_names())
        at_home.revise()
    renamed = name != team.name
    team.name, team.pub, team.paper_only = name, details.pub, details.paper_only
    team.contact_phone, team.contact_email = details.contact_phone, details.contact_email
    team.contact_name = details.contact_name
    team.save()
    forget_former_homes(season.league)
    if renamed:
        rename_sides(ours)
        tell_namesakes_apart(season)
        matches_of(ours).revise()
        for role in team.roles.filter(account__is_active=True).select_related("account"):
            role.account.name = f"{role.link_name} ({team})" if role.link_name else str(role)
            role.account.save(update_fields=["name"])


def _place(season: Season, team: Team, division: Competition | None, by: Actor) -> None:
    if division and division not in season.divisions():
        raise PermissionDenied(f"{division} is not a division of {season}.")
    now = place_of(team, season)
    if division == (now.competition if now else None):
        return
    if now:
        leaving = team.entrants.filter(pk=now.pk)
        if records.has_results(leaving):
            raise CannotMove(
                f"{team} has results in {now.competition}, so it stays there this season. "
                "If it has dropped out, withdraw it."
            )
        records.delete_entrants(leaving)
    if division:
        enter_team(division, team, by=by)


def why_team_stays(team: Team) -> str | None:
    """The reason that a team cannot be deleted, if there is one."""
    if records.has_results(team.entrants.all()):
        return f"{team} has results, so it cannot be deleted."
    if past := team.entrants.exclude(competition__season__closed_on=None).first():
        return f"{team} was in {past.competition.season}, so it cannot be deleted."
    if entry := team.entrants.filter(competition__kind=Competition.Kind.CUP).first():
        return f"{team} is entered in {entry.competition}, so it cannot be deleted."
    if is_in_the_book(team):
        return f"{team} has money in the treasurer’s book, so it cannot be deleted."
    return None


@transaction.atomic
def delete_team(season: Season, team: Team, *, by: Actor) -> None:
    """Delete a team, its fixtures, its links, and its players who have played for nobody."""
    begin_change(season, by)
    require_own(season.league, team)
    reread(team)
    if reason := why_team_stays(team):
        raise Refusal(reason)
    players = list(Player.objects.filter(registrations__team=team).distinct())
    records.delete_entrants(team.entrants.all())
    keep_past_pubs(Match.objects.hosted_by([team]))  # its players' ties
    for role in team.roles.select_related("account"):
        close_account(role.account)
    release_team(team)
    team.delete()
    for player in players:
        if not player.registrations.exists() and not records.has_history(player):
            player.delete()
