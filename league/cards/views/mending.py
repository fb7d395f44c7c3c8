"""A card's history, and the ways to take back much of it at once."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from league.cards.forms import MoveCardForm, PutBackForm
from league.cards.history import history_of
from league.cards.models import Card
from league.cards.permissions import may_sign_card
from league.cards.rewriting import (
    clear_card,
    is_blank,
    move_card,
    others_on,
    places_to_move_to,
    put_back,
)
from league.cards.views.guard import card_context, overruling_context, signer_view


@require_http_methods(["GET", "HEAD", "POST"])
@signer_view
def history(request: HttpRequest, card: Card) -> HttpResponse:
    """A POST puts the card back as it was."""
    form = PutBackForm(request.POST if request.method == "POST" else None)

    def save() -> None:
        data = form.cleaned_data
        put_back(card.match, data["before"], replacing=data["replacing"], by=request.user)

    if form.attempt(save):
        return redirect(card)
    context = card_context(card) | {"changes": history_of(card), "form": form}
    return render(request, "cards/history.html", context, status=form.status)


@require_http_methods(["GET", "HEAD", "POST"])
@signer_view
def wrong_match(request: HttpRequest, card: Card) -> HttpResponse:
    match, by, blank = card.match, request.user, is_blank(card)
    if blank and request.method == "POST":
        return redirect(card)  # a repeat: the card says what became of it
    others = [other for other in places_to_move_to(match) if may_sign_card(by, other)]
    form = MoveCardForm(others, request.POST if request.method == "POST" else None)

    def save() -> None:
        replacing = form.cleaned_data["replacing"]
        if to := form.cleaned_data["to"]:
            move_card(match, to, replacing=replacing, by=by)
        else:
            clear_card(match, replacing=replacing, by=by)

    if form.attempt(save):
        return redirect("card", (form.cleaned_data["to"] or match).pk)
    tonight = match.league.night()
    others.sort(key=lambda other: abs(((other.date or tonight) - tonight).days))
    context = card_context(card) | {
        "others": others,
        "is_blank": blank,
        "form": form,
        **overruling_context(card, lambda: others_on(card, by)),
    }
    return render(request, "cards/wrong_match.html", context, status=form.status)
