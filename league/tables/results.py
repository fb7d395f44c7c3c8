"""Reads a season's matches with their scores, in a fixed number of queries."""

import datetime as dt
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from django.db.models import Q, TextField, prefetch_related_objects
from django.db.models.functions import Cast
from django.utils.formats import date_format

from league.cards.models import Card, CardStatus
from league.cards.scoreline import Scoreline, SectionScore, Stored, scoreline, scoreline_of
from league.clubs.models import Player, Pub
from league.cups.queries import TieResult, ties_with_cards
from league.fixtures.models import Match
from league.seasons.formats import MatchFormat, Section
from league.seasons.models import (
    Adjustment,
    CarriedForward,
    Competition,
    Entrant,
    PlayOffPlace,
    Season,
)
from league.seasons.namesakes import distinct_names
from league.seasons.rulebook import Rulebook, Table

MARKED = (CardStatus.PROVISIONAL, CardStatus.DISPUTED)

# Built once, as choosing a query's columns takes Django about as long as running it.
CARD_ROWS = Card.objects.order_by("scores__pk").values_list(
    *("pk", "token", "started", "status", "answer_by", "forfeited"),
    *("scores__section", "scores__home", "scores__away", "scores__absent"),
    Cast("scores__legs", TextField()),
)
CARD_ROWS_WITH_FEATS = CARD_ROWS.annotate(thrown=Cast("scores__feats", TextField()))
MATCH_COLUMNS = (
    *("pk", "date", "home", "away", "planned_for", "venue", "round_name", "struck_out"),
    *(Cast("rulebook_data", TextField()), "card__token"),
)
MATCH_ROWS, VENUE = Match.objects.values_list(*MATCH_COLUMNS), MATCH_COLUMNS.index("venue")

Row = TypeVar("Row", Adjustment, CarriedForward, PlayOffPlace)


# What the tables need from a season's cards. A card is read again only when its token is new.


NO_SCORES = scoreline(())


class StoredCard(NamedTuple):
    token: str | None = None
    started: bool = False
    status: str = ""
    answer_by: dt.date | None = None
    forfeited: bool = False
    scoreline: Scoreline = NO_SCORES

    def mark(self, today: dt.date) -> str:
        status = Card(status=self.status, answer_by=self.answer_by).status_on(today)
        return status if status in MARKED else ""


NO_CARD = StoredCard()


def stored_cards(
    season: Season, tokens: Mapping[int, str | None], with_feats: bool
) -> dict[int, StoredCard]:
    """By match. Each is at least as new as its token. `cards.totals.rebuild` renews those."""
    kept = _kept(season.pk, with_feats)
    cards = {match: kept.get(match, NO_CARD) for match in tokens}
    if stale := [match for match, card in cards.items() if card.token != tokens[match]]:
        read = _read(season, min(stale), max(stale), with_feats)
        cards |= {match: read.get(match, NO_CARD) for match in stale}
        kept.update(cards)
    return cards


@lru_cache(maxsize=128)
def _kept(season: int, with_feats: bool) -> dict[int, StoredCard]:
    return {}


def _read(season: Season, first: int, last: int, with_feats: bool) -> dict[int, StoredCard]:
    """In one query, so that a token is kept with the very scores that it stands for."""
    cards = CARD_ROWS_WITH_FEATS if with_feats else CARD_ROWS
    stored = cards.filter(match__competition__season=season.pk, pk__gte=first, pk__lte=last)
    rows: dict[tuple[int, StoredCard], list[Stored]] = defaultdict(list)
    for match, token, started, status, due, forfeited, *score in stored:
        card = StoredCard(token, started, status, due, forfeited)
        rows[match, card] += [tuple(score)] if score[0] else []
    return {
        match: card._replace(scoreline=scoreline(tuple(scores)))
        for (match, card), scores in rows.items()
    }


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
    venue: Pub | None  # if it is not the home team's pub
    format: MatchFormat
    scoreline: Scoreline
    played: bool
    started: bool
    round_name: str = ""
    forfeited: bool = False  # it was played, though a side counts as `absent`
    mark: str = ""  # "provisional" or "disputed"
    dated_ahead: bool = False  # it has a result, though its date has not come
    in_play: bool = False  # it is tonight's, and its card is begun but not sent

    @property
    def night(self) -> dt.date | None:
        """Where it falls in the season. A walkover for a postponed match has only its old date."""
        return self.date or self.planned_for

    @property
    def moved(self) -> bool:
        return self.planned_for is not None and self.planned_for != self.date

    @property
    def awarded_early(self) -> bool:
        return self.dated_ahead and bool(self.absent)

    @property
    def sections(self) -> tuple[Section, ...]:
        return self.format.sections

    @property
    def scores(self) -> Mapping[str, SectionScore]:
        return self.scoreline.sections

    @property
    def score_columns(self) -> list[tuple[Section, SectionScore | None]]:
        """Each section's score as people say it: in legs, where the card is a single game."""
        return [(section, self._shown(self.scores.get(section.key))) for section in self.sections]

    def _shown(self, score: SectionScore | None) -> SectionScore | None:
        if score is None:
            return None
        home, away = self.format.shown_score((score.home, score.away), score.legs)
        return score._replace(home=home, away=away)

    @property
    def absent(self) -> str:
        return self.scoreline.absent

    @property
    def is_walkover(self) -> bool:
        return bool(self.absent) and not self.forfeited

    @property
    def postponed(self) -> bool:
        """It has been put off, and has no new date yet."""
        return self.planned_for is not None and self.date is None and not self.played

    @property
    def remark(self) -> str:
        """What a list says of it, if it was not simply played on its night."""
        if self.forfeited:
            by = {"home": self.home.name, "away": self.away.name}.get(self.absent, "both sides")
            return f"Forfeited by {by}"
        if self.absent:
            return "Neither side turned up" if self.absent == "both" else "Walkover"
        if not (self.moved and self.planned_for):
            return ""
        return f"{'Postponed' if self.postponed else 'Moved'} from {date_format(self.planned_for)}"

    @property
    def whereabouts(self) -> str:
        """What the list for its first night says of a match that has been moved."""
        if not self.date:
            return "postponed"
        was_played = self.played and not (self.is_walkover or self.dated_ahead)
        return f"{'played on' if was_played else 'moved to'} {date_format(self.date)}"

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
    def occasion(self) -> str:
        """Its division, or its cup and round."""
        return Match(competition=self.competition, round_name=self.round_name).occasion or str(
            self.competition
        )

    @property
    def pub(self) -> Pub | None:
        return self.venue or self.home.pub


