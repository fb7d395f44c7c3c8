"""Records who has sent, confirmed, disputed or settled a card, and what a later change undoes."""

import datetime as dt
import json
from collections.abc import Mapping, Sequence
from itertools import groupby, takewhile
from operator import attrgetter
from typing import Any

from django.utils import timezone
from django.utils.crypto import salted_hmac

from league.access.actors import Actor, account_of
from league.cards import match_score, totals
from league.cards.logs import says
from league.cards.models import (
    MOST_SIGNATURES,
    Appearance,
    Card,
    CardStatus,
    Side,
    Signature,
    require_room,
)
from league.clubs.permissions import SECRETARY, jobs_of
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.play.log import Payload, in_effect
from league.play.models import Entry

# In a snapshot. Those are stored, so it is the name that the first release gave the field.
STATUS_KEY = "standing"
# One reason covers what the secretary changes in one sitting.
RULING_LASTS = dt.timedelta(hours=1)
Kind = Signature.Kind


def side_of(actor: Actor, match: Match) -> Side | None:
    """The side that a captain speaks for. None for the secretary, who speaks for the league."""
    if SECRETARY in (jobs := jobs_of(actor, match.league)):
        return None
    theirs = (side for side in Side for team in match.sides[side].teams if team.pk in jobs)
    return next(theirs, None)


def version(card: Card) -> str:
    """A digest of all that is on the card. A confirmation is of one version."""
    heads = card.games.exclude(game__head=None).values_list("game__head")
    return _keyed(repr((list(heads), _line_ups(card), card.entries.count())))


def substance(card: Card) -> str:
    """A digest of what the card says now. Unlike `version`, an Undo brings an earlier one back."""
    entries = Entry.objects.filter(game__in=card.games.values("game")).order_by("game", "number")
    logs = {game: in_effect(says(each)) for game, each in groupby(entries, attrgetter("game_id"))}
    scores = [
        (each.stored_form(), each.gap, each.contradictions) for each in totals.totals_of(card)
    ]
    contents = [[each for each in logs.items() if each[1]], _line_ups(card), scores]
    return _keyed(json.dumps(contents, sort_keys=True))


def _line_ups(card: Card) -> list[tuple[int, int, int, int]]:
    named = Appearance.objects.filter(card_game__card=card).order_by("card_game", "side", "seat")
    return list(named.values_list("card_game", "side", "seat", "player"))


def _keyed(contents: str) -> str:
    """Without a key, a secret line-up could be found by trying each order against the digest."""
    return salted_hmac("card", contents, algorithm="sha256").hexdigest()[:16]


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


def put_forward(card: Card, kind: Signature.Kind, side: Side, by: Actor, **details: Any) -> None:
    """Make the card provisional on one side's word, and start the other's time to answer."""
    league = card.match.league
    card.status, card.sent_for = CardStatus.PROVISIONAL, side
    card.answer_by = league.today() + dt.timedelta(league.days_to_confirm)
    sign(card, kind, side, by, **details)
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


def after_change(card: Card, by: Actor, said: str | None = None) -> None:
    """For a card that was already sent: refuse the change, or ask for confirmation again.

    `said` is its `substance` before. A card that says what was confirmed needs no second answer.
    """
    require_unlocked(card, by)
    if (side := side_of(by, card.match)) is None or (now := substance(card)) == said:
        return
    # Anything signed since, such as a dispute, is a later word on the card. So is silence.
    is_confirmed = card.status_on(card.match.league.today()) == CardStatus.CONFIRMED
    changes = takewhile(lambda each: each.kind == Kind.CHANGED, in_force(card)[::-1])
    last = next((change.before for change in changes if change.before), None)
    if last and last["substance"] == now and not is_confirmed:
        restore(card, last["signed"], "", by)
        return
    before = None
    if said and is_confirmed:
        signed = {name: value for name, value in snapshot(card).items() if name != "played_on"}
        before = {"substance": said, "signed": signed}
    put_forward(card, Kind.CHANGED, side, by, before=before)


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
