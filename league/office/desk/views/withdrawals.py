from collections.abc import Mapping
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from league.clubs.guard import office_page
from league.common.forms import OperationForm
from league.cups.reading import abandoned_ties
from league.fixtures.models import Match, no_result
from league.office.desk.models import Treatment, Withdrawal
from league.office.desk.views.fields import team_field, teams_of
from league.office.desk.withdrawals import reinstate_team, withdraw_team
from league.seasons.guard import season_view
from league.seasons.models import Entrant, Season
from league.tables.results import read_season
from league.tables.standings import standings


class WithdrawalForm(OperationForm):
    treatment = forms.TypedChoiceField(
        label="What do your rules say?",
        help_text="A half is one time round the division, playing each other team once.",
        choices=Treatment.choices,
        coerce=Treatment,
        widget=forms.RadioSelect,
        error_messages={"required": "Choose what happens to their matches."},
    )

    def __init__(self, season: Season, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.fields["team"] = team_field(teams_of(season).filter(withdrawn_on=None))
        self.order_fields(["team"])


def _outcome(withdrawal: Withdrawal, season: Season) -> dict[str, Any]:
    """Everything is read now, as the withdrawal is about to be rolled back."""
    division, table = withdrawal.entrant.competition, season.rulebook.main_table
    matches = Match.objects.with_names()
    conceded = list(matches.filter(conceded_by=withdrawal).standing())
    late = Q(conceded_by=withdrawal) | Q(no_result(), struck_out_by=withdrawal)
    overdue = list(matches.filter(late, date__lt=season.league.night()).distinct())
    return {
        "withdrawal": withdrawal,
        "standings": standings(read_season(season), division, table),
        "has_totals": division.entrants.exclude(carried_forward=None).exists(),
        "conceded": conceded,
        "overdue": overdue,
        "struck_out": list(matches.filter(struck_out_by=withdrawal)),
    }


@season_view
def withdrawals(request: HttpRequest, season: Season) -> HttpResponse:
    form = WithdrawalForm(season, request.POST or None)
    preview: dict[str, Any] = {}

    @transaction.atomic
    def withdraw() -> None:
        team, treatment = form.cleaned_data["team"], form.cleaned_data["treatment"]
        withdrawal = withdraw_team(team, treatment, season.league.today(), by=request.user)
        if "confirm" not in request.POST:
            preview.update(_outcome(withdrawal, season))
            transaction.set_rollback(True)

    if form.attempt(withdraw) and not preview:
        return redirect(request.path)
    gone = season.withdrawn().select_related("team", "withdrawal")
    context = {"form": form, "gone": gone, "cup_ties": abandoned_ties(season), **preview}
    return office_page(request, season.league, "office/desk/withdrawals.html", **context)


@require_POST
@season_view
def reinstate(request: HttpRequest, season: Season, entrant_id: int) -> HttpResponse:
    entrant = get_object_or_404(Entrant, competition__season=season, pk=entrant_id)
    reinstate_team(entrant, by=request.user)
    return redirect("withdrawals", season.league.slug)
