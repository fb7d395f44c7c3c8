"""The page for withdrawing a team and bringing it back."""

from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from league.clubs.decorators import locks_for_itself, office_page, save_once
from league.cups.queries import abandoned_ties
from league.fixtures.forms import LinesForm
from league.office.forms.teams import WithdrawalForm
from league.office.withdrawals import Outcome, outcome_of, reinstate_team, withdraw_team
from league.seasons.decorators import season_view
from league.seasons.models import Entrant, Season


@season_view
@locks_for_itself
def withdrawals(request: HttpRequest, season: Season) -> HttpResponse:
    if "confirm" in request.POST:
        saved = save_once(request, season.league, lambda: _withdraw(request, season))
        return cast(HttpResponse, saved)
    form = WithdrawalForm(season, request.POST or None)
    if not form.attempt(lambda: outcome_of(*form.answers())):
        return _page(request, season, form)
    outcome: Outcome = form.outcome
    return _page(
        request,
        season,
        form,
        outcome=outcome,
        standings=outcome.table(),
        has_totals=outcome.entrant.competition.entrants.exclude(carried_forward=None).exists(),
    )


def _withdraw(request: HttpRequest, season: Season) -> HttpResponse:
    form = WithdrawalForm(season, request.POST)
    if form.attempt(lambda: withdraw_team(*form.answers(), by=request.user)):
        return redirect(request.path)
    return _page(request, season, form)


@require_POST
@season_view
def reinstate(request: HttpRequest, season: Season, entrant_id: int) -> HttpResponse:
    entrant = get_object_or_404(Entrant, competition__season=season, pk=entrant_id)
    tried, anyway = LinesForm(request.POST), "anyway" in request.POST
    if tried.attempt(lambda: reinstate_team(entrant, anyway=anyway, by=request.user)):
        return redirect("withdrawals", season.league.slug)
    return _page(request, season, WithdrawalForm(season, None), tried=tried)


def _page(request: HttpRequest, season: Season, form: WithdrawalForm, **more: Any) -> HttpResponse:
    gone = season.withdrawn().select_related("team", "withdrawal")
    context = {"form": form, "gone": gone, "cup_ties": abandoned_ties(season), **more}
    return office_page(request, season.league, "office/withdrawals.html", **context)
