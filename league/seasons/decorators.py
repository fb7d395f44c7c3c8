"""`season_view`, which gives a secretary's view the league's current season."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase

from league.clubs.decorators import form_page, secretary_view
from league.clubs.models import League
from league.seasons.models import Season


def current_season(league: League) -> Season:
    if season := league.seasons.first():
        return season
    raise Http404


def season_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponseBase]:
    """Turn a league's slug into its current season, for its secretary and nobody else."""

    @form_page
    @secretary_view
    @wraps(view)
    def guarded(request: HttpRequest, league: League, **kwargs: Any) -> HttpResponse:
        return view(request, current_season(league), **kwargs)

    return guarded
