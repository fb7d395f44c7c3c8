"""A season's matches with their scores, read in a fixed number of queries."""

import datetime as dt
import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils.formats import date_format

from league.clubs.models import Pub
from league.common.prepared import Prepared, Slot
from league.fixtures.models import Match
from league.seasons.formats import Section
from league.seasons.models import (
    Adjustment,
    CarriedForward,
    Competition,
    Entrant,
    PlayOffPlace,
    Season,
)
from league.tables.scorelines import Scoreline, SectionScore
from league.tables.stored_cards import MARKED, stored_cards

Row = TypeVar("Row", Adjustment, CarriedForward, PlayOffPlace)


@dataclass(slots=True)
class Fixture:
    """A match as lists and tables need it. It is played once it has a score that counts."""

    id: int
    date: dt.date | None
    home_id: int
    away_id: int
    home: Entrant
    away: Entrant
    planned_for: dt.date | None
    venue: Pub | None  # if it is not the home side's pub
    sections: tuple[Section, ...]
    scoreline: Scoreline
    played: bool
    started: bool
    mark: str = ""  # "provisional" or "disputed"
    awarded_early: bool = False  # a walkover whose date has not come

    @property
    def scores(self) -> Mapping[str, SectionScore]:
        return self.scoreline.sections

    @property
    def score_columns(self) -> list[tuple[Section, SectionScore | None]]:
        return [(section, self.scores.get(section.key)) for section in self.sections]

    @property
    def absent(self) -> str:
        return self.scoreline.absent

    @property
    def postponed(self) -> bool:
        """It has been put off, and has no new date yet."""
        return self.planned_for is not None and self.date is None and not self.played

    @property
    def remark(self) -> str:
        """What a list says of it, if it was not simply played on its night."""
        if self.absent:
            return "Neither side turned up" if self.absent == "both" else "Walkover"
        if self.played or not self.planned_for or self.planned_for == self.date:
            return ""
        return f"{'Moved' if self.date else 'Postponed'} from {date_format(self.planned_for)}"

    @property
    def expunged(self) -> bool:
        return self.home.expunged or self.away.expunged

    def involves(self, entrant: Entrant) -> bool:
        return entrant in (self.home, self.away)

    @property
    def competition(self) -> Competition:
        return self.home.competition

    @property
    def is_cup(self) -> bool:
        return self.competition.kind == Competition.Kind.CUP

    @property
    def pub(self) -> Pub | None:
        return self.venue or self.home.pub


@dataclass(frozen=True)
class SeasonResults:
    season: Season
    divisions: list[Competition]
    entrants: list[Entrant]  # in alphabetical order
    fixtures: list[Fixture]  # in date order, with the cups' matches
    struck_out: list[Fixture]  # in no other list
    adjustments: dict[int, list[Adjustment]]  # these three are by entrant
    carried_forward: dict[int, list[CarriedForward]]
    play_off_places: dict[int, list[PlayOffPlace]]

    @cached_property
    def played(self) -> list[Fixture]:
        return [f for f in self.fixtures if f.played and not (f.home.expunged or f.away.expunged)]

    @cached_property
    def to_play(self) -> list[Fixture]:
        """Less those that were played before the league came here, and so await no result."""
        covered = {
            entrant: max(dates)
            for entrant, rows in self.carried_forward.items()
            if (dates := [row.up_to for row in rows if row.up_to])
        }
        return [
            f
            for f in self.fixtures
            if not (f.played or f.expunged)
            and not (f.date and f.date <= covered.get(f.home.pk, dt.date.min))
        ]


_in_season = {"competition__season": Slot("season")}
_MATCHES = Prepared(
    Match.objects.filter(**_in_season).values_list(
        *("pk", "date", "home", "away", "planned_for", "venue", "struck_out"),
        *(Cast("rulebook_data", TextField()), "card__token"),
    )
)
_ENTRANTS = Prepared(
    Entrant.objects.filter(**_in_season).select_related(
        "team__pub", "final_pub", "player", "partner"
    )
)
_COMPETITIONS = Prepared(Competition.objects.filter(season=Slot("season")))
_VENUES = Prepared(
    Pub.with_copies.filter(pk__in=Match.objects.filter(**_in_season).values("venue"))
)
_of_entrants = {"entrant__competition__season": Slot("season")}
_ADJUSTMENTS = Prepared(Adjustment.objects.filter(**_of_entrants))
_CARRIED = Prepared(CarriedForward.objects.filter(**_of_entrants))
_PLAY_OFFS = Prepared(PlayOffPlace.objects.filter(**_of_entrants))


def read_season(season: Season) -> SeasonResults:
    # In this order, what a row points to is there, whatever is added between the reads.
    matches = _MATCHES.all(season=season.pk)
    entrants = {entrant.pk: entrant for entrant in _ENTRANTS.all(season=season.pk)}
    competitions = {each.pk: each for each in _COMPETITIONS.all(season=season.pk)}
    for competition in competitions.values():
        competition.season = season
    for entrant in entrants.values():
        entrant.competition = competitions[entrant.competition_id]
    pubs = {pub.pk: pub for pub in _VENUES.all(season=season.pk)}
    cards = stored_cards(season, {row[0]: row[-1] for row in matches})
    usual, today = season.rulebook.format.sections, season.league.today()

    fixtures: list[Fixture] = []
    struck_out: list[Fixture] = []
    for pk, date, home, away, planned_for, venue, struck, own, _ in matches:
        card = cards[pk]
        fixture = Fixture(
            pk,
            date,
            home,
            away,
            entrants[home],
            entrants[away],
            planned_for,
            pubs.get(venue),
            _sections(own) if own else usual,
            card.scoreline,
            bool(card.scoreline.sections),
            card.started,
        )
        if card.standing in MARKED:
            fixture.mark = card.mark(today)
        if date and date > today and fixture.absent:
            fixture.awarded_early = True
        (struck_out if struck else fixtures).append(fixture)

    return SeasonResults(
        season,
        [each for each in competitions.values() if each.kind == Competition.Kind.DIVISION],
        sorted(entrants.values(), key=lambda entrant: entrant.name.casefold()),
        fixtures,
        struck_out,
        _by_entrant(_ADJUSTMENTS.all(season=season.pk)),
        _by_entrant(_CARRIED.all(season=season.pk)),
        _by_entrant(_PLAY_OFFS.all(season=season.pk)),
    )


def _sections(rulebook_json: str) -> tuple[Section, ...]:
    return tuple(Section(**each) for each in json.loads(rulebook_json)["format"]["sections"])


def _by_entrant(rows: list[Row]) -> dict[int, list[Row]]:
    found: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        found[row.entrant_id].append(row)
    return found
