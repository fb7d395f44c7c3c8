"""What the host can do from their page. They have no role, so no league's own pages let them in."""

from django.core.exceptions import PermissionDenied
from django.core.mail import send_mail
from django.db import transaction

from league.access.actors import HOST, Actor, account_of
from league.access.hosts import host_account
from league.access.models import Account
from league.access.operations import close_account, find_link, link_address, new_account, new_link
from league.clubs.models import League
from league.clubs.operations import appoint
from league.common.errors import Refusal


def require_host(actor: Actor) -> None:
    account = account_of(actor)
    if account is None or not Account.objects.hosts().filter(pk=account.pk).exists():
        raise PermissionDenied("Only whoever hosts this site can do this.")


@transaction.atomic
def invite_new_league(*, site: str, secret: str, by: Actor) -> str:
    require_host(by)
    if find_link(secret):  # a double tap
        return link_address(secret, site)
    return new_link(new_account("New secretary", may_start_league=True), site, secret=secret)


@transaction.atomic
def let_secretary_in(
    league: League, role_id: int | None, *, site: str, secret: str, by: Actor
) -> str:
    """One more link for this secretary or, with no role, for the league's own. None is revoked."""
    league.lock()
    require_host(by)
    if find_link(secret):
        return link_address(secret, site)
    if role_id is None:
        return new_link(appoint(league, None, by=HOST), site, secret=secret)
    if not (role := league.roles.secretaries().filter(pk=role_id).first()):
        raise Refusal(f"That is no longer a secretary of {league}.")
    return new_link(role.account, site, secret=secret)


@transaction.atomic
def replace_host(*, site: str, secret: str, by: Actor) -> tuple[Account, str]:
    """Stop every host's link and sign out their phones. Return the new account and its link."""
    require_host(by)
    if made := find_link(secret):
        return made.account, link_address(secret, site)
    for old in Account.objects.hosts():
        close_account(old)
    account = host_account()
    return account, new_link(account, site, secret=secret)


def send_test_email(to: str, *, by: Actor) -> None:
    require_host(by)
    try:
        send_mail("A test from Chipout", "Your site can send e-mail.", None, [to])
    except OSError as error:  # every SMTP error is one
        raise Refusal(f"It was not sent. Check CHIPOUT_SMTP_URL. The cause: {error}") from error
