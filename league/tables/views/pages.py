"""What every public page of a season has in common."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from league.common.live import live_page
from league.common.prepared import Prepared, Slot, or_404
from league.seasons.models import Season
from league.seasons.rulebook import Table

Context = dict[str, Any]
DEFAULTS = {"by_division": False, "of_team": False, "tab_query": ""}  # for the shared templates

_SEASONS = Season.objects.select_related("league")
_NAMED = Prepared(_SEASONS.filter(league__slug=Slot("league"), slug=Slot("season")))
_LATEST = Prepared(_SEASONS.filter(league__slug=Slot("league"))[:1])


def find_season(league: str, season: str) -> Season:
    return or_404(_NAMED.first(league=league, season=season))


def current_season(league: str, **having: str) -> Season:
    """The league's latest season, or the latest that has a certain team or division."""
    if having:
        return or_404(_SEASONS.filter(league__slug=league, **having).first())
    return or_404(_LATEST.first(league=league))


def table_asked(request: HttpRequest, season: Season) -> Table:
    asked, rulebook = request.GET.get("table"), season.rulebook
    return next((table for table in rulebook.tables if table.key == asked), rulebook.main_table)


def season_page(
    request: HttpRequest,
    template: str,
    season: Season,
    context: Callable[[], Context],
    *depends_on: object,
) -> HttpResponse:
    league = season.league
    today, night = league.today(), league.night()
    common = {"league": league, "season": season, "today": today, "night": night, **DEFAULTS}
    versions = (league.token, season.pk, today, night, *depends_on)
    return live_page(request, template, versions, lambda: common | context())
