"""The forms for signing, renaming, transferring and erasing players."""

from typing import Any

from django import forms

from league.clubs.forms import NameForm
from league.clubs.models import Team
from league.common.forms import OperationForm
from league.common.names import NAME_LENGTH
from league.fixtures.forms import DayField, WarningForm
from league.seasons.models import Season

LONGEST_PASTE = 10_000


class PlayerNameForm(OperationForm):
    name = forms.CharField(
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocapitalize": "words", "autocomplete": "off"}),
        error_messages={"required": "Type their name."},
    )
    refusal_field = "name"


class NamesForm(OperationForm):
    refusal_field = "names"

    names = forms.CharField(
        label="Add players",
        help_text="One name on each line. You can paste a list.",
        max_length=LONGEST_PASTE,
        strip=False,  # an error's line number must match the box
        widget=forms.Textarea({"rows": 4, "autocapitalize": "words", "spellcheck": "false"}),
        error_messages={"required": "Type or paste some names, one on each line."},
    )


class RenameForm(NameForm):
    in_the_past = forms.BooleanField(label="Correct it in closed seasons too", required=False)


class TransferForm(WarningForm):
    team = forms.ModelChoiceField(
        Team.objects.none(), label="New team", empty_label="Choose a team"
    )
    on = DayField(label="From")

    def __init__(self, season: Season, data: Any) -> None:
        super().__init__(data, initial={"on": season.league.today()})
        playing = season.league.teams.filter(entrants__competition__in=season.divisions())
        self.fields["team"].queryset = playing.distinct()  # type: ignore[attr-defined]


class EraseForm(OperationForm):
    photos = forms.BooleanField(required=False)
    contact = forms.BooleanField(required=False)
    theirs = forms.Field(required=False, widget=forms.MultipleHiddenInput)
