"""The views that send, confirm and settle a card, and record a walkover."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from league.cards import replacements
from league.cards.confirmation import acknowledge_changes, confirm_card, settle_card
from league.cards.decorators import (
    card_context,
    card_view,
    overruling_context,
    signer_view,
)
from league.cards.forms import SeenForm, SendForm, WalkoverForm
from league.cards.held_entries import choose as choose_version
from league.cards.models import Absent, Card
from league.cards.operations import record_walkover, send_card, take_back_walkover, who_was_absent
from league.cards.views.card import card_page
from league.cards.views.offline import receipt
from league.common.forms import OperationForm
from league.common.http import from_outbox, is_htmx


def _answer(
    request: HttpRequest,
    card: Card,
    operation: Callable[[dict[str, Any]], None],
    kind: type[OperationForm] = OperationForm,
) -> HttpResponse:
    """Run an operation with the posted form's answers, and show the card or go `back`."""
    form = kind(request.POST)
    done = form.attempt(lambda: operation(form.cleaned_data))
    if from_outbox(request):
        return receipt(request, card, form.all_problems())
    if not done:
        return card_page(request, card, form.status, send_problem=" ".join(form.all_problems()))
    if is_htmx(request):
        return card_page(request, card, saved=True)
    address, back = card.get_absolute_url(), request.POST.get("back", "")
    is_here = back.startswith(address) and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_here and back.isprintable() else f"{address}#send")


@require_POST
@signer_view
def send(request: HttpRequest, card: Card) -> HttpResponse:
    def save(data: dict[str, Any]) -> None:
        send_card(
            card.match,
            scores_seen=request.POST.get("scores"),
            played_on=data["played_on"],
            sent_on=data["sent_on"],
            changes_seen=data["changes_seen"],
            by=request.user,
        )

    return _answer(request, card, save, SendForm)


@require_POST
@signer_view
def confirm(request: HttpRequest, card: Card) -> HttpResponse:
    def save(data: dict[str, Any]) -> None:
        confirm_card(
            card.match,
            request.POST.get("version", ""),
            signed_by=request.POST.get("signed_by"),
            changes_seen=data["changes_seen"],
            by=request.user,
        )

    return _answer(request, card, save, SeenForm)


@require_POST
@signer_view
def seen(request: HttpRequest, card: Card) -> HttpResponse:
    def save(data: dict[str, Any]) -> None:
        acknowledge_changes(card.match, data["changes_seen"], data["game"], by=request.user)

    return _answer(request, card, save, SeenForm)


@require_POST
@signer_view
def settle(request: HttpRequest, card: Card) -> HttpResponse:
    reason, claim = request.POST.get("reason", ""), request.POST.get("claim")
    return _answer(
        request, card, lambda _: settle_card(card.match, reason, claim_id=claim, by=request.user)
    )


@require_POST
@card_view
def choose(request: HttpRequest, card: Card) -> HttpResponse:
    over, seen = request.POST.get("over", ""), request.POST.get("seen", "")
    theirs = request.POST.get("take") == "theirs"
    return _answer(
        request,
        card,
        lambda _: choose_version(card.match, over, seen, theirs=theirs, by=request.user),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@signer_view
def walkover(request: HttpRequest, card: Card) -> HttpResponse:
    """Record a walkover or, with an empty answer, take it back."""
    match, by = card.match, request.user
    form = WalkoverForm(request.POST if request.method == "POST" else None)

    def save() -> None:
        if absent := form.cleaned_data["absent"]:
            record_walkover(match, absent, replacing=form.cleaned_data["replacing"], by=by)
        else:
            take_back_walkover(match, by=by)

    if form.attempt(save):
        return redirect(f"{card.get_absolute_url()}#send")
    context = card_context(card) | {"form": form, "absent": who_was_absent(match)}
    context |= overruling_context(
        card, lambda: replacements.others(card, replacements.overruled_in_logs(card, {}), by)
    )
    context["choices"] = [
        (Absent.HOME, f"{match.home} did not turn up"),
        (Absent.AWAY, f"{match.away} did not turn up"),
        (Absent.BOTH, "Neither side turned up: both lose"),
    ]
    return render(request, "cards/walkover.html", context, status=form.status)
