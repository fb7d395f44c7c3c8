"""A season's public pages: table, results, fixtures, search and rules."""

import datetime as dt
from collections.abc import Callable
from typing import TypeVar

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.access.origins import is_at_server
from league.clubs.models import League, Player, Team
from league.common.names import NAME_LENGTH, is_found_by, may_be_found_by
from league.seasons import rulebook_words
from league.seasons.diary import to_come
from league.seasons.line_up_words import line_up_rules
from league.seasons.models import Competition, Handicap, Registration, Season
from league.seasons.rulebook import Rulebook, Table
from league.seasons.tie_breaks import TIE_BREAKS
from league.tables import fixture_lists
from league.tables.fixture_lists import Diary
from league.tables.models import Notice
from league.tables.pages import (
    Context,
    current_season,
    find_season,
    repeatable,
    season_page,
    table_asked,
    tabs_of,
)
from league.tables.results import read_season, tell_apart
from league.tables.standings import standings
from scoring import GAMES, Rules
from scoring.words import listed

T = TypeVar("T", Team, Player)
MOST_SHOWN = 40
SOON = dt.timedelta(weeks=2)  # a date in the diary is on the home page for this long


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
        results = read_season(season, only=lambda each: not each.one_night)
        tables = [
            standings(results, division, division.rulebook.table_or_main(asked))
            for division in results.divisions
        ]
        points = {_points_words(each.division.rulebook, each.table) for each in tables}
        diary = Diary(results)
        coming = fixture_lists.next_fixtures(results.to_play, season.league.night())
        events = to_come(season)
        soon = [event for event in events if event.date <= season.league.today() + SOON]
        tonight = season.league.tonight()
        return tabs_of(results, asked) | {
            "divisions": tables,
            "has_teams": not all(division.of_players for division in results.divisions),
            "points_words": points.pop() if len(points) == 1 else "",
            "latest": diary.days(fixture_lists.latest_results(results.played)),
            "next": fixture_lists.with_events(diary.days(coming), soon),
            "has_about": bool(events) or _has_pages(season.league),
            "in_play": any(fixture.in_play for fixture in coming),
            "by_division": len(results.divisions) > 1,
            "has_cups": any(each.one_night for each in results.competitions)
            or any(each.competition.kind == Competition.Kind.CUP for each in results.entrants),
            "nights": [event for event in events if event.address and event.date in tonight],
            "current": current(),
            "notices": _notices_up(season.league),
            "live_query": f"table={asked}&" if asked else "",
        }

    for_host = season.league.is_demo and is_at_server(request)
    asked = table_asked(request, season)
    page = season_page(request, "tables/table.html", season, context, asked, for_host)
    return page if season.league.is_demo else repeatable(page, season)


def _points_words(rulebook: Rulebook, table: Table) -> str:
    if not table.adds:
        return f"Points: {table.scheme}."
    parts = listed(part.name for part in rulebook.parts(table))
    return (
        f"This table adds up the points of {parts}. "
        "Matches are won, drawn or lost on all the night’s games."
    )


def _has_pages(league: League) -> bool:
    """Whether it has written a page or listed its committee."""
    uses = Exists(league.pages.all()) | Exists(league.officers.filter(erased=False))
    return League.objects.filter(uses, pk=league.pk).exists()


def _notices_up(league: League) -> list[Notice]:
    return [notice for notice in league.notices.filter(taken_down=False) if notice.is_up]


