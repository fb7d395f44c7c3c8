"""Finds the season that a public page or file asks for, and serves it by version."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db import connection
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse

from league.common.versions import KEEP_SECONDS, live_file, live_page, version_of
from league.seasons.models import Season
from league.seasons.rulebook import tables_in
from league.tables.results import SeasonResults
from league.tables.standings import Standings, standings

Context = dict[str, Any]
Tokens = tuple[str, str | None]  # a league's, and one of its cards'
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
    """A season, and the token of one match's card.

    In one query, unless the league has changed since this season was last asked for.
    """
    if (tokens := _tokens(league, match_id)) is None:
        raise Http404
    key = f"season:{version_of(league, having)}"
    season: Season | None = cache.get(key)
    if season is None or season.league.token != tokens[0]:
        season = (
            Season.objects.select_related("league").filter(league__slug=league, **having).first()
        )
        if season is None or not season.league.listed:
            raise Http404
        cache.set(key, season, KEEP_SECONDS)
    return season, tokens[1]


def _tokens(league: str, match_id: int) -> Tokens | None:
    with connection.cursor() as cursor:
        cursor.execute(TOKENS, [min(match_id, BigIntegerField.MAX_BIGINT), league])
        tokens: Tokens | None = cursor.fetchone()
    return tokens


def table_asked(request: HttpRequest, season: Season) -> str:
    """The key in `?table=`, or "" if no division has such a table."""
    asked = request.GET.get("table", "")
    return asked if asked and asked in _table_keys(season) else ""


def _table_keys(season: Season) -> Iterator[str]:
    """The season's own come first, as they need no query."""
    own = [table.key for table in season.rulebook.tables]
    yield from own
    yield from (table.key for table in tables_in(season.rulebooks()) if table.key not in own)


def tabs_of(results: SeasonResults, asked: str) -> Context:
    """The `tabs` above every division's table, and the `table` whose tab is chosen."""
    with_a_choice = [rulebook for rulebook in results.rulebooks if len(rulebook.tables) > 1]
    tabs, first = tuple(tables_in(with_a_choice)), (with_a_choice or results.rulebooks)[0]
    return {"tabs": tabs, "table": next((t for t in tabs if t.key == asked), first.main_table)}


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


def repeatable(
    response: HttpResponse, season: Season, match_id: int = 0, card_token: str | None = None
) -> HttpResponse:
    """Mark, for `middleware.repeat_polls`, a page that only the date and these tokens change."""
    slug, tokens = season.league.slug, (season.league.token, card_token)
    vars(response)["still_holds"] = lambda: _tokens(slug, match_id) == tokens
    return response


# Serves a season's feeds, pictures and downloads, and reads which part of it was asked for.


def season_file(
    request: HttpRequest,
    season: Season,
    content_type: str,
    build: Callable[[], str | bytes],
    *depends_on: object,
    choices: Iterable[str] = (),
    heavy: bool = True,
) -> HttpResponse:
    """A `live_file` that is built again when the league changes, and each day."""
    league = season.league
    version = (league.token, season.pk, league.today(), *depends_on)
    return live_file(request, content_type, version, build, choices=choices, heavy=heavy)


def chosen(request: HttpRequest, name: str, known: Iterable[str]) -> str:
    """The value of `?name=`, which must be empty or known. `known` is read only if need be."""
    asked = request.GET.get(name, "")
    if asked and asked not in known:
        raise Http404(f"There is no such {name}. Choose from: {', '.join(known)}.")
    return asked


def competition_asked(request: HttpRequest, season: Season) -> str:
    """The slug in `?division=`, where that may be a cup's."""
    return chosen(request, "division", season.competitions.values_list("slug", flat=True))


class TablesAsked(NamedTuple):
    """`?division=` and `?table=`. Either may be empty."""

    division: str
    table: str

    def standings(self, results: SeasonResults, *, every: bool = False) -> Iterator[Standings]:
        """With no table named: the main one, or `every` one."""
        for division, named in results.tables_called(self.table):
            if self.division in ("", division.slug):
                for table in division.rulebook.tables if every and not self.table else [named]:
                    yield standings(results, division, table)


def tables_asked(request: HttpRequest, season: Season) -> TablesAsked:
    table = table_asked(request, season) or (
        chosen(request, "table", list(_table_keys(season))) if request.GET.get("table") else ""
    )
    division = chosen(request, "division", season.divisions().values_list("slug", flat=True))
    return TablesAsked(division, table)
