from typing import Any

from django import forms
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from league.clubs.captains import Invitation
from league.clubs.guard import form_page, office_page, posted, secretary_view
from league.clubs.models import LINK_NAME_LENGTH, League
from league.clubs.secretaries import (
    invite_secretary,
    is_last_way_in,
    replace_link,
    revoke_secretary,
)
from league.common.forms import OperationForm
from league.common.sharing import qr_code
from league.office.people.forms import NameForm


class SecretaryForm(NameForm):
    name = forms.CharField(
        label="Their name", max_length=LINK_NAME_LENGTH, error_messages={"required": "Type a name."}
    )


@form_page
@secretary_view
def secretaries(request: HttpRequest, league: League) -> HttpResponse:
    form, site = SecretaryForm(request.POST or None), request.build_absolute_uri("/")
    if form.attempt(
        lambda: invite_secretary(league, **form.cleaned_data, site=site, by=request.user)
    ):
        return _show_link(request, league, form.outcome)
    roles = league.roles.secretaries().select_related("account").order_by("pk")
    return office_page(
        request, league, "office/signing_in/secretaries.html", roles=roles, form=form
    )


@form_page
@secretary_view
def secretary(request: HttpRequest, league: League, role_id: int) -> HttpResponse:
    role = get_object_or_404(league.roles.secretaries(), pk=role_id)
    own = role.account == request.user
    if "replace" in request.POST:
        made = replace_link(role, site=request.build_absolute_uri("/"), by=request.user)
        if own:
            login(request, made.role.account)
        return _show_link(request, league, made, own=own)
    action = OperationForm(posted(request, "revoke"))
    if action.attempt(lambda: revoke_secretary(role, by=request.user)):
        if own:
            logout(request)
            return redirect(league)
        return redirect(f"{reverse('secretaries', args=[league.slug])}?revoked")
    last = is_last_way_in(role, request.user)
    return office_page(
        request,
        league,
        "office/signing_in/secretary.html",
        role=role,
        own=own,
        last=last,
        action=action,
    )


def _show_link(request: HttpRequest, league: League, made: Invitation, **more: Any) -> HttpResponse:
    """Not a redirect: the link would have to be stored to outlast one."""
    link: dict[str, Any] = {"role": made.role, "link": made.address, "code": qr_code(made.address)}
    return office_page(request, league, "office/signing_in/secretary_link.html", **link, **more)
