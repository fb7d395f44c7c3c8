"""A league's secretaries. Each has a link of their own, and one always keeps a way in."""

from django.db import transaction

from league.access.actors import Actor, account_of
from league.access.links import LOCAL_SITE, close_account, new_account, new_link
from league.access.models import new_username
from league.clubs.captains import Invitation
from league.clubs.models import LINK_NAME_LENGTH, League, Role
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.common.names import checked_name, name_key


@transaction.atomic
def invite_secretary(league: League, name: str, *, site: str = LOCAL_SITE, by: Actor) -> Invitation:
    require_secretary(by, league)
    name = checked_name(name, "link", LINK_NAME_LENGTH)
    if any(name_key(role.link_name) == name_key(name) for role in league.roles.secretaries()):
        raise Refusal(f"There is already a secretary called {name}. Add an initial.")
    account = new_account(f"{name} (secretary)")
    return Invitation(league.roles.create(account=account, link_name=name), new_link(account, site))


def is_last_way_in(role: Role, by: Actor) -> bool:
    """A link that was never used does not count as a way in: it may have been lost."""
    others = role.league.roles.secretaries().exclude(account=role.account).select_related("account")
    return not any(other.account.last_login or other.account == account_of(by) for other in others)


@transaction.atomic
def revoke_secretary(role: Role, *, by: Actor) -> None:
    role.league.renew_token()  # takes the lock, so that two cannot each revoke the other
    require_secretary(by, role.league)
    if is_last_way_in(role, by):
        raise Refusal("This is the only way in. Another secretary must sign in before it can go.")
    _close(role)


@transaction.atomic
def replace_link(role: Role, *, site: str = LOCAL_SITE, by: Actor) -> Invitation:
    """Shut out every link, phone and password that this secretary had, and start afresh."""
    require_secretary(by, role.league)
    if role.team or not role.account.is_active:
        raise Refusal("That is not one of the secretaries’ links.")
    account = new_account(role.account.name)
    _close(role)
    fresh = role.league.roles.create(account=account, link_name=role.link_name)
    return Invitation(fresh, new_link(account, site))


def _close(role: Role) -> None:
    account = role.account
    close_account(account)
    # Its name and address are free for whoever sets a password next.
    account.username, account.email = new_username(), ""
    account.save(update_fields=["username", "email"])


def doubt_links() -> None:
    """After a restore that could not learn what had been revoked: have every link looked at."""
    Role.objects.filter(account__is_active=True, league__is_demo=False).update(in_doubt=True)
