"""The card itself. Most taps on it are answered with its changed parts."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.cards.answering import claim_on
from league.cards.disagreements import disagreements
from league.cards.history import signature_words
from league.cards.models import NOTE_LENGTH, Card
from league.cards.permissions import may_sign_card
from league.cards.reading import CardSheet
from league.cards.signatures import last_word, side_of, version, why_locked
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
    sheet = CardSheet(card, locked=bool(context.get("locked")))
    if not shown:
        sheet.read_every_log()
    context |= card_context(card) | {"sheet": sheet, "shown": shown}
    context["disagreements"] = disagreements(card)
    context["may_sign"] = may_sign_card(request.user, card.match)
    if not is_htmx(request) and (role := role_of(request.user)):
        context["own_team"] = role.team
    if not sheet.started and (latest := card.rewrites.last()) and latest.empties:
        context["emptied"] = latest
    return page_or_part(request, "cards/card.html", "cards/card.html#reply", context, status)


def _signing(request: HttpRequest, card: Card) -> dict[str, Any]:
    side, latest = side_of(request.user, card.match), last_word(card)
    return {
        "card_version": version(card),
        "side": side,
        "other_side": None if side is None else card.match.sides[1 - side],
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
