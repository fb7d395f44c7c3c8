"""The forms for changing a team, a division or a pub, and for withdrawing a team."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from django import forms

from league.clubs.forms import ContactForm, NameForm, PubForm
from league.clubs.models import Pub, Team, Weekday
from league.common.errors import Refusal
from league.common.forms import CountField, OperationForm
from league.common.names import NAME_LENGTH
from league.fixtures.forms import WarningForm
from league.fixtures.values import ROUNDS
from league.office.divisions import MOST_MATCHES_A_NIGHT, Arrangements
from league.office.models import Treatment
from league.office.teams import (
    CannotMove,
    TeamDetails,
    place_of,
)
from league.seasons.models import Competition, Entrant, Season
from league.tables.forms import team_field, teams_of

LONGEST_ENTRIES = 50_000
MOVING_DIVISION = "Changing this deletes the team’s fixtures. A team with results cannot move."


class TeamForm(ContactForm, NameForm):
    field_order = ["name", "pub", "division", "paper_only"]

    pub = forms.ModelChoiceField(Pub.objects.none(), required=False, empty_label="No pub yet")
    division = forms.ModelChoiceField(
        Competition.objects.none(), required=False, empty_label="Not playing this season"
    )
    paper_only = forms.BooleanField(label="They use only paper cards", required=False)
    contact_email = forms.EmailField(
        label="Captain’s e-mail address (optional)",
        help_text="For your reminders. Only secretaries see it.",
        max_length=254,
        required=False,
        widget=forms.EmailInput({"autocomplete": "off"}),
    )

    def __init__(self, season: Season, data: Any, team: Team | None = None) -> None:
        super().__init__(data)
        divisions = season.divisions().filter(played_by=Competition.PlayedBy.TEAMS)
        choices = {"pub": season.league.pubs.order_by("name"), "division": divisions}
        for name, queryset in choices.items():
            self.fields[name].queryset = queryset  # type: ignore[attr-defined]
        if team is None:
            self.initial = {"division": divisions.last()}
            return
        place = place_of(team, season)
        self.initial = forms.model_to_dict(team) | {"division": place and place.competition_id}
        if place and (place.home_matches.exists() or place.away_matches.exists()):
            self.fields["division"].help_text = MOVING_DIVISION

    def refuse(self, refusal: Refusal) -> None:
        self.add_error("division" if isinstance(refusal, CannotMove) else "name", str(refusal))

    def details(self) -> TeamDetails:
        return TeamDetails(**self.cleaned_data)


class DivisionForm(OperationForm):
    name = forms.CharField(max_length=NAME_LENGTH)
    night = forms.TypedChoiceField(
        label="Its match night",
        choices=[("", "The league’s"), *Weekday.choices],
        coerce=int,
        empty_value=None,
        required=False,
    )
    promoted = CountField(label="Teams that go up", max_value=20, initial=0)
    relegated = CountField(label="Teams that go down", max_value=20, initial=0)
    meetings = CountField(
        label="Times that each two teams meet",
        help_text="Making the fixtures fills this in. It tells when a title is won.",
        min_value=ROUNDS[0],
        max_value=ROUNDS[-1],
        required=False,
    )
    played_by = forms.ChoiceField(
        label="Played by", choices=Competition.PlayedBy.choices, required=False
    )
    venue = forms.ModelChoiceField(
        Pub.objects.none(), label="Where it is played", empty_label="Choose a pub", required=False
    )
    new_pub = forms.CharField(
        label="Or a pub that is not listed", max_length=NAME_LENGTH, required=False
    )
    matches_a_night = CountField(
        label="Matches a night for each player or pair",
        help_text="They are played in turn, on one board.",
        min_value=1,
        max_value=MOST_MATCHES_A_NIGHT,
        required=False,
    )

    def __init__(self, division: Competition, data: Any) -> None:
        super().__init__(data, initial=forms.model_to_dict(division))
        self.division = division
        pubs = division.season.league.pubs.order_by("name")
        self.fields["venue"].queryset = pubs  # type: ignore[attr-defined]
        if not division.of_players:
            del self.fields["venue"], self.fields["new_pub"], self.fields["matches_a_night"]
            return
        if not pubs:
            del self.fields["venue"]
            self.fields["new_pub"].label = "The pub where it is played"
        for name in ("promoted", "relegated", "meetings"):
            noun = f"{division.entrant_noun}s"
            label = str(self.fields[name].label)
            self.fields[name].label = label.replace("Teams", noun.title()).replace("teams", noun)

    def usual(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "played_by"]

    def arrangements(self) -> Arrangements:
        answers = self.cleaned_data
        return Arrangements(
            answers["night"],
            answers["played_by"] or self.division.played_by,
            answers.get("new_pub") or answers.get("venue"),
            answers.get("matches_a_night") or 1,
        )


class EntriesForm(OperationForm):
    """The players or pairs to add to a division."""

    refusal_field = "names"

    names = forms.CharField(
        max_length=LONGEST_ENTRIES,
        strip=False,  # line numbers in messages must match the box
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
        error_messages={"required": "Type the names first."},
    )

    def __init__(self, division: Competition, data: Any) -> None:
        super().__init__(data)
        self.fields["names"].label = f"Add {division.entrant_noun}s, one to a line"
        like = "Like Ann Ash & Bob Birch. " * (division.played_by == Competition.PlayedBy.PAIRS)
        self.fields["names"].help_text = f"{like}A name that the league does not have is added."


class EditTeamForm(WarningForm, TeamForm):
    """A new pub may have no board free for the team's matches."""


class EditPubForm(WarningForm, PubForm):
    correction = forms.BooleanField(
        label="This corrects a mistake",
        help_text="Otherwise past matches keep the old name and address.",
        required=False,
    )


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
        self.today = season.league.today()

    def answers(self) -> tuple[Entrant, Treatment, dt.date]:
        return self.cleaned_data["team"], self.cleaned_data["treatment"], self.today
