"""The set-up's steps, from the league's name to the recovery code, and the league's settings."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Sequence

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from league.access.actors import account_of
from league.access.models import RecoveryCode
from league.access.operations import secret_for_form
from league.access.sessions import sign_phone_in
from league.clubs.decorators import form_page, office_page, saved
from league.clubs.models import League
from league.clubs.operations import first_secretary, password_holder
from league.clubs.permissions import may_start_league
from league.clubs.queries import is_setting_up, may_start_from_demo, only_the_demo
from league.common.http import public_address
from league.common.names import name_key
from league.common.tokens import digest
from league.fixtures.queries import has_fixtures
from league.office import setup
from league.office.forms.setup import LeagueForm, NewCodeForm, StartLeagueForm, TeamsForm
from league.office.setup import make_recovery_code
from league.seasons.decorators import season_view
from league.seasons.models import Entrant, Season
from league.sheets.operations import add_teams, read_teams
from league.sheets.parse.rows import TeamRow
from scoring.words import counted


@never_cache
@form_page
def start(request: HttpRequest) -> HttpResponse:
    invited = account_of(request.user) if may_start_league(request.user) else None
    if not invited and not may_start_from_demo(request):
        signed_in = request.user.is_authenticated
        return redirect(settings.LOGIN_REDIRECT_URL if signed_in else settings.LOGIN_URL)
    season = setup.likely_season(timezone.localdate())
    form = StartLeagueForm(request.POST or None, season, demo=bool(only_the_demo()))

    def begin() -> League:
        # Never the demo's own account, which anybody can sign in to.
        founder = invited or first_secretary()
        league = setup.start_league(**form.cleaned_data, by=founder)
        sign_phone_in(request, founder)
        return league

    try:
        if form.attempt(begin):
            return redirect("set-up", form.outcome.slug)
    except PermissionDenied:  # the first tap of two has just used the invitation
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "office/setup/start.html", {"form": form}, status=form.status)


@season_view
def resume(request: HttpRequest, season: Season) -> HttpResponse:
    if request.method == "POST" and setup.finish(season, by=request.user):
        return redirect("captain-links", season.league.slug)
    return redirect(setup.next_step(season), season.league.slug)


# Pasting the teams and pubs. What was understood is shown before any of it is saved.


@season_view
def paste_teams(request: HttpRequest, season: Season) -> HttpResponse:
    if (first := season.divisions().first()) and first.of_players and is_setting_up(season.league):
        return redirect("edit-division", season.league.slug, first.pk)
    guessing = "pubs" in request.GET
    form = TeamsForm(request.POST or None, initial={"teams": _guesses(season)} if guessing else {})
    rows: list[TeamRow] = []
    if form.attempt(lambda: read_teams(form.cleaned_data["teams"])):
        rows = form.outcome
        # A list that was edited after it was shown is shown again.
        agreed = request.POST.get("agreed") == digest(rows)
        if agreed and form.attempt(lambda: add_teams(season, rows, by=request.user)):
            if guessing and has_fixtures(season):
                return saved(request, reverse("pubs", args=[season.league.slug]))
            return redirect("set-up", season.league.slug)
    divisions: dict[str, list[TeamRow]] = defaultdict(list)
    for row in rows:
        divisions[row.division].append(row)
    return office_page(
        request,
        season.league,
        "office/setup/teams.html",
        form=form,
        guessing=guessing,
        count=len(rows),
        divisions=dict(divisions),
        digest=digest(rows),
        crowded=_crowded_pubs(rows),
        entered=Entrant.objects.filter(competition__in=season.divisions()).count(),
    )


def _guesses(season: Season) -> str:
    """A line for each team with no pub, as imported teams have. Fountain A's is the Fountain."""
    lines = io.StringIO()
    for team in season.teams_with_no_pub():
        pub = re.sub(r" ['‘“\"(]?[A-F]['’”\")]?$", "", team.name)
        csv.writer(lines, lineterminator="\n").writerow([team.name, pub])
    return lines.getvalue()


def _crowded_pubs(rows: Sequence[TeamRow]) -> list[str]:
    """Two teams can share a board by taking turns at home. A third cannot."""
    pubs: dict[str, list[TeamRow]] = defaultdict(list)
    for row in rows:
        if row.venue:
            pubs[name_key(row.venue)].append(row)
    return [
        f"{teams[0].venue} has {len(teams)} teams and {counted(boards, 'board')}."
        for teams in pubs.values()
        if len(teams) > 2 * (boards := max(team.boards for team in teams))
    ]


# The page that gives a secretary their recovery code. It is also the set-up's last step.


@season_view
def recovery_code(request: HttpRequest, season: Season) -> HttpResponse:
    account = password_holder(request.user, season.league)
    last_step = setup.next_step(season) == "recovery-code"
    form, secret = NewCodeForm(request.POST or None), secret_for_form(request)
    if form.attempt(
        lambda: make_recovery_code(season, **form.cleaned_data, secret=secret, by=account)
    ):
        # No redirect: the code would have to be stored to outlast one.
        address = public_address(request, reverse("recover"))
        return office_page(
            request,
            season.league,
            "office/setup/code.html",
            code=form.outcome,
            address=address,
            last_step=last_step,
        )
    old = RecoveryCode.objects.filter(account=account).first()
    return office_page(
        request,
        season.league,
        "office/setup/new_code.html",
        form=form,
        old=old,
        last_step=last_step,
    )


@season_view
def league_settings(request: HttpRequest, season: Season) -> HttpResponse:
    divisions = season.divisions().annotate(teams=Count("entrants")).order_by("pk")
    return office_page(request, season.league, "office/setup/settings.html", divisions=divisions)


@season_view
def league_details(request: HttpRequest, season: Season) -> HttpResponse:
    form = LeagueForm(request.POST or None, season)
    if form.attempt(lambda: setup.change_league(season, **form.cleaned_data, by=request.user)):
        if "carry-on" in request.POST:
            return redirect("set-up", season.league.slug)
        return saved(request, reverse("league-settings", args=[season.league.slug]))
    return office_page(request, season.league, "office/setup/details.html", form=form)
