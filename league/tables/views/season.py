"""The table, results, fixtures and teams."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.clubs.models import League
from league.seasons.models import Season
from league.seasons.operations import squad
from league.tables import weeks
from league.tables.results import read_season
from league.tables.standings import standings
from league.tables.views.pages import Context, find_season, season_page


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    leagues = list(League.objects.all())
    if len(leagues) == 1:
        return league_home(request, leagues[0].slug)
    return render(request, "tables/leagues.html", {"leagues": leagues})


@require_safe
def league_home(request: HttpRequest, league: str) -> HttpResponse:
    current = Season.objects.select_related("league").filter(league__slug=league).first()
    if current is None:
        raise Http404
    return _table_page(request, current)


@require_safe
def season_home(request: HttpRequest, league: str, season: str) -> HttpResponse:
    return _table_page(request, find_season(league, season))


def _table_page(request: HttpRequest, season: Season) -> HttpResponse:
    asked = request.GET.get("table", "")
    rulebook = season.rulebook
    table = next((each for each in rulebook.tables if each.key == asked), rulebook.main_table)

    def context() -> Context:
        results = read_season(season)
        return {
            "table": table,
            "divisions": [standings(results, division, table) for division in results.divisions],
            "latest": weeks.latest_results(results.played),
            "next": weeks.next_fixtures(results.to_play, season.league.night()),
            "by_division": len(results.divisions) > 1,
            "seasons": list(season.league.seasons.all()),
            "live_query": f"table={table.key}&",
        }

    return season_page(request, "tables/table.html", season, context, table.key)


@require_safe
def results(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)

    def context() -> Context:
        read = read_season(found)
        return {"played": weeks.newest_first(read.played), "by_division": len(read.divisions) > 1}

    return season_page(request, "tables/results.html", found, context)


@require_safe
def fixtures(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)

    def context() -> Context:
        read = read_season(found)
        coming, overdue = weeks.split_overdue(read.to_play, found.league.night())
        return {"coming": coming, "overdue": overdue, "by_division": len(read.divisions) > 1}

    return season_page(request, "tables/fixtures.html", found, context)


@require_safe
def team(request: HttpRequest, league: str, season: str, team: str) -> HttpResponse:
    found = find_season(league, season)

    def context() -> Context:
        results = read_season(found)
        ours = [e for e in results.entrants if e.team and e.team.slug == team]
        entrant = next((e for e in ours if e.competition in results.divisions), None)
        if entrant is None or entrant.team is None:
            raise Http404
        tables = [standings(results, entrant.competition, t) for t in found.rulebook.tables]
        to_play = [fixture for fixture in results.to_play if fixture.involves(entrant)]
        coming, overdue = weeks.split_overdue(to_play, found.league.night())
        return {
            "team": entrant.team,
            "entrant": entrant,
            "places": [(t.table, row) for t in tables for row in t.rows if row.entrant == entrant],
            "coming": coming,
            "overdue": overdue,
            "played": weeks.newest_first([f for f in results.played if f.involves(entrant)]),
            "squad": squad(found, entrant.team),
        }

    return season_page(request, "tables/team.html", found, context)
