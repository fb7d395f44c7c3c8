"""Entries for one game, from its own screen or from its row on the card."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from league.cards.fetching import asides_of, line_or_404, read_players
from league.cards.handing_in import hand_in
from league.cards.models import Card, CardGame, Fate
from league.cards.views.card import card_page
from league.cards.views.guard import (
    before_sending,
    card_context,
    card_view,
    from_outbox,
)
from league.cards.views.offline import receipt
from league.common.replies import is_htmx
from league.play.log import Submission
from league.play.screen import Desk, scoring_screen, take_entry


def _hand_in(request: HttpRequest, line: CardGame, entry: Submission) -> bool:
    """Whether it was held for a person."""
    line.require_fingerprint(request.POST.get("fingerprint", line.fingerprint))
    match, unsent = line.card.match, before_sending(request)
    fate = hand_in(match, line, entry, before_sending=unsent, by=request.user)
    return fate in (Fate.HELD, Fate.DROPPED)


def _version(line: CardGame) -> str:
    """Other games' entries do not redraw this one's screen, but whatever is held for it does."""
    held = sum(aside.fate == Fate.HELD for aside in asides_of(line.card, line))
    return f"{line.game.head}-{held}"


def _desk(request: HttpRequest, line: CardGame) -> Desk:
    card, number = line.card, line.number
    back = f"{card.get_absolute_url()}#game-{number}"
    place = [card.match.league.slug, card.match.season.slug]
    return Desk(
        line.game,
        read_players(line),
        record=lambda submission: _hand_in(request, line, submission),
        page="cards/game.html",
        context=card_context(card)
        | {
            "line": line,
            "back_url": back,
            "owners_part": "cards/game.html#part",
            "game_version": lambda: _version(line),
        },
        links=[
            (reverse("game", args=[*place, card.pk, number]), "The score sheet, and replays"),
            (reverse("season-game-rules", args=[*place, line.game.rules["game"]]), "The rules"),
        ],
        afterwards=(back, "Back to the card"),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@card_view
def game(request: HttpRequest, card: Card, number: int) -> HttpResponse:
    line = line_or_404(card, number)
    if request.method == "GET" and is_htmx(request) and request.GET.get("seen") == _version(line):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    desk = _desk(request, line)
    if from_outbox(request):
        return receipt(request, card, take_entry(request, desk).all_problems())
    return scoring_screen(request, desk)


@require_POST
@card_view
def game_result(request: HttpRequest, card: Card, number: int) -> HttpResponse:
    """An entry made on the card itself, without opening the game."""
    desk = _desk(request, line_or_404(card, number))
    pad = take_entry(request, desk)
    if from_outbox(request):
        return receipt(request, card, pad.all_problems())
    if not pad.errors and not is_htmx(request):
        return redirect(desk.context["back_url"])
    return card_page(
        request,
        card,
        pad.status,
        changed=number,
        problems=pad.problems(),
        saved=not (pad.errors or pad.outcome),
        held=pad.outcome,
    )
