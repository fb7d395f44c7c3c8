"""The forms of the set-up's steps."""

import zoneinfo
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms import model_to_dict

from league.clubs.models import League, Weekday
from league.common.errors import Refusal
from league.common.forms import OperationForm
from league.common.names import NAME_LENGTH, Named, unused_name
from league.seasons.models import Season
from league.seasons.presets import PRESETS

OWN_CARD = "own"
LONGEST_TEAM_LIST = 50_000
EXAMPLE_TEAMS = "Red Lion A, The Red Lion\nRed Lion B, The Red Lion\nPlough, The Plough"


@cache  # listing them walks the disk
def _time_zones() -> list[tuple[str, str]]:
    places = (name for name in zoneinfo.available_timezones() if "/" in name)
    return [(name, name.replace("_", " ")) for name in sorted(places) if not name.startswith("Etc")]


def _default(field: str) -> Any:
    return getattr(League(), field)


def _unused(siblings: Iterable[Named], kind: str) -> Callable[[str], None]:
    def validate(name: str) -> None:
        try:
            unused_name(name, siblings, kind)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal

    return validate


class LeagueForm(OperationForm):
    name = forms.CharField(label="League’s name", max_length=NAME_LENGTH)
    season = forms.CharField(label="This season’s name", max_length=NAME_LENGTH)
    match_night = forms.TypedChoiceField(
        choices=Weekday.choices, coerce=int, initial=_default("match_night")
    )
    start_time = forms.TimeField(
        initial=_default("start_time"), widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    time_zone = forms.ChoiceField(choices=_time_zones, initial=_default("time_zone"))

    def __init__(
        self, data: Mapping[str, Any] | None, current: Season | None = None, **initial: Any
    ) -> None:
        if current:
            initial = model_to_dict(current.league) | {"season": current.name}
        super().__init__(data, initial=initial)
        others = League.objects.exclude(seasons=current) if current else League.objects.all()
        self.fields["name"].validators.append(_unused(others, "league"))
        if current:
            earlier = current.league.seasons.exclude(pk=current.pk)
            self.fields["season"].validators.append(_unused(earlier, "season"))


class StartLeagueForm(LeagueForm):
    remove_demo = forms.BooleanField(
        label="Remove the made-up demo league, so that the site opens on mine", required=False
    )

    def __init__(self, data: Mapping[str, Any] | None, season: str, demo: bool) -> None:
        super().__init__(data, season=season)
        if not demo:
            del self.fields["remove_demo"]


class PresetForm(OperationForm):
    preset = forms.ChoiceField(
        label="Choose the nearest",
        choices=[
            *((key, preset.name) for key, preset in PRESETS.items()),
            (OWN_CARD, "None of these: I will list our games myself"),
        ],
        widget=forms.RadioSelect,
        error_messages={"required": "Choose one of these."},
    )


class TeamsForm(OperationForm):
    teams = forms.CharField(
        label="Teams and their pubs",
        max_length=LONGEST_TEAM_LIST,
        strip=False,  # line numbers in messages must match the box
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "placeholder": EXAMPLE_TEAMS}),
        error_messages={"required": "Type or paste the teams, one to a line."},
    )

    def refuse(self, refusal: Refusal) -> None:
        self.add_error("teams", ValidationError(str(refusal).splitlines()))


class NewCodeForm(OperationForm):
    replacing = forms.IntegerField(required=False, min_value=0, max_value=2**63 - 1)
