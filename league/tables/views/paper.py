"""The pages to print: the fixtures, the table, a blank card and the presentation-night sheet."""

from collections.abc import Callable
from itertools import pairwise

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.cards.models import Card, CardGame
from league.cards.operations import blank_lines
from league.common.http import public_address, qr_code
from league.cups.models import Round
from league.fixtures.models import Match
from league.seasons.diary import to_come
from league.seasons.models import Season
from league.tables import fixture_lists
from league.tables.honours import honours_of, won
from league.tables.pages import Context, find_season, season_page, table_asked, tabs_of
from league.tables.paper import BlankCard, is_listed, nights_for, nights_of
from league.tables.results import read_season
from league.tables.standings import standings


def _sheet(
    request: HttpRequest, name: str, season: Season, leads_to: str, context: Callable[[], Context]
) -> HttpResponse:
    """A page to print, whose QR code leads to the page that stays up to date."""
    address = public_address(request, leads_to)

    def with_code() -> Context:
        return context() | {"leads_to": leads_to, "address": address, "qr": qr_code(address)}

    asked = table_asked(request, season)
    return season_page(request, f"tables/paper/{name}.html", season, with_code, address, asked)


@require_safe
def fixtures(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    if team := request.GET.get("team"):
        return _team_fixtures(request, found, team)

    def context() -> Context:
        results = read_season(found)
        rounds = Round.objects.filter(competition__season=found).exclude(date=None)
        rounds = rounds.filter(competition__one_night=False)  # the diary lists those
        return {
            "divisions": [(each, nights_of(results, each)) for each in results.divisions],
            "events": to_come(found),
            "cup_rounds": rounds.select_related("competition", "venue").order_by("date", "pk"),
        }

    return _sheet(request, "fixtures", found, reverse("fixtures", args=[league, season]), context)


def _team_fixtures(request: HttpRequest, season: Season, slug: str) -> HttpResponse:
    team = season.league.teams.filter(slug=slug).first()
    entrant = team and team.entrants.filter(competition__in=season.divisions()).first()
    if not entrant:
        raise Http404

    def context() -> Context:
        return {"entrant": entrant, "nights": nights_for(read_season(season), entrant)}

    page = reverse("team", args=[season.league.slug, season.slug, slug])
    return _sheet(request, "team_fixtures", season, page, context)


@require_safe
def table(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    asked = table_asked(request, found)

    def context() -> Context:
        results, divisions = read_season(found), []
        for division in results.divisions:
            played, to_play = (
                [fixture for fixture in fixtures if fixture.competition == division]
                for fixtures in (results.played, results.to_play)
            )
            coming = fixture_lists.next_fixtures(
                [*filter(is_listed, to_play)], found.league.night()
            )
            ranked = standings(results, division, division.rulebook.table_or_main(asked))
            divisions.append((ranked, fixture_lists.latest_results(played), coming))
        rows = pairwise(row for ranked, *_ in divisions for row in ranked.rows)
        above_a_line = {row.entrant for row, below in rows if below.line_above}
        return tabs_of(results, asked) | {"divisions": divisions, "above_a_line": above_a_line}

    query = f"?table={asked}" if asked not in ("", found.rulebook.main_table.key) else ""
    return _sheet(request, "table", found, found.get_absolute_url() + query, context)


@require_safe
def card(request: HttpRequest, league: str, season: str, match_id: int) -> HttpResponse:
    found = find_season(league, season)
    match = get_object_or_404(Match.objects.with_league(), pk=match_id, competition__season=found)

    def context() -> Context:
        opened = CardGame.objects.filter(card__match=match).select_related("game")
        lines = list(opened) or blank_lines(Card(match=match))
        starts = tuple(line.game.terms.start_words for line in lines)
        return {"match": match, "card": BlankCard(match.rulebook, starts)}

    return _sheet(request, "card", found, match.get_absolute_url(), context)


@require_safe
def trophies(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found, page = find_season(league, season), reverse("trophies", args=[league, season])
    return _sheet(request, "trophies", found, page, lambda: {"honours": won(honours_of(found))})
