"""The public trophies and honours pages, and the secretary's list of trophies."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.clubs.decorators import office_page, posted, saved
from league.clubs.models import League
from league.common.versions import live_page
from league.seasons.decorators import season_view
from league.seasons.models import Season
from league.tables.forms import TrophyForm
from league.tables.honours import honours_board, honours_of
from league.tables.models import Trophy
from league.tables.pages import Context, find_season, season_page
from league.tables.trophies import Cabinet, save_trophy


@require_safe
def trophies(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    return season_page(
        request, "tables/trophies.html", found, lambda: {"honours": honours_of(found)}
    )


@require_safe
def honours(request: HttpRequest, league: str) -> HttpResponse:
    found = get_object_or_404(League, slug=league)

    def context() -> Context:
        return {"league": found, "season": found.seasons.first(), "seasons": honours_board(found)}

    return live_page(request, "tables/honours.html", [found.token], context)


@season_view
def trophy_list(request: HttpRequest, season: Season) -> HttpResponse:
    """Its buttons remove a trophy, or put one back."""
    for button, removed in (("remove", True), ("restore", False)):
        if key := request.POST.get(button):
            save_trophy(season, key, removed=removed, by=request.user)
            return redirect(request.path)
    cabinet = Cabinet(season)
    return office_page(
        request,
        season.league,
        "tables/secretary/trophies.html",
        trophies=[(t.key, cabinet.title(t), cabinet.summary(t)) for t in cabinet.trophies],
        removed=[(t.key, cabinet.title(t)) for t in cabinet.removed],
    )


@season_view
def edit_trophy(request: HttpRequest, season: Season) -> HttpResponse:
    """`?key=` is the trophy to change. Without it, `?kind=` is the kind to add."""
    cabinet, key, kind = Cabinet(season), request.GET.get("key"), request.GET.get("kind")
    new = Trophy(kind=Trophy.Kind.TABLE if kind == Trophy.Kind.TABLE else Trophy.Kind.PLAYER)
    trophy = cabinet.find(key) if key else new
    form = TrophyForm(cabinet, trophy, posted(request))
    if form.attempt(lambda: save_trophy(season, key, **form.details(), by=request.user)):
        return saved(request, reverse("trophy-list", args=[season.league.slug]))
    return office_page(
        request,
        season.league,
        "tables/secretary/trophy.html",
        form=form,
        key=key,
        heading=cabinet.title(trophy) if key else "Add a trophy",
    )
