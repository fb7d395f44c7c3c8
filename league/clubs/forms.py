"""The forms for a pub, a captain's number, confirming cards, links and passwords."""

import re
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from typing import Any

from django import forms
from django.contrib.auth.forms import SetPasswordForm, UsernameField
from django.core.exceptions import ValidationError
from django.http import QueryDict

from league.access.models import USERNAME_LENGTH, Account, plain_username
from league.clubs.models import LINK_NAME_LENGTH, PHONE_LENGTH, League, Pub, Role, Team
from league.clubs.operations import MOST_BOARDS
from league.common.forms import CountField, OperationForm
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


class ConfirmingForm(OperationForm):
    days = CountField(
        label="Days to confirm or dispute a card",
        help_text="After that, saying nothing confirms it. Cards already sent keep their date.",
        max_value=60,
    )

    def __init__(
        self, league: League, data: Mapping[str, Any] | None, suggested: Collection[Team] = ()
    ) -> None:
        """The `suggested` teams are ticked too."""
        super().__init__(data, initial={"days": league.days_to_confirm})
        teams = {str(team.pk): team for team in league.teams.all()}
        # Not a ModelMultipleChoiceField, which hands a number of any size to the database.
        self.fields["paper_only"] = forms.TypedMultipleChoiceField(
            choices=[(pk, team.name) for pk, team in teams.items()],
            coerce=teams.__getitem__,
            label="Teams that use only paper",
            help_text="Their opponents are asked to let them sign on their phone.",
            initial=[pk for pk, team in teams.items() if team.paper_only or team in suggested],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class ContactForm(OperationForm):
    contact_name = forms.CharField(
        label="Captain’s name (optional)", max_length=NAME_LENGTH, required=False
    )
    contact_phone = forms.CharField(
        label="Captain’s mobile (optional)",
        help_text="The secretary sees it. With a name above, so do the other teams’ captains.",
        max_length=PHONE_LENGTH,
        required=False,
        widget=forms.TelInput({"autocomplete": "off"}),
    )

    def clean_contact_phone(self) -> str:
        phone: str = self.cleaned_data["contact_phone"]
        digits = re.sub("[^0-9]", "", phone)
        if phone and not (re.fullmatch(r"\+?[0-9 ().-]+", phone) and 7 <= len(digits) <= 15):
            raise forms.ValidationError("Type one number, like 07700 900123.")
        return phone


class PubForm(NameForm, forms.ModelForm):  # type: ignore[type-arg]
    boards = CountField(
        help_text="How many matches it can hold on one night.",
        min_value=1,
        max_value=MOST_BOARDS,
    )

    class Meta:
        model = Pub
        fields = ["name", "address", "boards"]
        labels = {"address": "Address (optional)"}
        help_texts = {"address": "Shown to visiting teams."}
