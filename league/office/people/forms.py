import re
from typing import Any

from django import forms

from league.clubs.models import ADDRESS_LENGTH, PHONE_LENGTH, Pub, Team
from league.clubs.operations import MOST_BOARDS
from league.common.errors import Refusal
from league.common.forms import CountField, OperationForm
from league.common.names import NAME_LENGTH
from league.fixtures.forms import DayField
from league.fixtures.values import ROUNDS
from league.office.people.teams import CannotMove, TeamDetails, place_of
from league.seasons.models import Competition, Season

LONGEST_PASTE = 10_000
MOVING_DIVISION = "Changing this deletes the team’s fixtures. A team with results cannot move."


class NameForm(OperationForm):
    """Its operation refuses only a name, so that is where the refusal is shown."""

    refusal_field = "name"

    name = forms.CharField(max_length=NAME_LENGTH, error_messages={"required": "Type a name."})


class TeamForm(NameForm):
    pub = forms.ModelChoiceField(Pub.objects.none(), required=False, empty_label="No pub yet")
    division = forms.ModelChoiceField(
        Competition.objects.none(), required=False, empty_label="Not playing this season"
    )
    paper_only = forms.BooleanField(label="They use only paper cards", required=False)
    contact_phone = forms.CharField(
        label="Captain’s mobile (optional)",
        help_text="For your reminders. Only secretaries see this and the e-mail address.",
        max_length=PHONE_LENGTH,
        required=False,
        widget=forms.TelInput({"autocomplete": "off"}),
    )
    contact_email = forms.EmailField(
        label="Captain’s e-mail address (optional)",
        max_length=254,
        required=False,
        widget=forms.EmailInput({"autocomplete": "off"}),
    )

    def __init__(self, season: Season, data: Any, team: Team | None = None) -> None:
        super().__init__(data)
        choices = {"pub": season.league.pubs.order_by("name"), "division": season.divisions()}
        for name, queryset in choices.items():
            self.fields[name].queryset = queryset  # type: ignore[attr-defined]
        if team is None:
            self.initial = {"division": season.divisions().last()}
            return
        place = place_of(team, season)
        self.initial = forms.model_to_dict(team) | {"division": place and place.competition_id}
        if place and (place.home_matches.exists() or place.away_matches.exists()):
            self.fields["division"].help_text = MOVING_DIVISION

    def clean_contact_phone(self) -> str:
        phone: str = self.cleaned_data["contact_phone"]
        digits = re.sub("[^0-9]", "", phone)
        if phone and not (re.fullmatch(r"\+?[0-9 ().-]+", phone) and 7 <= len(digits) <= 15):
            raise forms.ValidationError("Type one number, like 07700 900123.")
        return phone

    def refuse(self, refusal: Refusal) -> None:
        self.add_error("division" if isinstance(refusal, CannotMove) else "name", str(refusal))

    def details(self) -> TeamDetails:
        return TeamDetails(**self.cleaned_data)


class DivisionForm(OperationForm):
    name = forms.CharField(max_length=NAME_LENGTH)
    promoted = CountField(label="Teams that go up", max_value=20, initial=0)
    relegated = CountField(label="Teams that go down", max_value=20, initial=0)
    meetings = CountField(
        label="Times that each two teams meet",
        help_text="Until this is known, nobody is marked as champions, promoted or relegated.",
        min_value=ROUNDS[0],
        max_value=ROUNDS[-1],
        required=False,
    )


class PubForm(NameForm):
    address = forms.CharField(
        label="Address (optional)",
        help_text="Shown to visiting teams.",
        max_length=ADDRESS_LENGTH,
        required=False,
    )
    boards = CountField(
        help_text="How many matches it can hold on one night.",
        initial=1,
        min_value=1,
        max_value=MOST_BOARDS,
    )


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


class TransferForm(OperationForm):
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
