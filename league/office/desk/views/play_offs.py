from collections.abc import Mapping
from functools import partial
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.clubs.guard import office_page
from league.common.errors import Refusal
from league.common.forms import OperationForm
from league.office.desk.play_offs import (
    NO_LONGER_LEVEL,
    Level,
    level_teams,
    record_play_off,
    take_back_play_off,
)
from league.seasons.guard import season_view
from league.seasons.models import PlayOffPlace, Season
from league.seasons.tie_breaks import PLAY_OFF
from league.tables.results import read_season


class PlayOffForm(OperationForm):
    def __init__(self, level: Level, placed: Mapping[int, int], posted: Mapping[str, Any]) -> None:
        self.level = level
        self.key = ".".join(str(team.pk) for team in level.teams)
        self.decided = all(team.pk in placed for team in level.teams)
        super().__init__(posted if posted.get("level") == self.key else None)
        places = [(place, ordinal(place)) for place in range(1, len(level.teams) + 1)]
        for team in level.teams:
            self.fields[f"place-{team.pk}"] = forms.TypedChoiceField(
                label=f"{team} came",
                choices=[("", "Choose"), *places],
                coerce=int,
                initial=placed.get(team.pk),
                error_messages={"required": "Say where they came."},
            )

    @property
    def places(self) -> dict[int, int]:
        return {team.pk: self.cleaned_data[f"place-{team.pk}"] for team in self.level.teams}


@season_view
def play_offs(request: HttpRequest, season: Season) -> HttpResponse:
    table = season.rulebook.table(request.GET.get("table"))
    recorded = PlayOffPlace.objects.filter(entrant__competition__season=season, table=table.key)
    placed = dict(recorded.values_list("entrant", "place"))
    levels = list(level_teams(read_season(season), table))
    choices = [PlayOffForm(level, placed, request.POST) for level in levels]
    answered = next((form for form in choices if form.is_bound), None)

    def record(form: PlayOffForm) -> None:
        record_play_off(season, table, form.places, by=request.user)

    if forgotten := request.POST.get("forget"):
        teams = [pk for pk in placed if str(pk) in forgotten.split(".")]
        take_back_play_off(season, table, teams, by=request.user)
        return redirect(request.get_full_path())
    if answered and answered.attempt(partial(record, answered)):
        return redirect(request.get_full_path())
    if request.POST and not answered:
        raise Refusal(NO_LONGER_LEVEL)
    still_level = [team for level in levels for team in level.teams]
    return office_page(
        request,
        season.league,
        "office/desk/play_offs.html",
        answered.status if answered else PlayOffForm.status,
        shown=table,
        forms=choices,
        in_rules=PLAY_OFF in table.tie_breaks,
        spare=recorded.exclude(entrant__in=still_level).select_related("entrant__team"),
    )
