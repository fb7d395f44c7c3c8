"""The page for closing or reopening a season and starting the next."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from league.clubs.decorators import form_page, office_page, posted, saved, secretary_view
from league.clubs.models import League
from league.common.forms import OperationForm
from league.office.forms.season_end import NextSeasonForm
from league.office.season_end import (
    can_take_back,
    close_season,
    delete_season,
    loose_ends,
    reopen_season,
    start_next_season,
)
from league.seasons.decorators import current_season
from league.tables.honours import Race, champions, honours_of, won
from league.tables.results import read_season
from league.tables.trophies import Kind

BUTTONS = {
    "close": close_season,
    "reopen": reopen_season,
    "delete": delete_season,
}


@form_page
@secretary_view
def season_end(request: HttpRequest, league: League, season: str | None = None) -> HttpResponse:
    """The page for closing a season, reopening it, or starting the next.

    Forms post to the address that names their season, so a stale page cannot close the next.
    """
    current = current_season(league)
    if season and request.method == "POST" and not league.seasons.filter(slug=season).exists():
        return redirect("close-season", league.slug)  # it has just been deleted
    ending = get_object_or_404(league.seasons, slug=season) if season else current
    pressed = next((BUTTONS[name] for name in BUTTONS if name in request.POST), None)
    action = OperationForm(request.POST if pressed else None)
    if pressed and action.attempt(lambda: pressed(ending, by=request.user)):
        if "delete" in request.POST:
            seasons = reverse("close-season", args=[league.slug])
            return saved(request, seasons, "That season has been deleted.")
        return (
            redirect("close-season", league.slug) if ending == current else redirect(request.path)
        )

    results = read_season(ending)
    context: dict[str, Any] = {"ending": ending, "others": league.seasons.exclude(pk=ending.pk)}
    if ending.closed_on:
        context["honours"] = won(honours_of(ending))
    else:
        # Players' trophies need every game of the season, so until they are fixed they are a link.
        leaders = champions(results)
        context["honours"] = leaders + won(Race(results).honours(Kind.CUP))
        context |= {"loose": loose_ends(results, leaders), "empty": can_take_back(ending)}
    if ending.closed_on and ending == current:
        form = context["form"] = NextSeasonForm(results, posted(request, "start"))

        def start() -> None:
            name, date = form.cleaned_data["name"], form.cleaned_data["starts_on"]
            start_next_season(ending, name, date, form.places(), by=request.user)

        if form.attempt(start):
            return redirect("make-fixtures", league.slug)
    return office_page(request, league, "office/season_end.html", action=action, **context)
