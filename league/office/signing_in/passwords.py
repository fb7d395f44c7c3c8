"""A secretary's password: a second way in, beside their link."""

from copy import copy
from typing import Any

from django import forms
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import SetPasswordForm, UsernameField
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters

from league.access.actors import Actor, account_of
from league.access.models import USERNAME_LENGTH, Account, plain_username
from league.access.sessions import count_phone
from league.access.throttle import forget_attempts
from league.clubs.guard import form_page, locks_for_itself, office_page, secretary_view
from league.clubs.models import League
from league.clubs.permissions import lock_as_secretary, require_secretary
from league.common.errors import Refusal
from league.common.forms import OperationForm


def password_holder(actor: Actor, league: League) -> Account:
    """The actor's account, if it may have a password."""
    require_secretary(actor, league)
    account = account_of(actor)
    if account is None or league.is_demo:
        raise PermissionDenied("Anyone can be the demo's secretary, so it cannot have a password.")
    return account


def set_password(league: League, username: str, email: str, password: str, *, by: Actor) -> None:
    """No old password is asked for: the link is how someone who has forgotten it gets back in."""
    account = password_holder(by, league)
    account.username, account.email = plain_username(username), plain_username(email)
    account.set_password(password)  # slow, so it comes before the lock
    account.password_changed_at = timezone.now()
    try:
        with transaction.atomic():
            lock_as_secretary(by, league)
            account.save(update_fields=["username", "email", "password", "password_changed_at"])
    except IntegrityError as error:
        account.refresh_from_db()
        raise Refusal("Someone else signs in with that name or e-mail address.") from error
    forget_attempts(account)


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


@sensitive_post_parameters()
@form_page
@secretary_view
@locks_for_itself
def password(request: HttpRequest, league: League) -> HttpResponse:
    account = password_holder(request.user, league)
    form = PasswordForm(account, request.POST or None)

    def save() -> None:
        data = form.cleaned_data
        set_password(league, data["username"], data["email"], data["new_password1"], by=account)

    if form.attempt(save):
        update_session_auth_hash(request, account)
        count_phone(request, account)
        return redirect(f"{request.path}?saved")
    saved = "saved" in request.GET and account.has_usable_password()
    return office_page(request, league, "office/signing_in/password.html", form=form, saved=saved)
