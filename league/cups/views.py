"""The public pages of a cup, the secretary's pages that run it, and the page of one tie."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.cards.eligibility import not_qualified
from league.cards.models import Card
from league.cards.permissions import require_card_signer
from league.cards.signatures import side_of
from league.clubs.decorators import chosen, form_page, office_page, posted
from league.common.errors import Refusal
from league.common.forms import OperationForm
from league.common.versions import live_page
from league.cups import bracket
from league.cups.chart import charts, format_words
from league.cups.draws import BEGUN, draw_round, make_draw, undo_draw
from league.cups.entries import (
    enter_from_table,
    enter_pair,
    remove_entrant,
    set_entrants,
    set_table_places,
    teams_placed,
)
from league.cups.forms import (
    DatesForm,
    DeciderForm,
    EntrantsForm,
    HatForm,
    PairForm,
    SettingsForm,
    TablePlacesForm,
)
from league.cups.models import Cup, TablePlaces, Tie
from league.cups.operations import (
    arrange_rounds,
    change_cup,
    create_cup,
    decide_tie,
    delete_cup,
    free_nights,
    settle_group,
    why_closed,
)
from league.cups.queries import (
    TieResult,
    abandoned_ties,
    cups_of,
    entrants_of,
    progress_of,
    ties_with_cards,
)
from league.fixtures.clashes import coming_clashes
from league.seasons.decorators import season_view
from league.seasons.models import Season


def cup_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponseBase]:
    """Turn a cup's slug into that cup of the current season, for the secretary."""

    @season_view
    @wraps(view)
    def guarded(request: HttpRequest, season: Season, cup: str, **kwargs: Any) -> HttpResponse:
        found = get_object_or_404(cups_of(season), competition__slug=cup)
        if found.is_a_night:
            return redirect("run-night", season.league.slug, found.pk)
        return view(request, found, **kwargs)

    return guarded


def back_to(cup: Cup, route: str = "office-cup") -> HttpResponse:
    return redirect(route, cup.season.league.slug, cup.slug)


def cup_page(
    request: HttpRequest, template: str, cup: Cup, form: OperationForm, **context: Any
) -> HttpResponse:
    template = f"cups/office/{template}.html"
    return office_page(request, cup.season.league, template, cup=cup, form=form, **context)


def _season(league: str, season: str) -> Season:
    seasons = Season.objects.select_related("league")
    return get_object_or_404(seasons, league__slug=league, league__listed=True, slug=season)


def _page(
    request: HttpRequest, template: str, season: Season, context: Callable[[], dict[str, Any]]
) -> HttpResponse:
    league = season.league
    common = {"league": league, "season": season}
    return live_page(request, template, (league.token, league.today()), lambda: common | context())


