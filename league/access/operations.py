"""Makes, checks and stops sign-in links and recovery codes."""

import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from textwrap import wrap

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from league.access.models import Account, RecoveryCode, SignInLink
from league.access.throttle import one_attempt
from league.common.errors import Refusal
from league.common.tokens import hash_secret, new_secret

LOCAL_SITE = "http://127.0.0.1:8000"

# No I, L or O, which are read as the digits that they look like.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LOOKALIKES = str.maketrans("ILO", "110")
LENGTH = 20  # 100 bits
GROUP = 4


def new_account(name: str, *, may_start_league: bool = False) -> Account:
    return Account.objects.create(
        name=name, password=make_password(None), may_start_league=may_start_league
    )


def new_link(
    account: Account, site: str = LOCAL_SITE, *, single_use: bool = False, secret: str = ""
) -> str:
    """A whole address that signs in as `account`. `site` serves where CHIPOUT_URL is not set."""
    secret = secret or new_secret()
    account.links.create(secret_hash=hash_secret(secret), single_use=single_use)
    return link_address(secret, site)


def link_address(secret: str, site: str) -> str:
    return (settings.SITE_URL or site.rstrip("/")) + reverse("sign-in", args=[secret])


def secret_for_form(request: HttpRequest) -> str:
    """A new secret, or the same again if this form is sent twice.

    After a double tap the browser shows only the second answer, and a secret is never stored to
    be shown later. Each drawing of a form has its own random CSRF token, also not stored.
    """
    if "csrfmiddlewaretoken" not in request.POST:
        return new_secret()
    sent = repr([request.session.session_key, request.path, list(request.POST.lists())])
    return urlsafe_b64encode(salted_hmac(__name__, sent, algorithm="sha256").digest()[:24]).decode()


def find_link(secret: str) -> SignInLink | None:
    links = SignInLink.objects.filter(account__is_active=True).select_related("account")
    return links.filter(secret_hash=hash_secret(secret)).first()


def use_link(link: SignInLink) -> bool:
    """Use a sign-in link, and say whether it worked. A single-use link works only once."""
    return not link.single_use or SignInLink.objects.filter(pk=link.pk).delete()[0] > 0


def close_account(account: Account) -> None:
    """Stop its links and sign out its phones. It is kept as the author of what it entered."""
    account.is_active = False
    account.save(update_fields=["is_active"])


# A code on paper that signs its owner in, for the day they lose their phone.


def code_from(secret: str) -> str:
    digest = sha256(secret.encode()).digest()
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:LENGTH])


@transaction.atomic
def new_recovery_code(account: Account, secret: str = "") -> str:
    """Make a recovery code in place of any earlier one. It cannot be shown again."""
    code = code_from(secret or new_secret())
    RecoveryCode.objects.filter(account=account).exclude(code_hash=hash_secret(code)).delete()
    RecoveryCode.objects.get_or_create(account=account, code_hash=hash_secret(code))
    return "-".join(wrap(code, GROUP))


def recover_account(code: str, lock_out: bool = False) -> Account:
    """The code's owner. With `lock_out`, the code is left as their only way in."""
    code = re.sub(r"[\W_]", "", code).upper().translate(LOOKALIKES)
    if len(code) != LENGTH:
        raise Refusal(f"A code has {LENGTH} letters and numbers, and that has {len(code)}.")
    # The first group stands for the account, so wrong guesses cannot shut everybody out.
    with one_attempt(hash_secret(code[:GROUP]), "codes"):
        owners = Account.objects.filter(is_active=True, recovery_code__code_hash=hash_secret(code))
        if (account := owners.first()) is None:
            raise Refusal("That code is not right. Check it, and that it is your newest one.")
    if lock_out:
        _lock_out(account)
    return account


@transaction.atomic
def _lock_out(account: Account) -> None:
    account.links.all().delete()
    # Sessions are signed with the password's hash, and an unusable one is new each time.
    account.set_unusable_password()
    account.password_changed_at = timezone.now()
    account.save(update_fields=["password", "password_changed_at"])
