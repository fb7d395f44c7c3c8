"""Captains and the secretary sign a card. A marker may also write on it, until it is sent."""

from django.core.exceptions import PermissionDenied

from league.access.actors import Actor, account_of
from league.cards.models import Card
from league.clubs.permissions import may_act_for
from league.fixtures.models import Match


def may_sign_card(actor: Actor, match: Match) -> bool:
    return may_act_for(actor, match.league, match.teams)


def require_card_signer(actor: Actor, match: Match) -> None:
    if not may_sign_card(actor, match):
        raise PermissionDenied(f"Only {_signers(match)} can do this.")


def may_write_card(actor: Actor, match: Match) -> bool:
    return may_sign_card(actor, match) or (_is_marker(actor, match) and not card_is_sent(match))


def require_card_writer(actor: Actor, match: Match) -> None:
    if may_write_card(actor, match):
        return
    if _is_marker(actor, match):
        raise PermissionDenied(f"This card has been sent. Only {_signers(match)} can change it.")
    raise PermissionDenied(
        f"Only {_signers(match)} can fill in this card. To mark it, ask one of them for a code."
    )


def has_finished_marking(actor: Actor, match: Match) -> bool:
    return not may_write_card(actor, match) and _is_marker(actor, match)


def has_marked(actor: Actor, match: Match) -> bool:
    """Whether they hold this match's marker code, even expired: a phone may still have entries."""
    account = account_of(actor)
    if account is None or not account.is_active:
        return False
    return account.marker_codes.trusted().filter(match=match).exists()


def card_is_sent(match: Match) -> bool:
    """Whether the card is sent. It asks the database, as another phone may just have sent it."""
    return Card.objects.filter(match=match, sent_at__isnull=False).exists()


def _is_marker(actor: Actor, match: Match) -> bool:
    account = account_of(actor)
    if account is None or not account.is_active:
        return False
    return account.marker_codes.in_force().filter(match=match).exists()


def _signers(match: Match) -> str:
    return f"the secretary and the captains of {match.home} and {match.away}"
