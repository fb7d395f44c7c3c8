from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.clubs.guard import office_page
from league.fixtures.checking import coming_clashes
from league.fixtures.models import Closure
from league.fixtures.operations import close_pub, reopen_pub
from league.office.scheduling.forms import ClosureForm
from league.seasons.guard import season_view
from league.seasons.models import Season


@season_view
def closures(request: HttpRequest, season: Season) -> HttpResponse:
    """Its address keeps any plan that was being previewed, to go back to."""
    league = season.league
    ours = Closure.objects.filter(pub__league=league).select_related("pub")
    if "remove" in request.POST:
        for closure in ours:
            if str(closure.pk) == request.POST["remove"]:
                reopen_pub(closure, by=request.user)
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
    )
