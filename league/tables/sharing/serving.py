"""Serves a season's feeds, pictures and downloads, and reads which part of it was asked for."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse

from league.common.live import live_file
from league.seasons.models import Season
from league.tables.results import SeasonResults
from league.tables.standings import Standings, standings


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
        rulebook = results.season.rulebook
        tables = (
            rulebook.tables if every and not self.table else [rulebook.table(self.table or None)]
        )
        divisions = [each for each in results.divisions if self.division in ("", each.slug)]
        return (standings(results, division, table) for division in divisions for table in tables)


def tables_asked(request: HttpRequest, season: Season) -> TablesAsked:
    table = chosen(request, "table", [table.key for table in season.rulebook.tables])
    division = chosen(request, "division", season.divisions().values_list("slug", flat=True))
    return TablesAsked(division, table)
