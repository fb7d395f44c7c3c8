"""Records who has sent, confirmed, disputed or settled a card, and what a later change undoes."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils import timezone
from django.utils.crypto import salted_hmac

from league.access.actors import Actor, account_of
from league.cards import match_score, totals
from league.cards.models import (
    MOST_SIGNATURES,
    Appearance,
    Card,
    CardStatus,
    Side,
    Signature,
    require_room,
)
from league.clubs.permissions import may_act_for
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.play.log import Payload

# One reason covers what the secretary changes in one sitting.
# In a snapshot. Those are stored, so it is the name that the first release gave the field.
STATUS_KEY = "standing"
RULING_LASTS = dt.timedelta(hours=1)
Kind = Signature.Kind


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
    # Keyed, or a secret line-up could be found by trying each order against it.
    return salted_hmac("card", repr(contents), algorithm="sha256").hexdigest()[:16]


def sign(card: Card, kind: Signature.Kind, side: Side | None, by: Actor, **details: Any) -> None:
    if side is not None:
        require_room(card.signatures.all(), MOST_SIGNATURES)
    card.signatures.create(kind=kind, side=side, author=account_of(by), **details)
    card.match.league.renew_token()


def in_force(card: Card) -> list[Signature]:
    return list(card.signatures.filter(cancelled=False))


def open_disputes(card: Card) -> dict[int, Signature]:
    """By side. Each stands until it is withdrawn, its score is matched, or the card is settled."""
    disputes: dict[int, Signature] = {}
    for signature in in_force(card):
        kind, side = signature.kind, signature.side
        if side is None:
            disputes.clear()
        elif kind == Kind.DISPUTED:
            disputes[side] = signature
        elif kind == Kind.MATCHED:
            disputes.pop(1 - side, None)
        elif kind in (Kind.SENT, Kind.CONFIRMED, Kind.WITHDRAWN):
            disputes.pop(side, None)
    return disputes


def last_word(card: Card) -> Signature | None:
    """The signature that explains how the card stands."""
    if card.status == CardStatus.DISPUTED and (disputes := open_disputes(card)):
        return max(disputes.values(), key=lambda signature: signature.pk)
    return next((each for each in in_force(card)[::-1] if each.kind == card.status), None)


def agrees(claim: Payload, scores: Sequence[Mapping[str, Any]]) -> bool:
    """Whether these scores, in their stored form, are all that a disputing side claims."""
    by_section = {score["section"]: score for score in scores}
    return all(
        (score := by_section.get(key)) is not None
        and claimed.games == (score["home"], score["away"])
        and (claimed.legs is None or list(claimed.legs) == score["legs"])
        for key, claimed in match_score.from_payload(claim).items()
    )


def put_forward(card: Card, kind: Signature.Kind, side: Side, by: Actor) -> None:
    """Make the card provisional on one side's word, and start the other's time to answer."""
    league = card.match.league
    card.status, card.sent_for = CardStatus.PROVISIONAL, side
    card.answer_by = league.today() + dt.timedelta(league.days_to_confirm)
    sign(card, kind, side, by)
    if dispute := open_disputes(card).get(1 - side):
        claim, now = dispute.claim or {}, totals.counting(card, totals.totals_of(card))
        if agrees(claim, now) and not agrees(claim, totals.stored_scores(card)):
            sign(card, Kind.MATCHED, side, by)
        else:
            card.status = CardStatus.DISPUTED


def rule(card: Card, reason: str, by: Actor) -> None:
    card.status, card.sent_for = CardStatus.SETTLED, None
    sign(card, Kind.SETTLED, None, by, note=reason)


def has_just_ruled(card: Card, reason: str, by: Actor) -> bool:
    """Whether to `rule` again would only repeat this secretary's last signature."""
    last = card.signatures.last() if card.status == CardStatus.SETTLED else None
    return (
        last is not None
        and (last.kind, last.note, last.author) == (Kind.SETTLED, reason, account_of(by))
        and last.created_at > timezone.now() - RULING_LASTS
    )


def send(card: Card, by: Actor) -> None:
    """Send the card. A captain's then awaits the other side; the secretary's is settled."""
    if card.sent_at is None:
        card.sent_at, card.sent_by = timezone.now(), account_of(by)
    if (side := side_of(by, card.match)) is None:
        rule(card, "", by)
    else:
        put_forward(card, Kind.SENT, side, by)


def why_locked(card: Card, actor: Actor) -> str | None:
    """Why someone who may write to this card cannot change it just now."""
    if card.sent_at is None:
        return None
    side = side_of(actor, card.match)
    if side is None:
        since = timezone.now() - RULING_LASTS
        fresh = card.signatures.filter(kind=Kind.SETTLED, created_at__gt=since)
        is_open = card.status == CardStatus.SETTLED and fresh.exists()
        return None if is_open else "This card has been sent. Give a reason first, to change it."
    if card.sent_for is None:
        return "The secretary has settled this card. If it is wrong, dispute it."
    if side != card.sent_for:
        return f"{card.match.sides[1 - side]} have sent this card. If it is wrong, dispute it."
    return None


def require_unlocked(card: Card, by: Actor) -> None:
    if locked := why_locked(card, by):
        raise Refusal(f"That was not saved. {locked}")


def after_change(card: Card, by: Actor) -> None:
    """For a card that was already sent: refuse the change, or ask for confirmation again."""
    require_unlocked(card, by)
    if (side := side_of(by, card.match)) is not None:
        put_forward(card, Kind.CHANGED, side, by)


def snapshot(card: Card) -> dict[str, Any]:
    """How the card is signed, as plain data for `restore`."""
    times = {name: getattr(card, name) for name in ("sent_at", "answer_by", "played_on")}
    cancelled = card.signatures.values_list("cancelled", flat=True)
    return {
        **{name: time and time.isoformat() for name, time in times.items()},
        STATUS_KEY: card.status,
        "sent_for": card.sent_for,
        "cancelled": list(cancelled),  # for each signature so far
    }


def restore(card: Card, signed: Mapping[str, Any], note: str, by: Actor) -> None:
    """Sign the card as it was at a `snapshot`. The caller has put its contents back."""
    signatures = list(card.signatures.all())
    # The first release's imports kept only the card's status, and then signed it once.
    cancelled = signed.get("cancelled", [each.cancelled for each in signatures[:-1]])
    for number, signature in enumerate(signatures):
        signature.cancelled = number >= len(cancelled) or cancelled[number]
    Signature.objects.bulk_update(signatures, ["cancelled"])
    card.status = signed.get(STATUS_KEY, card.status)
    for name in signed.keys() & {"sent_for", "sent_at", "answer_by", "played_on"}:
        field: Any = Card._meta.get_field(name)
        setattr(card, name, field.to_python(signed[name]))
    if card.status and card.sent_at:
        since = (each.author for each in signatures if each.created_at >= card.sent_at)
        card.sent_by = next(since, None)
    else:
        card.unsend()
    sign(card, Kind.RESTORED, side_of(by, card.match), by, note=note, cancelled=True)
