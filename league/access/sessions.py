"""Signs phones in and out, and limits how many one account can have."""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, login
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from league.access.models import Account, SignedInPhone

MOST_PHONES = 100


@transaction.atomic
def sign_phone_in(request: HttpRequest, account: Account) -> None:
    login(request, account)
    count_phone(request, account)


def change_account(request: HttpRequest, account: Account) -> None:
    """Move a signed-in phone to the account that replaces its own, without a new cookie.

    If the answer is lost to a double tap or a bad signal, the phone must still be signed in: its
    old link, password and recovery code have all gone.
    """
    request.session[SESSION_KEY] = str(account.pk)
    request.session[HASH_SESSION_KEY] = account.get_session_auth_hash()
    request.user = account
    account.last_login = timezone.now()
    account.save(update_fields=["last_login"])
    count_phone(request, account)


def count_phone(request: HttpRequest, account: Account) -> None:
    """Record this phone as signed in. Past the limit, sign out the account's oldest.

    A link can be used any number of times, and each use would otherwise be stored for a year.
    """
    request.session.save()
    key = request.session.session_key or ""
    SignedInPhone.objects.filter(session_key=key).delete()
    account.phones.create(session_key=key)
    oldest = list(account.phones.order_by("-pk").values_list("pk", flat=True)[MOST_PHONES:])
    sign_phones_out(account.phones.filter(pk__in=oldest))


def sign_phones_out(phones: QuerySet[SignedInPhone]) -> None:
    Session.objects.filter(pk__in=phones.values("session_key")).delete()
    phones.delete()
