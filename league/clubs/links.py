"""Hands out and revokes the sign-in links of captains, treasurers and secretaries."""

from collections.abc import Mapping
from itertools import chain, count
from typing import NamedTuple, TypeAlias

from django.db import transaction
from django.db.models import QuerySet

from league.access.actors import Actor, account_of
from league.access.models import Account, new_username
from league.access.operations import LOCAL_SITE, close_account, link_address, new_account, new_link
from league.clubs.models import LINK_NAME_LENGTH, League, Role, Team
from league.clubs.permissions import lock_as_secretary
from league.common.errors import Refusal
from league.common.names import checked_name, name_key
from league.common.tokens import hash_secret

Keeping: TypeAlias = Mapping[int, bool]  # whether to keep each link, by its role's id
DEFAULTS: Keeping = {}


class Invitation(NamedTuple):
    """A new link and its role. The address is not stored, so it can be shown only now."""

    role: Role
    address: str


def already_made(league: League, secret: str, site: str) -> Invitation | None:
    """The link already made with this secret, if the form has been sent twice."""
    role = league.all_roles().filter(account__links__secret_hash=hash_secret(secret)).first()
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


def invite_treasurer(
    league: League, name: str, *, site: str = LOCAL_SITE, secret: str = "", by: Actor
) -> Invitation:
    return _invite_officer(league, name, site, secret, by, is_treasurer=True)


@transaction.atomic
def _invite_officer(
    league: League, name: str, site: str, secret: str, by: Actor, *, is_treasurer: bool
) -> Invitation:
    lock_as_secretary(by, league)
    if made := already_made(league, secret, site):
        return made
    name, roles = checked_name(name, "link", LINK_NAME_LENGTH), league.all_roles()
    job = "treasurer" if is_treasurer else "secretary"
    others = roles.treasurers() if is_treasurer else roles.secretaries()
    if any(name_key(role.link_name) == name_key(name) for role in others):
        raise Refusal(f"There is already a {job} called {name}. Add an initial.")
    account = new_account(f"{name} ({job})")
    role = roles.create(
        account=account,
        league=league,
        is_treasurer=is_treasurer,
        link_name=name,
        made_by=account_of(by),
    )
    return Invitation(role, new_link(account, site, secret=secret))


@transaction.atomic
def revoke_link(role: Role, *, by: Actor) -> None:
    """Stop a captain's or a treasurer's link. For a secretary's, use `revoke_secretary`."""
    lock_as_secretary(by, role.league)
    if role.is_secretary:
        raise Refusal("That is a secretary's link. Revoke it on the Secretaries page.")
    close_account(role.account)


def _link_name_keys(team: Team) -> set[str]:
    return {name_key(role.link_name) for role in team.roles.named_links()}


# A league's secretaries. Each has a link of their own, and one always keeps a way in.
#
# Whoever makes a link sees it, and may keep a copy. So shutting a secretary out also means looking
# at the links that they made.


def invite_secretary(
    league: League, name: str, *, site: str = LOCAL_SITE, secret: str = "", by: Actor
) -> Invitation:
    return _invite_officer(league, name, site, secret, by, is_treasurer=False)


def links_made_by(role: Role) -> list[Role]:
    """The live links that this secretary made, or that were made with one of those, and so on.

    A link from before makers were recorded counts if it is newer than their own first link.
    """
    roles = list(role.league.all_roles().select_related("account", "team").order_by("pk"))
    first_link = {each.link_name: each.pk for each in reversed(roles) if each.is_secretary}
    found, makers = {role.pk}, [role]
    for maker in makers:
        for each in roles:
            perhaps = each.maker_unknown and each.pk > first_link[maker.link_name]
            if each.pk not in found and (each.made_by_id == maker.account_id or perhaps):
                found.add(each.pk)
                if each.is_secretary:
                    makers.append(each)
    return [
        each
        for each in roles
        if each.pk in found - {role.pk}
        and each.account.is_active
        and (each.link_name or not each.team)
    ]


def kept_by_default(link: Role, maker: Role, by: Actor) -> bool:
    """Whether a link starts as Keep: captains' links do, and one's own appointments."""
    return link.team is not None or maker.account == account_of(by)


