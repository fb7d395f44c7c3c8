"""The share page, and the round-up, picture, calendars and embedded table that it offers."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from league.common.http import public_address
from league.common.versions import live_page
from league.seasons.models import Entrant
from league.tables import round_up as words
from league.tables.calendars import calendar
from league.tables.pages import (
    Context,
    competition_asked,
    current_season,
    find_season,
    season_file,
    season_page,
    tables_asked,
)
from league.tables.picture import draw_table
from league.tables.results import read_season

# In pixels, with room for a note or two under each table.
EMBED_ROW, EMBED_DIVISION, EMBED_FOOT = 45, 170, 70


@require_safe
def share(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)

    def context() -> Context:
        divisions = found.divisions()
        rows = Entrant.objects.filter(competition__in=divisions, expunged=False).count()
        height = EMBED_ROW * rows + EMBED_DIVISION * divisions.count() + EMBED_FOOT
        return {"embed_height": height}

    return season_page(request, "tables/sharing/share.html", found, context)


@require_safe
def round_up(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    asked = competition_asked(request, found)

    def context() -> Context:
        results = read_season(found)
        passages = words.round_up(results, asked)
        address = public_address(request, found.get_absolute_url())
        link = f"\n\nTables, results and fixtures: {address}"
        plain = words.for_print(passages) + link
        return {
            "empty": len(passages) == 1,
            "asked": asked,
            "divisions": results.divisions,
            "pictured": [each for each in results.divisions if asked in ("", each.slug)],
            "live_query": f"division={asked}&" if asked else "",
            "for_whatsapp": words.for_whatsapp(passages) + link,
            "for_print": plain,
            "for_email": plain.replace("\n", "\r\n"),
        }

    return season_page(request, "tables/sharing/round_up.html", found, context, asked)


@require_safe
def table_picture(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    asked = tables_asked(request, found)

    def draw() -> bytes:
        with_it = (each for each in found.divisions() if each.rulebook.find_table(asked.table))
        slug = asked.division or next((division.slug for division in with_it), "")
        results = read_season(found, only=lambda each: each.slug == slug)
        shown = next(asked.standings(results), None)
        return draw_table(
            shown, found.league.name, words.dateline(results), found.league.badge_png()
        )

    return season_file(request, found, "image/png", draw, choices=asked)


@require_safe
def fixtures_calendar(
    request: HttpRequest, league: str, season: str, team: str | None = None
) -> HttpResponse:
    found = find_season(league, season)
    ours = get_object_or_404(found.league.teams, slug=team) if team else None
    site = public_address(request, "/").removesuffix("/")
    return season_file(
        request, found, "text/calendar; charset=utf-8", lambda: calendar(found, ours, site), site
    )


@require_safe
@xframe_options_exempt
def embed(request: HttpRequest, league: str) -> HttpResponse:
    """A table for another site to frame. It has no form, and is the same for everyone."""
    season = current_season(league)
    asked = tables_asked(request, season)

    def context() -> Context:
        return {
            "league": season.league,
            "season": season,
            "tables": list(asked.standings(read_season(season))),
            "live_query": f"{urlencode(asked._asdict())}&",
        }

    version = (season.league.token, season.pk, season.league.today(), *asked)
    return live_page(request, "tables/sharing/embed.html", version, context, same_for_all=True)
