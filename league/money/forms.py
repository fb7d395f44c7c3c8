"""The treasurer's forms."""

import re
import uuid

from django import forms
from django.http import QueryDict

from league.common.errors import Refusal
from league.common.forms import CountField, OperationForm
from league.common.names import NAME_LENGTH
from league.fixtures.forms import DayField
from league.fixtures.models import Match
from league.money.amounts import plain_amount, read_amount
from league.money.models import (
    HOW_TO_PAY_LENGTH,
    NOTE_LENGTH,
    TITLE_LENGTH,
    Book,
    Charge,
    Line,
)
from league.money.prizes import PrizeList
from league.seasons.models import Competition, Season

Kind = Line.Kind


class AmountField(forms.Field):
    """Typed in pounds and pence, and held in pence."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off", "size": 7})
    default_error_messages = {"required": "Type an amount, like 10 or 4.50."}

    def prepare_value(self, value: object) -> object:
        return plain_amount(value) if isinstance(value, int) else value

    def to_python(self, value: str | None) -> int | None:
        try:
            return read_amount(value) if value and value.strip() else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class BookForm(OperationForm):
    refusal_field = "currency"

    currency = forms.ChoiceField(choices=Book.Currency.choices)
    how_to_pay = forms.CharField(
        help_text="Such as the bank details. Captains see it on their statements and reminders.",
        max_length=HOW_TO_PAY_LENGTH,
        required=False,
        widget=forms.Textarea(attrs={"rows": 3, "class": "prose"}),
    )


class ChargeForm(OperationForm):
    """It has only the boxes that this kind of charge uses."""

    EXPLANATIONS = {
        Charge.Kind.ENTRY: "Once for each team in a division.",
        Charge.Kind.CUP: "For each team in a cup. Name a singles or pairs cup to charge for that.",
        Charge.Kind.SIGNING: "For each player in a squad.",
        Charge.Kind.TRANSFER: "The player’s new team pays.",
        Charge.Kind.MATCH: "Each side pays once the card is sent. A walkover is free.",
        Charge.Kind.LATE: "Proposed for the home side.",
        Charge.Kind.UNSIGNED: "Proposed for a side that lets its time to confirm a card run out.",
        Charge.Kind.WALKOVER: "Proposed for a side that does not turn up.",
        Charge.Kind.CANCELLED: "Proposed for a side that gives a walkover before the night.",
        Charge.Kind.INELIGIBLE: "Proposed when a line-up breaks the league’s rules.",
        Charge.Kind.MEETING: "Proposed from a meeting’s register.",
    }
    ANY_COMPETITION = {
        Charge.Kind.ENTRY: "Every division",
        Charge.Kind.CUP: "Every team cup",
        Charge.Kind.MATCH: "Every division",
    }
    FOR_EVERY_CARD = (Charge.Kind.LATE, Charge.Kind.UNSIGNED)

    amount = AmountField(label="Price")
    competition = forms.ModelChoiceField(Competition.objects.none(), label="For", required=False)
    days = CountField(label="Days allowed after the match", max_value=60, initial=2)
    apologies = CountField(
        label="Apologies accepted from a team in a season",
        help_text="Leave it empty if apologies always excuse them.",
        max_value=99,
        required=False,
    )
    most = CountField(
        label="Most fines for a team in a season",
        help_text="Leave it empty for no limit.",
        min_value=1,
        max_value=99,
        required=False,
    )
    since = DayField(
        label="Only from", help_text="Leave it empty for the whole season.", required=False
    )
    correct = forms.BooleanField(
        label="The old price was a mistake: correct what has been charged", required=False
    )

    def __init__(self, data: QueryDict | None, charge: Charge) -> None:
        super().__init__(data, initial=vars(charge) if charge.pk else None)
        kind = Charge.Kind(charge.kind)
        self.explanation = self.EXPLANATIONS[kind]
        choices = charge.season.competitions.all()
        if kind == Charge.Kind.ENTRY:
            choices = charge.season.divisions()
        elif kind == Charge.Kind.CUP:
            choices = choices.filter(cup__isnull=False)
        self.fields["competition"] = forms.ModelChoiceField(
            choices, label="For", empty_label=self.ANY_COMPETITION.get(kind), required=False
        )
        has_a_choice = len(choices) > 1 or (kind == Charge.Kind.CUP and bool(choices))
        wanted = {
            "competition": kind in self.ANY_COMPETITION and has_a_choice and not charge.pk,
            "days": kind == Charge.Kind.LATE,
            "apologies": kind == Charge.Kind.MEETING,
            "most": kind == Charge.Kind.MEETING,
            "since": kind not in (Charge.Kind.ENTRY, Charge.Kind.CUP),
            "correct": charge.pk and not charge.is_fine,
        }
        self.fields = {name: box for name, box in self.fields.items() if wanted.get(name, True)}
        if not charge.pk and kind in self.FOR_EVERY_CARD:
            self._leave_out_past_nights(charge.season)

    def _leave_out_past_nights(self, season: Season) -> None:
        """Or a book begun in mid-season would open with months of cards to rule on."""
        tonight = season.league.night()
        if Match.objects.filter(competition__season=season, date__lt=tonight).exists():
            self.initial["since"] = tonight
            self.fields["since"].help_text = "Empty it to go back over the whole season’s cards."


class LineForm(OperationForm):
    """Each drawing has its own token, so that sending it twice writes one line."""

    refusal_field = "amount"

    token = forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4)
    amount = AmountField()


class PaymentForm(LineForm):
    """The button that is tapped gives the method."""

    method = forms.ChoiceField(choices=Line.Method.choices, widget=forms.HiddenInput)
    date = DayField(label="Paid on", help_text="Leave it empty for today.", required=False)
    note = forms.CharField(max_length=NOTE_LENGTH, required=False)


class ByHandForm(LineForm):
    """A fee, fine or credit that nothing on a card can show."""

    field_order = ["kind", "title", "amount"]

    kind = forms.ChoiceField(
        label="Add",
        choices=[(Kind.FINE, "A fine"), (Kind.FEE, "A fee"), (Kind.CREDIT, "A credit")],
    )
    title = forms.CharField(
        label="What for",
        help_text="Such as Unsigned card, or Owed from last year.",
        max_length=TITLE_LENGTH,
        error_messages={"required": "Say what it is for."},
    )


class CashForm(LineForm):
    """Money that is no team's."""

    field_order = ["kind", "title", "amount"]

    kind = forms.ChoiceField(
        label="Add",
        choices=[
            (kind, kind.label)
            for kind in (Kind.SPENDING, Kind.INCOME, Kind.OPENING, Kind.BANKED, Kind.DRAWN)
        ],
    )
    title = forms.CharField(
        label="What for",
        help_text="Such as Trophies, or Raffle. The balance sheet adds up lines that say the same.",
        max_length=TITLE_LENGTH,
        required=False,
    )
    method = forms.ChoiceField(
        label="By", choices=[(Line.Method.CASH, "Cash"), (Line.Method.TRANSFER, "The bank")]
    )
    date = DayField(help_text="Leave it empty for today.", required=False)


