from typing import Any

from django.db.models import Count, Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from league.clubs.guard import office_page, posted
from league.common.forms import OperationForm
from league.fixtures.forms import WarningForm
from league.office.people import teams as operations
from league.office.people.forms import DivisionForm, NameForm, TeamForm
from league.seasons.guard import season_view
from league.seasons.models import Entrant, Season
from league.seasons.operations import add_division


class EditTeamForm(WarningForm, TeamForm):
    """A new pub may have no board free for the team's matches."""


@season_view
def teams(request: HttpRequest, season: Season) -> HttpResponse:
    league = season.league
    form = NameForm(request.POST or None, auto_id="division_%s")
    if form.attempt(lambda: add_division(season, form.cleaned_data["name"], by=request.user)):
        return redirect(f"{request.path}?saved")
    in_squad = Q(registrations__season=season, registrations__left_on=None)
    everyone = league.teams.select_related("pub").annotate(
        players=Count("registrations", filter=in_squad)
    )
    places = {e.team_id: e for e in Entrant.objects.filter(competition__in=season.divisions())}
    rows = [(team, places.get(team.pk)) for team in everyone.order_by("name")]
    divisions = [
        (
            division,
            [(t, place) for t, place in rows if place and place.competition_id == division.pk],
        )
        for division in season.divisions()
    ]
    resting = [(team, place) for team, place in rows if place is None]
    return office_page(
        request, league, "office/people/teams.html", divisions=divisions, resting=resting, form=form
    )


@season_view
def new_team(request: HttpRequest, season: Season) -> HttpResponse:
    league = season.league
    form = TeamForm(season, request.POST or None)
    if form.attempt(lambda: operations.create_team(season, form.details(), by=request.user)):
        return redirect("squad", league.slug, form.outcome.slug)
    return office_page(request, league, "office/people/team.html", form=form)


@season_view
def edit_team(request: HttpRequest, season: Season, team: str) -> HttpResponse:
    league = season.league
    found = get_object_or_404(league.teams, slug=team)
    form = EditTeamForm(season, posted(request, "save"), found)

    def save() -> None:
        anyway = "anyway" in request.POST
        operations.change_team(season, found, form.details(), anyway=anyway, by=request.user)

    if form.attempt(save):
        return redirect(f"{request.path}?saved")
    found.refresh_from_db()  # as it was, if a change was refused
    deleting = OperationForm(posted(request, "delete"))
    if deleting.attempt(lambda: operations.delete_team(season, found, by=request.user)):
        return redirect(f"{reverse('teams', args=[league.slug])}?deleted")
    place = operations.place_of(found, season)
    context: dict[str, Any] = {
        "team": found,
        "stays": operations.why_team_stays(found),
        "needs_fixtures": place
        and place.competition.matches.exists()
        and not place.competition.matches.of_team(found).exists(),
    }
    return office_page(
        request, league, "office/people/team.html", form=form, action=deleting, **context
    )


@season_view
def edit_division(request: HttpRequest, season: Season, division_id: int) -> HttpResponse:
    league = season.league
    found = get_object_or_404(season.divisions(), pk=division_id)
    listing = reverse("teams", args=[league.slug])
    form = DivisionForm(posted(request, "save"), initial=model_to_dict(found))
    if form.attempt(
        lambda: operations.change_division(found, **form.cleaned_data, by=request.user)
    ):
        return redirect(f"{listing}?saved")
    deleting = OperationForm(posted(request, "delete"))
    if deleting.attempt(lambda: operations.delete_division(found, by=request.user)):
        return redirect(f"{listing}?deleted")
    return office_page(
        request, league, "office/people/division.html", division=found, form=form, action=deleting
    )
