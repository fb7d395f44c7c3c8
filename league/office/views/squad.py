"""The captain's page for their squad, and for who can play."""

import datetime as dt
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature, TimestampSigner
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.formats import date_format
from django.views.decorators.cache import never_cache

from league.cards import availability
from league.clubs.decorators import chosen, form_page, save_once
from league.clubs.forms import ContactForm
from league.clubs.models import Team
from league.clubs.permissions import role_of
from league.common.forms import OperationForm
from league.common.http import public_address
from league.office import squad
from league.office.forms.players import PlayerNameForm
from league.seasons.models import Registration, Season

UNDO_LASTS = dt.timedelta(minutes=30)


@form_page
@never_cache
@login_required(redirect_field_name=None)
def my_squad(request: HttpRequest) -> HttpResponseBase:
    role = role_of(request.user)
    team, season = role and role.team, role and role.league.seasons.first()
    if not team or not season:
        return redirect("my-home")
    if request.method != "POST":
        return _page(request, season, team)
    return save_once(request, season.league, lambda: _save(request, season, team))


def _signer() -> TimestampSigner:
    return TimestampSigner(salt="retired")


def _just_retired(request: HttpRequest, team: Team) -> Registration | None:
    """The address proves that the captain did it: they may not undo the secretary's decisions."""
    try:
        pk = _signer().unsign(request.GET.get("retired", ""), max_age=UNDO_LASTS)
    except BadSignature:
        return None
    return team.registrations.filter(pk=pk).exclude(left_on=None).first()


def _save(request: HttpRequest, season: Season, team: Team) -> HttpResponse:
    data, by, action = request.POST, request.user, request.POST.get("action", "")
    form, after = OperationForm(data), "#players"

    def member() -> Registration:
        return get_object_or_404(season.registrations, team=team, pk=chosen(data, "member"))

    if action == "sign":
        form = PlayerNameForm(data)
        form.attempt(lambda: squad.sign_on(season, team, form.cleaned_data["name"], by=by))
    elif action == "mend":
        form = PlayerNameForm(data, auto_id="mend_%s")
        form.attempt(lambda: squad.mend_name(member(), form.cleaned_data["name"], by=by))
    elif action == "retire":
        form.attempt(lambda: squad.retire(member(), by=by))
        after = f"?retired={_signer().sign(str(chosen(data, 'member')))}#players"
    elif action == "undo" and (retired := _just_retired(request, team)):
        form.attempt(lambda: squad.undo_retiring(retired, by=by))
    elif action == "contact":
        form, after = ContactForm(data), ""
        if form.attempt(lambda: squad.set_contact(team, **form.cleaned_data, by=by)):
            messages.success(request, "Your name and number are saved.")
    elif action == "replace":
        availability.squad_link(team, replace=True, by=by)
        messages.success(request, "The old link has stopped. Ask your players again, with the new.")
        after = ""
    if form.errors:
        return _page(request, season, team, {action: form})
    return redirect(request.path + after)


def _page(
    request: HttpRequest,
    season: Season,
    team: Team,
    refused: dict[str, OperationForm] | None = None,
) -> HttpResponse:
    """`refused` has a form that was not saved, under the name of its action."""
    refused = refused or {}
    matches = availability.coming_matches(team)
    members = squad.members(season, team, matches[0] if matches else None)
    names = {each.registration.player_id: each.registration.player.name for each in members}
    barred = {each.registration.player_id for each in members if each.barred}
    eligible = {pk: name for pk, name in names.items() if pk not in barred}
    nights = [f"{date_format(match.date)}: {match}" for match in matches if match.date]
    forms = {"sign": PlayerNameForm(), "contact": ContactForm(initial=model_to_dict(team))}
    context: dict[str, Any] = {
        "league": season.league,
        "season": season,
        "own_team": team,
        "members": members,
        "turnouts": [
            *availability.turnouts(team, matches[:1], eligible),
            *availability.turnouts(team, matches[1:], names),
        ],
        "link": public_address(request, availability.squad_link(team, by=request.user)),
        "message": "\n".join(["Who can play?", *nights, "Tap your name, then Yes, No or Maybe:"]),
        "forms": {"mend": None, **forms, **refused},
        "mending": request.POST.get("member") if "mend" in refused else None,
        "problems": [each for form in refused.values() for each in form.problems()],
        "retired": _just_retired(request, team),
    }
    status = max((form.status for form in refused.values()), default=OperationForm.status)
    return render(request, "office/squad.html", context, status=status)
