from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from league.clubs.guard import chosen, office_page, posted
from league.common.forms import OperationForm
from league.common.names import name_key
from league.office.people.duplicates import likely_duplicates
from league.office.people.forms import NamesForm
from league.office.people.squads import add_players, release_player, restore_player
from league.seasons.guard import season_view
from league.seasons.models import Registration, Season
from league.seasons.operations import approve_signing

BUTTONS = {"approve": approve_signing, "release": release_player, "restore": restore_player}


def registrations(season: Season) -> QuerySet[Registration]:
    return season.registrations.select_related("player", "team").order_by("player__name", "pk")


def press_button(request: HttpRequest, season: Season) -> tuple[OperationForm, str | None]:
    """Act on a button beside a name. If that works, the address to show next comes back too."""
    for button, operation in BUTTONS.items():
        if button in request.POST:
            found = get_object_or_404(season.registrations, pk=chosen(request.POST, button))
            form = OperationForm(request.POST)
            done = form.attempt(lambda: operation(found, by=request.user))  # noqa: B023
            query = f"released={found.pk}" if button == "release" else "saved"
            return form, f"{request.path}?{query}" if done else None
    return OperationForm(), None


def just_released(request: HttpRequest, season: Season) -> Registration | None:
    if "released" not in request.GET:
        return None
    gone = registrations(season).exclude(left_on=None)
    return gone.filter(pk=chosen(request.GET, "released")).first()


@season_view
def squad(request: HttpRequest, season: Season, team: str) -> HttpResponse:
    league = season.league
    found = get_object_or_404(league.teams, slug=team)
    action, onward = press_button(request, season)
    if onward:
        return redirect(onward)
    form = NamesForm(posted(request, "add"))
    if form.attempt(
        lambda: add_players(season, found, form.cleaned_data["names"], by=request.user)
    ):
        return redirect(f"{request.path}?saved")
    theirs = registrations(season).filter(team=found)
    context: dict[str, Any] = {
        "team": found,
        "squad": theirs.filter(left_on=None),
        "left": theirs.exclude(left_on=None),
        "released": just_released(request, season),
    }
    return office_page(
        request, league, "office/people/squad.html", form=form, action=action, **context
    )


@season_view
def players(request: HttpRequest, season: Season) -> HttpResponse:
    league = season.league
    action, onward = press_button(request, season)
    if onward:
        return redirect(onward)
    signed = list(registrations(season).filter(left_on=None))
    teams = {each.player_id: each.team for each in signed}
    sought = request.GET.get("name", "").strip()
    everyone = league.players.filter(merged_into=None, erased=False)
    context: dict[str, Any] = {
        "waiting": [each for each in signed if not each.approved],
        "duplicates": [
            [(player, teams.get(player.pk)) for player in pair]
            for pair in likely_duplicates(league)
        ],
        "sought": sought,
        "players": [(p, teams.get(p.pk)) for p in everyone if name_key(sought) in name_key(p.name)],
        "released": just_released(request, season),
    }
    return office_page(request, league, "office/people/players.html", action=action, **context)
