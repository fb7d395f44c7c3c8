"""Finds a team or a player by any part of their name."""

import unicodedata
from collections.abc import Iterable
from typing import TypeVar

from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.clubs.models import Player, Team
from league.common.names import NAME_LENGTH
from league.seasons.models import Registration
from league.tables.results import tell_apart
from league.tables.views.pages import current_season

T = TypeVar("T", Team, Player)
MOST_SHOWN = 40


@require_safe
def find(request: HttpRequest, league: str) -> HttpResponse:
    season = current_season(league)
    typed = request.GET.get("q", "").strip()
    too_long = len(typed) > NAME_LENGTH
    teams = season.league.teams.filter(entrants__isnull=False).distinct()
    signings = Registration.objects.filter(player=OuterRef("pk"))
    latest = signings.order_by("-season__starts_on", "-pk").values("team__name")[:1]
    everyone = season.league.players.filter(merged_into=None, erased=False)
    players: list[Player] = []
    if not typed or too_long:
        found = list(teams.filter(entrants__competition__season=season))
    else:
        found = _called(typed, teams)
        players = _called(typed, everyone.annotate(team_name=Subquery(latest)))
        tell_apart(players[:MOST_SHOWN], season)
    context = {
        "league": season.league,
        "season": season,
        "typed": typed,
        "longest": NAME_LENGTH,
        "too_long": too_long,
        "teams": found,
        "players": players[:MOST_SHOWN],
        "more": max(len(players) - MOST_SHOWN, 0),
    }
    return render(request, "tables/find.html", context)


def _called(typed: str, candidates: Iterable[T]) -> list[T]:
    words = [_plain(word) for word in typed.split()]
    return [each for each in candidates if all(word in _plain(each.name) for word in words)]


def _plain(name: str) -> str:
    """Without case, accents, spaces or punctuation, so that "oneill" finds O'Neill."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, letters)) or letters
