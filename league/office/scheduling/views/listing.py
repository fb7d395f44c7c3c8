"""The fixtures as they stand, with whatever needs the secretary first."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from league.clubs.guard import office_page, secretary_view
from league.clubs.models import League
from league.fixtures.byes import byes
from league.fixtures.checking import coming_clashes
from league.fixtures.models import Match, no_result
from league.fixtures.values import Plan
from league.office.scheduling.drafting import late_teams, present_plan
from league.office.scheduling.models import Proposal
from league.seasons.models import Entrant, Season

WEEKS_SHOWN = dt.timedelta(weeks=6)


@require_safe
@secretary_view
def fixtures(request: HttpRequest, league: League) -> HttpResponse:
    season = league.seasons.first()
    ours = Match.objects.standing().filter(competition__season=season)
    if season is None or not ours.exists():
        return redirect("make-fixtures", league.slug)
    choice = request.GET.get("team", "")
    team = next((team for team in league.teams.all() if team.slug == choice), None)
    shown = ours.of_team(team) if team else ours.filter(no_result())
    coming = shown.filter(date__gte=league.night()).first()
    if not choice and coming and coming.date:
        shown = shown.exclude(date__gte=coming.date + WEEKS_SHOWN)
    entrants = season.playing().select_related("team")
    context: dict[str, Any] = {
        "team": team,
        "teams": sorted((entrant.team for entrant in entrants), key=str),
        "nights": _nights(shown.with_names(), {} if team else _byes(season, entrants)),
        "clashes": coming_clashes(season),
        "proposals": Proposal.objects.current().filter(match__in=ours, declined=False),
        "late_teams": late_teams(season),
        "same_plan": _query(present_plan(season)),
        "several": season.competitions.count() > 1,
        "published": "published" in request.GET,
    }
    return office_page(request, league, "office/scheduling/fixtures.html", **context)


def _query(plan: Plan) -> str:
    off = [("off", str(night)) for night in sorted(plan.weeks_off)]
    return urlencode([("start", str(plan.start)), ("rounds", str(plan.rounds)), *off])


def _byes(season: Season, entrants: Iterable[Entrant]) -> dict[dt.date | None, list[Entrant]]:
    resting: defaultdict[dt.date | None, list[Entrant]] = defaultdict(list)
    for division in season.divisions():
        teams = [entrant for entrant in entrants if entrant.competition_id == division.pk]
        matches = Match.objects.standing().filter(competition=division)
        for date, found in byes(teams, matches.select_related("home", "away")).items():
            resting[date] += found
    return resting


def _nights(
    matches: Iterable[Match], resting: Mapping[dt.date | None, list[Entrant]]
) -> list[tuple[dt.date | None, list[Match], list[Entrant]]]:
    """Those that want a date come first."""
    nights = groupby(matches, lambda match: match.date)
    found = [(date, list(night), resting.get(date, [])) for date, night in nights]
    return sorted(found, key=lambda night: night[0] is not None)
