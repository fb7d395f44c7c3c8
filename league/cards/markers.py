"""Gives out, takes up and revokes the code that lets a marker score one match."""

from django.db import models, transaction
from django.db.models import Exists, OuterRef

from league.access.actors import Actor, account_of
from league.access.models import Account, SignedInPhone
from league.access.operations import new_account
from league.access.sessions import sign_phones_out
from league.cards.models import MarkerCode
from league.cards.permissions import card_is_sent, require_card_signer
from league.common.errors import Refusal
from league.fixtures.models import Match

MARKER = "Marker"
MOST_MARKERS = 20


@transaction.atomic
def make_marker_code(match: Match, *, by: Actor) -> MarkerCode:
    """The match's code, which both captains share; made if none is in force."""
    match.league.lock()
    require_card_signer(by, match)
    if card_is_sent(match):
        raise Refusal("This card has been sent, so there is nothing left for a marker to score.")
    MarkerCode.objects.filter(match=match).exclude(pk__in=MarkerCode.objects.in_force()).delete()
    league = match.league
    # In the small hours of a match day, the night that is going on is not yet the match's.
    night = league.today() if match.date == league.today() else league.night()
    details = {"made_by": account_of(by), "expires_at": league.end_of_night(night)}
    code, _ = MarkerCode.objects.get_or_create(match=match, defaults=details)
    return code


@transaction.atomic
def revoke_marker_code(match: Match, *, by: Actor) -> None:
    match.league.lock()
    require_card_signer(by, match)
    MarkerCode.objects.filter(match=match).delete()


@transaction.atomic
def become_marker(code: MarkerCode, *, by: Actor) -> Account:
    """The account to score as. Someone who is signed in keeps theirs, and what it can do."""
    code.match.league.lock()
    if not MarkerCode.objects.in_force().filter(pk=code.pk).exists():
        raise Refusal("This code has just been revoked. Ask a captain for a new one.")
    account = account_of(by)
    if account is None or _is_open_to_anyone(account, code.match):
        if code.markers.count() >= MOST_MARKERS:
            raise Refusal(
                f"{MOST_MARKERS} phones have used this code, which is the limit. "
                "Ask a captain to revoke it and show a new one."
            )
        _delete_idle_markers()
        account = new_account(MARKER)
    code.markers.add(account)
    return account


def _delete_idle_markers() -> None:
    """Delete markers' accounts that have no code left and entered nothing."""
    idle = Account.objects.filter(name=MARKER, is_active=True, roles=None, marker_codes=None)
    for relation in Account._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is not models.CASCADE:
            theirs = {relation.field.name: OuterRef("pk")}
            idle = idle.exclude(Exists(relation.field.model._base_manager.filter(**theirs)))
    sign_phones_out(SignedInPhone.objects.filter(account__in=idle))
    idle.delete()


def _is_open_to_anyone(account: Account, match: Match) -> bool:
    """Whether this is a demo account. Any visitor can use it, so it must not reach a real card."""
    return not match.league.is_demo and account.roles.filter(league__is_demo=True).exists()


def match_being_marked(actor: Actor) -> Match | None:
    account = account_of(actor)
    code = account.marker_codes.in_force().order_by("pk").last() if account else None
    return code.match if code else None
