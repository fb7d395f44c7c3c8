"""Sending a card, and what the other side and the secretary say to it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from league.cards.answering import confirm_card, settle_card
from league.cards.disagreements import choose as choose_version
from league.cards.forms import WalkoverForm
from league.cards.models import Absent, Card
from league.cards.operations import send_card
from league.cards.views.card import card_page
from league.cards.views.guard import card_context, card_view, from_outbox, signer_view
from league.cards.views.offline import receipt
from league.cards.walkovers import record_walkover, take_back_walkover, who_was_absent
from league.common.errors import Refusal
from league.common.replies import is_htmx


def _answer(request: HttpRequest, card: Card, operation: Callable[[], None]) -> HttpResponse:
    try:
        operation()
    except Refusal as refusal:
        if from_outbox(request):
            return receipt(request, card, [str(refusal)])
        return card_page(request, card, refusal.status, send_problem=str(refusal))
    if from_outbox(request):
        return receipt(request, card, [])
    if not is_htmx(request):
        return redirect(f"{card.get_absolute_url()}#send")
    return card_page(request, card, saved=True)


@require_POST
@signer_view
def send(request: HttpRequest, card: Card) -> HttpResponse:
    seen = request.POST.get("scores")
    return _answer(request, card, lambda: send_card(card.match, scores_seen=seen, by=request.user))


@require_POST
@signer_view
def confirm(request: HttpRequest, card: Card) -> HttpResponse:
    seen, name = request.POST.get("version", ""), request.POST.get("signed_by")
    return _answer(
        request, card, lambda: confirm_card(card.match, seen, signed_by=name, by=request.user)
    )


@require_POST
@signer_view
def settle(request: HttpRequest, card: Card) -> HttpResponse:
    reason, claim = request.POST.get("reason", ""), request.POST.get("claim")
    return _answer(
        request, card, lambda: settle_card(card.match, reason, claim_id=claim, by=request.user)
    )


@require_POST
@card_view
def choose(request: HttpRequest, card: Card) -> HttpResponse:
    over, seen = request.POST.get("over", ""), request.POST.get("seen", "")
    theirs = request.POST.get("take") == "theirs"
    return _answer(
        request,
        card,
        lambda: choose_version(card.match, over, seen, theirs=theirs, by=request.user),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@signer_view
def walkover(request: HttpRequest, card: Card) -> HttpResponse:
    """An empty answer takes the walkover back."""
    match, by = card.match, request.user
    form = WalkoverForm(request.POST if request.method == "POST" else None)

    def save() -> None:
        if absent := form.cleaned_data["absent"]:
            record_walkover(match, absent, by=by)
        else:
            take_back_walkover(match, by=by)

    if form.attempt(save):
        return redirect(f"{card.get_absolute_url()}#send")
    context = card_context(card) | {"problems": form.problems(), "absent": who_was_absent(match)}
    context["choices"] = [
        (Absent.HOME, f"{match.home} did not turn up"),
        (Absent.AWAY, f"{match.away} did not turn up"),
        (Absent.BOTH, "Neither side turned up: both lose"),
    ]
    return render(request, "cards/walkover.html", context, status=form.status)
