"""What every public page of a season has in common."""

from collections.abc import Callable
from typing import Any

from django.core.cache import cache
from django.db import connection
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse

from league.common.live import KEEP_SECONDS, live_page, version_of
from league.seasons.models import Season
from league.seasons.rulebook import Table

Context = dict[str, Any]
DEFAULTS = {"by_division": False, "of_team": False, "tab_query": ""}  # for the shared templates

# Every open page asks this every few seconds, and the ORM would take longer than the database.
TOKENS = (
    "SELECT token, (SELECT token FROM cards_card WHERE match_id = %s) "
    "FROM clubs_league WHERE slug = %s"
)


def find_season(league: str, season: str) -> Season:
    return current_season(league, slug=season)


def current_season(league: str, **having: str) -> Season:
    """The league's latest season, or the latest that has a certain team or division."""
    return season_and_card_token(league, 0, **having)[0]


def season_and_card_token(league: str, match_id: int, **having: str) -> tuple[Season, str | None]:
    """In one query, unless the league has changed since this season was last asked for."""
    with connection.cursor() as cursor:
        cursor.execute(TOKENS, [min(match_id, BigIntegerField.MAX_BIGINT), league])
        tokens = cursor.fetchone()
    if tokens is None:
        raise Http404
    key = f"season:{version_of(league, having)}"
    season: Season | None = cache.get(key)
    if season is None or season.league.token != tokens[0]:
        season = (
            Season.objects.select_related("league").filter(league__slug=league, **having).first()
        )
        if season is None:
            raise Http404
        cache.set(key, season, KEEP_SECONDS)
    return season, tokens[1]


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
