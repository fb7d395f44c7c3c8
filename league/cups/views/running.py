"""The secretary draws a cup, and dates its rounds."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.clubs.guard import posted
from league.common.errors import Refusal
from league.common.forms import OperationForm
from league.cups import bracket
from league.cups.advancing import BEGUN
from league.cups.arranging import arrange_rounds, free_nights
from league.cups.draws import draw_round, make_draw, undo_draw
from league.cups.forms.rounds import DatesForm, HatForm
from league.cups.models import Cup, Tie
from league.cups.operations import delete_cup
from league.cups.reading import abandoned_ties, entrants_of
from league.cups.showing import charts, format_words
from league.cups.views.guard import back_to, cup_page, cup_view
from league.fixtures.checking import coming_clashes


@cup_view
def cup(request: HttpRequest, cup: Cup) -> HttpResponse:
    form, action = OperationForm(posted(request)), request.POST.get("action", "")

    def act() -> None:
        if action == "draw":
            make_draw(cup, by=request.user)
        elif action == "undo-draw":
            undo_draw(cup, by=request.user)
        elif action == "delete":
            delete_cup(cup, by=request.user)
        else:
            raise Refusal("Nothing was changed: the page was out of date. Try again.")

    league = cup.season.league
    if form.attempt(act):
        return redirect("office-cups", league.slug) if action == "delete" else back_to(cup)
    entrants = entrants_of(cup)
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
        byes=bracket.byes_for(len(entrants)),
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
