from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.clubs.guard import chosen, office_page
from league.fixtures.checking import coming_clashes
from league.fixtures.models import Closure, Match
from league.fixtures.operations import close_pub, reopen_pub
from league.office.scheduling.forms import ClosureForm, ReopenedForm
from league.office.scheduling.rearranging import displaced, night_taken, put_back
from league.seasons.guard import season_view
from league.seasons.models import Season


@season_view
def closures(request: HttpRequest, season: Season) -> HttpResponse:
    """Its address keeps any plan that was being previewed, to go back to."""
    league = season.league
    ours = Closure.objects.filter(pub__league=league).select_related("pub")
    reopened = ReopenedForm(league, request.GET)
    matches = displaced(season, **reopened.cleaned_data) if reopened.is_valid() else []
    if "remove" in request.POST:
        return _remove(request, season, ours.filter(pk=chosen(request.POST, "remove")).first())
    if "put-back" in request.POST:
        wanted = [match for match in matches if str(match.pk) in request.POST.getlist("match")]
        if wanted:
            put_back(season, wanted, reopened.cleaned_data["pub"], by=request.user)
        return redirect(request.get_full_path())
    form = ClosureForm(league, request.POST or None)

    def close() -> None:
        data = form.cleaned_data
        close_pub(data["pub"], data["first"], data["last"] or data["first"], by=request.user)

    if form.attempt(close):
        return redirect(request.get_full_path())
    return office_page(
        request,
        league,
        "office/scheduling/closures.html",
        form=form,
        closures=ours.filter(last__gte=min(league.night(), season.starts_on)),
        clashes=coming_clashes(season),
        **_offer(reopened, matches),
    )


def _remove(request: HttpRequest, season: Season, closure: Closure | None) -> HttpResponse:
    query = dict(request.GET.lists())
    if closure:
        days = {"pub": closure.pub_id, "first": closure.first, "last": closure.last}
        query |= {f"{ReopenedForm.prefix}-{name}": [str(value)] for name, value in days.items()}
        reopen_pub(closure, by=request.user)
    return redirect(reverse("pub-closures", args=[season.league.slug], query=query))


def _offer(reopened: ReopenedForm, matches: list[Match]) -> dict[str, Any]:
    pub = reopened.cleaned_data.get("pub")
    checked = [(match, night_taken(match, pub)) for match in matches if pub]
    return {
        "reopened": pub,
        "can_return": [match for match, warnings in checked if not warnings],
        "cannot_return": [(match, warnings) for match, warnings in checked if warnings],
    }
