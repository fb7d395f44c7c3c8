"""The secretary's forms for deductions and bonuses, play-offs and notices."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal
from django.core import signing
from django.db.models import QuerySet

from league.common.forms import CountField, OperationForm
from league.fixtures.forms import DayField
from league.seasons.models import REASON_LENGTH, Adjustment, Entrant, Season
from league.seasons.points import MOST_POINTS
from league.seasons.rulebook import Table, tables_in
from league.tables.models import NOTICE_LENGTH, Notice
from league.tables.operations import EVERY_TABLE, Level
from scoring.words import listed

DEDUCT, ADD = -1, 1


def teams_of(season: Season) -> QuerySet[Entrant]:
    """Those in a division's table."""
    entrants = Entrant.objects.filter(competition__in=season.divisions(), expunged=False)
    named = entrants.select_related("team", "player", "partner", "competition__season__league")
    return named.order_by("team__name", "player__name")


def team_field(teams: QuerySet[Entrant]) -> forms.Field:
    return forms.ModelChoiceField(
        teams,
        label="Team",
        empty_label="Choose a team",
        error_messages={
            "required": "Choose a team.",
            "invalid_choice": "That team has withdrawn, or is not in this season.",
        },
    )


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
        tables = _table_choices(tables_in(season.rulebooks()))
        self.fields["team"] = team_field(teams_of(season))
        self.fields["table"] = forms.ChoiceField(
            label="In which table?",
            choices=tables,
            initial=tables[0][0] if len(tables) == 1 else None,
            widget=forms.HiddenInput if len(tables) == 1 else forms.RadioSelect,
            error_messages={"required": "Choose a table."},
        )
        self.order_fields(["team", "sign", "points", "table", "reason", "date"])


def _table_choices(tables: Sequence[Table]) -> list[tuple[str, str]]:
    totals = [table for table in tables if table.adds]
    every = [table for table in tables if table.sections]

    def label(key: str, name: str) -> str:
        keys = {table.key for table in every} if key == EVERY_TABLE else {key}
        also = [total.name for total in totals if keys & set(total.adds)]
        return f"{name} (carried into {listed(also)})" if also else name

    choices = [
        (table.key, f"{table.name} only" if table.adds else label(table.key, table.name))
        for table in tables
    ]
    if len(every) > 1:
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


class LinesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and then sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NoticeForm(OperationForm):
    refusal_field = "text"

    text = LinesField(
        label="What should everyone know?",
        max_length=NOTICE_LENGTH,
        widget=forms.Textarea(attrs={"rows": 4, "class": "prose"}),
        error_messages={"required": "Write the notice first."},
    )
    last_day = DayField(
        label="Show it until",
        help_text="Leave this empty to keep it up until you take it down.",
        required=False,
    )

    def __init__(self, notice: Notice, data: Mapping[str, Any] | None) -> None:
        super().__init__(data, initial={"text": notice.text, "last_day": notice.last_day})
        self.today = notice.league.today()

    def clean_last_day(self) -> dt.date | None:
        day: dt.date | None = self.cleaned_data["last_day"]
        if day and day < self.today:
            raise forms.ValidationError("That day has passed, so nobody would see the notice.")
        return day
