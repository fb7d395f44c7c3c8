"""The page that shows a marker's code, and the one that the code leads to."""

from contextlib import suppress
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from league.access.sessions import sign_phone_in
from league.cards.decorators import card_context, signer_view
from league.cards.markers import become_marker, make_marker_code, revoke_marker_code
from league.cards.models import Card, MarkerCode
from league.cards.permissions import card_is_sent, may_write_card
from league.cards.queries import card_of
from league.common.errors import Refusal
from league.common.http import public_address, qr_code


@require_http_methods(["GET", "HEAD", "POST"])
@signer_view
def marker_code(request: HttpRequest, card: Card) -> HttpResponse:
    if request.method == "POST":
        with suppress(Refusal):  # the card has been sent, which the page goes on to say
            make_marker_code(card.match, by=request.user)
        return redirect(request.path)
    context = card_context(card)
    if found := MarkerCode.objects.in_force().filter(match=card.match).first():
        link = public_address(request, found.get_absolute_url())
        context |= {"marker_code": found, "link": link, "code": qr_code(link)}
    return render(request, "cards/marker_code.html", context)


@require_POST
@signer_view
def revoke(request: HttpRequest, card: Card) -> HttpResponse:
    revoke_marker_code(card.match, by=request.user)
    return redirect("marker-code", card.pk)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def mark(request: HttpRequest, secret: str) -> HttpResponse:
    """Show a button that lets a marker in. Opening the link must not, as apps preview links."""
    code = MarkerCode.objects.in_force().with_secret(secret).first()
    if code is None:
        return render(request, "cards/dead_code.html", status=HTTPStatus.NOT_FOUND)
    card = card_of(code.match)
    if may_write_card(request.user, code.match):
        return redirect(card)
    if request.method != "POST" or card_is_sent(code.match):
        return render(request, "cards/mark.html", card_context(card))
    try:
        marker = become_marker(code, by=request.user)
    except Refusal as refusal:
        return render(request, "cards/dead_code.html", {"refusal": refusal}, status=refusal.status)
    if marker != request.user:
        sign_phone_in(request, marker)
    return redirect(card)
