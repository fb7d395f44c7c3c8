"""The way to every public page that is not in the masthead."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.seasons.models import Competition
from league.tables.views.pages import Context, find_season, season_page


@require_safe
def more(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)

    def context() -> Context:
        return {
            "has_cups": found.competitions.filter(kind=Competition.Kind.CUP).exists(),
            "seasons": list(found.league.seasons.all()),
        }

    return season_page(request, "tables/more.html", found, context)
