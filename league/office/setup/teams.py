"""Pasting the teams and pubs. What was understood is shown before any of it is saved."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.clubs.guard import office_page
from league.common.names import name_key
from league.office.setup.forms import TeamsForm
from league.seasons.guard import season_view
from league.seasons.models import Entrant, Season
from league.sheets.teams import TeamRow, add_teams, read_teams
from scoring.words import counted


@season_view
def paste_teams(request: HttpRequest, season: Season) -> HttpResponse:
    form = TeamsForm(request.POST or None)
    rows: list[TeamRow] = []
    if form.attempt(lambda: read_teams(form.cleaned_data["teams"])):
        rows = form.outcome
        # A list that was edited after it was shown is shown again.
        agreed = request.POST.get("agreed") == _digest(rows)
        if agreed and form.attempt(lambda: add_teams(season, rows, by=request.user)):
            return redirect("set-up", season.league.slug)
    divisions: dict[str, list[TeamRow]] = defaultdict(list)
    for row in rows:
        divisions[row.division].append(row)
    return office_page(
        request,
        season.league,
        "office/setup/teams.html",
        form=form,
        count=len(rows),
        divisions=dict(divisions),
        digest=_digest(rows),
        crowded=_crowded_pubs(rows),
        entered=Entrant.objects.filter(competition__in=season.divisions()).count(),
    )


def _digest(rows: Sequence[TeamRow]) -> str:
    return hashlib.sha256(repr(rows).encode()).hexdigest()[:16]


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
