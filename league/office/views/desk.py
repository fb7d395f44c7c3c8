"""The secretary's desk and its buttons."""

from itertools import groupby

from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from league.clubs.decorators import locks_for_itself, office_page
from league.clubs.models import Team
from league.common.http import public_address
from league.fixtures.models import Match
from league.office.desk import Nudge, email_reminder, to_do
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
    shown, piles = todo.overdue[-MOST_OVERDUE:], todo.piles
    reminders = Prefetch("reminders", Reminder.objects.select_related("team"))
    prefetch_related_objects([card.match for card in shown], reminders)
    nights = []
    for night, cards in groupby(shown, lambda card: card.match.date):
        late = [(c, [_nudge(request, c.match, team) for team in c.match.teams]) for c in cards]
        is_chased = any(card.match.reminders.all() for card, _ in late)
        nights.append({"date": night, "pile": piles.get(night), "late": late, "chased": is_chased})
    in_piles = piles.keys() & {card.match.date for card in shown}
    return office_page(
        request,
        season.league,
        "office/desk/home.html",
        todo=todo,
        download_is_due=is_download_due(season.league),
        nights=nights,
        older=[card for card in todo.overdue[:-MOST_OVERDUE] if card.match.date not in in_piles],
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
    approve_player(get_object_or_404(season.registrations, pk=registration_id), by=request.user)
    return redirect(reverse("office", args=[season.league.slug], fragment="signings"))
