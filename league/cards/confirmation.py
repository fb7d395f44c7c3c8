"""Confirming or disputing a sent card, and the secretary's settling of it."""

from collections.abc import Mapping
from dataclasses import dataclass

from league.access.actors import Actor, account_of
from league.cards import match_score, queries, replacements, signatures, totals
from league.cards.logs import log_of
from league.cards.models import NOTE_LENGTH, Card, CardEntry, CardStatus, Side, Signature
from league.cards.operations import append, check_scores, lock_card
from league.cards.permissions import require_card_signer
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.common.names import checked_name, clean_text, tidy
from league.fixtures.models import Match
from league.play.log import Conflict, Payload, Submission, head
from league.seasons.models import Entrant
from scoring.match import StatedScore

Kind = Signature.Kind


def confirm_card(
    match: Match,
    version_seen: str,
    *,
    signed_by: str | None = None,
    changes_seen: int | None = None,
    by: Actor,
) -> None:
    """Confirm the other side's card, which also withdraws a dispute. A repeat is harmless.

    `signed_by` names the other side's captain, who is signing on the sender's phone.
    """
    with lock_card(match, by) as card:
        side = _captains_side(card, by)
        disputes = signatures.open_disputes(card)
        if card.status == CardStatus.CONFIRMED or (card.sent_for is None and side not in disputes):
            return
        if side == card.sent_for and (signed_by is None or disputes):
            raise Refusal("A card is confirmed by the other side.")
        if version_seen != signatures.version(card):
            raise Conflict("Not confirmed: the card has changed. Read it again, then confirm it.")
        if card.sent_for is None:  # the secretary had settled it
            card.status = CardStatus.DISPUTED if len(disputes) > 1 else CardStatus.SETTLED
            signatures.sign(card, Kind.WITHDRAWN, side, by)
            return
        answering = Side(1 - card.sent_for)
        replacements.require_seen(card, answering, changes_seen, "confirmed")
        name = "" if signed_by is None else checked_name(signed_by, "captain")
        card.status = CardStatus.CONFIRMED
        signatures.sign(card, Kind.CONFIRMED, answering, by, signed_by=name)


def dispute_card(match: Match, scores: Mapping[str, StatedScore], note: str, *, by: Actor) -> None:
    """The card goes on counting as it is, marked as disputed. `scores` are this side's version."""
    with lock_card(match, by) as card:
        side, note = _captains_side(card, by), clean_text(note)
        if side == card.sent_for:
            raise Refusal("Your side sent this card. If it is wrong, change it.")
        check_scores(card, scores)
        claim = match_score.to_payload(scores)
        if signatures.agrees(claim, totals.stored_scores(card)):
            if not note:
                raise Refusal("That is the score on the card. Change it, or say what is wrong.")
            claim = match_score.to_payload({})  # it is not about the score, so no score can end it
        earlier = signatures.open_disputes(card).get(side)
        if not (earlier and (earlier.note, earlier.claim) == (note, claim)):
            card.status = CardStatus.DISPUTED
            signatures.sign(card, Kind.DISPUTED, side, by, note=note, claim=claim)


def acknowledge_changes(match: Match, up_to: int, game: int | None = None, *, by: Actor) -> None:
    """A captain has read what was changed of their side's entries: all of it, or one game's."""
    require_card_signer(by, match)
    with lock_card(match, by) as card:
        if (side := signatures.side_of(by, match)) is not None:
            replacements.acknowledge(card, side, up_to, game)


@dataclass(frozen=True)
class Claim:
    """The score that a disputing side gave, where it is not the card's."""

    id: str
    team: Entrant
    payload: Payload
    words: str
    can_be_taken: bool  # as it is: no games would contradict it, and it has all that is needed


def claim_on(card: Card) -> Claim | None:
    """The latest score claimed in a dispute, unless the captains have since agreed."""
    answers = (Kind.DISPUTED, Kind.CONFIRMED, Kind.MATCHED, Kind.WITHDRAWN)
    dispute = card.signatures.filter(kind__in=answers, cancelled=False).last()
    if dispute is None or dispute.side is None or not dispute.claim:
        return None
    if signatures.agrees(dispute.claim, totals.stored_scores(card)):
        return None
    rulebook = card.match.rulebook
    claimed = totals.add_up(rulebook, queries.lines_of(card), [CardEntry(payload=dispute.claim)])
    return Claim(
        str(dispute.pk),
        card.match.sides[dispute.side],
        dispute.claim,
        match_score.words(dispute.claim, rulebook.format.sections),
        can_be_taken=not any(total.gap or total.contradictions for total in claimed),
    )


def settle_card(match: Match, reason: str, *, claim_id: str | None = None, by: Actor) -> None:
    """End any dispute, and open the card to the secretary's changes and nobody else's.

    With a `claim_id`, the disputing side's score takes the place of the card's.
    """
    require_secretary(by, match.league)
    if not 0 < len(reason := tidy(reason)) <= NOTE_LENGTH:
        raise Refusal(f"Give a reason, in {NOTE_LENGTH} characters or fewer.")
    with lock_card(match, by) as card:
        _require_sent(card)
        claim = claim_on(card) if claim_id else None
        if claim is None and signatures.has_just_ruled(card, reason, by):
            return
        if claim_id:
            if not (claim and claim.id == claim_id and claim.can_be_taken):
                raise Conflict("Not settled: the card has changed. Read it again.")
            entry = Submission(claim.payload, head(log_of(card, None)))
            append(card, None, [entry], account_of(by))
        signatures.rule(card, reason, by)


def _require_sent(card: Card) -> None:
    if card.sent_at is None:
        raise Refusal("This card has not been sent.")


def _captains_side(card: Card, by: Actor) -> Side:
    require_card_signer(by, card.match)
    _require_sent(card)
    side = signatures.side_of(by, card.match)
    if side is None:
        raise Refusal("Only a captain confirms or disputes a card.")
    return side
