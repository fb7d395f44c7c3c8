from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from league.access.links import new_link
from league.cards.finding import card_lists
from league.clubs.models import League
from league.clubs.operations import appoint
from league.clubs.permissions import may_start_league, role_of
from league.common.sharing import qr_code
from league.office.guard import secretary_view
from league.office.starting import StartLeagueForm, start_league


@require_safe
@never_cache
@login_required(redirect_field_name=None)
def my_home(request: HttpRequest) -> HttpResponse:
    """Where a sign-in link leads: straight to the job that its holder has."""
    role = role_of(request.user)
    if role is None:
        return redirect("start-league" if may_start_league(request.user) else "sign-in-help")
    if role.team is None:
        return redirect("office", role.league.slug)
    return redirect(card_lists(role.league, role.team).to_open() or "my-cards")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required(redirect_field_name=None)
def start(request: HttpRequest) -> HttpResponse:
    if not may_start_league(request.user):
        return redirect("my-home")
    form = StartLeagueForm(request.POST or None)
    if form.attempt(lambda: start_league(**form.cleaned_data, by=request.user)):
        return redirect("my-home")
    return render(request, "office/start.html", {"form": form}, status=form.status)


@require_safe
@secretary_view
def office(request: HttpRequest, league: League) -> HttpResponse:
    context = {
        "league": league,
        "season": league.seasons.first(),
        "cards": card_lists(league),
        "teams": league.teams.all(),
    }
    return render(request, "office/home.html", context)


@require_POST
@secretary_view
def captain_link(request: HttpRequest, league: League, team: str) -> HttpResponse:
    found = get_object_or_404(league.teams, slug=team)
    link = new_link(appoint(league, found, by=request.user), request.build_absolute_uri("/"))
    context = {
        "league": league,
        "season": league.seasons.first(),
        "team": found,
        "link": link,
        "code": qr_code(link),
    }
    return render(request, "office/captain_link.html", context)
