"""The secretary's pages for teams, divisions and pubs."""

from typing import Any

from django import forms
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from league.clubs.decorators import chosen, form_page, office_page, posted, saved, secretary_view
from league.clubs.forms import NameForm, PubForm
from league.clubs.models import League
from league.clubs.queries import is_setting_up
from league.common.forms import OperationForm
from league.office import teams as operations
from league.office.divisions import change_division, delete_division, enter_players, remove_players
from league.office.forms.teams import (
    DivisionForm,
    EditPubForm,
    EditTeamForm,
    EntriesForm,
    TeamForm,
)
from league.office.pubs import change_pub, create_pub, delete_pub, has_past, why_pub_stays
from league.seasons.decorators import season_view
from league.seasons.models import Competition, Entrant, Season
from league.seasons.operations import add_division


@season_view
def teams(request: HttpRequest, season: Season) -> HttpResponse:
    league = season.league
    form = NameForm(request.POST or None, auto_id="division_%s")
    if form.attempt(lambda: add_division(season, form.cleaned_data["name"], by=request.user)):
        return saved(request, request.path)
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
        return saved(request, request.path)
    found.refresh_from_db()  # as it was, if a change was refused
    deleting = OperationForm(posted(request, "delete"))
    if deleting.attempt(lambda: operations.delete_team(season, found, by=request.user)):
        return saved(request, reverse("teams", args=[league.slug]), "Deleted.")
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
    form = DivisionForm(found, posted(request, "save"))
    for_dates = "night" in request.GET  # they came from the fixtures' dates, to change its night

    def save() -> None:
        details = {
            name: form.cleaned_data[name] for name in ("name", "promoted", "relegated", "meetings")
        }
        change_division(found, **details, arrangements=form.arrangements(), by=request.user)

    if form.attempt(save):
        if for_dates:
            return redirect("make-fixtures", league.slug)
        has_more_to_do = found.of_players or _is_off_its_night(found)
        return saved(request, request.path if has_more_to_do else listing)
    found.refresh_from_db()  # as it was, if a change was refused
    entries = EntriesForm(found, posted(request, "enter"))
    if entries.attempt(
        lambda: enter_players(found, entries.cleaned_data["names"], by=request.user)
    ):
        return saved(request, request.path)
    if "remove" in request.POST:
        remove_players(found, chosen(request.POST, "remove"), by=request.user)
        return saved(request, request.path)
    deleting = OperationForm(posted(request, "delete"))
    if deleting.attempt(lambda: delete_division(found, by=request.user)):
        return saved(request, listing, "Deleted.")
    players = found.entrants.filter(team=None).select_related("player", "partner")
    return office_page(
        request,
        league,
        "office/people/division.html",
        division=found,
        for_dates=for_dates,
        form=form,
        action=deleting,
        entries=entries,
        players=sorted(players, key=str),
        setting_up=is_setting_up(league),
        off_its_night=_is_off_its_night(found),
    )


def _is_off_its_night(division: Competition) -> bool:
    """Whether its coming matches were drawn up for another night of the week."""
    league = division.season.league
    coming = division.matches.filter(date__gt=league.today(), planned_for=None)
    return (
        coming.exists() and not coming.filter(date__iso_week_day=division.match_night + 1).exists()
    )


@form_page
@secretary_view
def pubs(request: HttpRequest, league: League) -> HttpResponse:
    form = PubForm(request.POST or None)
    if form.attempt(lambda: create_pub(league, **form.cleaned_data, by=request.user)):
        return saved(request, request.path)
    listed = league.pubs.order_by("name").prefetch_related("teams")
    return office_page(request, league, "office/people/pubs.html", pubs=listed, form=form)


@form_page
@secretary_view
def edit_pub(request: HttpRequest, league: League, pub_id: int) -> HttpResponse:
    pub = get_object_or_404(league.pubs, pk=pub_id)
    listing = reverse("pubs", args=[league.slug])
    form = EditPubForm(posted(request, "save"), initial=forms.model_to_dict(pub))
    if not has_past(pub):
        del form.fields["correction"]
    anyway = "anyway" in request.POST
    if form.attempt(lambda: change_pub(pub, **form.cleaned_data, anyway=anyway, by=request.user)):
        return saved(request, listing)
    deleting = OperationForm(posted(request, "delete"))
    if deleting.attempt(lambda: delete_pub(pub, by=request.user)):
        return saved(request, listing, "Deleted.")
    stays = why_pub_stays(pub)
    return office_page(
        request, league, "office/people/pub.html", pub=pub, stays=stays, form=form, action=deleting
    )