@require_safe
def cups(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = _season(league, season)
    if len(all_cups := cups_of(found)) == 1:
        return cup(request, league, season, all_cups[0].slug)

    def context() -> dict[str, Any]:
        return {"knockouts": list(progress_of(all_cups, with_plates=True))}

    return _page(request, "cups/cups.html", found, context)


@require_safe
def cup(request: HttpRequest, league: str, season: str, cup: str) -> HttpResponse:
    in_season = _season(league, season)
    found = get_object_or_404(cups_of(in_season), competition__slug=cup)
    if found.is_a_night:
        return redirect("night", league, found.pk)

    def context() -> dict[str, Any]:
        return {
            "cup": found,
            "charts": charts(found),
            "entrants": entrants_of(found),
            "formats": format_words(found),
            "in_play": Card.objects.filter(
                match__competition__in=found.competitions, started=True, sent_at=None
            ).exists(),
        }

    return _page(request, "cups/cup.html", in_season, context)


# The secretary makes a cup, and says who is in it.


@require_safe
@season_view
def office_cups(request: HttpRequest, season: Season) -> HttpResponse:
    listed = (cup for cup in cups_of(season) if not cup.is_a_night)
    knockouts = list(progress_of(listed, with_plates=False))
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


@cup_view
def from_a_table(request: HttpRequest, cup: Cup) -> HttpResponse:
    forget = "forget" in request.POST
    rule = TablePlacesForm(cup, None if forget else posted(request))
    form = OperationForm(request.POST) if forget else rule
    if form.attempt(
        lambda: set_table_places(cup, None if forget else rule.places(), by=request.user)
    ):
        return back_to(cup)
    return cup_page(request, "from_a_table", cup, form, rule=rule)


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


# The secretary draws a cup, and dates its rounds.


@cup_view
def office_cup(request: HttpRequest, cup: Cup) -> HttpResponse:
    form, action = OperationForm(posted(request)), request.POST.get("action", "")

    def act() -> None:
        if action == "draw":
            make_draw(cup, by=request.user)
        elif action == "undo-draw":
            undo_draw(cup, by=request.user)
        elif action == "from-table":
            enter_from_table(cup, by=request.user)
        elif action in ("play-off", "undo-play-off"):
            side = get_object_or_404(cup.competition.entrants, pk=chosen(request.POST, "side"))
            settle_group(cup, side, undo=action == "undo-play-off", by=request.user)
        elif action == "delete":
            delete_cup(cup, by=request.user)
        else:
            raise Refusal("Nothing was changed: the page was out of date. Try again.")

    league = cup.season.league
    if form.attempt(act):
        return redirect("office-cups", league.slug) if action == "delete" else back_to(cup)
    entrants = entrants_of(cup)
    places = None if cup.is_drawn else TablePlaces.objects.filter(cup=cup).first()
    placed, level = teams_placed(places) if places else ([], [])
    players = [each for side in entrants for each in (side.player, side.partner) if each]
    reasons = not_qualified(cup.season, players, league.today())
    return cup_page(
        request,
        "cup",
        cup,
        form,
        charts=charts(cup),
        entrants=entrants,
        clashes=[
            (match, warnings)
            for match, warnings in coming_clashes(cup.season)
            if match.competition in cup.competitions
        ],
        abandoned=[
            tie for tie in abandoned_ties(cup.season) if tie.competition in cup.competitions
        ],
        unqualified=[f"{each} {reasons[each.pk]}." for each in players if each.pk in reasons],
        places=places,
        placed=placed,
        level=level if set(level) <= {entrant.team for entrant in entrants} else [],
        byes=0 if cup.groups else bracket.byes_for(len(entrants)),
        formats=format_words(cup),
        has_begun=Tie.objects.filter(BEGUN, round__competition__in=cup.competitions).exists(),
    )


@cup_view
def dates(request: HttpRequest, cup: Cup) -> HttpResponse:
    form = DatesForm(cup, posted(request))
    anyway = "anyway" in request.POST
    if form.attempt(lambda: arrange_rounds(cup, form.plans(), anyway=anyway, by=request.user)):
        return back_to(cup)
    return cup_page(request, "dates", cup, form, free_nights=free_nights(cup.season))


@cup_view
def draw(request: HttpRequest, cup: Cup, round_id: int) -> HttpResponse:
    columns = (column for chart in charts(cup) for column in chart.columns)
    column = next((each for each in columns if each.stage.round.pk == round_id), None)
    if column is None:
        raise Http404
    cup_round, at_random = column.stage.round, "random" in request.POST
    hat = HatForm(column.hat, cup_round.draw, None if at_random else posted(request))
    form = OperationForm(request.POST) if at_random else hat

    def save() -> None:
        draw_round(cup, cup_round, None if at_random else hat.order(), by=request.user)

    if form.attempt(save):
        return back_to(cup)
    byes = bracket.byes_for(len(column.hat))
    return cup_page(request, "draw", cup, form, hat=hat, round=cup_round, byes=byes)


# One tie, for its captains and the secretary: its decider, and what else can be done with it.


@form_page
@never_cache
@login_required(redirect_field_name=None)
def tie(request: HttpRequest, match_id: int) -> HttpResponse:
    in_leagues = ties_with_cards().filter(match__competition__season__league__listed=True)
    result = TieResult(get_object_or_404(in_leagues, pk=match_id))
    match, by, action = result.match, request.user, request.POST.get("action")
    require_card_signer(by, match)
    cup = Cup.of(match.competition)
    assert cup
    decider = DeciderForm(result, request.POST if action in ("decide", "award") else None)
    undo = OperationForm(request.POST if action == "undo" else None)
    if decider.attempt(
        lambda: decide_tie(match, **decider.cleaned_data, award=action == "award", by=by)
    ) or undo.attempt(lambda: decide_tie(match, None, by=by)):
        return redirect(result.tie)
    speaker = side_of(by, match)
    context = {
        "league": match.league,
        "season": match.season,
        "cup": cup,
        "match": match,
        "result": result,
        "is_secretary": speaker is None,
        "closed": why_closed(result, speaker),
        "decider": decider,
        "undo": undo,
    }
    status = max(decider.status, undo.status)
    return render(request, "cups/tie.html", context, status=status)
