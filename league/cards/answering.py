"""Answering a sent card: the other side confirms or disputes it, and the secretary settles it."""

from collections.abc import Mapping
from dataclasses import dataclass

from league.access.actors import Actor, account_of
from league.cards import fetching, signatures, stated, totals
from league.cards.models import NOTE_LENGTH, Card, CardEntry, Side, Signature, Standing
from league.cards.operations import append, changing, check_scores, log_of
from league.cards.permissions import require_card_signer
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.common.names import checked_name
from league.fixtures.models import Match
from league.play.log import Conflict, Payload, Submission, head
from league.seasons.models import Entrant
from scoring.match import StatedScore


def confirm_card(
    match: Match, version_seen: str, *, signed_by: str | None = None, by: Actor
) -> None:
    """`signed_by` names the other side's captain, who is signing on the sender's phone."""
    with changing(match, by) as card:
        side = _captains_side(card, by)
        if card.standing in (Standing.CONFIRMED, Standing.SETTLED) or card.sent_for is None:
            return
        if side == card.sent_for and signed_by is None:
            raise Refusal("A card is confirmed by the other side.")
        if version_seen != signatures.version(card):
            raise Conflict("Not confirmed: the card has changed. Read it again, then confirm it.")
        name = "" if signed_by is None else checked_name(signed_by, "captain")
        card.standing = Standing.CONFIRMED
        signatures.sign(card, Signature.Kind.CONFIRMED, Side(1 - card.sent_for), by, signed_by=name)


def dispute_card(match: Match, scores: Mapping[str, StatedScore], note: str, *, by: Actor) -> None:
    """The card goes on counting as it is, marked as disputed. `scores` are this side's version."""
    with changing(match, by) as card:
        side = _captains_side(card, by)
        check_scores(card, scores)
        if not note and all(_agrees(card, key, score) for key, score in scores.items()):
            raise Refusal("That is the score on the card. Change it, or say what is wrong.")
        claim = stated.to_payload(scores)
        latest = card.signatures.last()
        repeated = latest and (latest.side, latest.note, latest.claim) == (side, note, claim)
        if not repeated:
            card.standing = Standing.DISPUTED
            signatures.sign(card, Signature.Kind.DISPUTED, side, by, note=note, claim=claim)


@dataclass(frozen=True)
class Claim:
    """The score that a disputing side gave, where it is not the card's."""

    id: str
    team: Entrant
    payload: Payload
    words: str
    can_be_taken: bool  # as it is: no games would contradict it, and it has all that is needed


def claim_on(card: Card) -> Claim | None:
    """The latest, unless a captain has had a say since."""
    dispute = card.signatures.exclude(side=None).last()
    if dispute is None or dispute.side is None or not dispute.claim:
        return None
    scores, rulebook = stated.from_payload(dispute.claim), card.match.rulebook
    if all(_agrees(card, key, score) for key, score in scores.items()):
        return None
    claimed = totals.add_up(rulebook, fetching.lines_of(card), [CardEntry(payload=dispute.claim)])
    return Claim(
        str(dispute.pk),
        card.match.sides[dispute.side],
        dispute.claim,
        stated.words(dispute.claim, rulebook.format.sections),
        can_be_taken=not any(total.gap or total.contradictions for total in claimed),
    )


def settle_card(match: Match, reason: str, *, claim_id: str | None = None, by: Actor) -> None:
    """End any dispute, and open the card to the secretary's changes and nobody else's.

    With a `claim_id`, the disputing side's score takes the place of the card's.
    """
    require_secretary(by, match.league)
    if not 0 < len(reason := reason.strip()) <= NOTE_LENGTH:
        raise Refusal(f"Give a reason, in {NOTE_LENGTH} characters or fewer.")
    with changing(match, by) as card:
        _require_sent(card)
        if claim_id:
            claim = claim_on(card)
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


def _agrees(card: Card, section: str, score: StatedScore) -> bool:
    return card.scores.filter(section=section, home=score.games[0], away=score.games[1]).exists()
