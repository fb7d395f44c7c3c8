"""A code on paper that signs its owner in, for the day they lose their phone."""

import re
from hashlib import sha256
from textwrap import wrap

from django.db import transaction
from django.utils import timezone

from league.access.models import Account, RecoveryCode
from league.access.throttle import one_attempt
from league.common.errors import Refusal
from league.common.tokens import hash_secret, new_secret

# No I, L or O, which are read as the digits that they look like.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LOOKALIKES = str.maketrans("ILO", "110")
LENGTH = 20  # 100 bits
GROUP = 4


def code_from(secret: str) -> str:
    digest = sha256(secret.encode()).digest()
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:LENGTH])


@transaction.atomic
def new_recovery_code(account: Account, secret: str = "") -> str:
    """It takes the place of any earlier one, and cannot be shown again."""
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