@require_safe
def results(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)

    def context() -> Context:
        read = read_season(found)
        diary = Diary(read)
        return {
            "played": diary.days(
                fixture_lists.newest_first(f for f in read.played if not f.awarded_early)
            ),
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
        coming, overdue = fixture_lists.split_overdue(read.to_play, found.league.night())
        return {
            "coming": fixture_lists.with_events(
                diary.days(coming), [] if found.closed_on else to_come(found)
            ),
            "overdue": diary.days(overdue),
            "in_play": any(fixture.in_play for fixture in coming),
            "by_division": len(read.divisions) > 1,
        }

    return season_page(request, "tables/fixtures.html", found, context)


# The way to every public page that is not in the masthead.


@require_safe
def more(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)

    def context() -> Context:
        return {
            "has_cups": found.competitions.filter(kind=Competition.Kind.CUP).exists(),
            "has_about": _has_pages(found.league) or bool(to_come(found)),
            "seasons": list(found.league.seasons.all()),
        }

    return season_page(request, "tables/more.html", found, context)


# Finds a team or a player by any part of their name.


@require_safe
def find(request: HttpRequest, league: str) -> HttpResponse:
    season = current_season(league)
    typed = request.GET.get("q", "").strip()
    too_long = len(typed) > NAME_LENGTH
    teams = season.league.teams.filter(entrants__isnull=False).distinct()
    signings = Registration.objects.filter(player=OuterRef("pk"))
    latest = signings.order_by("-season__starts_on", "-pk").values("team__name")[:1]
    everyone = season.league.players.filter(merged_into=None, erased=False)
    players: list[Player] = []
    more: list[int] = []
    if not typed or too_long:
        found = list(teams.filter(entrants__competition__season=season))
    else:
        found = list(teams.filter(pk__in=_called(typed, teams)))
        called = _called(typed, everyone)
        shown = everyone.filter(pk__in=called[:MOST_SHOWN])
        players, more = list(shown.annotate(team_name=Subquery(latest))), called[MOST_SHOWN:]
        tell_apart(players, season)
    context = {
        "league": season.league,
        "season": season,
        "typed": typed,
        "longest": NAME_LENGTH,
        "too_long": too_long,
        "teams": found,
        "players": players,
        "more": len(more),
    }
    return render(request, "tables/find.html", context)


def _called(typed: str, candidates: QuerySet[T]) -> list[int]:
    """The ids of those whose name this finds, in order."""
    likely = candidates.filter(may_be_found_by(typed)).values_list("pk", "name")
    return [pk for pk, name in likely if is_found_by(name, typed)]


# The league's own rules: its card, its points, and how it plays each game.


@require_safe
def season_rules(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)

    def context() -> Context:
        divisions = list(found.divisions().select_related("venue"))
        own = [division for division in divisions if division.rulebook_data]
        usual = [(None, found.rulebook)] if len(own) < len(divisions) or not own else []
        handicaps = Handicap.objects.filter(competition__season=found)
        return {
            "nights": list(filter(None, map(rulebook_words.night_words, divisions))),
            "rulebooks": [
                _rules_of(division, rulebook)
                for division, rulebook in [*usual, *((each, each.rulebook) for each in own)]
            ],
            "line_ups": line_up_rules(found),
            "handicaps": rulebook_words.handicap_lines(handicaps),
        }

    return season_page(request, "tables/rules.html", found, context)


def _rules_of(division: Competition | None, rulebook: Rulebook) -> Context:
    card = rulebook.format
    runs = [(run, rulebook_words.house_rules(run)) for run in card.games]
    return {
        "division": division,
        "sections": [
            (each, [pair for pair in runs if pair[0].section == each.key], card.walkover(each))
            for each in card.sections
        ],
        "tables": [
            (
                table,
                listed(part.name for part in rulebook.parts(table)),
                [TIE_BREAKS[rule].words for rule in table.tie_breaks],
            )
            for table in rulebook.tables
        ],
    }


@require_safe
def game_rules(request: HttpRequest, league: str, season: str, game: str) -> HttpResponse:
    found = find_season(league, season)
    if game not in GAMES:
        raise Http404

    def context() -> Context:
        own = found.divisions().filter(rulebook_data__isnull=False)
        books = [("this league", found.rulebook), *((each.name, each.rulebook) for each in own)]
        ways = [
            (f"{run.title} in {where}", run.terms(("Home", "Away")))
            for where, rulebook in books
            for run in rulebook.format.games
            if run.rules.game == game
        ]
        return {"rules": Rules.of(game), "ways": ways}

    return season_page(request, "tables/game_rules.html", found, context)
