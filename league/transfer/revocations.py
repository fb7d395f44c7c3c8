"""What a restore must not undo: revoked access, changed passwords and erased names.

They are read from the database that is being replaced, and applied to the restored one. People are
matched by their uid, since a row's number can be given out again after a restore.
"""

import datetime as dt
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet

from league.access.models import Account, RecoveryCode, SignInLink, new_username
from league.access.operations import close_account
from league.cards.models import MarkerCode, SquadLink
from league.clubs.links import doubt_links
from league.clubs.models import Role
from league.nights.models import Night
from league.transfer.erasure import Erasure, erase_again, erasures

NEVER = dt.datetime.min.replace(tzinfo=dt.UTC)
RANDOM = 4  # the version of a uid that was not worked out by a migration
NIGHT_SECRETS = ("link", "codes")
PASSWORD_FIELDS = ("username", "email", "password", "password_changed_at")


@dataclass(frozen=True)
class Access:
    """Who a database lets in, and whom it has erased."""

    accounts: dict[UUID, Account]
    in_doubt: set[UUID]
    links: set[str]
    recovery_codes: dict[UUID, RecoveryCode]
    sessions: set[str]
    marker_codes: set[str]
    squad_links: set[str]
    night_secrets: set[UUID]
    erasures: list[Erasure]

    def marks(self) -> set[object]:
        """Return random values that two databases share only if they are copies of one site."""
        return {
            *(uid for uid in self.accounts if uid.version == RANDOM),
            *(account.password for account in self.accounts.values() if account.password),
            *(code.code_hash for code in self.recovery_codes.values()),
            *self.links,
        }


def read_access() -> Access:
    codes = RecoveryCode.objects.select_related("account")
    doubted = Role.with_treasurers.filter(in_doubt=True)
    return Access(
        accounts={account.uid: account for account in Account.objects.all()},
        in_doubt=set(doubted.values_list("account__uid", flat=True)),
        links=set(SignInLink.objects.values_list("secret_hash", flat=True)),
        recovery_codes={code.account.uid: code for code in codes},
        sessions=set(Session.objects.values_list("pk", flat=True)),
        marker_codes=set(MarkerCode.objects.values_list("token", flat=True)),
        squad_links=set(SquadLink.objects.values_list("token", flat=True)),
        night_secrets={each for row in Night.objects.values_list(*NIGHT_SECRETS) for each in row},
        erasures=erasures(),
    )


@transaction.atomic
def carry_over(replaced: Access | None, *, was_sound: bool = True) -> bool:
    """Apply the replaced database's revocations, passwords and erasures to the restored one.

    Return whether it could be relied on. Links that it cannot vouch for are put in doubt.
    """
    restored = read_access()
    if replaced is None or (restored.accounts and not restored.marks() & replaced.marks()):
        _doubt(Account.objects.all())
        _stop_shared_links()
        return False
    known = restored.accounts.keys() & replaced.accounts.keys()
    pairs = [(restored.accounts[uid], replaced.accounts[uid]) for uid in known]
    _close_accounts(pairs)
    _change_passwords(pairs)
    _drop_links(replaced)
    _replace_recovery_codes(pairs, restored, replaced)
    _delete(Session.objects.all(), "pk", restored.sessions - replaced.sessions)
    _delete(MarkerCode.objects.all(), "token", restored.marker_codes - replaced.marker_codes)
    _delete(SquadLink.objects.all(), "token", restored.squad_links - replaced.squad_links)
    _renew_night_secrets(Night.objects.all(), keep=replaced.night_secrets)
    erase_again(replaced.erasures)
    vouched_for = known - replaced.in_doubt if was_sound else set()
    _doubt(Account.objects.filter(uid__in=restored.accounts.keys() - vouched_for))
    return was_sound


def _doubt(accounts: QuerySet[Account]) -> None:
    """Ask the secretaries to check these links. Nobody could check a host's, so it is stopped."""
    doubt_links(accounts)
    accounts.filter(is_host=True).update(is_active=False)


def _stop_shared_links() -> None:
    """Stop squads' and nights' links, as nobody could tell which of them had been replaced.

    A pub's night keeps its link: that is its only way in, and it has no secretary to give another.
    """
    SquadLink.objects.all().delete()
    of_leagues = Night.objects.filter(cup__competition__season__league__listed=True)
    _renew_night_secrets(of_leagues, keep=set())


def _close_accounts(pairs: list[tuple[Account, Account]]) -> None:
    for account, latest in pairs:
        if account.is_active and not latest.is_active:
            close_account(account)
        if account.may_start_league and not latest.may_start_league:
            account.may_start_league = False
            account.save(update_fields=["may_start_league"])


def _change_passwords(pairs: list[tuple[Account, Account]]) -> None:
    """Keep each account's later password, whichever database has it."""
    changed = [
        (account, latest)
        for account, latest in pairs
        if (account.password, account.username) != (latest.password, latest.username)
        and (latest.password_changed_at or NEVER) >= (account.password_changed_at or NEVER)
    ]
    for account, _ in changed:  # first, as one may have taken the name that another gave up
        Account.objects.filter(pk=account.pk).update(username=new_username(), email="")
    for account, latest in changed:
        values = {name: getattr(latest, name) for name in PASSWORD_FIELDS}
        for name in ("username", "email"):
            if Account.objects.known_as(values[name]).exists():
                del values[name]
        Account.objects.filter(pk=account.pk).update(**values)


def _drop_links(replaced: Access) -> None:
    """Delete the links that the replaced database had revoked or used up."""
    gone = {
        link.pk
        for link in SignInLink.objects.select_related("account")
        if link.secret_hash not in replaced.links
        and (latest := replaced.accounts.get(link.account.uid))
        and (link.single_use or link.created_at <= _last_seen(latest))
    }
    _delete(SignInLink.objects.all(), "pk", gone)


def _renew_night_secrets(rows: QuerySet[Night], *, keep: set[UUID]) -> None:
    """Stop these nights' organisers' links and boards' codes, but for those in `keep`."""
    nights = list(rows)
    for night in nights:
        for name in NIGHT_SECRETS:
            if getattr(night, name) not in keep:
                setattr(night, name, uuid4())
    Night.objects.bulk_update(nights, NIGHT_SECRETS)


def _replace_recovery_codes(
    pairs: list[tuple[Account, Account]], restored: Access, replaced: Access
) -> None:
    for account, latest in pairs:
        old, new = (each.recovery_codes.get(account.uid) for each in (restored, replaced))
        if new and not (old and old.created_at >= new.created_at):
            code, _ = RecoveryCode.objects.update_or_create(
                account=account, defaults={"code_hash": new.code_hash}
            )
            code.created_at = new.created_at
            code.save(update_fields=["created_at"])
        elif old and not new and old.created_at <= _last_seen(latest):
            old.delete()


def _last_seen(account: Account) -> dt.datetime:
    """Return when this account was last used. A link made after that cannot have been revoked."""
    return max(account.last_login or NEVER, account.password_changed_at or NEVER)


def _delete(rows: QuerySet[Any], column: str, values: set[Any]) -> None:
    rows.filter(**{f"{column}__in": values}).delete()
