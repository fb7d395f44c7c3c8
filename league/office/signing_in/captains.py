"""The pages on which the secretary hands out captains' links, and revokes them."""

from django import forms
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from league.clubs.captains import invite_captain, next_link_name, revoke_link
from league.clubs.guard import form_page, office_context, office_page, secretary_view
from league.clubs.models import LINK_NAME_LENGTH, League, Role
from league.common.errors import Refusal
from league.common.forms import OperationForm
from league.common.sharing import qr_code


class LinkForm(OperationForm):
    name = forms.CharField(
        label="Who is it for?",
        help_text="A job or a name, such as Vice-captain or Pat.",
        max_length=LINK_NAME_LENGTH,
    )

    def refuse(self, refusal: Refusal) -> None:
        self.add_error("name", str(refusal))


@require_safe
@secretary_view
def links(request: HttpRequest, league: League) -> HttpResponse:
    named = Role.objects.named_links().select_related("account").order_by("pk")
    teams = league.teams.prefetch_related(Prefetch("roles", named, to_attr="links"))
    context = office_context(league) | {
        "teams": teams,
        "not_signed_in": league.teams.exclude(
            roles__in=named.filter(account__last_login__isnull=False)
        ).count(),
    }
    return render(request, "office/signing_in/links.html", context)


@form_page
@secretary_view
def new_link(request: HttpRequest, league: League, team: str) -> HttpResponse:
    found = get_object_or_404(league.teams, slug=team)
    context = office_context(league) | {"team": found}
    form = LinkForm(request.POST or None, initial={"name": next_link_name(found)})

    def invite() -> None:
        name, site = form.cleaned_data["name"], request.build_absolute_uri("/")
        role, link = invite_captain(found, name, site=site, by=request.user)
        context.update(role=role, link=link, code=qr_code(link))

    if form.attempt(invite):
        # No redirect: the link would have to be stored to outlast one.
        return render(request, "office/signing_in/captain_link.html", context)
    return render(
        request, "office/signing_in/new_link.html", context | {"form": form}, status=form.status
    )


@form_page
@secretary_view
def revoke(request: HttpRequest, league: League, role_id: int) -> HttpResponse:
    role = get_object_or_404(league.roles.exclude(link_name="").exclude(team=None), pk=role_id)
    if request.method == "POST":
        revoke_link(role, by=request.user)
        return redirect(request.path)
    return office_page(request, league, "office/signing_in/revoke_link.html", role=role)
