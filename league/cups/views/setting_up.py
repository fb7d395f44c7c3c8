"""The secretary makes a cup, and says who is in it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.clubs.guard import office_page, posted
from league.common.forms import OperationForm
from league.cups.entries import enter_pair, remove_entrant, set_entrants
from league.cups.forms.entries import EntrantsForm, PairForm
from league.cups.forms.settings import SettingsForm
from league.cups.models import Cup
from league.cups.operations import change_cup, create_cup
from league.cups.reading import cups_of, entrants_of, read_cup
from league.cups.views.guard import back_to, cup_page, cup_view
from league.seasons.guard import season_view
from league.seasons.models import Season


@require_safe
@season_view
def cups(request: HttpRequest, season: Season) -> HttpResponse:
    knockouts = [(cup, read_cup(cup)[0]) for cup in cups_of(season)]
    return office_page(
        request, season.league, "cups/office/cups.html", knockouts=knockouts, kinds=Cup.Kind.choices
    )


@season_view
def new_cup(request: HttpRequest, season: Season, kind: str) -> HttpResponse:
    if kind not in Cup.Kind.values:
        raise Http404
    form = SettingsForm(season, kind, None, posted(request))
    if form.attempt(lambda: create_cup(season, kind, form.settings(), by=request.user)):
        return back_to(form.outcome, "cup-entrants")
    return office_page(request, season.league, "cups/office/settings.html", form=form, kind=kind)


@cup_view
def settings(request: HttpRequest, cup: Cup) -> HttpResponse:
    form = SettingsForm(cup.season, cup.kind, cup, posted(request))
    if form.attempt(lambda: change_cup(cup, form.settings(), by=request.user)):
        return back_to(cup)
    cup.refresh_from_db()
    return cup_page(request, "settings", cup, form)


@cup_view
def entrants(request: HttpRequest, cup: Cup) -> HttpResponse:
    if cup.kind == Cup.Kind.PAIRS:
        return _pairs(request, cup)
    form = EntrantsForm(cup, posted(request))
    if form.attempt(lambda: set_entrants(cup, form.chosen(), by=request.user)):
        return back_to(cup)
    return cup_page(request, "entrants", cup, form)


def _pairs(request: HttpRequest, cup: Cup) -> HttpResponse:
    leaving = request.POST.get("remove", "")
    adding = PairForm(cup, None if leaving else posted(request))
    form = OperationForm(request.POST) if leaving else adding

    def save() -> None:
        if not leaving:
            enter_pair(cup, *adding.pair(), by=request.user)
        for pair in entrants_of(cup):
            if str(pair.pk) == leaving:
                remove_entrant(cup, pair, by=request.user)

    if form.attempt(save):
        return back_to(cup, "cup-entrants")
    return cup_page(request, "pairs", cup, form, adding=adding, pairs=entrants_of(cup))
