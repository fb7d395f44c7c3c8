"""Making, recognising and stopping sign-in links."""

from base64 import urlsafe_b64encode

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac

from league.access.models import Account, SignInLink
from league.common.tokens import hash_secret, new_secret

LOCAL_SITE = "http://127.0.0.1:8000"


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
    """Whether it lets its holder in. Of two who race for a single-use link, one wins."""
    return not link.single_use or SignInLink.objects.filter(pk=link.pk).delete()[0] > 0


def close_account(account: Account) -> None:
    """Stop its links and sign out its phones. It is kept as the author of what it entered."""
    account.is_active = False
    account.save(update_fields=["is_active"])
