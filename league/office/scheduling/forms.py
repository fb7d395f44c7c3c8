import datetime as dt
from collections.abc import Mapping
from typing import Any

from django import forms

from league.clubs.models import League
from league.common.errors import Refusal
from league.common.forms import OperationForm
from league.fixtures.forms import DayField, WarningForm
from league.fixtures.values import ROUNDS, WEEK, Plan

ROUND_NAMES = ("Once", "Twice: home and away", "Three times", "Four times")
SPARE_WEEKS = 8


class WeeksField(forms.MultipleChoiceField):
    """Takes any date, as the first night may have been changed since the boxes were drawn."""

    def clean(self, value: Any) -> list[dt.date]:
        return [DayField().clean(date) for date in self.to_python(value) or []]


class LinesForm(WarningForm):
    """Shows each line of a refusal by itself."""

    def show_refusal(self, refusal: Refusal) -> None:
        for line in str(refusal).splitlines():
            self.add_error(None, line)


class PlanForm(LinesForm):
    start = DayField(label="First match night")
    rounds = forms.TypedChoiceField(
        label="How often does each team meet each other?",
        choices=list(zip(ROUNDS, ROUND_NAMES, strict=True)),
        coerce=int,
        widget=forms.RadioSelect,
    )
    off = WeeksField(required=False)
    afresh = forms.BooleanField(label="Draw a new order of matches", required=False)
    seed = forms.IntegerField(min_value=0, max_value=10**6, required=False)

    def __init__(self, present: Plan, largest: int, data: Mapping[str, Any] | None) -> None:
        super().__init__(data, initial={"start": present.start, "rounds": present.rounds})
        self.present, self.largest = present, largest

    def plan(self) -> Plan:
        """As far as it is filled in. A week off is that week's match night, whichever day it is."""
        if not self.is_bound:
            return self.present
        self.is_valid()
        data = self.cleaned_data
        start = data.get("start", self.present.start)
        off = (
            date + dt.timedelta(start.weekday() - date.weekday()) for date in data.get("off", ())
        )
        rounds = data.get("rounds", self.present.rounds)
        return Plan(start, rounds, frozenset(off), data["afresh"], data.get("seed") or 0)

    def weeks(self) -> list[tuple[dt.date, bool]]:
        """Each night that the season could reach, and whether it is off.

        A week off stays listed wherever the first night goes, so retyping that cannot lose it.
        """
        plan = self.plan()
        count = plan.rounds * self.largest + len(plan.weeks_off) + SPARE_WEEKS
        nights = [plan.start + week * WEEK for week in range(count)]
        return [(night, night in plan.weeks_off) for night in sorted({*nights, *plan.weeks_off})]


class DateForm(LinesForm):
    date = DayField(label="Or choose any date")


class VenueForm(LinesForm):
    def __init__(self, league: League, data: Mapping[str, Any] | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["pub"] = forms.ModelChoiceField(
            league.pubs.order_by("name"),
            label="Where it is played",
            empty_label="The home side’s pub",
            required=False,
        )


class SwapForm(LinesForm):
    with_return = forms.BooleanField(
        label="Swap the return match too", required=False, initial=True
    )


class AnswerForm(LinesForm):
    proposal_id = forms.IntegerField(widget=forms.HiddenInput)


class ReopenedForm(forms.Form):
    """A closure that has just been removed, as the page's address gives it."""

    prefix = "reopened"

    first = DayField()
    last = DayField()

    def __init__(self, league: League, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields["pub"] = forms.ModelChoiceField(league.pubs.all())


class ClosureForm(OperationForm):
    refusal_field = "last"

    first = DayField(label="Closed on")
    last = DayField(label="Until", help_text="Leave it empty for one night.", required=False)

    def __init__(self, league: League, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.fields["pub"] = forms.ModelChoiceField(
            league.pubs.order_by("name"),
            empty_label="Choose a pub",
            error_messages={"required": "Choose a pub."},
        )
        self.order_fields(["pub"])
