import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from league.common.forms import CountField, OperationForm
from league.cups.arranging import Arrangement
from league.cups.models import HOW_LENGTH, Cup, Round
from league.cups.results import TieResult
from league.fixtures.forms import DayField, WarningForm

# Wide enough for any season, and narrow enough to catch a mistyped year.
FURTHEST = dt.timedelta(days=730)


class DatesForm(WarningForm):
    def __init__(self, cup: Cup, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        rounds = Round.objects.filter(competition__in=cup.competitions)
        self.rounds = list(rounds.select_related("competition", "venue"))
        start, far = cup.season.starts_on, "That is years from this season. Check the year."
        for each in self.rounds:
            self.fields[f"date-{each.pk}"] = DayField(
                label="When",
                initial=each.date,
                required=False,
                validators=[
                    MinValueValidator(start - FURTHEST, far),
                    MaxValueValidator(start + FURTHEST, far),
                ],
            )
            self.fields[f"venue-{each.pk}"] = forms.ModelChoiceField(
                cup.season.league.pubs.order_by("name"),
                label="Where",
                empty_label="At home",
                initial=each.venue,
                required=False,
            )

    def rows(self) -> list[tuple[Round, forms.BoundField, forms.BoundField]]:
        return [(each, self[f"date-{each.pk}"], self[f"venue-{each.pk}"]) for each in self.rounds]

    def plans(self) -> dict[Round, Arrangement]:
        """Only for the rounds that were on the page, which a new plate's may not have been."""
        return {
            each: Arrangement(self.cleaned_data[date.name], self.cleaned_data[venue.name])
            for each, date, venue in self.rows()
            if date.name in self.data
        }


class HatForm(OperationForm):
    """A number for each name: the order in which they came out."""

    def __init__(
        self, hat: Mapping[int, str], draw: Sequence[int] | None, data: Mapping[str, Any] | None
    ) -> None:
        super().__init__(data)
        places = {key: place for place, key in enumerate(draw or (), 1)}
        for key in sorted(hat, key=lambda key: places.get(key, 0)):
            self.fields[f"name-{key}"] = CountField(
                label=hat[key], initial=places.get(key), min_value=1, max_value=len(hat)
            )

    def clean(self) -> None:
        taken: dict[int, str] = {}
        for name, place in list(self.cleaned_data.items()):
            if place in taken:
                self.add_error(name, f"{self[taken[place]].label} is number {place} too.")
            taken.setdefault(place, name)

    def order(self) -> list[int]:
        names = sorted(self.cleaned_data, key=self.cleaned_data.__getitem__)
        return [int(name.removeprefix("name-")) for name in names]


class DeciderForm(OperationForm):
    def __init__(self, result: TieResult, data: Mapping[str, Any] | None) -> None:
        decided = result.decided_for is not None
        super().__init__(data, initial={"how": result.tie.how if decided else ""})
        self.fields["winner"] = forms.TypedChoiceField(
            label="Who won the decider?" if result.is_level else "Award the tie to",
            choices=list(enumerate(side.name for side in result.match.sides)),
            coerce=int,
            initial=result.decided_for,
            widget=forms.RadioSelect,
            error_messages={"required": "Choose a side."},
        )
        self.fields["how"] = forms.CharField(
            label="How? (optional)" if result.is_level else "Why?",
            help_text="Such as “one leg of 1001”." if result.is_level else "Everyone sees this.",
            max_length=HOW_LENGTH,
            required=not result.is_level,
            error_messages={"required": "Give a reason."},
        )
