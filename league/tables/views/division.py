"""A division's own pages: week by week, what we need, home and away, the grid and the chart."""

import datetime as dt
from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.seasons.models import Competition, Season
from league.tables import breakdowns
from league.tables.chart import chart, table_dates
from league.tables.fixture_lists import Diary, latest_results
from league.tables.ledger import Ledger
from league.tables.pages import Context, current_season, find_season, season_page, table_asked
from league.tables.prospects import Remaining, needs
from league.tables.results import read_season
from league.tables.standings import standings

HEADINGS = {
    "weeks": "Week by week",
    "needs": "What we need",
    "home_and_away": "Home and away",
    "grid": "Results grid",
    "positions": "Ups and downs",
}


def _page(
    request: HttpRequest,
    season: Season,
    slug: str,
    view: str,
    more: Callable[[Ledger], Context],
    after: dt.date | None = None,
) -> HttpResponse:
    asked = table_asked(request, season)

    def context() -> Context:
        results = read_season(season, only=lambda each: each.slug == slug)
        division = next((each for each in results.divisions if each.slug == slug), None)
        if division is None:
            raise Http404
        table = division.rulebook.table_or_main(asked)
        ledger = Ledger(results, division, table)
        adjustments = [each for team in ledger.teams for each in ledger.adjustments[team]]
        week = f"after={after}&" if after else ""
        return more(ledger) | {
            "heading": HEADINGS[view],
            "body": f"tables/division/{view}.html",
            "wide": view != "needs",
            "division": division,
            "table": table,
            "is_adjusted": bool(adjustments),
            "has_undated": any(not adjustment.date for adjustment in adjustments),
            "tab_query": week,
            "live_query": f"{week}table={asked}&",
        }

    return season_page(request, "tables/division/page.html", season, context, asked, after)


@require_safe
def week_by_week(request: HttpRequest, league: str, season: str, division: str) -> HttpResponse:
    return _week_by_week(request, find_season(league, season), division)


@require_safe
def permanent(request: HttpRequest, league: str, division: str) -> HttpResponse:
    kind = Competition.Kind.DIVISION
    season = current_season(league, competitions__slug=division, competitions__kind=kind)
    return _week_by_week(request, season, division)


def _week_by_week(request: HttpRequest, season: Season, division: str) -> HttpResponse:
    after: dt.date | None
    try:
        after = dt.date.fromisoformat(request.GET.get("after", ""))
    except ValueError:
        after = None

    def more(ledger: Ledger) -> Context:
        dates = table_dates(ledger)
        shown = after or (dates[-1] if dates else dt.date.min)
        played = [fixture for fixture, _ in ledger.entries(after)]
        return {
            "standings": standings(ledger.results, ledger.division, ledger.table, after),
            "after": after,
            "dates": dates,
            "earlier": max((date for date in dates if date < shown), default=None),
            "later": min((date for date in dates if date > shown), default=None),
            "latest": Diary(ledger.results, ledger.entrants).days(latest_results(played)),
        }

    return _page(request, season, division, "weeks", more, after)


@require_safe
def what_we_need(request: HttpRequest, league: str, season: str, division: str) -> HttpResponse:
    def more(ledger: Ledger) -> Context:
        remaining = Remaining(ledger)
        return {"needs": needs(remaining), "remaining": remaining}

    return _page(request, find_season(league, season), division, "needs", more)


@require_safe
def home_and_away(request: HttpRequest, league: str, season: str, division: str) -> HttpResponse:
    def more(ledger: Ledger) -> Context:
        ways = {"At home": False, "Away": True}
        tables = [(name, breakdowns.one_way(ledger, away=away)) for name, away in ways.items()]
        return {"ways": tables, "is_carried": bool(ledger.carried)}

    return _page(request, find_season(league, season), division, "home_and_away", more)


@require_safe
def grid(request: HttpRequest, league: str, season: str, division: str) -> HttpResponse:
    found = find_season(league, season)
    return _page(request, found, division, "grid", lambda ledger: {"rows": breakdowns.grid(ledger)})


@require_safe
def positions(request: HttpRequest, league: str, season: str, division: str) -> HttpResponse:
    found = find_season(league, season)
    return _page(request, found, division, "positions", lambda ledger: {"chart": chart(ledger)})
