"""The card itself. Most taps on it are answered with its changed parts."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.cards import replacements
from league.cards.answering import claim_on
from league.cards.disagreements import disagreements
from league.cards.history import signature_words
from league.cards.models import NOTE_LENGTH, Card, Standing
from league.cards.night_played import likely_night
from league.cards.permissions import may_sign_card
from league.cards.reading import CardSheet
from league.cards.signatures import last_word, open_disputes, side_of, version, why_locked
from league.cards.views.guard import (
    card_context,
    card_view,
)
from league.clubs.permissions import role_of
from league.common.replies import is_htmx, page_or_part


def card_page(
    request: HttpRequest, card: Card, status: int = HTTPStatus.OK, **context: Any
) -> HttpResponse:
    match = card.match
    card.refresh_from_db()
    card.match = match
    # Before the card is read: a captain must never confirm a version newer than the one shown.
    context |= _signing(request, card) if card.sent_at else {}
    shown = (request.POST or request.GET).getlist("shown")
    found = disagreements(card, request.user)
    sheet = CardSheet(card, locked=bool(context.get("locked")), disagreements=found)
    if not shown:
        sheet.read_every_log()
    changes = replacements.unseen(card, request.user)
    role = None if is_htmx(request) else role_of(request.user)
    context |= card_context(card) | {
        "sheet": sheet,
        "shown": shown,
        "swap": "",
        "to_choose": next((each for each in found if each.may_take), None),
        "about_no_game": [each for each in found if each.game is None],
        "changes": changes,
        "changes_seen": max((change.id for change in changes), default=0),
        "may_sign": may_sign_card(request.user, match),
        "own_team": role and role.team,
        "played_on": likely_night(match),
        # A sent card is still watched while the other captain is likely to be answering it.
        "in_play": not card.sent_at or match.date in match.league.tonight(),
    }
    if not sheet.started and (latest := card.rewrites.last()) and latest.empties:
        context["emptied"] = latest
    return page_or_part(request, "cards/card.html", "cards/card.html#reply", context, status)


def _signing(request: HttpRequest, card: Card) -> dict[str, Any]:
    side, latest = side_of(request.user, card.match), last_word(card)
    is_sender = side is not None and side == card.sent_for
    other_side = 0 if side is None else 1 - side
    their_changes = replacements.unseen_by(card, other_side) if is_sender else []
    return {
        "has_disputed": card.standing == Standing.DISPUTED and side in open_disputes(card),
        "their_changes": their_changes,
        "their_changes_seen": max((change.id for change in their_changes), default=0),
        "typed": {name: request.POST.get(name, "") for name in ("reason", "signed_by")},
        "card_version": version(card),
        "side": side,
        "other_side": None if side is None else card.match.sides[other_side],
        "locked": why_locked(card, request.user),
        "standing": card.standing_on(card.match.league.today()),
        "last_word": latest and signature_words(card, latest),
        "claim": claim_on(card) if side is None else None,
        "note_length": NOTE_LENGTH,
    }


@require_safe
@card_view
def card(request: HttpRequest, card: Card) -> HttpResponse:
    if is_htmx(request) and request.GET.get("seen") == card.token:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return card_page(request, card)