class DoorForm(LineForm):
    """What a competition night took at the door, in cash."""

    field_order = ["players", "amount"]

    players = CountField(label="Players who paid", min_value=1)
    amount = AmountField(label="Each paid")


class ReasonForm(OperationForm):
    refusal_field = "reason"

    reason = forms.CharField(
        max_length=NOTE_LENGTH, error_messages={"required": "Give a reason, for the record."}
    )


class MeetingForm(OperationForm):
    title = forms.CharField(label="Meeting", max_length=NAME_LENGTH, initial="League meeting")
    date = DayField()


class PrizesForm(OperationForm):
    """A box for each table and cup, holding its prizes from first place down."""

    def __init__(self, data: QueryDict | None, lists: list[PrizeList]) -> None:
        super().__init__(data)
        for each in lists:
            self.fields[each.key] = PrizesField(
                label=each.title,
                initial=" ".join(plain_amount(n).removesuffix(".00") for n in each.amounts),
                required=False,
            )


class PrizesField(forms.Field):
    def to_python(self, value: str | None) -> list[int]:
        if re.search(r",[0-9]", value or ""):  # "130,100" could be one prize or two
            raise forms.ValidationError("Put a space between prizes, and no comma inside one.")
        try:
            return [read_amount(word) for word in re.findall(r"[^\s,;]+", value or "")]
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
