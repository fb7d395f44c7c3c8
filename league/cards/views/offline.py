"""What a phone stores for a night with no signal, and its receipts for what it then sends."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.cards.card_sheet import CardSheet
from league.cards.markers import match_being_marked
from league.cards.models import Card
from league.cards.offline_kit import kit_for, kit_version
from league.cards.offline_state import all_parts
from league.cards.permissions import may_write_card
from league.cards.queries import card_lists, card_of, match_or_404, reread
from league.cards.signatures import why_locked
from league.clubs.permissions import role_of

MOST_STORED = 8


@require_safe
def no_signal(request: HttpRequest) -> HttpResponse:
    """The page that the service worker shows in place of one that it cannot fetch."""
    return render(request, "cards/offline/no_signal.html")


@require_safe
@never_cache
@login_required(redirect_field_name=None)
def cards_to_store(request: HttpRequest) -> HttpResponse:
    """The cards that this phone should keep, the most needed first. Some it needs `soon`."""
    soon, later = [], []
    if (role := role_of(request.user)) and role.team:
        lists = card_lists(role.league, role.team)
        soon = [*lists.tonight, *lists.coming[:1]]
        later = [*lists.overdue[-2:], *lists.coming[1:]]
    if match := match_being_marked(request.user):
        soon.insert(0, card_of(match))
    wanted = [
        {"id": card.pk, "version": kit_version(card, request.user), "soon": card in soon}
        for card in [*soon, *later][:MOST_STORED]
    ]
    return JsonResponse({"cards": wanted})


@require_safe
@never_cache
def kit(request: HttpRequest, match_id: int) -> HttpResponse:
    """Serve a card's offline kit, without opening the card: the match may yet be rearranged."""
    match = match_or_404(match_id)
    if not may_write_card(request.user, match):
        raise PermissionDenied
    card = card_of(match)
    if request.GET.get("seen") == kit_version(card, request.user):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return JsonResponse(kit_for(_sheet(request, card), request.user))


def receipt(request: HttpRequest, card: Card, problems: list[str]) -> HttpResponse:
    """The answer to an entry from the outbox: why it was refused, if it was, and the card now."""
    state = all_parts(_sheet(request, reread(card)), request.user)
    return JsonResponse({"problem": " ".join(problems), "state": state})


def _sheet(request: HttpRequest, card: Card) -> CardSheet:
    shut_out = not may_write_card(request.user, card.match) or why_locked(card, request.user)
    return CardSheet(card, locked=bool(shut_out), even_unopened=True, viewer=request.user)