@dataclass(frozen=True)
class SeasonResults:
    season: Season
    competitions: list[Competition]
    entrants: list[Entrant]  # in alphabetical order
    fixtures: list[Fixture]  # in order of `night`, with the cups' matches
    struck_out: list[Fixture]  # in no other list
    adjustments: dict[int, list[Adjustment]]  # these three are by entrant
    carried_forward: dict[int, list[CarriedForward]]
    play_off_places: dict[int, list[PlayOffPlace]]

    @cached_property
    def divisions(self) -> list[Competition]:
        return [each for each in self.competitions if each.kind == Competition.Kind.DIVISION]

    @cached_property
    def rulebooks(self) -> list[Rulebook]:
        """Each division's, or with no divisions the season's."""
        return [division.rulebook for division in self.divisions] or [self.season.rulebook]

    def tables_called(self, key: str | None) -> list[tuple[Competition, Table]]:
        """Each division that has a table with this key or name. No key finds their main ones."""
        found = ((division, division.rulebook.find_table(key)) for division in self.divisions)
        return [(division, table) for division, table in found if table]

    @cached_property
    def played(self) -> list[Fixture]:
        return [f for f in self.listed if f.played and not (f.home.expunged or f.away.expunged)]

    @cached_property
    def listed(self) -> list[Fixture]:
        """Less a competition night's ties, which would crowd out the league's own matches."""
        at_a_night = {each.pk for each in self.entrants if each.competition.one_night}
        return [f for f in self.fixtures if f.home_id not in at_a_night]

    def entrants_in(self, competition: Competition) -> list[Entrant]:
        return self._entrants[competition.pk]

    def fixtures_in(self, competition: Competition) -> list[Fixture]:
        return self._fixtures[competition.pk]

    def played_in(self, division: Competition) -> list[Fixture]:
        return self._played[division.pk]

    @cached_property
    def _entrants(self) -> dict[int, list[Entrant]]:
        found = defaultdict(list)
        for entrant in self.entrants:
            found[entrant.competition_id].append(entrant)
        return found

    @cached_property
    def _fixtures(self) -> dict[int, list[Fixture]]:
        return _by_competition(self.fixtures)

    @cached_property
    def _played(self) -> dict[int, list[Fixture]]:
        return _by_competition(self.played)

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
            for f in self.listed
            if not (f.played or f.expunged)
            and not (f.date and f.date <= covered.get(f.home.pk, dt.date.min))
        ]


def _by_competition(fixtures: Iterable[Fixture]) -> dict[int, list[Fixture]]:
    found = defaultdict(list)
    for fixture in fixtures:
        found[fixture.home.competition_id].append(fixture)
    return found


