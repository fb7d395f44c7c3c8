"""The forms for signing in by a pasted link, a password or a recovery code."""

import re
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from league.access.throttle import TooManyAttempts, from_one_address, throttled
from league.common.forms import OperationForm

# From the first slash that is not part of "://".
PATH = re.compile(r"(?<![:/])(?:/[\w.-]+)+", re.ASCII)


class PastedLinkForm(OperationForm):
    """Signs in by a pasted link, for an app on the home screen, which has no address bar."""

    link = forms.CharField(
        label="Or paste your link here",
        max_length=1000,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
        error_messages={"required": "Copy the link from your message, then paste it here."},
    )

    def clean_link(self) -> str:
        """The link's path on this site. The rest of the message may have been pasted with it."""
        for found in PATH.findall(self.cleaned_data["link"]):
            path = f"{found.rstrip('.')}/"
            with suppress(Resolver404):
                if "secret" in resolve(path).kwargs:
                    return path
        raise ValidationError("That is not a sign-in link. Copy the whole of it, and try again.")


class PasswordSignInForm(AuthenticationForm, OperationForm):
    username = UsernameField(label="Name or e-mail address")

    request: HttpRequest
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not go together. Check both, and try again.",
    }

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                with from_one_address(self.request), throttled(self.cleaned_data["username"]):
                    super().clean()
            except TooManyAttempts as refusal:
                self.refuse(refusal)
                self.status = refusal.status
        return self.cleaned_data


class RecoveryForm(OperationForm):
    refusal_field = "code"

    code = forms.CharField(
        label="Recovery code",
        help_text="Capitals and dashes do not matter.",
        max_length=100,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
        error_messages={"required": "Type the code that you printed or wrote down."},
    )
    lock_out = forms.BooleanField(
        label="My old phone is lost. Sign out all my other phones, and stop my old links "
        "and password.",
        required=False,
    )
