"""The secretary's desk and its buttons."""

from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from league.clubs.decorators import locks_for_itself, office_page
from league.clubs.models import Team
from league.common.http import public_address
from league.fixtures.models import Match
from league.money.models import Book
from league.office.desk import Nudge, email_reminder, nights_this_week, to_do
from league.office.models import Reminder
from league.office.players import approve_player
from league.seasons.decorators import season_view
from league.seasons.models import Season
from league.transfer.league_file import is_download_due

MOST_OVERDUE = 12


def _nudge(request: HttpRequest, match: Match, team: Team) -> Nudge:
    return Nudge(match, team, public_address(request, reverse("card", args=[match.pk])))


@require_safe
@season_view
def office(request: HttpRequest, season: Season) -> HttpResponse:
    todo = to_do(season, request.user)
    shown = todo.overdue[-MOST_OVERDUE:]
    reminders = Prefetch("reminders", Reminder.objects.select_related("team"))
    prefetch_related_objects([card.match for card in shown], reminders)
    return office_page(
        request,
        season.league,
        "office/desk/home.html",
        todo=todo,
        download_is_due=is_download_due(season.league),
        late=[(c, [_nudge(request, c.match, team) for team in c.match.teams]) for c in shown],
        is_chased=any(card.match.reminders.all() for card in shown),
        nights=nights_this_week(season),
        has_book=Book.objects.filter(league=season.league).exists(),
    )


@require_POST
@season_view
@locks_for_itself
def remind(request: HttpRequest, season: Season, match_id: int, team: str) -> HttpResponse:
    league = season.league
    matches = Match.objects.with_league().filter(competition__season__league=league)
    match = get_object_or_404(matches, pk=match_id)
    late = get_object_or_404(league.teams, slug=team, pk__in=[side.pk for side in match.teams])
    email_reminder(_nudge(request, match, late), by=request.user)
    return redirect(reverse("office", args=[league.slug], fragment=f"late-{match.pk}"))


@require_POST
@season_view
def approve(request: HttpRequest, season: Season, registration_id: int) -> HttpResponse:
    signing = get_object_or_404(season.registrations, pk=registration_id)
    # Only those who were on the page: the captain may have signed another since.
    listed = request.POST.get("with", "").split()
    waiting = season.registrations.filter(team=signing.team_id, approved=False, left_on=None)
    approve_player(signing, *(each for each in waiting if str(each.pk) in listed), by=request.user)
    return redirect(reverse("office", args=[season.league.slug], fragment="signings"))
