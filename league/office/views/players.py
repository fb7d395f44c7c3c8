"""The secretary's pages for squads and for editing, merging and erasing players."""

from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from league.clubs.decorators import chosen, form_page, office_page, posted, saved, secretary_view
from league.clubs.models import League, Player
from league.clubs.queries import selves
from league.common.forms import OperationForm
from league.common.names import is_found_by
from league.office import duplicates, records
from league.office.duplicates import likely_duplicates, tell_apart
from league.office.forms.players import EraseForm, NamesForm, RenameForm, TransferForm
from league.office.players import (
    add_players,
    approve_player,
    delete_player,
    release_player,
    rename_player,
    restore_player,
    transfer_player,
)
from league.seasons.decorators import season_view
from league.seasons.models import Registration, Season
from league.transfer import erasure

BUTTONS = {"approve": approve_player, "release": release_player, "restore": restore_player}


def registrations(season: Season) -> QuerySet[Registration]:
    return season.registrations.select_related("player", "team").order_by("player__name", "pk")


def press_button(request: HttpRequest, season: Season) -> tuple[OperationForm, HttpResponse | None]:
    """Act on a button beside a name. Gives its form and, if it worked, the redirect."""
    for button, operation in BUTTONS.items():
        if button in request.POST:
            found = get_object_or_404(season.registrations, pk=chosen(request.POST, button))
            form = OperationForm(request.POST)
            if not form.attempt(partial(operation, found, by=request.user)):
                return form, None
            if button == "release":  # the next page offers to undo it
                return form, redirect(f"{request.path}?released={found.pk}")
            return form, saved(request, request.path)
    return OperationForm(), None


def just_released(request: HttpRequest, season: Season) -> Registration | None:
    if "released" not in request.GET:
        return None
    gone = registrations(season).exclude(left_on=None)
    return gone.filter(pk=chosen(request.GET, "released")).first()


@season_view
def squad(request: HttpRequest, season: Season, team: str) -> HttpResponse:
    league = season.league
    found = get_object_or_404(league.teams, slug=team)
    action, onward = press_button(request, season)
    if onward:
        return onward
    form = NamesForm(posted(request, "add"))
    if form.attempt(
        lambda: add_players(season, found, form.cleaned_data["names"], by=request.user)
    ):
        return saved(request, request.path)
    theirs = registrations(season).filter(team=found)
    context: dict[str, Any] = {
        "team": found,
        "squad": theirs.filter(left_on=None),
        "left": theirs.exclude(left_on=None),
        "released": just_released(request, season),
    }
    return office_page(
        request, league, "office/people/squad.html", form=form, action=action, **context
    )


@season_view
def players(request: HttpRequest, season: Season) -> HttpResponse:
    league = season.league
    action, onward = press_button(request, season)
    if onward:
        return onward
    signed = list(registrations(season).filter(left_on=None))
    teams = {each.player_id: each.team for each in signed}
    sought = request.GET.get("name", "").strip()
    everyone = league.players.filter(merged_into=None, erased=False)
    context: dict[str, Any] = {
        "waiting": [each for each in signed if not each.approved],
        "duplicates": [
            [(player, teams.get(player.pk)) for player in pair]
            for pair in likely_duplicates(league)
        ],
        "sought": sought,
        "players": [(p, teams.get(p.pk)) for p in everyone if is_found_by(p.name, sought)],
        "released": just_released(request, season),
    }
    return office_page(request, league, "office/people/players.html", action=action, **context)


def _page_of(player: Player) -> str:
    return reverse("edit-player", args=[player.league.slug, player.pk])


@season_view
def edit_player(request: HttpRequest, season: Season, player_id: int) -> HttpResponse:
    league = season.league
    player = get_object_or_404(league.players, pk=player_id)
    if player.merged_into:
        return redirect(_page_of(player.merged_into))
    by = request.user
    rename = RenameForm(posted(request, "rename"), initial={"name": player.name})
    if not any(map(records.in_closed_season, selves(player))):
        del rename.fields["in_the_past"]
    if rename.attempt(lambda: rename_player(season, player, **rename.cleaned_data, by=by)):
        return saved(request, _page_of(player.merged_into or player))
    move = TransferForm(season, posted(request, "transfer"))
    anyway = "anyway" in request.POST
    if move.attempt(
        lambda: transfer_player(season, player, **move.cleaned_data, anyway=anyway, by=by)
    ):
        return saved(request, _page_of(player))

    action, onward = press_button(request, season)
    if "delete" in request.POST:
        action = OperationForm(request.POST)
        if action.attempt(lambda: delete_player(season, player, by=by)):
            onward = saved(request, reverse("players", args=[league.slug]), "Deleted.")
    if "unmerge" in request.POST:
        merge = get_object_or_404(player.merges, pk=chosen(request.POST, "unmerge"))
        action = OperationForm(request.POST)
        if action.attempt(lambda: duplicates.undo_merge(season, merge, by=by)):
            onward = saved(request, _page_of(player))
    if onward:
        return onward

    others = league.players.filter(merged_into=None, erased=False).exclude(pk=player.pk)
    teams = {each.player_id: each.team for each in registrations(season).filter(left_on=None)}
    context: dict[str, Any] = {
        "player": player,
        "signed": player.pk in teams,
        "places": [
            (each, records.games_for(player, each.team, season).count())
            for each in registrations(season).filter(player=player).order_by("pk")
        ],
        "released": just_released(request, season),
        "merges": [(each, duplicates.why_merge_stands(each)) for each in player.merges.all()],
        "alike": [p for pair in likely_duplicates(league, player) for p in pair if p != player],
        "others": [(other, teams.get(other.pk)) for other in others],
        "has_history": records.has_history(player),
    }
    return office_page(
        request,
        league,
        "office/people/player.html",
        rename=rename,
        move=move,
        action=action,
        **context,
    )


@season_view
def merge(request: HttpRequest, season: Season, player_id: int) -> HttpResponse:
    league = season.league
    by = request.user
    one = get_object_or_404(league.players, pk=player_id)
    other = get_object_or_404(league.players, pk=chosen(request.GET, "with"))
    action = OperationForm(request.POST or None)
    if "keep" in request.POST:
        kept, duplicate = (one, other) if chosen(request.POST, "keep") == one.pk else (other, one)
        if action.attempt(lambda: duplicates.merge_players(season, kept, duplicate, by=by)):
            return saved(request, _page_of(kept))
    elif action.attempt(lambda: tell_apart(one, other, by=by)):
        return saved(request, reverse("players", args=[league.slug]))
    pair = [
        (player, player.registrations.select_related("team", "season"), player.appearances.count())
        for player in (one, other)
    ]
    obstacle = duplicates.why_two_people(one, other)
    return office_page(
        request, league, "office/people/merge.html", pair=pair, obstacle=obstacle, action=action
    )


@form_page
@secretary_view
def erase(request: HttpRequest, league: League, player_id: int) -> HttpResponse:
    player = get_object_or_404(league.players, pk=player_id, merged_into=None)
    form = EraseForm(posted(request, "erase"))
    if form.attempt(lambda: erasure.erase_player(player, **form.cleaned_data, by=request.user)):
        return redirect(request.path)
    context: dict[str, Any] = {
        "player": player,
        "photos": erasure.their_photos(player).count(),
        "teams": erasure.their_teams(player),
        "doubtful": erasure.doubtful_texts(player),
        "imported": league.seasons.exclude(imports=None).exists(),
        "contacts": erasure.their_teams(player).exclude(contact_phone="", contact_email=""),
    }
    return office_page(request, league, "office/people/erase.html", action=form, **context)
