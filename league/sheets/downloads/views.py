from collections.abc import Callable
from http import HTTPStatus
from pathlib import PurePath

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from league.seasons.models import Season
from league.sheets.downloads import files
from league.sheets.downloads.sheets import sheets_of
from league.tables.pages import Context, find_season, season_file, season_page

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
TYPES = {".csv": "text/csv; charset=utf-8", ".xlsx": XLSX, ".zip": "application/zip"}


@require_safe
def downloads(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    has_logs = files.logged_games(found).exists()

    def context() -> Context:
        filled = [sheet for sheet in sheets_of(found) if sheet.has_rows()]
        return {"sheets": filled, "has_logs": has_logs}

    return season_page(request, "sheets/downloads.html", found, context, has_logs)


@require_safe
def one_sheet(request: HttpRequest, league: str, season: str, sheet: str) -> HttpResponse:
    found = find_season(league, season)
    asked = next((each for each in sheets_of(found) if each.slug == sheet), None)
    if asked is None:
        raise Http404
    return _file(request, found, f"-{sheet}.csv", lambda: files.csv(found, asked))


@require_safe
def whole_workbook(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    return _file(request, found, ".xlsx", lambda: files.workbook(found))


@require_safe
def move_logs(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    cards = files.logged_games(found).values_list("card__token", flat=True)
    return _file(request, found, "-move-logs.zip", lambda: files.zipped_logs(found), *cards)


def _file(
    request: HttpRequest, season: Season, ending: str, write: Callable[[], bytes], *tokens: str
) -> HttpResponse:
    name = f"{season.league.slug}-{season.slug}{ending}"
    response = season_file(request, season, TYPES[PurePath(name).suffix], write, *tokens)
    if response.status_code == HTTPStatus.OK:
        response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response
