from codecs import BOM_UTF8
from collections.abc import Callable
from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from league.seasons.models import Season
from league.sheets.downloads import workbook
from league.sheets.downloads.logs import logged_games, zipped_logs
from league.sheets.downloads.sheets import sheets_of
from league.tables.exports import write_csv
from league.tables.pages import Context, find_season, season_file, season_page
from league.tables.results import read_season


@require_safe
def downloads(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    has_logs = logged_games(found).exists()

    def context() -> Context:
        results = read_season(found)
        filled = [sheet for sheet in sheets_of(found) if sheet.has_rows(results)]
        return {"sheets": filled, "has_logs": has_logs}

    return season_page(request, "sheets/downloads.html", found, context, has_logs)


@require_safe
def one_sheet(request: HttpRequest, league: str, season: str, sheet: str) -> HttpResponse:
    found = find_season(league, season)
    asked = next((each for each in sheets_of(found) if each.slug == sheet), None)
    if asked is None:
        raise Http404

    def write() -> bytes:
        # Without the mark, Excel reads accents as Windows-1252.
        return BOM_UTF8 + write_csv(asked.rows(read_season(found))).encode()

    return _download(request, found, f"-{sheet}.csv", "text/csv; charset=utf-8", write)


@require_safe
def whole_workbook(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)

    def write() -> bytes:
        return workbook.workbook(sheets_of(found), read_season(found))

    return _download(request, found, ".xlsx", workbook.CONTENT_TYPE, write)


@require_safe
def move_logs(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    cards = list(
        logged_games(found).values_list("card__token", flat=True).order_by("card").distinct()
    )
    return _download(
        request, found, "-move-logs.zip", "application/zip", lambda: zipped_logs(found), cards
    )


def _download(
    request: HttpRequest,
    season: Season,
    ending: str,
    content_type: str,
    write: Callable[[], bytes],
    *depends_on: object,
) -> HttpResponse:
    response = season_file(request, season, content_type, write, *depends_on)
    if response.status_code == HTTPStatus.OK:
        name = f"{season.league.slug}-{season.slug}{ending}"
        response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response
