from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.clubs.guard import form_page, office_page, posted, secretary_view
from league.clubs.models import League
from league.common.forms import OperationForm
from league.common.live import live_page
from league.office.closing import operations
from league.office.closing.forms import NextSeasonForm
from league.office.closing.honours import honours_of
from league.office.closing.loose_ends import loose_ends
from league.seasons.guard import current_season
from league.tables.results import read_season

BUTTONS = {
    "close": operations.close_season,
    "reopen": operations.reopen_season,
    "delete": operations.delete_season,
}


@form_page
@secretary_view
def season_end(request: HttpRequest, league: League, season: str | None = None) -> HttpResponse:
    """Forms post to the address that names their season, so a stale page cannot close the next."""
    current = current_season(league)
    if season and request.method == "POST" and not league.seasons.filter(slug=season).exists():
        return redirect("close-season", league.slug)  # it has just been deleted
    ending = get_object_or_404(league.seasons, slug=season) if season else current
    pressed = next((BUTTONS[name] for name in BUTTONS if name in request.POST), None)
    action = OperationForm(request.POST if pressed else None)
    if pressed and action.attempt(lambda: pressed(ending, by=request.user)):
        if "delete" in request.POST:
            return redirect(f"{reverse('close-season', args=[league.slug])}?deleted")
        return (
            redirect("close-season", league.slug) if ending == current else redirect(request.path)
        )

    results = read_season(ending)
    context: dict[str, Any] = {
        "ending": ending,
        "honours": honours_of(results),
        "others": league.seasons.exclude(pk=ending.pk),
    }
    if not ending.closed_on:
        context |= {"loose": loose_ends(results), "empty": operations.can_take_back(ending)}
    elif ending == current:
        form = context["form"] = NextSeasonForm(results, posted(request, "start"))

        def start() -> None:
            name, date = form.cleaned_data["name"], form.cleaned_data["starts_on"]
            operations.start_next_season(ending, name, date, form.places(), by=request.user)

        if form.attempt(start):
            return redirect("make-fixtures", league.slug)
    return office_page(request, league, "office/closing/season_end.html", action=action, **context)


@require_safe
def honours(request: HttpRequest, league: str) -> HttpResponse:
    found = get_object_or_404(League, slug=league)

    def context() -> dict[str, Any]:
        closed = found.seasons.exclude(closed_on=None)
        return {
            "league": found,
            "season": found.seasons.first(),
            "seasons": [(season, honours_of(read_season(season))) for season in closed],
        }

    return live_page(request, "office/closing/honours.html", [found.token], context)
