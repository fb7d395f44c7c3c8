"""Who may change what. Every operation on a league starts with one of these."""

from collections.abc import Iterable
from typing import Protocol

from django.core.exceptions import PermissionDenied

from league.access.actors import HOST, Actor, account_of
from league.clubs.models import League, Role, Team

SECRETARY = None  # a role with no team is the secretary's


def may_act_for(actor: Actor, league: League, teams: Iterable[Team] = ()) -> bool:
    """True for this league's secretary, and for the captain of any of `teams`."""
    jobs = jobs_of(actor, league)
    return SECRETARY in jobs or any(team.pk in jobs for team in teams)


def jobs_of(actor: Actor, league: League) -> set[int | None]:
    """The id of each team that they captain in this league, and `SECRETARY` if they are that."""
    if actor is HOST:
        return {SECRETARY}
    account = account_of(actor)
    if account is None or not account.is_active:
        return set()
    roles = Role.objects.filter(account=account.pk, account__is_active=True, league=league.pk)
    return set(roles.values_list("team", flat=True))


def require_secretary(actor: Actor, league: League) -> None:
    if not may_act_for(actor, league):
        raise PermissionDenied(f"Only the secretary of {league} can do this.")


def lock_as_secretary(actor: Actor, league: League) -> None:
    """Take the league's lock, then check that the actor is still its secretary."""
    league.lock()
    require_secretary(actor, league)


def treasurers_role(actor: Actor) -> Role | None:
    """A treasurer's account holds no other job, and `role_of` finds none for it."""
    roles = Role.with_treasurers.treasurers().select_related("league")
    return roles.filter(account=account_of(actor)).first()


def require_treasurer(actor: Actor, league: League) -> None:
    """The secretary may keep the book too."""
    if may_act_for(actor, league):
        return
    if not league.all_roles().treasurers().filter(account=account_of(actor)).exists():
        raise PermissionDenied(f"Only the treasurer or the secretary of {league} can do this.")


def lock_as_captain(actor: Actor, team: Team) -> None:
    """The first step of a change to one team's own affairs, which the secretary may make too."""
    team.league.lock()
    if not may_act_for(actor, team.league, [team]):
        raise PermissionDenied(f"Only the captain of {team} and the secretary can do this.")


class OfALeague(Protocol):
    @property
    def league_id(self) -> int: ...


def require_own(league: League, *things: OfALeague | None) -> None:
    for thing in things:
        if thing and thing.league_id != league.pk:
            raise PermissionDenied(f"{thing} is not in {league}.")


def may_start_league(actor: Actor) -> bool:
    account = account_of(actor)
    return actor is HOST or (account is not None and account.may_start_league)


def is_host(actor: Actor) -> bool:
    """Whether they may open the host's page. It gives them no right in any league."""
    account = account_of(actor)
    return account is not None and account.is_host


def role_of(actor: Actor) -> Role | None:
    """The job that this account was last given."""
    account = account_of(actor)
    if account is None:
        return None
    return account.roles.select_related("league", "team").order_by("pk").last()
