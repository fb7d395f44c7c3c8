"""The secretary's list of every card, the walkovers, and the limits on who may play."""

import datetime as dt
from dataclasses import replace

from django.core.paginator import Paginator
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.cards.limits import LimitsForm, change_limits
from league.cards.queries import card_lists, card_of
from league.cards.scoreline import sent_scoreline
from league.clubs.decorators import office_page, saved
from league.fixtures.models import Match, no_result
from league.seasons.decorators import season_view
from league.seasons.models import Season

SENT_A_PAGE = 50
MOST_LATER = 100


@require_safe
@season_view
def every_card(request: HttpRequest, season: Season) -> HttpResponse:
    """Every card that is to come or needs something, and one page of the rest, latest first."""
    league = season.league
    unflagged = Match.objects.not_struck_out().filter(
        competition__season=season,
        competition__one_night=False,
        card__sent_at__isnull=False,
        card__flagged=False,
    )
    filed = unflagged.exclude(date__in=league.tonight()).values_list("pk", flat=True)
    latest_first = filed.order_by(F("date").desc(nulls_first=True), "-pk")
    sent = Paginator(latest_first, SENT_A_PAGE).get_page(request.GET.get("page"))
    cards = card_lists(league, only=~Q(pk__in=filed) | Q(pk__in=list(sent)))
    return office_page(
        request,
        league,
        "cards/every_card.html",
        cards=replace(cards, sent=[]) if sent.has_other_pages() else cards,
        sent=sent,
        page_of_cards=cards.sent,
    )


@require_safe
@season_view
def walkovers(request: HttpRequest, season: Season) -> HttpResponse:
    matches = Match.objects.filter(competition__season=season).not_struck_out().with_league()
    soon = Q(date__lte=season.league.today() + dt.timedelta(weeks=1)) | Q(date=None)
    given = matches.filter(card__scores__absent__gt="", card__forfeited=False).distinct()
    given = given.select_related("card").prefetch_related("card__scores")
    return office_page(
        request,
        season.league,
        "cards/walkovers.html",
        due=matches.filter(no_result() & soon),
        later=matches.filter(no_result()).exclude(soon)[:MOST_LATER],
        given=[(match, sent_scoreline(card_of(match)).absent) for match in given],
    )


@season_view
def limits(request: HttpRequest, season: Season) -> HttpResponse:
    form = LimitsForm(season, request.POST or None)
    if form.attempt(lambda: change_limits(season, **form.cleaned_data, by=request.user)):
        return saved(request, reverse("league-settings", args=[season.league.slug]))
    return office_page(request, season.league, "cards/limits.html", form=form)
