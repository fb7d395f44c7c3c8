"""The averages, and a page for each player."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from league.clubs.models import Player
from league.common.names import NAME_LENGTH
from league.seasons.models import Season
from league.tables.averages import (
    MEASURES,
    SHOWN,
    Measure,
    by_division,
    career,
    entrants_of,
    in_order,
    leaders,
)
from league.tables.fixture_lists import Day, Diary
from league.tables.pages import Context, current_season, find_season, season_page
from league.tables.player_totals import FOR_MERIT, SeasonTallies, Tally, total
from league.tables.results import read_season

SIZES = {"singles": 1, "pairs": 2}


@require_safe
def averages(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    asked = request.GET.get("discipline", "")[:NAME_LENGTH].capitalize()
    games = next((size for size in SIZES if size == request.GET.get("games")), "")

    def context() -> Context:
        entrants = entrants_of(found)
        runs = [run for rulebook in found.rulebooks() for run in rulebook.format.games]
        on_the_card = [run.rules.discipline.capitalize() for run in runs]
        # A game that has since left the card keeps its averages.
        former = sorted(SeasonTallies(found).disciplines_besides(on_the_card))
        disciplines = list(dict.fromkeys(on_the_card + former))
        discipline = asked if asked in disciplines else next(iter(disciplines), "")
        read = SeasonTallies(found, discipline)
        tallies = [each for each in read.players if not games or each.size == SIZES[games]]
        divisions, theirs = [], by_division(tallies, entrants)
        for division in found.divisions():
            ranked = in_order(theirs[division.pk], entrants, found)
            qualified = [average for average in ranked if average.position]
            divisions.append((division, qualified, ranked[len(qualified) :]))
        # With one division, its own order is everyone's.
        everyone = ranked if len(divisions) == 1 else in_order(tallies, entrants, found)
        sizes = {each.size for each in read.players}
        has_pairs = SIZES["pairs"] in sizes and games != "singles"
        pairs = in_order(read.pairs(FOR_MERIT), entrants, found) if has_pairs else []
        return {
            "disciplines": disciplines,
            "discipline": discipline,
            "games": games,
            "ranked_by": _ranked_by(found, tallies),
            "sizes": [name for name, size in SIZES.items() if size in sizes and len(sizes) > 1],
            "divisions": [each for each in divisions if each[1] or each[2]],
            "leaders": list(leaders(everyone)),
            "pairs": [pair for pair in pairs if pair.position and pair.position <= SHOWN],
            "named": read.matches_named(),
            "scored": read.matches_scored(),
            "live_query": urlencode({"discipline": asked.lower(), "games": games}) + "&",
        }

    return season_page(request, "tables/averages.html", found, context, asked, games)


def _ranked_by(season: Season, tallies: Sequence[Tally]) -> Measure:
    """The measure that heads the averages: the share won, if no game gives an average."""
    if season.averages_by != season.AveragesBy.AVERAGE:
        return MEASURES[season.averages_by]
    everyone = total(tallies)
    return MEASURES["average" if everyone.darts else "pegs" if everyone.pegged_games else "share"]


@require_safe
def player(request: HttpRequest, league: str, player_id: int) -> HttpResponse:
    found = get_object_or_404(Player, league__slug=league, pk=player_id)
    if found.merged_into_id:
        return redirect("player", league, found.merged_into_id)
    season = current_season(league)

    def context() -> Context:
        return {"player": found, "career": career(found, season), "coming": _coming(found, season)}

    return season_page(request, "tables/player.html", season, context)


def _coming(player: Player, season: Season) -> list[Day]:
    """Their matches to come in a singles or pairs division, where they have no team's page."""
    own = list(season.playing().filter(Q(player=player) | Q(partner=player)))
    if not own or season.closed_on:
        return []
    divisions = {entrant.competition_id for entrant in own}
    results = read_season(season, only=lambda each: each.pk in divisions)
    return Diary(results, own).days(f for f in results.to_play if f.home in own or f.away in own)
