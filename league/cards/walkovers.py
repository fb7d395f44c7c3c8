"""A match that one side, or both, did not turn up for."""

from django.db import transaction

from league.access.actors import Actor
from league.cards import fetching, replacements, signatures, stated
from league.cards.models import Absent, CardEntry
from league.cards.operations import lock_match, state_and_send, take_back_result
from league.cards.permissions import require_card_signer
from league.fixtures.models import Match


@transaction.atomic
def record_walkover(
    match: Match, absent: Absent, *, replacing: str | None = None, by: Actor
) -> None:
    """It overrules any games on the card. A captain's is provisional, like any card they send.

    For `replacing`, see `replacements.require_second_tap`.
    """
    card = lock_match(match)
    require_card_signer(by, match)
    if card and card.started and who_was_absent(match) != absent:
        card.match = match
        if signatures.side_of(by, match) is not None:
            signatures.require_unlocked(card, by)
        whose = replacements.others(card, replacements.overruled_in_logs(card, {}), by)
        replacements.require_second_tap(card, whose, replacing)
        replacements.tell(card, whose, by, entries_before=len(fetching.score_entries(card)))
    state_and_send(match, stated.walkover(absent), by=by)


@transaction.atomic
def take_back_walkover(match: Match, *, by: Actor) -> None:
    lock_match(match)
    require_card_signer(by, match)
    while who_was_absent(match):
        take_back_result(match, by=by)


def who_was_absent(match: Match) -> str:
    return str(stated.latest(CardEntry.objects.filter(card__match=match)).get("absent", ""))
