"""The forms for claiming a site and for sending a test e-mail."""

from django import forms

from league.common.forms import OperationForm


class ClaimForm(OperationForm):
    refusal_field = "phrase"

    phrase = forms.CharField(
        label="The phrase that you gave the installer",
        max_length=200,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )


class TestEmailForm(OperationForm):
    refusal_field = "to"

    to = forms.EmailField(label="Send a test e-mail to")
