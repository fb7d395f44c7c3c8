"""Who may run a night, and who may score at its boards. Neither needs an account."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias

from django.core.exceptions import PermissionDenied
from django.core.signing import Signer
from django.db import transaction
from django.utils.crypto import constant_time_compare

from league.access.actors import HOST, Actor
from league.clubs.permissions import may_act_for
from league.nights.models import Night
from league.seasons.operations import lock_season, reread


@dataclass(frozen=True)
class LinkHolder:
    """Someone who has opened these organisers' links."""

    secrets: tuple[str, ...]


Organiser: TypeAlias = Actor | LinkHolder


def link_secret(night: Night) -> str:
    """The secret in the organiser's link. It changes when a secretary, who knew it, is revoked."""
    shut_out = night.league.roles.filter(team=None, account__is_active=False).count()
    return Signer(salt=f"night-link-{night.link}-{shut_out}", sep=".").sign(str(night.pk))


def board_code(night: Night, board: int) -> str:
    return Signer(salt=f"night-board-{night.codes}", sep=".").sign(str(board))


def board_of(night: Night, code: str) -> int | None:
    """The board whose code this is, while the night's codes are in force."""
    boards = range(1, night.boards + 1) if _links_work(night) else ()
    return next((n for n in boards if constant_time_compare(code, board_code(night, n))), None)


def _links_work(night: Night) -> bool:
    return night.league.night() <= night.links_end


def may_run(by: Organiser, night: Night) -> bool:
    if isinstance(by, LinkHolder):
        secret = link_secret(night)
        return _links_work(night) and any(constant_time_compare(s, secret) for s in by.secrets)
    return may_act_for(by, night.league)


def owns(by: Organiser, night: Night) -> bool:
    """Whether they may hand the night on or delete it: the secretary, or a pub's own organiser."""
    return may_run(by, night) and not (isinstance(by, LinkHolder) and night.league.listed)


def require_organiser(by: Organiser, night: Night) -> None:
    if not may_run(by, night):
        raise PermissionDenied(
            f"Only the organiser can run {night}. If that is you, open your link again, "
            "or ask for a new one."
        )


@contextmanager
def lock_night(night: Night, by: Organiser) -> Iterator[Actor]:
    """Take the league's lock, read the night again, and check who is asking.

    It gives the actor for the cup's and cards' own operations, which know nothing of links.
    """
    with transaction.atomic():
        lock_season(night.season)
        reread(night, *(f.name for f in Night._meta.concrete_fields if not f.primary_key))
        require_organiser(by, night)
        night.renew_token()
        yield HOST if isinstance(by, LinkHolder) else by
