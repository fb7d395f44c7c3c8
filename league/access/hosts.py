"""The host's account, and claiming it with a phrase where the installer could print no link.

Until it is claimed, the account's password is that phrase. It has no password afterwards.
"""

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from league.access.models import Account
from league.common.errors import Refusal

FEWEST_WORDS, SHORTEST_PHRASE = 4, 20
EXAMPLE_PHRASE = "five or six words of your own"  # in docs/hosting.md, where anyone can read it


def host_account() -> Account:
    """Gives the host's account, and creates it if there is none."""
    return Account.objects.hosts().order_by("pk").first() or Account.objects.create(
        name="Host", password=make_password(None), is_host=True
    )


def unclaimed_account() -> Account | None:
    waiting = Account.objects.hosts().filter(last_login=None)
    return next((account for account in waiting if account.has_usable_password()), None)


def set_claim_phrase(phrase: str) -> bool:
    """Return False, and change nothing, if the site already has a host who has signed in."""
    phrase = _plain(phrase)
    if len(set(phrase.split())) < FEWEST_WORDS or len(phrase) < SHORTEST_PHRASE:
        raise Refusal(
            f"The phrase needs {FEWEST_WORDS} different words, and {SHORTEST_PHRASE} characters."
        )
    if phrase == EXAMPLE_PHRASE:
        raise Refusal("That phrase is the manual’s example. Choose words of your own.")
    account = host_account()
    if account.last_login:
        return False
    account.set_password(phrase)
    account.save(update_fields=["password"])
    return True


def claim_site(phrase: str) -> Account:
    """Use up the phrase. Of two who race with it, one wins."""
    if account := unclaimed_account():
        if not account.check_password(_plain(phrase)):
            raise Refusal("That is not the phrase. Capitals and extra spaces do not matter.")
        unused = Account.objects.filter(pk=account.pk, password=account.password)
        if unused.update(password=make_password(None), password_changed_at=timezone.now()):
            account.refresh_from_db()
            return account
    raise Refusal(
        "This site is not waiting to be claimed. On the server, run: chipout invite --host"
    )


def _plain(phrase: str) -> str:
    return " ".join(phrase.casefold().split())
