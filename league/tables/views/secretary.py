"""The secretary's pages for deductions and bonuses, play-offs and notices."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from league.clubs.decorators import office_page, saved, secretary_view
from league.clubs.models import League
from league.common.errors import Refusal
from league.seasons.decorators import season_view
from league.seasons.models import Adjustment, PlayOffPlace, Season
from league.seasons.rulebook import tables_in
from league.seasons.tie_breaks import PLAY_OFF
from league.tables.forms import AdjustmentForm, NoticeForm, PlayOffForm, UndoForm
from league.tables.models import Notice
from league.tables.operations import (
    NO_LONGER_LEVEL,
    give_adjustment,
    level_teams,
    put_up_notice,
    record_play_off,
    remove_adjustment,
    restore_adjustment,
    set_taken_down,
    tables_meant,
    take_back_play_off,
)
from league.tables.results import read_season


def _address(season: Season, **query: str) -> str:
    """The adjustments page. It names the season, so a stale page cannot change the next."""
    return reverse("adjustments", args=[season.league.slug], query={"season": season.slug, **query})


def _adjusted(request: HttpRequest, season: Season, table: str) -> HttpResponse:
    link = f"{season.get_absolute_url()}?table={table}"
    news = format_html('Saved. It shows under <a href="{}">the table</a>, with your reason.', link)
    return saved(request, _address(season), news)


@season_view
def adjustments(request: HttpRequest, current: Season) -> HttpResponse:
    league, asked = current.league, request.GET.dict()
    season = get_object_or_404(league.seasons, slug=asked.get("season", current.slug))
    removed = UndoForm(season, request.POST or asked)
    if "undo" in request.POST:
        if not removed.is_valid():
            raise Refusal("That can no longer be undone. Give the points again instead.")
        restore_adjustment(removed.cleaned_data["undo"], by=request.user)
        return _adjusted(request, season, removed.cleaned_data["undo"].table)
    form = AdjustmentForm(season, request.POST or None, {"date": league.today(), **asked})

    def give() -> None:
        data = form.cleaned_data
        points = data["sign"] * data["points"]
        details = data["reason"], data["table"], data["date"]
        give_adjustment(data["team"], points, *details, by=request.user)

    if form.attempt(give):
        data = form.cleaned_data
        table = tables_meant(data["team"].competition, data["table"])[-1]
        return _adjusted(request, season, table.key)
    names = {table.key: table.name for table in tables_in(season.rulebooks())}
    given = Adjustment.objects.filter(entrant__competition__season=season)
    return office_page(
        request,
        league,
        "tables/secretary/adjustments.html",
        season=season,
        here=_address(season),
        others=league.seasons.exclude(pk=season.pk),
        form=form,
        removed=removed if removed.is_valid() else None,
        given=[
            (each, names.get(each.table, each.table))
            for each in given.select_related("entrant__team").reverse()
        ],
    )


@require_POST
@secretary_view
def remove_points(request: HttpRequest, league: League, adjustment_id: int) -> HttpResponse:
    ours = Adjustment.objects.filter(entrant__competition__season__league=league)
    if (found := ours.filter(pk=adjustment_id).first()) is None:
        raise Refusal("Those points have been removed already.")
    remove_adjustment(found, by=request.user)
    return redirect(_address(found.entrant.competition.season, undo=UndoForm.signed(found)))


@season_view
def play_offs(request: HttpRequest, season: Season) -> HttpResponse:
    """One division at a time, as in mid-season nearly every one has some teams level."""
    divisions, asked = list(season.divisions()), request.GET.get("division")
    division = next((each for each in divisions if asked in (None, each.slug)), None)
    if asked and not division:
        raise Http404
    results = read_season(season, only=lambda each: each == division)
    rulebook = (division or season).rulebook
    table = rulebook.table_or_main(request.GET.get("table"))
    recorded = PlayOffPlace.objects.filter(entrant__competition=division, table=table.key)
    levels = list(level_teams(results, table.key))
    choices = [PlayOffForm(level, recorded, request.POST) for level in levels]
    answered = next((form for form in choices if form.is_bound), None)

    def record(form: PlayOffForm) -> None:
        record_play_off(season, table, form.places, by=request.user)

    if forgotten := request.POST.get("forget"):
        named = forgotten.split(".")
        teams = [each.entrant_id for each in recorded if str(each.entrant_id) in named]
        take_back_play_off(season, table, teams, by=request.user)
        return redirect(request.get_full_path())
    if answered and answered.attempt(partial(record, answered)):
        return redirect(request.get_full_path())
    if request.POST and not answered:
        raise Refusal(NO_LONGER_LEVEL)
    still_level = [team for level in levels for team in level.teams]
    return office_page(
        request,
        season.league,
        "tables/secretary/play_offs.html",
        answered.status if answered else PlayOffForm.status,
        divisions=divisions,
        division=division,
        tabs=rulebook.tables,
        shown=table,
        forms=choices,
        in_rules=all(PLAY_OFF in level.table.tie_breaks for level in levels),
        spare=recorded.exclude(entrant__in=still_level).select_related("entrant__team"),
    )


@season_view
def notices(request: HttpRequest, season: Season, notice_id: int | None = None) -> HttpResponse:
    league = season.league
    board = league.notices.all()
    notice = Notice(league=league) if notice_id is None else get_object_or_404(board, pk=notice_id)
    form = NoticeForm(notice, request.POST or None)
    if form.attempt(lambda: put_up_notice(notice, **form.cleaned_data, by=request.user)):
        return redirect("notices", league.slug)
    up, down = ([each for each in board if each.is_up == wanted] for wanted in (True, False))
    return office_page(
        request,
        season.league,
        "tables/secretary/notices.html",
        form=form,
        editing=notice.pk,
        up=up,
        down=down,
    )


@require_POST
@season_view
def pin_notice(request: HttpRequest, season: Season, notice_id: int) -> HttpResponse:
    notice = get_object_or_404(season.league.notices, pk=notice_id)
    set_taken_down(notice, "down" in request.POST, by=request.user)
    return redirect("notices", season.league.slug)