def read_season(
    season: Season,
    scores: Mapping[int, Sequence[Mapping[str, Any]]] | None = None,
    division: Competition | None = None,
    *,
    only: Callable[[Competition], bool] = lambda competition: True,
    team: str = "",
) -> SeasonResults:
    """Read a season, or part of it.

    For a preview, `scores` (by match) and `division` stand in for the stored ones.

    A page about part of the season reads the matches and entrants of `only` some competitions.
    One about the `team` with this slug reads its division, and of a cup only its own ties.
    """
    competitions = Competition.objects.filter(season=season.pk).in_bulk()
    if division:
        competitions[division.pk] = division
    for competition in competitions.values():
        competition.season = season
    wanted = [pk for pk, competition in competitions.items() if only(competition)]
    if team:
        theirs = Entrant.objects.filter(competition__in=wanted, team__slug=team)
        own = dict(theirs.values_list("pk", "competition"))
        wanted = [pk for pk in own.values() if competitions[pk].kind == Competition.Kind.DIVISION]
    of_matches = of_entrants = Q(competition__in=wanted)
    if team:
        of_matches |= Q(home__in=own) | Q(away__in=own)
    # In this order, what a row points to is there, whatever is added between the reads.
    matches = list(MATCH_ROWS.filter(of_matches))
    if team:
        of_entrants |= Q(pk__in={*own, *(side for row in matches for side in row[2:4])})
    entrants = _read_entrants(of_entrants, competitions)
    pubs = Pub.with_copies.in_bulk({row[VENUE] for row in matches if row[VENUE]})
    players_pubs = _players_pubs(season, entrants.values())
    rulebooks = {pk: competition.rulebook for pk, competition in competitions.items()}
    with_feats = any(t.scheme.per_feat for each in rulebooks.values() for t in each.tables)
    cards = stored_cards(season, {row[0]: row[-1] for row in matches}, with_feats)
    for pk, rows in (scores or {}).items():
        if pk in cards:
            cards[pk] = cards[pk]._replace(scoreline=scoreline_of(rows))
    own_rules = {row[-2] for row in matches if row[-2]}
    formats = {own: Rulebook.from_data(json.loads(own)).format for own in own_rules}
    today, tonight = season.league.today(), season.league.tonight()

    usual = {pk: rulebooks[entrant.competition_id].format for pk, entrant in entrants.items()}
    fixtures: list[Fixture] = []
    struck_out: list[Fixture] = []
    for pk, date, home, away, planned_for, venue, round_name, struck, own, _ in matches:
        card = cards[pk]
        fixture = Fixture(
            pk,
            date,
            home,
            away,
            entrants[home],
            entrants[away],
            planned_for,
            pubs.get(venue) or players_pubs.get(home),
            formats[own] if own else usual[home],
            card.scoreline,
            bool(card.scoreline.sections),
            card.started,
            round_name,
            card.forfeited,
        )
        if card.status in MARKED:
            fixture.mark = card.mark(today)
        fixture.dated_ahead = fixture.played and (date or planned_for or today) > today
        fixture.in_play = card.started and not card.status and date in tonight
        (struck_out if struck else fixtures).append(fixture)
    # A match that still waits for a new date stays at the end.
    fixtures.sort(key=lambda f: (f.night if f.played else f.date) or dt.date.max)

    return SeasonResults(
        season,
        list(competitions.values()),
        sorted(entrants.values(), key=lambda entrant: entrant.name.casefold()),
        fixtures,
        struck_out,
        _by_entrant(Adjustment, season),
        _by_entrant(CarriedForward, season),
        _by_entrant(PlayOffPlace, season),
    )


def _read_entrants(wanted: Q, competitions: Mapping[int, Competition]) -> dict[int, Entrant]:
    """By id. Most have no players and no `final_pub`, so those are read apart, and only if any."""
    entrants = Entrant.objects.select_related("team__pub").filter(wanted).in_bulk()
    for entrant in entrants.values():
        entrant.competition = competitions[entrant.competition_id]
    for link in ("player", "partner", "final_pub"):
        prefetch_related_objects([e for e in entrants.values() if getattr(e, f"{link}_id")], link)
    return entrants


def tie_winners(fixtures: Iterable[Fixture]) -> dict[int, Entrant]:
    """By match. A cup tie is won on the whole card, or a decider, which its scores do not show."""
    played = {fixture.id: fixture for fixture in fixtures if fixture.is_cup and fixture.played}
    winners = {tie.pk: TieResult(tie).winner for tie in ties_with_cards().filter(pk__in=played)}
    return {
        pk: side for pk, f in played.items() for side in (f.home, f.away) if side == winners.get(pk)
    }


def tell_apart(players: Sequence[Player], season: Season) -> None:
    """Add the team to any name that two of these share. Only for copies that are never saved."""
    names = distinct_names(players, season)
    for player in players:
        player.name = names[player.pk]


def _players_pubs(season: Season, entrants: Iterable[Entrant]) -> dict[int, Pub | None]:
    """Where each player or pair is at home: what `Match.pub` finds, but in one query."""
    # A competition night is all at one pub, which is its ties' venue.
    with_a_home = (e for e in entrants if not (e.team_id or e.competition.one_night))
    if not (players := {e.pk: (e.player_id, e.partner_id) for e in with_a_home}):
        return {}
    signings = season.registrations.filter(left_on=None, player__in=chain(*players.values()))
    by_player = defaultdict(list)
    for signing in signings.select_related("team__pub").order_by("pk"):
        by_player[signing.player_id].append(signing.team.pub)
    return {
        entrant: pubs[0]
        for entrant, theirs in players.items()
        if (pubs := [pub for player in theirs if player for pub in by_player[player]])
    }


def _by_entrant(model: type[Row], season: Season) -> dict[int, list[Row]]:
    found: dict[int, list[Row]] = defaultdict(list)
    for row in model._default_manager.filter(entrant__competition__season=season.pk):
        found[row.entrant_id].append(row)
    return found
