"""`card_view` and `signer_view`, and the helpers that all a card's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from league.cards import replacements, signatures
from league.cards.models import Card
from league.cards.operations import open_card
from league.cards.permissions import (
    has_finished_marking,
    has_marked,
    may_write_card,
    require_card_signer,
)
from league.cards.queries import card_of, match_or_404
from league.common.errors import Refusal
from league.common.http import acknowledge, from_outbox, go_to, is_htmx, nothing_new
from league.fixtures.models import Match

View = Callable[..., HttpResponse]


def card_view(view: View) -> View:
    """Turn a match's id into its card, for those who may write to it and nobody else."""

    @answers_phones
    @wraps(view)
    def guarded(request: HttpRequest, match_id: int, **kwargs: Any) -> HttpResponse:
        match = match_or_404(match_id)
        # An entry gets a plain 403: a redirect would end in a 200, and look saved.
        if request.user.is_anonymous and request.method == "GET" and not is_htmx(request):
            return redirect_to_login(request.path, redirect_field_name=None)
        may_write = may_write_card(request.user, match)
        if not may_write and request.method == "GET" and has_finished_marking(request.user, match):
            return go_to(request, match.get_absolute_url())
        return view(request, _card_for(request, match, may_write), **kwargs)

    return guarded


def answers_phones(view: View) -> View:
    """Show a refusal as a page, and give a receipt for an entry. The view checks permission."""

    @never_cache
    @wraps(view)
    def answering(request: HttpRequest, match_id: int, **kwargs: Any) -> HttpResponse:
        # A waiting entry is its maker's, whoever has signed in on that phone since.
        if request.headers.get("Entry-Maker", str(request.user.pk)) != str(request.user.pk):
            raise PermissionDenied("Someone else made this entry.")
        try:
            response = view(request, match_id, **kwargs)
        except Refusal as error:
            context = card_context(card_of(match_or_404(match_id))) | {"refusal": error}
            return render(request, "cards/refused.html", context, status=error.status)
        except ObjectDoesNotExist:
            match_or_404(match_id)  # it may have gone since it was read
            raise
        return acknowledge(request, response)

    return answering


def _card_for(request: HttpRequest, match: Match, may_write: bool) -> Card:
    card = card_of(match)
    if may_write and vars(match)["has_lines"]:  # as it is for all but a card's first request
        return card
    if card.token and from_outbox(request) and has_marked(request.user, match):
        return card
    return open_card(match, by=request.user)


def unless_unchanged(is_unchanged: Callable[..., bool]) -> Callable[[View], View]:
    """Answer 204 to a poll, if `is_unchanged` is true of its address's parts and what it has seen.

    That answer shows nothing, so it is given without reading who is asking. A phone whose link
    has been revoked is told so as soon as there is any news.
    """

    def decorator(view: View) -> View:
        @wraps(view)
        def polled(request: HttpRequest, **parts: int) -> HttpResponse:
            seen = request.GET.get("seen")
            is_poll = seen and request.method == "GET" and is_htmx(request)
            if is_poll and request.session.session_key and is_unchanged(*parts.values(), seen):
                return nothing_new()
            return view(request, **parts)

        return polled

    return decorator


def signer_view(view: View) -> View:
    """Like `card_view`, for captains and the secretary only."""

    @card_view
    @wraps(view)
    def guarded(request: HttpRequest, card: Card, **kwargs: Any) -> HttpResponse:
        require_card_signer(request.user, card.match)
        return view(request, card, **kwargs)

    return guarded


def before_sending(request: HttpRequest) -> bool:
    """Whether the page that made this entry showed the card as not yet sent."""
    return "unsent" in request.POST


def overruling_context(card: Card, others: Callable[[], set[replacements.Party]]) -> dict[str, str]:
    """For a page that says whose entries its buttons would replace, and so is the first tap."""
    version = signatures.version(card)  # first, so that it is never newer than what is said
    whose = others()
    return {"whose": replacements.named(whose) if whose else "", "replacing": version}


def card_context(card: Card) -> dict[str, Any]:
    """What heads every page of a card."""
    match = card.match
    context = {"card": card, "match": match, "league": match.league, "season": match.season}
    return context | {"unsent": card.sent_at is None}
