"""A team's named links. Each has an account to itself, so that it can be revoked alone."""

from itertools import chain, count
from typing import NamedTuple

from django.db import transaction

from league.access.actors import Actor, account_of
from league.access.links import LOCAL_SITE, close_account, link_address, new_account, new_link
from league.clubs.models import LINK_NAME_LENGTH, League, Role, Team
from league.clubs.permissions import lock_as_secretary
from league.common.errors import Refusal
from league.common.names import checked_name, name_key
from league.common.tokens import hash_secret


class Invitation(NamedTuple):
    """The address is not stored, so this is the only chance to pass it on."""

    role: Role
    address: str


def already_made(league: League, secret: str, site: str) -> Invitation | None:
    """The link that the first tap of two made with this secret."""
    role = league.roles.filter(account__links__secret_hash=hash_secret(secret)).first()
    if role and not role.account.is_active:
        raise Refusal("That link was made, and has since been revoked.")
    return Invitation(role, link_address(secret, site)) if role else None


def next_link_name(team: Team) -> str:
    """Captain or, where that is taken, the first of Captain 2, Captain 3… that is free."""
    taken = _link_name_keys(team)
    names = chain(["Captain"], (f"Captain {number}" for number in count(2)))
    return next(name for name in names if name_key(name) not in taken)


@transaction.atomic
def invite_captain(
    team: Team, name: str | None = None, *, site: str = LOCAL_SITE, secret: str = "", by: Actor
) -> Invitation:
    lock_as_secretary(by, team.league)
    if made := already_made(team.league, secret, site):
        return made
    name = next_link_name(team) if name is None else checked_name(name, "link", LINK_NAME_LENGTH)
    if name_key(name) in _link_name_keys(team):
        raise Refusal(f"{team} already has a link called {name}. Give this one another name.")
    account = new_account(f"{name} ({team})")
    role = team.roles.create(
        account=account, league=team.league, link_name=name, made_by=account_of(by)
    )
    return Invitation(role, new_link(account, site, secret=secret))


@transaction.atomic
def revoke_link(role: Role, *, by: Actor) -> None:
    """Stop a captain's link. A secretary's has a safeguard, in `secretaries`."""
    lock_as_secretary(by, role.league)
    if role.team is None:
        raise Refusal("That is a secretary's link. Revoke it on the Secretaries page.")
    close_account(role.account)


def _link_name_keys(team: Team) -> set[str]:
    return {name_key(role.link_name) for role in team.roles.named_links()}
