"""The pages for inviting and revoking secretaries, and for checking links after a restore."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from league.access.links import secret_for_form
from league.access.sessions import change_account
from league.clubs import secretaries as operations
from league.clubs.captains import Invitation, already_made
from league.clubs.guard import form_page, office_page, posted, secretary_view
from league.clubs.models import LINK_NAME_LENGTH, League, Role
from league.common.forms import OperationForm
from league.common.sharing import qr_code
from league.office.people.forms import NameForm


class SecretaryForm(NameForm):
    name = forms.CharField(
        label="Their name", max_length=LINK_NAME_LENGTH, error_messages={"required": "Type a name."}
    )


class KeepingForm(OperationForm):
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


@form_page
@secretary_view
def secretaries(request: HttpRequest, league: League) -> HttpResponse:
    form = SecretaryForm(request.POST or None)
    if form.attempt(
        lambda: operations.invite_secretary(league, **form.cleaned_data, **_link_terms(request))
    ):
        return _show_link(request, league, form.outcome)
    roles = league.roles.secretaries().select_related("account").order_by("pk")
    return office_page(
        request, league, "office/signing_in/secretaries.html", roles=roles, form=form
    )


@form_page
@secretary_view
def secretary(request: HttpRequest, league: League, role_id: int) -> HttpResponse:
    terms, by = _link_terms(request), request.user
    if made := already_made(league, terms["secret"], terms["site"]):
        return _show_link(request, league, made)
    role = get_object_or_404(league.roles.filter(team=None), pk=role_id)
    revoked = f"{reverse('secretaries', args=[league.slug])}?revoked"
    if not role.account.is_active:
        return redirect(revoked)
    own = role.account == by
    links = operations.links_made_by(role)
    action = KeepingForm(
        [(link, operations.kept_by_default(link, role, by)) for link in links],
        posted(request, "replace") or posted(request, "revoke"),
    )
    replacing = "replace" in request.POST
    operation = operations.replace_link if replacing else operations.revoke_secretary
    if action.attempt(lambda: operation(role, action.keeping(), **terms)):
        if made := action.outcome:
            if own or not replacing:
                change_account(request, made.role.account)
            return _show_link(request, league, made)
        if own:
            logout(request)
        return redirect(league if own else revoked)
    return office_page(
        request,
        league,
        "office/signing_in/secretary.html",
        role=role,
        own=own,
        last=operations.is_last_way_in(role, by),
        action=action,
    )


@form_page
@secretary_view
def restored_links(request: HttpRequest, league: League) -> HttpResponse:
    links = operations.links_to_check(league, request.user)
    form = KeepingForm([(link, True) for link in links], posted(request))
    if form.attempt(lambda: operations.check_links(league, form.keeping(), by=request.user)):
        return redirect(request.path)
    return office_page(request, league, "office/signing_in/restored_links.html", action=form)


def _link_terms(request: HttpRequest) -> dict[str, Any]:
    site = request.build_absolute_uri("/")
    return {"site": site, "secret": secret_for_form(request), "by": request.user}


def _show_link(request: HttpRequest, league: League, made: Invitation) -> HttpResponse:
    """Not a redirect: the link would have to be stored to outlast one."""
    return office_page(
        request,
        league,
        "office/signing_in/secretary_link.html",
        role=made.role,
        link=made.address,
        code=qr_code(made.address),
        own=made.role.account == request.user,
    )
