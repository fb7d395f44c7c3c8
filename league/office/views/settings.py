"""The pages for a league's details, its season's limits, and how cards are confirmed."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.clubs.decorators import form_page, office_page, saved, secretary_view
from league.clubs.models import League
from league.clubs.queries import not_signed_in
from league.office import setup
from league.office.forms import ConfirmingForm, LeagueForm, LimitsForm
from league.office.setup import set_confirming
from league.seasons.decorators import season_view
from league.seasons.models import Season


def _saved(request: HttpRequest, league: League) -> HttpResponse:
    return saved(request, reverse("league-settings", args=[league.slug]))


@season_view
def overview(request: HttpRequest, season: Season) -> HttpResponse:
    divisions = season.divisions().annotate(teams=Count("entrants")).order_by("pk")
    return office_page(request, season.league, "office/setup/settings.html", divisions=divisions)


@season_view
def league_details(request: HttpRequest, season: Season) -> HttpResponse:
    form = LeagueForm(request.POST or None, season)
    if form.attempt(lambda: setup.change_league(season, **form.cleaned_data, by=request.user)):
        carry_on = "carry-on" in request.POST
        return (
            redirect("set-up", season.league.slug) if carry_on else _saved(request, season.league)
        )
    return office_page(request, season.league, "office/setup/details.html", form=form)


@season_view
def limits(request: HttpRequest, season: Season) -> HttpResponse:
    form = LimitsForm(season, request.POST or None)
    if form.attempt(lambda: setup.change_limits(season, **form.cleaned_data, by=request.user)):
        return _saved(request, season.league)
    return office_page(request, season.league, "office/setup/limits.html", form=form)


# How the league wants its cards confirmed.


@form_page
@secretary_view
def confirming(request: HttpRequest, league: League) -> HttpResponse:
    """The desk adds `?paper`, to tick the teams whose captains have not signed in."""
    from_desk = "paper" in request.GET
    form = ConfirmingForm(league, request.POST or None, not_signed_in(league) if from_desk else ())
    if form.attempt(lambda: set_confirming(league, **form.cleaned_data, by=request.user)):
        back = "office" if from_desk else "league-settings"
        return saved(request, reverse(back, args=[league.slug]))
    return office_page(request, league, "office/setup/confirming.html", form=form)
