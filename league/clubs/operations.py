"""Creates leagues, pubs and teams, appoints people, and changes passwords and simple settings."""

from collections.abc import Collection
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.utils import timezone

from league.access.actors import Actor, account_of
from league.access.models import Account, plain_username
from league.access.operations import new_account, new_link
from league.access.throttle import forget_attempts
from league.clubs.models import ADDRESS_LENGTH, League, Pub, Role, Team
from league.clubs.permissions import (
    lock_as_secretary,
    may_start_league,
    require_own,
    require_secretary,
)
from league.clubs.queries import has_real_league
from league.common.errors import Refusal
from league.common.names import checked_name, free_slug, tidy, unused_name

FIRST_SECRETARY = "the first secretary"
MOST_BOARDS = 20


@transaction.atomic
def create_league(name: str, *, by: Actor, **details: Any) -> League:
    """Make a league. An invitation starts one league, and its holder becomes the secretary."""
    founder = account_of(by)
    invitation = Account.objects.filter(pk=founder.pk, may_start_league=True) if founder else None
    if not may_start_league(by) or (
        invitation is not None and not invitation.update(may_start_league=False, name="Secretary")
    ):
        raise PermissionDenied("Starting a league needs a link from whoever hosts this site.")
    name = unused_name(name, League.objects.all(), "league")
    slug = free_slug(name, League.objects.all(), "league")
    league = League.objects.create(name=name, slug=slug, **details)
    if founder:
        Role.objects.create(account=founder, league=league)
    return league


@transaction.atomic
def add_pub(league: League, name: str, *, address: str = "", boards: int = 1, by: Actor) -> Pub:
    lock_as_secretary(by, league)
    return league.pubs.create(**pub_details(name, address, boards))


def pub_details(name: str, address: str, boards: int) -> dict[str, Any]:
    if len(address := tidy(address)) > ADDRESS_LENGTH:
        raise Refusal(f"An address can have {ADDRESS_LENGTH} characters at most.")
    if not 1 <= boards <= MOST_BOARDS:
        raise Refusal(f"A pub can have from 1 to {MOST_BOARDS} boards.")
    return {"name": checked_name(name, "pub"), "address": address, "boards": boards}


@transaction.atomic
def add_team(league: League, name: str, *, pub: Pub | None = None, by: Actor) -> Team:
    lock_as_secretary(by, league)
    require_own(league, pub)
    name = unused_name(name, league.teams.all(), "team")
    slug = free_slug(name, league.teams.all(), "team")
    return league.teams.create(name=name, slug=slug, pub=pub)


@transaction.atomic
def appoint(league: League, team: Team | None, *, by: Actor) -> Account:
    """The team's own account or, with no team, the secretary's; made if there is none.

    It is never that of a named link, so revoking those leaves it alone.
    """
    lock_as_secretary(by, league)
    require_own(league, team)
    roles = league.roles.filter(team=team, link_name="", account__is_active=True)
    if role := roles.order_by("pk").first():
        return role.account
    account = new_account(f"{team} captain" if team else "Secretary")
    league.roles.create(account=account, team=team)
    return account


def password_holder(actor: Actor, league: League) -> Account:
    """The actor's account, if it may have a password."""
    require_secretary(actor, league)
    account = account_of(actor)
    if account is None or league.is_demo:
        raise PermissionDenied("Anyone can be the demo's secretary, so it cannot have a password.")
    return account


def set_password(league: League, username: str, email: str, password: str, *, by: Actor) -> None:
    """Set a secretary's password. The old one is not needed, as their link proves who they are."""
    account = password_holder(by, league)
    account.username, account.email = plain_username(username), plain_username(email)
    account.set_password(password)  # slow, so it comes before the lock
    account.password_changed_at = timezone.now()
    try:
        with transaction.atomic():
            lock_as_secretary(by, league)
            account.save(update_fields=["username", "email", "password", "password_changed_at"])
    except IntegrityError as error:
        account.refresh_from_db()
        raise Refusal("Someone else signs in with that name or e-mail address.") from error
    forget_attempts(account)


@transaction.atomic
def first_secretary_link(site: str) -> str | None:
    """A link that signs in a new installation's first secretary.

    It goes in the server's log, so it must not work for ever.
    """
    if has_real_league():
        return None
    return new_link(first_secretary(), site, single_use=True)


def first_secretary() -> Account:
    """One account however often the server starts, so all its links start one league at most."""
    waiting = Account.objects.filter(name=FIRST_SECRETARY, may_start_league=True).first()
    return waiting or new_account(FIRST_SECRETARY, may_start_league=True)


@transaction.atomic
def set_confirming(league: League, days: int, paper_only: Collection[Team], *, by: Actor) -> None:
    lock_as_secretary(by, league)
    league.days_to_confirm = days
    league.save(update_fields=["days_to_confirm"])
    league.teams.update(paper_only=False)
    league.teams.filter(pk__in=[team.pk for team in paper_only]).update(paper_only=True)
