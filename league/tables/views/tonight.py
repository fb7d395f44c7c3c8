"""Tonight's matches and the table, for the pub's television."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.cards.models import Card, CardGame
from league.cards.totals import add_up
from league.fixtures.models import Match
from league.seasons.formats import Section
from league.seasons.models import Season
from league.tables.pages import Context, find_season, season_page
from league.tables.results import Fixture, read_season
from league.tables.standings import standings

Scores = list[tuple[Section, tuple[int, int]]]


class Board(NamedTuple):
    """The league's matches, or one cup round's, under their own columns."""

    heading: str
    sections: tuple[Section, ...]
    matches: list[tuple[Fixture, Scores]]


@require_safe
def tonight(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = find_season(league, season)
    nights = found.league.tonight()
    matches = Match.objects.filter(competition__season=found, date__in=nights).not_struck_out()
    tokens = list(matches.values_list("card__token", flat=True))

    def context() -> Context:
        results = read_season(found)
        fixtures = [f for f in results.listed if f.date in nights and not f.expunged]
        return {
            "divisions": [standings(results, *each) for each in results.tables_called(None)],
            "boards": _boards(fixtures, _scores_so_far(found, fixtures)),
            "in_play": any(fixture.in_play for fixture in fixtures),
        }

    return season_page(request, "tables/tonight.html", found, context, *tokens)


def _boards(fixtures: Sequence[Fixture], so_far: dict[int, Scores]) -> list[Board]:
    groups = defaultdict(list)
    for fixture in sorted(fixtures, key=lambda fixture: fixture.is_cup):
        heading = fixture.occasion if fixture.is_cup else "Tonight"
        sent = [(section, (s.home, s.away)) for section, s in fixture.score_columns if s]
        groups[heading, fixture.sections].append((fixture, so_far.get(fixture.id, sent)))
    return [Board(*group, matches) for group, matches in groups.items()]


def _scores_so_far(season: Season, fixtures: Sequence[Fixture]) -> dict[int, Scores]:
    """For the cards that are begun, and do not yet have every score in the tables."""
    begun = [f.id for f in fixtures if f.started and len(f.scores) < len(f.sections)]
    # Joined, as prefetching "games__game" gives SQLite an OR for each game, and it takes 1,000.
    games = Prefetch("games", CardGame.objects.select_related("game"))
    cards = Card.objects.filter(pk__in=begun).select_related("match__competition")
    found = {}
    for card in cards.prefetch_related(games, "entries"):
        card.match.competition.season = season  # or each match would fetch and parse its rulebook
        totals = add_up(card.match.rulebook, list(card.games.all()), list(card.entries.all()))
        found[card.pk] = [(total.section, total.shown) for total in totals]
    return found
