from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from league.cards import stated
from league.cards.answering import claim_on, dispute_card
from league.cards.disagreements import disagreements
from league.cards.fetching import line_or_404, read_players
from league.cards.forms import DisputeForm, MatchScoreForm, UndoScoreForm
from league.cards.handing_in import hand_in
from league.cards.history import signature_words
from league.cards.models import NOTE_LENGTH, Card, CardGame
from league.cards.permissions import may_sign_card
from league.cards.reading import CardSheet
from league.cards.signatures import side_of, version, why_locked
from league.cards.views.guard import (
    before_sending,
    card_context,
    card_view,
    from_outbox,
    signer_view,
)
from league.cards.views.offline import receipt
from league.clubs.permissions import role_of
from league.common.replies import go_to, is_htmx, page_or_part
from league.play.log import Conflict, Submission
from league.play.screen import Desk, scoring_screen, take_entry
from scoring.match import StatedScore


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
    side, latest = side_of(request.user, card.match), card.signatures.last()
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


def _hand_in(request: HttpRequest, card: Card, line: CardGame | None, entry: Submission) -> None:
    if line and request.POST.get("fingerprint", line.fingerprint) != line.fingerprint:
        now = f"{line.title.lower()} of {line.game.terms.rules.summary}"
        raise Conflict(f"The league has changed its games. {line} is now {now}.")
    hand_in(card.match, line, entry, before_sending=before_sending(request), by=request.user)


def _desk(request: HttpRequest, line: CardGame) -> Desk:
    card, number = line.card, line.number
    back = f"{card.get_absolute_url()}#game-{number}"
    place = [card.match.league.slug, card.match.season.slug]
    return Desk(
        line.game,
        read_players(line),
        record=lambda submission: _hand_in(request, card, line, submission),
        page="cards/game.html",
        context=card_context(card)
        | {"line": line, "back_url": back, "owners_part": "cards/game.html#part"},
        links=[
            (
                reverse("game", args=[*place, card.pk, number]),
                "The score sheet, and replays",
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
    return card_page(request, card)


@require_http_methods(["GET", "HEAD", "POST"])
@card_view
def game(request: HttpRequest, card: Card, number: int) -> HttpResponse:
    line = line_or_404(card, number)
    head = str(line.game.head)
    if request.method == "GET" and is_htmx(request) and request.GET.get("seen") == head:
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
        request, card, pad.status, changed=number, problems=pad.problems(), saved=not pad.errors
    )


@require_http_methods(["GET", "HEAD", "POST"])
@signer_view
def match_score(request: HttpRequest, card: Card) -> HttpResponse:
    """A captain's score for a card that is no longer theirs to change is a dispute."""
    match, by = card.match, request.user
    disputing = bool(why_locked(card, by)) and side_of(by, match) is not None
    disputing &= not before_sending(request)
    undoing = request.POST.get("pad") == "undo"
    typed = request.POST if request.method == "POST" and not undoing else None
    sheet = CardSheet(card)
    if disputing:
        scores = {total.section.key: StatedScore(total.score.games) for total in sheet.totals}
        form: MatchScoreForm = DisputeForm(match, scores, typed)
    else:
        form = MatchScoreForm(match, stated.in_force(sheet.entries), typed)
    posted = UndoScoreForm(request.POST) if undoing else form

    def save() -> None:
        if disputing and not undoing:
            dispute_card(match, form.scores(), form.cleaned_data["note"], by=by)
        else:
            _hand_in(request, card, None, posted.submission())

    saved = posted.attempt(save)
    if from_outbox(request):
        return receipt(request, card, posted.all_problems())
    if saved:
        return go_to(request, f"{card.get_absolute_url()}#send")
    context = card_context(card) | {
        "sheet": sheet,
        "form": form,
        "posted": posted,
        "disputing": disputing,
        "pad_name": "dispute" if disputing else "score",
    }
    page = "cards/match_score.html"
    return page_or_part(request, page, f"{page}#screen", context, posted.status)
