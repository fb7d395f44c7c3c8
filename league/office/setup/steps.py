"""The screens that take a new league from its name to its format."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from league.access.actors import account_of
from league.access.sessions import sign_phone_in
from league.clubs.guard import form_page, office_page
from league.clubs.models import League
from league.clubs.permissions import may_start_league
from league.office.rules import drafts
from league.office.setup import progress, starting
from league.office.setup.forms import OWN_CARD, PresetForm, StartLeagueForm
from league.seasons.guard import season_view
from league.seasons.models import Season
from league.seasons.presets import PRESETS, one_table


@never_cache
@form_page
def start(request: HttpRequest) -> HttpResponse:
    invited = account_of(request.user) if may_start_league(request.user) else None
    if not invited and not starting.may_start_from_demo(request):
        signed_in = request.user.is_authenticated
        return redirect(settings.LOGIN_REDIRECT_URL if signed_in else settings.LOGIN_URL)
    season = starting.likely_season(timezone.localdate())
    form = StartLeagueForm(request.POST or None, season, demo=bool(starting.only_the_demo()))

    def begin() -> League:
        # Never the demo's own account, which anybody can sign in to.
        founder = invited or starting.first_secretary()
        league = starting.start_league(**form.cleaned_data, by=founder)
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
    if request.method == "POST" and progress.finish(season, by=request.user):
        return redirect("captain-links", season.league.slug)
    return redirect(progress.next_step(season), season.league.slug)


@season_view
def choose_format(request: HttpRequest, season: Season) -> HttpResponse:
    """During the set-up a preset is taken as it is. Later it is a draft, to be checked first."""
    at_once = (
        progress.is_setting_up(season.league)
        and "adjust" not in request.POST
        and request.POST.get("preset") != OWN_CARD
        and not drafts.has_results(season)
    )
    chosen = progress.next_step(season) != "choose-format"
    current = [key for key, preset in PRESETS.items() if preset.rulebook == season.rulebook]
    form = PresetForm(request.POST or None, initial={"preset": current[:1] if chosen else None})

    @transaction.atomic
    def choose() -> None:
        key = form.cleaned_data["preset"]
        rulebook = one_table("Match") if key == OWN_CARD else PRESETS[key].rulebook
        drafts.keep_draft(season, rulebook, by=request.user)
        if at_once:
            drafts.adopt_draft(season, by=request.user)

    if form.attempt(choose):
        return redirect("set-up" if at_once else "edit-rules", season.league.slug)
    return office_page(request, season.league, "office/setup/format.html", form=form)
