"""The page that gives a secretary their recovery code. It is also the set-up's last step."""

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from league.access.actors import Actor
from league.access.links import secret_for_form
from league.access.models import RecoveryCode
from league.access.recovery import code_from, new_recovery_code
from league.clubs.guard import office_page
from league.common.errors import Refusal
from league.common.forms import OperationForm
from league.common.sharing import public_address
from league.common.tokens import hash_secret
from league.office.setup import progress
from league.office.signing_in.passwords import password_holder
from league.seasons.guard import season_view
from league.seasons.models import Season


@transaction.atomic
def make_recovery_code(
    season: Season, replacing: int | None, *, secret: str = "", by: Actor
) -> str:
    """Once there are fixtures, this ends the set-up.

    `replacing` is the code that the page knew of, so a reload cannot spoil one just printed.
    """
    season.league.lock()
    account = password_holder(by, season.league)
    others = RecoveryCode.objects.filter(account=account).exclude(pk=replacing or 0)
    if others.exclude(code_hash=hash_secret(code_from(secret))).exists():
        raise Refusal(
            "Your code has already been made, and cannot be shown twice. "
            "If you did not keep it, make a new one."
        )
    progress.finish(season, by=by)
    return new_recovery_code(account, secret)


class NewCodeForm(OperationForm):
    replacing = forms.IntegerField(required=False, min_value=0, max_value=2**63 - 1)


@season_view
def recovery_code(request: HttpRequest, season: Season) -> HttpResponse:
    account = password_holder(request.user, season.league)
    last_step = progress.next_step(season) == "recovery-code"
    form, secret = NewCodeForm(request.POST or None), secret_for_form(request)
    if form.attempt(
        lambda: make_recovery_code(season, **form.cleaned_data, secret=secret, by=account)
    ):
        # No redirect: the code would have to be stored to outlast one.
        address = public_address(request, reverse("recover"))
        return office_page(
            request,
            season.league,
            "office/signing_in/code.html",
            code=form.outcome,
            address=address,
            last_step=last_step,
        )
    old = RecoveryCode.objects.filter(account=account).first()
    return office_page(
        request,
        season.league,
        "office/signing_in/new_code.html",
        form=form,
        old=old,
        last_step=last_step,
    )
