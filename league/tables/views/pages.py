"""What every public page of a season has in common."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from league.common.live import live_page
from league.seasons.models import Season

Context = dict[str, Any]


def find_season(league: str, season: str) -> Season:
    return get_object_or_404(
        Season.objects.select_related("league"), league__slug=league, slug=season
    )


def season_page(
    request: HttpRequest,
    template: str,
    season: Season,
    context: Callable[[], Context],
    *depends_on: object,
) -> HttpResponse:
    league = season.league
    today, night = league.today(), league.night()
    common = {"league": league, "season": season, "today": today, "night": night}
    versions = (league.token, season.pk, today, night, *depends_on)
    return live_page(request, template, versions, lambda: common | context())
