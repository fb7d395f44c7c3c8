"""`Actor`: whoever asks for a change, which is an account, a visitor or the host."""

from enum import Enum
from typing import Final, TypeAlias

from django.contrib.auth.models import AnonymousUser

from league.access.models import Account


class Host(Enum):
    """Whoever runs a command on the server. They hold the database, so they may do anything."""

    HOST = "host"


HOST: Final = Host.HOST
Actor: TypeAlias = Account | AnonymousUser | Host


def account_of(actor: Actor) -> Account | None:
    return actor if isinstance(actor, Account) else None
