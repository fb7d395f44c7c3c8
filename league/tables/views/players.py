"""The averages, and a page for each player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from league.clubs.models import Player
from league.tables.averages import SHOWN, by_division, career, entrants_of, in_order, leaders
from league.tables.pages import Context, current_season, find_season, season_page
from league.tables.player_games import games_in_season, matches_scored
from scoring import GAMES

DISCIPLINES = {game.discipline.capitalize() for game in GAMES.values()}
SIZES = {"singles": 1, "pairs": 2}


@require_safe
def averages(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    on_the_card = sorted({run.rules.discipline.capitalize() for run in found.rulebook.format.games})
    asked = request.GET.get("discipline", "").capitalize()
    discipline = asked if asked in DISCIPLINES else next(iter(on_the_card), "Darts")
    games = next((size for size in SIZES if size == request.GET.get("games")), "")

    def context() -> Context:
        entrants, least = entrants_of(found), found.games_to_qualify
        whole_season = games_in_season(found)
        # A game that has since left the card keeps its averages.
        disciplines = sorted({*on_the_card, *(each.discipline for each in whole_season)})
        everything = [each for each in whole_season if each.discipline == discipline]
        player_games = [each for each in everything if not games or each.size == SIZES[games]]
        divisions, theirs = [], by_division(player_games, entrants)
        for division in found.divisions():
            ranked = in_order(theirs[division.pk], entrants, least)
            qualified = [average for average in ranked if average.position]
            divisions.append((division, qualified, ranked[len(qualified) :]))
        pairs = in_order(player_games, entrants, least, as_pairs=True)
        sizes = {each.size for each in everything}
        return {
            "disciplines": disciplines,
            "discipline": discipline,
            "games": games,
            "sizes": [name for name, size in SIZES.items() if size in sizes and len(sizes) > 1],
            "divisions": [each for each in divisions if each[1] or each[2]],
            "leaders": list(leaders(in_order(player_games, entrants, least))),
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
        request,
        "tables/player.html",
        season,
        lambda: {"player": found, "career": career(found, season)},
    )
