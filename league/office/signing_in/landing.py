from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.cards.finding import card_lists
from league.cards.marking import match_being_marked
from league.clubs.permissions import may_start_league, role_of


@require_safe
@never_cache
@login_required(redirect_field_name=None)
def my_home(request: HttpRequest) -> HttpResponse:
    """Where a sign-in link leads: straight to the job that its holder has."""
    role = role_of(request.user)
    if role is None:
        if may_start_league(request.user):
            return redirect("start-league")
        if match := match_being_marked(request.user):
            return redirect("card", match.pk)
        return redirect("sign-in-help")
    if role.team is None:
        return redirect("office", role.league.slug)
    return redirect(card_lists(role.league, role.team).to_open() or "my-cards")
