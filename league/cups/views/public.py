from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from league.cards.models import Card
from league.common.live import live_page
from league.cups.reading import cups_of, entrants_of, read_cup
from league.cups.showing import charts, format_words
from league.seasons.models import Season


def _season(league: str, season: str) -> Season:
    seasons = Season.objects.select_related("league")
    return get_object_or_404(seasons, league__slug=league, slug=season)


def _page(
    request: HttpRequest, template: str, season: Season, context: Callable[[], dict[str, Any]]
) -> HttpResponse:
    league = season.league
    common = {"league": league, "season": season}
    return live_page(request, template, (league.token, league.today()), lambda: common | context())


@require_safe
def cups(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = _season(league, season)
    if len(all_cups := cups_of(found)) == 1:
        return cup(request, league, season, all_cups[0].slug)

    def context() -> dict[str, Any]:
        return {"knockouts": [(each, part) for each in all_cups for part in read_cup(each)]}

    return _page(request, "cups/cups.html", found, context)


@require_safe
def cup(request: HttpRequest, league: str, season: str, cup: str) -> HttpResponse:
    in_season = _season(league, season)
    found = get_object_or_404(cups_of(in_season), competition__slug=cup)

    def context() -> dict[str, Any]:
        return {
            "cup": found,
            "charts": charts(found),
            "entrants": entrants_of(found),
            "formats": format_words(found),
            "in_play": Card.objects.filter(
                match__competition__in=found.competitions, started=True, sent_at=None
            ).exists(),
        }

    return _page(request, "cups/cup.html", in_season, context)
