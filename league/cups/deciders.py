"""Saying who goes through, where the score does not."""

from django.db import transaction

from league.access.actors import Actor
from league.cards.models import Side
from league.cards.permissions import require_card_signer
from league.cards.signatures import side_of
from league.common.errors import Refusal
from league.common.names import tidy
from league.cups.advancing import follow_result
from league.cups.models import HOW_LENGTH
from league.cups.results import TieResult, ties_with_cards
from league.fixtures.models import Match


@transaction.atomic
def decide_tie(
    match: Match, winner: int | None, how: str = "", *, award: bool = False, by: Actor
) -> None:
    """Name the side that won a level tie's decider, or with None take that back.

    Either captain may. The secretary may also overrule them, or `award` a tie that is not level.
    """
    match.league.lock()
    tie = ties_with_cards().filter(match=match).first()
    require_card_signer(by, tie.match if tie else match)
    if tie is None:
        raise Refusal(f"{match} is not a cup tie.")
    match = tie.match
    match.season.require_open()
    match.league.renew_token()
    result, speaker, how = TieResult(tie), side_of(by, match), tidy(how)
    if refusal := why_closed(result, speaker):
        if winner is not None and winner == result.decided_for:
            return
        raise Refusal(refusal)
    if winner not in (None, *Side.values):
        raise Refusal("Choose the home side or the away side.")
    if len(how) > HOW_LENGTH:
        raise Refusal(f"Say how in {HOW_LENGTH} characters or fewer.")
    tie.awarded = winner is not None and not result.is_level
    if tie.awarded and not award:
        raise Refusal("The score is not level, so there is no decider.")
    if tie.awarded and not how:
        raise Refusal("The score is not level, so give a reason. It is shown with the result.")
    tie.decided_for, tie.decided_by, tie.how = winner, speaker, how
    tie.save()
    follow_result(match)


def why_closed(result: TieResult, speaker: Side | None) -> str | None:
    """Why this side's captain, or with no side the secretary, cannot say who goes through."""
    if not result.scores:
        return "Send the card first. A decider is needed only if the score is level."
    if speaker is None:
        return None
    if result.decided_for is not None and result.tie.decided_by != speaker:
        return f"{result.winner} went through. If that is wrong, tell the secretary."
    return None if result.is_level else "The score is not level, so there is no decider."
