"""The pages on which the secretary hands out captains' links, and revokes them."""

from django import forms
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from league.access.links import secret_for_form
from league.clubs.captains import invite_captain, next_link_name, revoke_link
from league.clubs.guard import form_page, office_page, secretary_view
from league.clubs.models import LINK_NAME_LENGTH, League, Role, Team
from league.common.forms import OperationForm
from league.common.sharing import qr_code
from league.seasons.guard import season_view
from league.seasons.models import Season


class LinkForm(OperationForm):
    refusal_field = "name"

    name = forms.CharField(
        label="Who is it for?",
        help_text="A job or a name, such as Vice-captain or Pat.",
        max_length=LINK_NAME_LENGTH,
    )


def not_signed_in(season: Season) -> list[Team]:
    """Teams still playing whose captain has never opened a link. Some keep to paper."""
    opened = Role.objects.filter(account__is_active=True, account__last_login__isnull=False)
    teams = season.league.teams.filter(entrants__in=season.playing(), paper_only=False)
    return list(teams.exclude(roles__in=opened))


@require_safe
@season_view
def links(request: HttpRequest, season: Season) -> HttpResponse:
    named = Role.objects.named_links().select_related("account").order_by("pk")
    return office_page(
        request,
        season.league,
        "office/signing_in/links.html",
        teams=season.league.teams.prefetch_related(Prefetch("roles", named, to_attr="links")),
        not_signed_in=not_signed_in(season),
    )


@season_view
def new_link(request: HttpRequest, season: Season, team: str) -> HttpResponse:
    league, site = season.league, request.build_absolute_uri("/")
    found, secret = get_object_or_404(league.teams, slug=team), secret_for_form(request)
    form = LinkForm(request.POST or None, initial={"name": next_link_name(found)})
    if not form.attempt(
        lambda: invite_captain(
            found, **form.cleaned_data, site=site, secret=secret, by=request.user
        )
    ):
        return office_page(
            request, league, "office/signing_in/new_link.html", team=found, form=form
        )
    role, link = form.outcome
    linkless = (each for each in not_signed_in(season) if not each.roles.named_links().exists())
    # No redirect: the link would have to be stored to outlast one.
    return office_page(
        request,
        league,
        "office/signing_in/captain_link.html",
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
    return office_page(request, league, "office/signing_in/revoke_link.html", role=role)
