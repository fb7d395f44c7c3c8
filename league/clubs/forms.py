"""The forms for captains' and secretaries' links, and for a secretary's password."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from django import forms
from django.contrib.auth.forms import SetPasswordForm, UsernameField
from django.core.exceptions import ValidationError
from django.http import QueryDict

from league.access.models import USERNAME_LENGTH, Account, plain_username
from league.clubs.models import LINK_NAME_LENGTH, Role
from league.common.forms import OperationForm
from league.common.names import NAME_LENGTH


class NameForm(OperationForm):
    """A form with a name, beside which any refusal is shown."""

    refusal_field = "name"

    name = forms.CharField(max_length=NAME_LENGTH, error_messages={"required": "Type a name."})


class LinkForm(OperationForm):
    refusal_field = "name"

    name = forms.CharField(
        label="Who is it for?",
        help_text="A job or a name, such as Vice-captain or Pat.",
        max_length=LINK_NAME_LENGTH,
    )


class SecretaryForm(NameForm):
    name = forms.CharField(
        label="Their name", max_length=LINK_NAME_LENGTH, error_messages={"required": "Type a name."}
    )


class KeepOrRevokeForm(OperationForm):
    """Keep or revoke, for each of some links. Each comes with whether it is kept by default."""

    def __init__(self, links: Iterable[tuple[Role, bool]], data: QueryDict | None) -> None:
        super().__init__(data)
        self.links = sorted(links, key=lambda link: (str(link[0].team or ""), link[0].pk))
        for role, _ in self.links:
            self.fields[f"link-{role.pk}"] = forms.ChoiceField(
                choices=[("keep", "Keep"), ("revoke", "Revoke")], required=False
            )

    def rows(self) -> list[tuple[Role, bool]]:
        """Each link, and whether it is to be kept."""
        chosen = self.keeping() if self.is_bound else {}
        return [(role, chosen.get(role.pk, usual)) for role, usual in self.links]

    def keeping(self) -> dict[int, bool]:
        answers = ((role, self.cleaned_data.get(f"link-{role.pk}")) for role, _ in self.links)
        return {role.pk: answer == "keep" for role, answer in answers if answer}


class PasswordForm(SetPasswordForm, OperationForm):  # type: ignore[type-arg]
    username = UsernameField(label="Name to sign in with", max_length=USERNAME_LENGTH)
    email = forms.EmailField(
        label="E-mail address (optional)",
        help_text="You can sign in with this too. Nothing is sent to it.",
        max_length=USERNAME_LENGTH,
        required=False,
    )

    field_order = ["username", "email"]

    def __init__(self, account: Account, data: Any = None) -> None:
        chosen = {"username": account.username, "email": account.email}
        initial = chosen if account.has_usable_password() else {}
        # A copy, as it is given the typed names for the validators to compare the password with.
        super().__init__(copy(account), data, initial=initial)
        first, again = self.fields["new_password1"], self.fields["new_password2"]
        first.help_text = "At least 8 characters. Three odd words make a good one."
        again.label, again.help_text = "New password again", ""

    def clean_username(self) -> str:
        if "@" in self.cleaned_data["username"]:
            raise ValidationError("Type a name here. An e-mail address goes in the next box.")
        return self._claim("username", "Someone else signs in with that name. Choose another.")

    def clean_email(self) -> str:
        return self._claim("email", "Someone else signs in with that address.")

    def _claim(self, field: str, taken: str) -> str:
        typed = plain_username(self.cleaned_data[field])
        if Account.objects.known_as(typed).exclude(pk=self.user.pk).exists():
            raise ValidationError(taken)
        setattr(self.user, field, typed)
        return typed
