"""The secretary's pages for links, other secretaries, their password and confirming cards."""

from typing import Any

from django.contrib.auth import logout, update_session_auth_hash
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from league.access.operations import secret_for_form
from league.access.sessions import change_account, count_phone
from league.clubs import links as operations
from league.clubs.decorators import (
    form_page,
    locks_for_itself,
    office_page,
    posted,
    saved,
    secretary_view,
)
from league.clubs.forms import (
    ConfirmingForm,
    KeepOrRevokeForm,
    LinkForm,
    PasswordForm,
    SecretaryForm,
)
from league.clubs.links import Invitation, already_made, invite_captain, next_link_name, revoke_link
from league.clubs.models import League, Role
from league.clubs.operations import password_holder, set_confirming, set_password
from league.clubs.queries import not_signed_in
from league.common.http import qr_code


@require_safe
@secretary_view
def links(request: HttpRequest, league: League) -> HttpResponse:
    named = Role.objects.named_links().select_related("account").order_by("pk")
    return office_page(
        request,
        league,
        "clubs/links.html",
        teams=league.teams.prefetch_related(Prefetch("roles", named, to_attr="links")),
        not_signed_in=not_signed_in(league),
    )


@form_page
@secretary_view
def new_link(request: HttpRequest, league: League, team: str) -> HttpResponse:
    site = request.build_absolute_uri("/")
    found, secret = get_object_or_404(league.teams, slug=team), secret_for_form(request)
    form = LinkForm(request.POST or None, initial={"name": next_link_name(found)})
    if not form.attempt(
        lambda: invite_captain(
            found, **form.cleaned_data, site=site, secret=secret, by=request.user
        )
    ):
        return office_page(request, league, "clubs/new_link.html", team=found, form=form)
    role, link = form.outcome
    linkless = (each for each in not_signed_in(league) if not each.roles.named_links().exists())
    # No redirect: the link would have to be stored to outlast one.
    return office_page(
        request,
        league,
        "clubs/captain_link.html",
        team=found,
        role=role,
        link=link,
        code=qr_code(link),
        next_team=next(linkless, None),
    )


@form_page
@secretary_view
def revoke(request: HttpRequest, league: League, role_id: int) -> HttpResponse:
    role = get_object_or_404(league.roles.exclude(link_name="").exclude(team=None), pk=role_id)
    if request.method == "POST":
        revoke_link(role, by=request.user)
        return redirect(request.path)
    return office_page(request, league, "clubs/revoke_link.html", role=role)


# The pages for inviting and revoking secretaries, and for checking links after a restore.


@form_page
@secretary_view
def secretaries(request: HttpRequest, league: League) -> HttpResponse:
    form = SecretaryForm(request.POST or None)
    if form.attempt(
        lambda: operations.invite_secretary(league, **form.cleaned_data, **_link_terms(request))
    ):
        return _show_link(request, league, form.outcome)
    roles = league.roles.secretaries().select_related("account").order_by("pk")
    return office_page(request, league, "clubs/secretaries.html", roles=roles, form=form)


@form_page
@secretary_view
def secretary(request: HttpRequest, league: League, role_id: int) -> HttpResponse:
    terms, by = _link_terms(request), request.user
    if made := already_made(league, terms["secret"], terms["site"]):
        return _show_link(request, league, made)
    role = get_object_or_404(league.roles.filter(team=None), pk=role_id)
    listing = reverse("secretaries", args=[league.slug])
    revoked = "That link no longer works, and its phones are signed out."
    if not role.account.is_active:
        return saved(request, listing, revoked)
    own = role.account == by
    links = operations.links_made_by(role)
    action = KeepOrRevokeForm(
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
            return redirect(league)
        return saved(request, listing, revoked)
    return office_page(
        request,
        league,
        "clubs/secretary.html",
        role=role,
        own=own,
        last=operations.is_last_way_in(role, by),
        action=action,
    )


@form_page
@secretary_view
def restored_links(request: HttpRequest, league: League) -> HttpResponse:
    links = operations.links_to_check(league, request.user)
    form = KeepOrRevokeForm([(link, True) for link in links], posted(request))
    if form.attempt(lambda: operations.check_links(league, form.keeping(), by=request.user)):
        return redirect(request.path)
    return office_page(request, league, "clubs/restored_links.html", action=form)


def _link_terms(request: HttpRequest) -> dict[str, Any]:
    site = request.build_absolute_uri("/")
    return {"site": site, "secret": secret_for_form(request), "by": request.user}


def _show_link(request: HttpRequest, league: League, made: Invitation) -> HttpResponse:
    """Show a new link at once. A redirect would need the link to be stored."""
    return office_page(
        request,
        league,
        "clubs/secretary_link.html",
        role=made.role,
        link=made.address,
        code=qr_code(made.address),
        own=made.role.account == request.user,
    )


# A secretary's password: a second way in, beside their link.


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
        names = " or ".join(filter(None, [account.username, account.email]))
        return saved(
            request,
            reverse("office", args=[league.slug]),
            f"Password saved. You can now sign in on any phone or computer as {names}. "
            "Keep your link too: it gets you back in if you forget the password.",
        )
    return office_page(request, league, "clubs/password.html", form=form)


@form_page
@secretary_view
def confirming(request: HttpRequest, league: League) -> HttpResponse:
    """The desk adds `?paper`, to tick the teams whose captains have not signed in."""
    from_desk = "paper" in request.GET
    form = ConfirmingForm(league, request.POST or None, not_signed_in(league) if from_desk else ())
    if form.attempt(lambda: set_confirming(league, **form.cleaned_data, by=request.user)):
        back = "office" if from_desk else "league-settings"
        return saved(request, reverse(back, args=[league.slug]))
    return office_page(request, league, "clubs/confirming.html", form=form)
