from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.cards.finding import card_lists
from league.clubs.permissions import role_of


@require_safe
@never_cache
@login_required(redirect_field_name=None)
def my_cards(request: HttpRequest) -> HttpResponse:
    role = role_of(request.user)
    if role is None or role.team is None:
        return redirect("my-home")
    league = role.league
    context = {
        "league": league,
        "season": league.seasons.first(),
        "team": role.team,
        "cards": card_lists(league, role.team),
    }
    return render(request, "cards/my_cards.html", context)


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    role = role_of(request.user)
    return render(request, "cards/guide.html", {"role": role, "league": role and role.league})
