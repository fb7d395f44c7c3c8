"""The forms for a night's settings, a player's own name, and the organiser's taps."""

import uuid
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from django import forms

from league.clubs.models import League
from league.common.forms import CountField, OperationForm
from league.common.names import NAME_LENGTH
from league.cups.forms import SettingsForm
from league.fixtures.forms import DayField
from league.nights.models import MOST_BOARDS, MOST_SIDES, Night
from league.nights.operations import PUB_RULES, Plan, cup_kind
from league.seasons.models import Season

A_NAME = {"autocapitalize": "words", "autocomplete": "off"}
PLANNED = [field.name for field in fields(Plan)]


class NightForm(SettingsForm):
    """A cup's settings, with the boards and, in a league, when and where."""

    boards = CountField(
        label="How many boards or tables?", min_value=1, max_value=MOST_BOARDS, initial=2
    )

    def __init__(
        self, season: Season, kind: str, night: Night | None, data: Mapping[str, Any] | None
    ) -> None:
        super().__init__(season, cup_kind(kind), night.cup if night else None, data)
        league = season.league
        self.date = night.date if night else league.night()
        self.fields["name"].label = "Name of the competition"
        self.fields["name"].initial = f"{Night.Kind(kind).label} night"
        self.fields["legs"].label = "Length of each tie"
        self.fields["legs"].initial = 3
        if league.listed:
            self.fields |= {
                "date": DayField(label="When", initial=self.date),
                "starts_at": forms.TimeField(
                    label="Starts at",
                    initial=league.start_time,
                    required=False,
                    widget=forms.TimeInput(format="%H:%M", attrs={"type": "time"}),
                ),
                "pub": forms.ModelChoiceField(
                    league.pubs.order_by("name"),
                    label="Where",
                    empty_label="Not chosen",
                    required=False,
                ),
                "keep_apart": forms.BooleanField(
                    label="Keep team-mates apart in the first round", required=False
                ),
            }
        if night:
            self.initial.update({name: getattr(night, name) for name in PLANNED})

    def plan(self) -> Plan:
        given: dict[str, Any] = {"date": self.date} | self.cleaned_data
        return Plan(**{name: given[name] for name in PLANNED if name in given})


class PubNightForm(NightForm):
    names = forms.CharField(
        label="Who is playing?",
        help_text="One name on each line. You can add more later.",
        max_length=2 * MOST_SIDES * NAME_LENGTH,
        required=False,
        widget=forms.Textarea(attrs={"rows": 8, "class": "prose", **A_NAME}),
    )

    def __init__(self, kind: str, data: Mapping[str, Any] | None) -> None:
        season = Season(league=League(listed=False), rulebook_data=PUB_RULES.to_data())
        super().__init__(season, kind, None, data)
        self.are_pairs = kind == Night.Kind.PAIRS
        if self.are_pairs:
            self.fields["names"].help_text = "One pair on each line, like Ann & Bob."

    def clean_names(self) -> list[list[str]]:
        lines = [line for line in self.cleaned_data["names"].splitlines() if line.strip()]
        if not self.are_pairs:
            return [[line] for line in lines]
        sides = [line.replace(" and ", "&").split("&") for line in lines]
        for number, side in enumerate(sides, 1):
            if len(side) != 2:
                raise forms.ValidationError(f"Line {number} needs two names, with & between them.")
        return sides


class NameForm(OperationForm):
    """A player puts their own name down."""

    name = forms.CharField(
        label="Your name",
        max_length=NAME_LENGTH,
        widget=forms.TextInput(attrs={"list": "players", **A_NAME}),
        error_messages={"required": "Type your name."},
    )

    def __init__(self, night: Night, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        if night.kind == Night.Kind.PAIRS:
            self.fields["partner_name"] = forms.CharField(
                label="Your partner’s name",
                max_length=NAME_LENGTH,
                widget=forms.TextInput(attrs={"list": "players", **A_NAME}),
                error_messages={"required": "Type your partner’s name."},
            )


class TapForm(OperationForm):
    """Any of the organiser's buttons. `id` is new for each page, or each tap in the outbox."""

    id = forms.UUIDField(widget=forms.HiddenInput)
    tap = forms.CharField(max_length=60, widget=forms.HiddenInput)
    name = forms.CharField(label="Name", max_length=NAME_LENGTH, required=False)

    def tap_id(self) -> uuid.UUID:
        """The same for a double tap, or for a tap that is sent again after a lost answer."""
        data = self.cleaned_data
        return uuid.uuid5(data["id"], f"{data['tap']} {data['name']}")