def is_last_way_in(role: Role, by: Actor) -> bool:
    """Whether no other secretary could get in. A link that was never used may be lost."""
    others = role.league.roles.secretaries().exclude(account=role.account).select_related("account")
    return not any(other.account.last_login or other.account == account_of(by) for other in others)


@transaction.atomic
def revoke_secretary(
    role: Role, keep: Keeping = DEFAULTS, *, site: str = LOCAL_SITE, secret: str = "", by: Actor
) -> Invitation | None:
    """Shut them out, and end the officers' links that they made, unless `keep` says otherwise.

    If one of those is the caller's own, it is replaced instead, and the new one is returned.
    """
    lock_as_secretary(by, role.league)
    own = _end_links_made_by(role, keep, by)
    if is_last_way_in(role, by):
        raise Refusal("This is the only way in. Another secretary must sign in before it can go.")
    _close(role)
    return _replace(own, site, secret, made_by=None) if own else None


@transaction.atomic
def replace_link(
    role: Role, keep: Keeping = DEFAULTS, *, site: str = LOCAL_SITE, secret: str = "", by: Actor
) -> Invitation:
    """Shut out every link, phone and password that this secretary had, and start afresh.

    The links that they made end as in `revoke_secretary`, but for the caller's own.
    """
    lock_as_secretary(by, role.league)
    if not role.league.roles.secretaries().filter(pk=role.pk).exists():
        raise Refusal("That is not one of the secretaries’ links.")
    _end_links_made_by(role, keep, by)
    if role.account != account_of(by):
        return _replace(role, site, secret, made_by=account_of(by))
    # Still its first maker's, or anyone could hide a link that they made by replacing it.
    return _replace(role, site, secret, made_by=role.made_by, maker_unknown=role.maker_unknown)


def _end_links_made_by(role: Role, keep: Keeping, by: Actor) -> Role | None:
    """If the caller's own link is one to end, it is left alone and returned."""
    own = None
    for link in links_made_by(role):
        if keep.get(link.pk, kept_by_default(link, role, by)):
            continue
        if link.account == account_of(by):
            own = link
        else:
            _close(link)
    return own


def _replace(
    role: Role, site: str, secret: str, made_by: Account | None, maker_unknown: bool = False
) -> Invitation:
    roles, account = role.league.all_roles(), new_account(role.account.name)
    _close(role)
    fresh = roles.create(
        account=account,
        league=role.league,
        link_name=role.link_name,
        made_by=made_by,
        maker_unknown=maker_unknown,
    )
    roles.filter(made_by=role.account).update(made_by=account)
    return Invitation(fresh, new_link(account, site, secret=secret))


def _close(role: Role) -> None:
    account = role.account
    close_account(account)
    # Its name and address are free for whoever sets a password next.
    account.username, account.email = new_username(), ""
    account.save(update_fields=["username", "email"])


def doubt_links(accounts: QuerySet[Account] | None = None) -> int:
    """After a restore that cannot tell what had been revoked: have the secretaries check.

    Marks these accounts' live links, or all of them, and returns how many.
    """
    roles = Role.with_treasurers.filter(account__is_active=True, league__is_demo=False)
    if accounts is not None:
        roles = roles.filter(account__in=accounts)
    Role.objects.filter(league__in=roles.values("league")).update(has_checked=False)
    return roles.update(in_doubt=True)


def links_to_check(league: League, by: Actor) -> QuerySet[Role]:
    """The links in doubt that this secretary has yet to check. Every secretary is asked."""
    account = account_of(by)
    answered = league.roles.filter(account=account, has_checked=True)
    doubted = league.all_roles().in_doubt().exclude(account=account)
    return doubted.exclude(league__in=answered.values("league")).select_related("account", "team")


@transaction.atomic
def check_links(league: League, keep: Keeping, *, by: Actor) -> None:
    """Revoke those of the links in doubt that are not to be kept."""
    lock_as_secretary(by, league)
    for role in links_to_check(league, by):
        if not keep.get(role.pk, True):
            if role.is_secretary:
                _end_links_made_by(role, keep, by)
            _close(role)
    league.roles.filter(account=account_of(by)).update(has_checked=True)
    waiting = league.roles.secretaries().filter(has_checked=False)
    if not waiting.exclude(account__last_login=None).exists():
        league.all_roles().update(in_doubt=False)
