"""The averages, and a page for each player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from league.clubs.models import Player
from league.tables.averages import entrants_of, in_order
from league.tables.careers import career
from league.tables.leaders import SHOWN, leaders
from league.tables.outings import matches_scored, season_outings
from league.tables.views.pages import Context, current_season, find_season, season_page

SIZES = {"singles": 1, "pairs": 2}


@require_safe
def averages(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    runs = found.rulebook.format.games
    disciplines = sorted({run.rules.discipline.capitalize() for run in runs}) or ["Darts"]
    asked = request.GET.get("discipline")
    discipline = next((each for each in disciplines if each.lower() == asked), disciplines[0])
    games = next((size for size in SIZES if size == request.GET.get("games")), "")

    def context() -> Context:
        entrants, least = entrants_of(found), found.games_to_qualify
        everything = [each for each in season_outings(found) if each.discipline == discipline]
        outings = [each for each in everything if not games or each.size == SIZES[games]]
        divisions = []
        for division in found.divisions():
            ours = (o for o in outings if entrants[o.entrant_id].competition_id == division.pk)
            ranked = in_order(ours, entrants, least)
            qualified = [average for average in ranked if average.position]
            divisions.append((division, qualified, ranked[len(qualified) :]))
        pairs = in_order(outings, entrants, least, as_pairs=True)
        sizes = {each.size for each in everything}
        return {
            "disciplines": disciplines,
            "discipline": discipline,
            "games": games,
            "sizes": [name for name, size in SIZES.items() if size in sizes and len(sizes) > 1],
            "divisions": [each for each in divisions if each[1] or each[2]],
            "leaders": list(leaders(in_order(outings, entrants, least))),
            "pairs": [pair for pair in pairs if pair.position and pair.position <= SHOWN],
            "named": len({each.match_id for each in everything}),
            "scored": matches_scored(found),
            "live_query": f"discipline={discipline.lower()}&games={games}&",
        }

    return season_page(request, "tables/averages.html", found, context, discipline, games)


@require_safe
def player(request: HttpRequest, league: str, player_id: int) -> HttpResponse:
    found = get_object_or_404(Player, league__slug=league, pk=player_id)
    if found.merged_into_id:
        return redirect("player", league, found.merged_into_id)
    season = current_season(league)
    return season_page(
        request, "tables/player.html", season, lambda: {"player": found, "career": career(found)}
    )
