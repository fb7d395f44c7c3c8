from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from league.cards import stated
from league.cards.forms import MatchScoreForm, UndoScoreForm
from league.cards.models import Card
from league.cards.operations import record_card_entry, record_game_entries, send_card
from league.cards.permissions import may_sign_card, require_card_signer
from league.cards.reading import CardSheet, games_with_players
from league.cards.views.guard import card_context, card_view
from league.common.errors import Refusal
from league.common.replies import go_to, is_htmx, page_or_part
from league.play.screen import Desk, scoring_screen, take_entry


def _card_page(
    request: HttpRequest, card: Card, status: int = HTTPStatus.OK, **context: Any
) -> HttpResponse:
    card.refresh_from_db(fields=["token", "sent_at", "sent_by"])
    shown = (request.POST or request.GET).getlist("shown")
    context |= card_context(card) | {"sheet": CardSheet(card), "shown": shown}
    context["may_sign"] = may_sign_card(request.user, card.match)
    return page_or_part(request, "cards/card.html", "cards/card.html#reply", context, status)


def _desk(request: HttpRequest, card: Card, number: int) -> Desk:
    line = get_object_or_404(games_with_players(card), number=number)
    back = f"{card.get_absolute_url()}#game-{number}"
    place = [card.match.league.slug, card.match.season.slug]
    return Desk(
        line.game,
        line.player_names(),
        record=lambda submission: record_game_entries(line, submission, by=request.user),
        page="cards/game.html",
        context=card_context(card) | {"line": line, "back_url": back},
        links=[
            (
                reverse("game", args=[*place, card.pk, number]),
                "See it as the players do, or replay it",
            ),
            (reverse("season-game-rules", args=[*place, line.game.rules["game"]]), "The rules"),
        ],
        afterwards=(back, "Back to the card"),
    )


@require_safe
@card_view
def card(request: HttpRequest, card: Card) -> HttpResponse:
    if is_htmx(request) and request.GET.get("seen") == card.token:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return _card_page(request, card)


@require_http_methods(["GET", "HEAD", "POST"])
@card_view
def game(request: HttpRequest, card: Card, number: int) -> HttpResponse:
    return scoring_screen(request, _desk(request, card, number))


@require_POST
@card_view
def game_result(request: HttpRequest, card: Card, number: int) -> HttpResponse:
    """An entry made on the card itself, without opening the game."""
    desk = _desk(request, card, number)
    pad = take_entry(request, desk)
    if not pad.errors and not is_htmx(request):
        return redirect(desk.context["back_url"])
    return _card_page(
        request, card, pad.status, changed=number, problems=pad.problems(), saved=not pad.errors
    )


@require_POST
@card_view
def send(request: HttpRequest, card: Card) -> HttpResponse:
    try:
        send_card(card.match, scores_seen=request.POST.get("scores"), by=request.user)
    except Refusal as refusal:
        return _card_page(request, card, refusal.status, send_problem=str(refusal))
    if not is_htmx(request):
        return redirect(f"{card.get_absolute_url()}#send")
    return _card_page(request, card, saved=True)


@require_http_methods(["GET", "HEAD", "POST"])
@card_view
def match_score(request: HttpRequest, card: Card) -> HttpResponse:
    require_card_signer(request.user, card.match)
    undoing = request.POST.get("pad") == "undo"
    typed = request.POST if request.method == "POST" and not undoing else None
    form = MatchScoreForm(card.match, stated.in_force(card.entries.all()), typed)
    posted = UndoScoreForm(request.POST) if undoing else form
    if posted.attempt(lambda: record_card_entry(card.match, posted.submission(), by=request.user)):
        return go_to(request, f"{card.get_absolute_url()}#send")
    context = card_context(card) | {"sheet": CardSheet(card), "form": form, "posted": posted}
    page = "cards/match_score.html"
    return page_or_part(request, page, f"{page}#screen", context, posted.status)
