"""Limits guesses at a secret. Tightly by account, but loosely by address: a pub shares one."""

import datetime as dt
import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from http import HTTPStatus

from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.crypto import salted_hmac

from league.access.models import Account, PasswordAttempt, plain_username
from league.access.origins import source_of
from league.common.errors import Refusal

MOST_ATTEMPTS = 5
MOST_FROM_ONE_ADDRESS = 100
WINDOW = dt.timedelta(minutes=15)


class TooManyAttempts(Refusal):
    status = HTTPStatus.TOO_MANY_REQUESTS


def throttled(name_or_email: str) -> AbstractContextManager[None]:
    """Allow one try at a password, which counts against the account if it raises."""
    return one_attempt(_key(name_or_email), "passwords")


@contextmanager
def from_one_address(request: HttpRequest) -> Iterator[None]:
    """Limit wrong guesses from one address, since each costs a row and a slow hash.

    A right answer clears no others, or knowing one password would buy more guesses at the rest.
    """
    attempt = _count(source_of(request), "tries from here", MOST_FROM_ONE_ADDRESS)
    yield
    attempt.delete()


@contextmanager
def one_attempt(key: str, secrets: str) -> Iterator[None]:
    """Allow one try at a secret. The right answer clears the wrong ones."""
    _count(key, secrets, MOST_ATTEMPTS)
    yield
    PasswordAttempt.objects.filter(key=key).delete()


def _count(key: str, secrets: str, most: int) -> PasswordAttempt:
    now = timezone.now()
    PasswordAttempt.objects.filter(made_at__lte=now - WINDOW).delete()
    # Saved before it is counted, so that guesses sent all at once cannot share one place.
    attempt = PasswordAttempt.objects.create(key=key, made_at=now)
    attempts = PasswordAttempt.objects.filter(key=key).order_by("made_at")
    times = list(attempts.values_list("made_at", flat=True))
    if len(times) > most:
        attempt.delete()
        minutes = math.ceil((times[0] + WINDOW - now) / dt.timedelta(minutes=1))
        raise TooManyAttempts(
            f"Too many wrong {secrets}. Try again in {minutes} minute{pluralize(minutes)}, "
            "or open your sign-in link, which still works."
        )
    return attempt


def forget_attempts(account: Account) -> None:
    PasswordAttempt.objects.filter(key=_key(account.username)).delete()


def _key(name_or_email: str) -> str:
    """What guesses are counted under. Unknown names count too, which hides the known ones."""
    account = Account.objects.known_as(name_or_email).first()
    username = account.username if account else plain_username(name_or_email)
    # Hashed, since people type their password into the wrong box.
    return salted_hmac(__name__, username, algorithm="sha256").hexdigest()
