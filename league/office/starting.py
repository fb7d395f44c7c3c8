"""Starting a league from an invitation."""

import zoneinfo
from typing import Any

from django import forms
from django.db import transaction

from league.access.actors import Actor
from league.clubs.models import League, Weekday
from league.clubs.operations import create_league
from league.common.forms import OperationForm
from league.common.names import NAME_LENGTH
from league.seasons.operations import create_season
from league.seasons.presets import PRESETS


def _time_zones() -> list[tuple[str, str]]:
    places = (name for name in zoneinfo.available_timezones() if "/" in name)
    return [(name, name.replace("_", " ")) for name in sorted(places) if not name.startswith("Etc")]


def _default(field: str) -> Any:
    return getattr(League(), field)


class StartLeagueForm(OperationForm):
    name = forms.CharField(label="League's name", max_length=NAME_LENGTH)
    season = forms.CharField(
        label="This season's name", max_length=NAME_LENGTH, help_text="Such as 2026-27."
    )
    preset = forms.ChoiceField(
        label="What is played on a night?",
        choices=[(key, preset.name) for key, preset in PRESETS.items()],
        initial=next(iter(PRESETS)),
        widget=forms.RadioSelect,
    )
    match_night = forms.TypedChoiceField(
        choices=Weekday.choices, coerce=int, initial=_default("match_night")
    )
    start_time = forms.TimeField(
        initial=_default("start_time"), widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    time_zone = forms.ChoiceField(choices=_time_zones, initial=_default("time_zone"))


@transaction.atomic
def start_league(name: str, season: str, preset: str, *, by: Actor, **details: Any) -> League:
    league = create_league(name, by=by, **details)
    create_season(league, season, PRESETS[preset].rulebook, by=by)
    return league
