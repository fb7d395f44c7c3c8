"""A season's table, results and fixtures."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.access.origins import is_at_server
from league.clubs.models import League
from league.seasons.models import Competition, Season
from league.tables import weeks
from league.tables.days import Diary
from league.tables.models import Notice
from league.tables.results import read_season
from league.tables.standings import standings
from league.tables.views.pages import (
    Context,
    current_season,
    find_season,
    season_page,
    table_asked,
)
from scoring.words import listed


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    leagues = list(League.objects.all())
    if len(leagues) == 1:
        return league_home(request, leagues[0].slug)
    return render(request, "tables/leagues.html", {"leagues": leagues})


@require_safe
def league_home(request: HttpRequest, league: str) -> HttpResponse:
    season = current_season(league)
    return _table_page(request, season, lambda: season)


@require_safe
def season_home(request: HttpRequest, league: str, season: str) -> HttpResponse:
    return _table_page(request, find_season(league, season), lambda: current_season(league))


def _table_page(
    request: HttpRequest, season: Season, current: Callable[[], Season]
) -> HttpResponse:
    def context() -> Context:
        results, table = read_season(season), table_asked(request, season)
        diary = Diary(results)
        coming = weeks.next_fixtures(results.to_play, season.league.night())
        return {
            "table": table,
            "divisions": [standings(results, division, table) for division in results.divisions],
            "table_parts": listed(part.name for part in season.rulebook.parts(table)),
            "latest": diary.days(weeks.latest_results(results.played)),
            "next": diary.days(coming),
            "in_play": any(fixture.in_play for fixture in coming),
            "by_division": len(results.divisions) > 1,
            "has_cups": any(e.competition.kind == Competition.Kind.CUP for e in results.entrants),
            "current": current(),
            "notices": _notices_up(season.league),
            "live_query": f"table={asked}&" if asked else "",
        }

    for_host = season.league.is_demo and is_at_server(request)
    # The usual poll names no table, and need not read the rulebook.
    asked = table_asked(request, season).key if request.GET.get("table") else ""
    return season_page(request, "tables/table.html", season, context, asked, for_host)


def _notices_up(league: League) -> list[Notice]:
    return [notice for notice in league.notices.filter(taken_down=False) if notice.is_up]


@require_safe
def results(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)

    def context() -> Context:
        read = read_season(found)
        diary = Diary(read)
        return {
            "played": diary.days(weeks.newest_first(f for f in read.played if not f.awarded_early)),
            "awarded": diary.days(f for f in read.played if f.awarded_early),
            "by_division": len(read.divisions) > 1,
        }

    return season_page(request, "tables/results.html", found, context)


@require_safe
def fixtures(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)

    def context() -> Context:
        read = read_season(found)
        diary = Diary(read)
        coming, overdue = weeks.split_overdue(read.to_play, found.league.night())
        return {
            "coming": diary.days(coming),
            "overdue": diary.days(overdue),
            "in_play": any(fixture.in_play for fixture in coming),
            "by_division": len(read.divisions) > 1,
        }

    return season_page(request, "tables/fixtures.html", found, context)
