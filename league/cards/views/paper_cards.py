"""The pages for whole paper cards: the secretary's queue and typing screen, a captain's photo."""

import uuid
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_safe

from league.cards import eligibility, match_score, paper_cards, paper_queue, queries, signatures
from league.cards.decorators import card_context, signer_view
from league.cards.models import Card
from league.cards.operations import open_card
from league.cards.paper_forms import PaperCardForm, PhotoAndScoreForm
from league.cards.photos import attach_photo
from league.cards.sync import send_score
from league.cards.totals import totals_of
from league.clubs.decorators import (
    form_page,
    locks_for_itself,
    office_page,
    posted,
    save_once,
    secretary_view,
)
from league.clubs.models import League
from league.common.errors import Refusal
from league.common.http import is_htmx
from league.fixtures.models import Match
from league.play import log
from league.seasons.decorators import season_view
from league.seasons.models import Competition, Season
from scoring.words import dashed

MOST_TYPED_IN = 30


@require_safe
@season_view
def queue(request: HttpRequest, season: Season) -> HttpResponse:
    return office_page(
        request,
        season.league,
        "cards/paper_queue.html",
        waiting=paper_queue.queue(season),
        typed_in=paper_queue.typed_in(season)[:MOST_TYPED_IN],
    )


@form_page
@secretary_view
@locks_for_itself
def paper_card(request: HttpRequest, league: League, match_id: int) -> HttpResponseBase:
    """A POST from htmx only adds up what has been typed so far, and so takes no lock."""
    if request.method != "POST":
        return _page(request, _form(request, league, match_id))
    if not is_htmx(request):
        return save_once(request, league, lambda: _save(request, league, match_id))
    form = _form(request, league, match_id)
    form.full_clean()
    context = {"draft": form.draft, "problems": form.all_problems()}
    return render(request, "cards/paper_card.html#check", context)


def _form(request: HttpRequest, league: League, match_id: int) -> PaperCardForm:
    matches = Match.objects.with_league().filter(competition__season__league=league)
    card = queries.card_of(get_object_or_404(matches, pk=match_id))
    seen = signatures.version(card)  # first, so that it is never newer than what is shown
    stored = paper_cards.Stored(card)
    return PaperCardForm(stored, seen, posted(request), is_final=not is_htmx(request))


def _save(request: HttpRequest, league: League, match_id: int) -> HttpResponse:
    form = _form(request, league, match_id)
    match = form.match
    following = paper_queue.queued_after(match)
    if not form.attempt(
        lambda: paper_cards.save_paper_card(match, form.draft.paper, by=request.user)
    ):
        return _page(request, form)
    _say_saved(request, open_card(match, by=request.user))
    if following:
        return redirect("paper-card", league.slug, following[0])
    return redirect("paper-cards", league.slug)


def _say_saved(request: HttpRequest, card: Card) -> None:
    """The card is settled and will not reach the desk, so anything amiss with it is said now."""
    match, sections = card.match, totals_of(card)
    score = ", ".join(f"{total.section.name} {dashed(total.shown)}" for total in sections)
    again = reverse("paper-card", args=[match.league.slug, match.pk])
    saved = format_html('Saved {}: {}. <a href="{}">Correct it</a>', match, score, again)
    messages.success(request, saved)
    warnings = eligibility.warnings(card)
    is_level = not sum(total.score.games[0] - total.score.games[1] for total in sections)
    if is_level and match.competition.kind == Competition.Kind.CUP:
        warnings.append("This cup match ended level, so the tie may need a decider.")
    if warnings:
        words, address = " ".join(warnings), card.get_absolute_url()
        link = format_html('{}: {} <a href="{}#send">Open the card</a>', match, words, address)
        messages.warning(request, link)


def _page(request: HttpRequest, form: PaperCardForm) -> HttpResponse:
    match, card = form.match, form.stored.card
    others = paper_queue.queued_after(match)
    form.place_cursor()
    context: dict[str, Any] = card_context(card) | {
        "form": form,
        "draft": form.draft
        if form.is_bound
        else paper_cards.Draft(form.stored, form.stored.paper()),
        "photos": list(card.photos.defer("jpeg")),
        "following": others[0] if others else None,
        "others": len(others),
    }
    return render(request, "cards/paper_card.html", context, status=form.status)


@form_page
@signer_view
def photo_and_score(request: HttpRequest, card: Card) -> HttpResponse:
    """The photo is kept even if the score is refused, as a browser would ask for it again."""
    match, entries = card.match, queries.score_entries(card)
    is_locked = bool(signatures.why_locked(card, request.user))
    said = {} if is_locked else match_score.in_force(entries)
    form = PhotoAndScoreForm(
        match, said, posted(request), request.FILES, has_photo=card.photos.exists()
    )
    if form.is_bound and "photo" not in form.errors and (photo := form.cleaned_data["photo"]):
        try:
            attach_photo(card, photo, by=request.user)
        except Refusal as refusal:
            form.add_error("photo", str(refusal))
    if form.attempt(
        lambda: send_score(match, form.submission(), form.cleaned_data["night"], by=request.user)
    ):
        return redirect(f"{card.get_absolute_url()}#send")
    context = card_context(card) | {
        "form": form,
        "entry_id": uuid.uuid4(),
        "follows": log.head(entries),
        "photo_count": card.photos.count(),
        "is_locked": is_locked,
    }
    return render(request, "cards/photo_and_score.html", context, status=form.status)
