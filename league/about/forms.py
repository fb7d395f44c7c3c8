"""The secretary's forms for the badge, a page, a PDF, a committee member and a diary date."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms

from league.about.models import DOCUMENT_MB, PAGE_LENGTH
from league.cards.photos import LARGEST_MB
from league.clubs.models import MEETING_NOTE_LENGTH, PHONE_LENGTH, League, Meeting
from league.common.forms import OperationForm
from league.common.names import NAME_LENGTH
from league.fixtures.forms import DayField

PHONE_NUMBER = re.compile(r"\+?[0-9() -]{6,}")
EMAIL_LENGTH = 254


class ReadersField(forms.TypedChoiceField):
    """True if it is for captains only."""

    def __init__(self) -> None:
        super().__init__(
            label="Who can read it?",
            choices=[(False, "Everyone"), (True, "Captains only")],
            coerce=lambda chosen: chosen == "True",
            initial=False,
            widget=forms.RadioSelect,
        )


class LongTextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        """No `maxlength`: a browser would cut a long paste short without a word."""
        return {"rows": 14, "class": "prose"}


class BadgeForm(OperationForm):
    refusal_field = "picture"

    picture = forms.FileField(
        label="Choose a picture",
        help_text=f"A PNG, JPEG or WebP, of up to {LARGEST_MB} MB. A square one looks best.",
        widget=forms.FileInput(attrs={"accept": "image/png,image/jpeg,image/webp"}),
        error_messages={"required": "Choose a picture first."},
    )


class PageForm(OperationForm):
    refusal_field = "title"

    title = forms.CharField(max_length=NAME_LENGTH, error_messages={"required": "Give it a title."})
    text = LongTextField(
        label="What it says",
        help_text="Type or paste it. Start a line with # for a heading, or with - for a list.",
        required=False,
        max_length=PAGE_LENGTH,
        widget=forms.Textarea,
        error_messages={
            "max_length": f"A page can have {PAGE_LENGTH:,} characters. Split it, or attach a PDF."
        },
    )
    captains_only = ReadersField()
    seen = forms.CharField(required=False, widget=forms.HiddenInput)


class DocumentForm(OperationForm):
    prefix = "pdf"
    refusal_field = "file"

    file = forms.FileField(
        label="Choose a PDF",
        help_text=f"Up to {DOCUMENT_MB} MB.",
        widget=forms.FileInput(attrs={"accept": "application/pdf,.pdf"}),
        error_messages={"required": "Choose a PDF first."},
    )
    title = forms.CharField(
        label="What to call it",
        help_text="Leave it empty to use the file’s name.",
        max_length=NAME_LENGTH,
        required=False,
    )
    captains_only = ReadersField()

    def chosen_title(self) -> str:
        stem = re.sub(r"(?i)\.pdf$", "", self.cleaned_data["file"].name).replace("_", " ").strip()
        return str(self.cleaned_data["title"] or stem[:NAME_LENGTH] or "Document")


class OfficerForm(OperationForm):
    job = forms.CharField(help_text="Such as Chair or Treasurer.", max_length=NAME_LENGTH)
    name = forms.CharField(max_length=NAME_LENGTH)
    phone = forms.RegexField(
        f"^{PHONE_NUMBER.pattern}$",
        max_length=PHONE_LENGTH,
        required=False,
        strip=True,
        widget=forms.TelInput,
        error_messages={"invalid": "Type one number, like 01632 960123."},
    )
    phone_is_public = forms.BooleanField(
        label="They are happy for anyone to see this number", required=False
    )
    email = forms.EmailField(label="E-mail", max_length=EMAIL_LENGTH, required=False)
    email_is_public = forms.BooleanField(
        label="They are happy for anyone to see this address", required=False
    )


class MeetingForm(OperationForm):
    kind = forms.ChoiceField(
        label="What is it?",
        choices=Meeting.Kind,
        initial=Meeting.Kind.MEETING,
        widget=forms.RadioSelect,
    )
    title = forms.CharField(
        help_text="Such as AGM or Presentation night.",
        max_length=NAME_LENGTH,
        error_messages={"required": "Give it a title."},
    )
    date = DayField()
    starts_at = forms.TimeField(
        label="Starts at (optional)",
        required=False,
        widget=forms.TimeInput(format="%H:%M", attrs={"type": "time"}),
    )
    note = forms.CharField(
        label="Note (optional)",
        help_text="Anyone can read the diary.",
        max_length=MEETING_NOTE_LENGTH,
        required=False,
    )

    def __init__(self, league: League, data: Mapping[str, Any] | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["pub"] = forms.ModelChoiceField(
            league.pubs.order_by("name"),
            label="Where",
            empty_label="Somewhere else, or not yet known",
            required=False,
        )
        self.order_fields(["kind", "title", "date", "starts_at", "pub"])
