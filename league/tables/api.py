"""The read-only JSON API. Each field is named here, so none reaches it by accident."""

import json
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeAlias

from django.core.serializers.json import DjangoJSONEncoder
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from league.clubs.models import League
from league.seasons.models import Competition, Entrant, Season
from league.tables.exports import table_rows
from league.tables.pages import competition_asked, season_file, tables_asked
from league.tables.results import Fixture, read_season
from league.tables.standings import Standings

Data: TypeAlias = dict[str, Any]
ANY_SITE = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "If-None-Match",
    "Access-Control-Expose-Headers": "ETag",
}


def endpoint(read: Callable[[HttpRequest, Season], HttpResponse]) -> Callable[..., HttpResponse]:
    """Open a view to any site. It is given the season that its address names, or the current."""

    def answer(request: HttpRequest, league: str, season: str | None = None) -> HttpResponse:
        seasons = Season.objects.select_related("league").filter(league__slug=league)
        found = (seasons.filter(slug=season) if season else seasons).first()
        if found is None or not found.league.listed:
            raise Http404("There is no such league or season.")
        return read(request, found)

    @csrf_exempt  # so that a POST hears that this is read-only
    @require_http_methods(["GET", "HEAD", "OPTIONS"])
    @wraps(read)
    def view(request: HttpRequest, **place: str) -> HttpResponse:
        try:
            response = HttpResponse() if request.method == "OPTIONS" else answer(request, **place)
        except Http404 as missing:
            response = JsonResponse({"error": str(missing)}, status=HTTPStatus.NOT_FOUND)
        for header, value in ANY_SITE.items():
            response[header] = value
        return response

    return view


def _json(
    request: HttpRequest, season: Season, read: Callable[[], Data], *choices: str
) -> HttpResponse:
    def body() -> str:
        data = {"league": _named(season.league), "season": _named(season)} | read()
        return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False)

    return season_file(request, season, "application/json", body, choices=choices, heavy=False)


@endpoint
def league(request: HttpRequest, season: Season) -> HttpResponse:
    seasons = season.league.seasons
    return _json(request, season, lambda: {"seasons": [_named(each) for each in seasons.all()]})


@endpoint
def standings(request: HttpRequest, season: Season) -> HttpResponse:
    asked = tables_asked(request, season)

    def read() -> Data:
        return {"standings": list(map(_table, asked.standings(read_season(season), every=True)))}

    return _json(request, season, read, *asked)


@endpoint
def matches(request: HttpRequest, season: Season) -> HttpResponse:
    asked = competition_asked(request, season)

    def read() -> Data:
        fixtures = [f for f in read_season(season).fixtures if not f.expunged]
        return {
            "start_time": season.start_time.strftime("%H:%M"),
            "time_zone": season.time_zone,
            "matches": [_match(f) for f in fixtures if asked in ("", f.competition.slug)],
        }

    return _json(request, season, read, asked)


def _table(table: Standings) -> Data:
    return {
        "division": _named(table.division),
        "table": {"name": table.table.name, "key": table.table.key},
        "rows": [
            cells | {"slug": _side(row.entrant)["slug"], "form": row.form}
            for row, cells in zip(table.rows, table_rows(table), strict=True)
        ],
        "notes": table.notes,
    }


def _match(fixture: Fixture) -> Data:
    pub = fixture.pub
    return {
        "id": fixture.id,
        "competition": _named(fixture.competition) | {"kind": fixture.competition.kind},
        "round": fixture.round_name or None,
        "date": fixture.date,
        "planned_for": fixture.planned_for,
        "home": _side(fixture.home),
        "away": _side(fixture.away),
        "venue": pub and {"name": pub.name, "address": pub.address},
        "status": _status(fixture),
        "absent": fixture.absent or None,
        "scores": {
            section.key: {"home": score.home, "away": score.away, "legs": score.legs}
            for section in fixture.sections
            if (score := fixture.scores.get(section.key))
        },
    }


def _status(fixture: Fixture) -> str:
    if fixture.played:
        return fixture.mark or "confirmed"
    return "postponed" if fixture.postponed else "unplayed"


def _side(entrant: Entrant) -> Data:
    return {"name": entrant.name, "slug": entrant.team and entrant.team.slug}


def _named(thing: League | Season | Competition) -> Data:
    return {"name": thing.name, "slug": thing.slug}
