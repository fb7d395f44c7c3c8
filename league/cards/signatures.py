"""Whose word a sent card stands on, and what a later change does to that."""

import datetime as dt
import hashlib
from typing import Any

from django.utils import timezone

from league.access.actors import Actor, account_of
from league.cards.models import Appearance, Card, Side, Signature, Standing
from league.clubs.permissions import may_act_for
from league.common.errors import Refusal
from league.fixtures.models import Match

# One reason covers what the secretary changes in one sitting.
RULING_LASTS = dt.timedelta(hours=1)


def side_of(actor: Actor, match: Match) -> Side | None:
    """The side that a captain speaks for. None for the secretary, who speaks for the league."""
    if may_act_for(actor, match.league):
        return None
    teams = [entrant.teams for entrant in match.sides]
    return next((side for side in Side if may_act_for(actor, match.league, teams[side])), None)


def version(card: Card) -> str:
    """A digest of all that is on the card. A confirmation is of one version."""
    heads = card.games.exclude(game__head=None).values_list("game__head")
    named = Appearance.objects.filter(card_game__card=card).order_by("card_game", "side", "seat")
    players = named.values_list("card_game", "side", "seat", "player")
    contents = (list(heads), list(players), card.entries.count())
    return hashlib.sha256(repr(contents).encode()).hexdigest()[:16]


def sign(card: Card, kind: Signature.Kind, side: Side | None, by: Actor, **details: Any) -> None:
    card.signatures.create(kind=kind, side=side, author=account_of(by), **details)
    card.match.league.renew_token()


def put_forward(card: Card, kind: Signature.Kind, side: Side, by: Actor) -> None:
    """One side stands behind the card as it is now, and the other's time to answer starts."""
    league = card.match.league
    card.standing, card.sent_for = Standing.PROVISIONAL, side
    card.answer_by = league.today() + dt.timedelta(league.days_to_confirm)
    sign(card, kind, side, by)


def rule(card: Card, reason: str, by: Actor) -> None:
    card.standing, card.sent_for = Standing.SETTLED, None
    sign(card, Signature.Kind.SETTLED, None, by, note=reason)


def send(card: Card, by: Actor) -> None:
    """A captain's card awaits the other side. The secretary's is settled at once."""
    if card.sent_at is None:
        card.sent_at, card.sent_by = timezone.now(), account_of(by)
    if (side := side_of(by, card.match)) is None:
        rule(card, "", by)
    else:
        put_forward(card, Signature.Kind.SENT, side, by)


def why_locked(card: Card, actor: Actor) -> str | None:
    """Why someone who may write to this card cannot change it just now."""
    if card.sent_at is None:
        return None
    side = side_of(actor, card.match)
    if side is None:
        since = timezone.now() - RULING_LASTS
        fresh = card.signatures.filter(kind=Signature.Kind.SETTLED, created_at__gt=since)
        is_open = card.standing == Standing.SETTLED and fresh.exists()
        return None if is_open else "This card has been sent. Give a reason first, to change it."
    if card.sent_for is None:
        return "The secretary has settled this card. If it is wrong, dispute it."
    if side != card.sent_for:
        return f"{card.match.sides[1 - side]} have sent this card. If it is wrong, dispute it."
    return None


def after_change(card: Card, by: Actor) -> None:
    """For a card that was already sent: refuse the change, or ask for confirmation again."""
    if locked := why_locked(card, by):
        raise Refusal(f"That was not saved. {locked}")
    if (side := side_of(by, card.match)) is not None:
        put_forward(card, Signature.Kind.CHANGED, side, by)
