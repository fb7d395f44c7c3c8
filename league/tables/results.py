"""A season's matches with their scores, read in a fixed number of queries."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass

from league.cards.models import Card, Score, Standing
from league.clubs.models import Pub
from league.fixtures.models import Match
from league.seasons.formats import Section
from league.seasons.models import Competition, Entrant, Season

MARKED = (Standing.PROVISIONAL, Standing.DISPUTED)


@dataclass(frozen=True)
class Fixture:
    """A match as lists and tables need it. It is played once it has a score that counts."""

    id: int
    date: dt.date | None
    home: Entrant
    away: Entrant
    started: bool
    mark: str  # "provisional" or "disputed", or empty
    scores: dict[str, Score]
    score_columns: list[tuple[Section, Score | None]]

    @property
    def played(self) -> bool:
        return bool(self.scores)

    @property
    def expunged(self) -> bool:
        return self.home.expunged or self.away.expunged

    def involves(self, entrant: Entrant) -> bool:
        return entrant in (self.home, self.away)

    @property
    def competition(self) -> Competition:
        return self.home.competition

    @property
    def pub(self) -> Pub | None:
        return self.home.team.pub if self.home.team else None


@dataclass(frozen=True)
class SeasonResults:
    season: Season
    divisions: list[Competition]
    entrants: list[Entrant]  # in alphabetical order, with their adjustments
    fixtures: list[Fixture]  # in date order

    @property
    def played(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.played and not fixture.expunged]

    @property
    def to_play(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if not fixture.played and not fixture.expunged]


def read_season(season: Season) -> SeasonResults:
    # Matches first: an entrant added meanwhile is harmless, but a match's sides must be there.
    matches = list(
        Match.objects.filter(competition__season=season).values_list("pk", "date", "home", "away")
    )
    entrants = (
        Entrant.objects.filter(competition__season=season)
        .select_related("competition", "team__pub", "player", "partner")
        .prefetch_related("adjustments")
        .in_bulk()
    )
    cards = Card.objects.filter(match__competition__season=season)
    started = cards.filter(started=True).only("standing", "answer_by").in_bulk()
    today = season.league.today()
    standings = {pk: card.standing_on(today) for pk, card in started.items()}
    scores: dict[int, dict[str, Score]] = defaultdict(dict)
    for score in Score.objects.filter(card__match__competition__season=season):
        scores[score.card_id][score.section] = score

    sections = season.rulebook.format.sections
    fixtures = [
        Fixture(
            pk,
            date,
            entrants[home],
            entrants[away],
            pk in started,
            standings[pk] if standings.get(pk) in MARKED else "",
            scores[pk],
            [(section, scores[pk].get(section.key)) for section in sections],
        )
        for pk, date, home, away in matches
    ]
    by_name = sorted(entrants.values(), key=lambda entrant: entrant.name.casefold())
    return SeasonResults(season, list(season.divisions()), by_name, fixtures)
