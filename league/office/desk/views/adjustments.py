from collections.abc import Mapping
from typing import Any

from django import forms
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.clubs.guard import office_page, secretary_view
from league.clubs.models import League
from league.common.errors import Refusal
from league.common.forms import CountField, OperationForm
from league.fixtures.forms import DayField
from league.office.desk.adjustments import (
    EVERY_TABLE,
    give_adjustment,
    remove_adjustment,
    restore_adjustment,
    tables_meant,
)
from league.office.desk.views.fields import team_field, teams_of
from league.seasons.guard import season_view
from league.seasons.models import REASON_LENGTH, Adjustment, Entrant, Season
from league.seasons.points import MOST_POINTS
from league.seasons.rulebook import Rulebook
from scoring.words import listed

DEDUCT, ADD = -1, 1


class AdjustmentForm(OperationForm):
    sign = forms.TypedChoiceField(
        label="Deduction or bonus?",
        choices=[(DEDUCT, "Deduct points"), (ADD, "Give a bonus")],
        coerce=int,
        initial=DEDUCT,
        widget=forms.RadioSelect,
    )
    points = CountField(label="How many points?", min_value=1, max_value=MOST_POINTS)
    reason = forms.CharField(
        help_text="Everyone sees this under the table.",
        max_length=REASON_LENGTH,
        error_messages={"required": "Say why, such as: Late card, 6 October."},
    )
    date = DayField(
        label="Counts from", help_text="Earlier weeks’ tables stay as they were.", required=False
    )

    def __init__(
        self, season: Season, data: Mapping[str, Any] | None, initial: dict[str, Any]
    ) -> None:
        super().__init__(data, initial=initial)
        tables = _table_choices(season.rulebook)
        self.fields["team"] = team_field(teams_of(season))
        self.fields["table"] = forms.ChoiceField(
            label="In which table?",
            choices=tables,
            initial=tables[0][0] if len(tables) == 1 else None,
            widget=forms.HiddenInput if len(tables) == 1 else forms.RadioSelect,
            error_messages={"required": "Choose a table."},
        )
        self.order_fields(["team", "sign", "points", "table", "reason", "date"])


def _table_choices(rulebook: Rulebook) -> list[tuple[str, str]]:
    totals = [table for table in rulebook.tables if table.adds]

    def label(key: str, name: str) -> str:
        keys = {table.key for table in tables_meant(rulebook, key)}
        also = [total.name for total in totals if keys & set(total.adds)]
        return f"{name} (carried into {listed(also)})" if also else name

    choices = [
        (table.key, f"{table.name} only" if table.adds else label(table.key, table.name))
        for table in rulebook.tables
    ]
    if len(every := tables_meant(rulebook, EVERY_TABLE)) > 1:
        names = listed(table.name for table in every)
        choices.append((EVERY_TABLE, label(EVERY_TABLE, f"Each of {names}")))
    return choices


class UndoForm(forms.Form):
    """Carries a removed adjustment, signed so that it comes back just as it was."""

    undo = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, season: Season, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.season = season

    @staticmethod
    def signed(removed: Adjustment) -> str:
        fields = forms.model_to_dict(removed) | {"date": removed.date and str(removed.date)}
        return signing.dumps(fields, salt="adjustment")

    def clean_undo(self) -> Adjustment:
        try:
            fields = signing.loads(self.cleaned_data["undo"], salt="adjustment")
            entrants = Entrant.objects.filter(competition__season=self.season)
            return Adjustment(**fields | {"entrant": entrants.get(pk=fields["entrant"])})
        except (signing.BadSignature, Entrant.DoesNotExist) as error:
            raise forms.ValidationError("That can no longer be undone.") from error


def _address(season: Season, **query: str) -> str:
    """It names the season, so that a page left open cannot change the next one."""
    return reverse("adjustments", args=[season.league.slug], query={"season": season.slug, **query})


@season_view
def adjustments(request: HttpRequest, current: Season) -> HttpResponse:
    league, asked = current.league, request.GET.dict()
    season = get_object_or_404(league.seasons, slug=asked.get("season", current.slug))
    removed = UndoForm(season, request.POST or asked)
    if "undo" in request.POST:
        if not removed.is_valid():
            raise Refusal("That can no longer be undone. Give the points again instead.")
        restore_adjustment(removed.cleaned_data["undo"], by=request.user)
        return redirect(_address(season, saved=""))
    form = AdjustmentForm(season, request.POST or None, {"date": league.today(), **asked})

    def give() -> None:
        data = form.cleaned_data
        points = data["sign"] * data["points"]
        details = data["reason"], data["table"], data["date"]
        give_adjustment(data["team"], points, *details, by=request.user)

    if form.attempt(give):
        return redirect(_address(season, saved=""))
    names = {table.key: table.name for table in season.rulebook.tables}
    given = Adjustment.objects.filter(entrant__competition__season=season)
    return office_page(
        request,
        league,
        "office/desk/adjustments.html",
        season=season,
        here=_address(season),
        others=league.seasons.exclude(pk=season.pk),
        form=form,
        removed=removed if removed.is_valid() else None,
        given=[
            (each, names.get(each.table, each.table))
            for each in given.select_related("entrant__team").reverse()
        ],
    )


@require_POST
@secretary_view
def remove(request: HttpRequest, league: League, adjustment_id: int) -> HttpResponse:
    ours = Adjustment.objects.filter(entrant__competition__season__league=league)
    if (found := ours.filter(pk=adjustment_id).first()) is None:
        raise Refusal("Those points have been removed already.")
    remove_adjustment(found, by=request.user)
    return redirect(_address(found.entrant.competition.season, undo=UndoForm.signed(found)))
