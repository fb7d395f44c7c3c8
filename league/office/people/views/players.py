from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from league.clubs.guard import chosen, form_page, office_page, posted, secretary_view
from league.clubs.models import League, Player
from league.common.forms import OperationForm
from league.office.people import erasing, merging, records, squads
from league.office.people.duplicates import likely_duplicates, tell_apart
from league.office.people.forms import EraseForm, RenameForm, TransferForm
from league.office.people.views.squads import just_released, press_button, registrations
from league.seasons.guard import season_view
from league.seasons.models import Season


def _page_of(player: Player, query: str = "") -> str:
    return reverse("edit-player", args=[player.league.slug, player.pk]) + query


@season_view
def edit_player(request: HttpRequest, season: Season, player_id: int) -> HttpResponse:
    league = season.league
    player = get_object_or_404(league.players, pk=player_id)
    if player.merged_into:
        return redirect(_page_of(player.merged_into))
    by = request.user
    rename = RenameForm(posted(request, "rename"), initial={"name": player.name})
    if not any(map(records.in_closed_season, records.selves(player))):
        del rename.fields["in_the_past"]
    if rename.attempt(lambda: squads.rename_player(season, player, **rename.cleaned_data, by=by)):
        return redirect(_page_of(player.merged_into or player, "?saved"))
    move = TransferForm(season, posted(request, "transfer"))
    if move.attempt(lambda: squads.transfer_player(season, player, **move.cleaned_data, by=by)):
        return redirect(_page_of(player, "?saved"))

    action, onward = press_button(request, season)
    if "delete" in request.POST:
        action = OperationForm(request.POST)
        if action.attempt(lambda: squads.delete_player(season, player, by=by)):
            onward = f"{reverse('players', args=[league.slug])}?deleted"
    if "unmerge" in request.POST:
        merge = get_object_or_404(player.merges, pk=chosen(request.POST, "unmerge"))
        action = OperationForm(request.POST)
        if action.attempt(lambda: merging.undo_merge(season, merge, by=by)):
            onward = _page_of(player, "?saved")
    if onward:
        return redirect(onward)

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
        "merges": [(each, merging.why_merge_stands(each)) for each in player.merges.all()],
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
        if action.attempt(lambda: merging.merge_players(season, kept, duplicate, by=by)):
            return redirect(_page_of(kept, "?saved"))
    elif action.attempt(lambda: tell_apart(one, other, by=by)):
        return redirect(f"{reverse('players', args=[league.slug])}?saved")
    pair = [
        (player, player.registrations.select_related("team", "season"), player.appearances.count())
        for player in (one, other)
    ]
    obstacle = merging.why_two_people(one, other)
    return office_page(
        request, league, "office/people/merge.html", pair=pair, obstacle=obstacle, action=action
    )


@form_page
@secretary_view
def erase(request: HttpRequest, league: League, player_id: int) -> HttpResponse:
    player = get_object_or_404(league.players, pk=player_id, merged_into=None)
    form = EraseForm(posted(request, "erase"))
    if form.attempt(lambda: erasing.erase_player(player, **form.cleaned_data, by=request.user)):
        return redirect(request.path)
    context: dict[str, Any] = {
        "player": player,
        "photos": erasing.their_photos(player).count(),
        "teams": erasing.their_teams(player),
        "doubtful": erasing.doubtful_texts(player),
        "imported": league.seasons.exclude(imports=None).exists(),
        "contacts": erasing.their_teams(player).exclude(contact_phone="", contact_email=""),
    }
    return office_page(request, league, "office/people/erase.html", action=form, **context)
