"""Making, recognising and stopping sign-in links."""

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.urls import reverse

from league.access.models import Account, SignInLink
from league.common.tokens import hash_secret, new_secret

LOCAL_SITE = "http://127.0.0.1:8000"


def new_account(name: str, *, may_start_league: bool = False) -> Account:
    return Account.objects.create(
        name=name, password=make_password(None), may_start_league=may_start_league
    )


def new_link(account: Account, site: str = LOCAL_SITE) -> str:
    """A whole address that signs in as `account`. `site` serves where CHIPOUT_URL is not set."""
    secret = new_secret()
    SignInLink.objects.create(account=account, secret_hash=hash_secret(secret))
    return (settings.SITE_URL or site.rstrip("/")) + reverse("sign-in", args=[secret])


def account_for(secret: str) -> Account | None:
    return Account.objects.filter(is_active=True, links__secret_hash=hash_secret(secret)).first()


def close_account(account: Account) -> None:
    """Stop its links and sign out its phones. It is kept as the author of what it entered."""
    account.is_active = False
    account.save(update_fields=["is_active"])
