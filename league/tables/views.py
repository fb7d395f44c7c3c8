"""The public pages. They need no account and set no cookie."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from league.cards.finding import card_of
from league.cards.permissions import may_write_card
from league.cards.reading import CardSheet, games_with_players, player_names
from league.clubs.models import League
from league.common.live import live_page
from league.fixtures.models import Match
from league.play.sheet import ScoreSheet
from league.seasons.models import Season
from league.seasons.operations import squad
from league.tables import weeks
from league.tables.results import read_season
from league.tables.standings import standings

Context = dict[str, Any]


def _season(league: str, season: str) -> Season:
    return get_object_or_404(
        Season.objects.select_related("league"), league__slug=league, slug=season
    )


def _page(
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
    return _table_page(request, _season(league, season))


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

    return _page(request, "tables/table.html", season, context, table.key)


@require_safe
def results(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = _season(league, season)

    def context() -> Context:
        read = read_season(found)
        return {"played": weeks.newest_first(read.played), "by_division": len(read.divisions) > 1}

    return _page(request, "tables/results.html", found, context)


@require_safe
def fixtures(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = _season(league, season)

    def context() -> Context:
        read = read_season(found)
        coming, overdue = weeks.split_overdue(read.to_play, found.league.night())
        return {"coming": coming, "overdue": overdue, "by_division": len(read.divisions) > 1}

    return _page(request, "tables/fixtures.html", found, context)


@require_safe
def team(request: HttpRequest, league: str, season: str, team: str) -> HttpResponse:
    found = _season(league, season)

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

    return _page(request, "tables/team.html", found, context)


def _match(league: str, season: str, match_id: int) -> Match:
    return get_object_or_404(
        Match.objects.with_league().select_related("card"),
        pk=match_id,
        competition__season__slug=season,
        competition__season__league__slug=league,
    )


@require_safe
def match(request: HttpRequest, league: str, season: str, match_id: int) -> HttpResponse:
    found = _match(league, season, match_id)
    card = card_of(found)
    may_write = may_write_card(request.user, found)

    def context() -> Context:
        return {"match": found, "sheet": CardSheet(card), "may_write": may_write}

    return _page(request, "tables/match.html", found.season, context, card.token, may_write)


@require_safe
def game(
    request: HttpRequest, league: str, season: str, match_id: int, number: int
) -> HttpResponse:
    found = _match(league, season, match_id)
    card = card_of(found)

    def context() -> Context:
        line = get_object_or_404(games_with_players(card), number=number)
        return {"match": found, "line": line, "sheet": ScoreSheet(line.game, player_names(line))}

    return _page(request, "tables/game.html", found.season, context, card.token)
