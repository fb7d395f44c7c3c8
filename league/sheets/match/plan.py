"""What an import would change, as values. Making a plan only reads the database.

The plan holds its own copy of the season, and edits that. A row that it would add is an unsaved
model with a negative id, so that later rows can point to it meanwhile.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, TypeAlias, TypeVar

from django.db.models import Model

from league.cards.bulk import Result
from league.cards.models import Card, CardGame
from league.cards.scoreline import Scoreline
from league.clubs.models import Player
from league.common.tokens import digest
from league.fixtures.models import Match
from league.play.log import Payload
from league.seasons.models import Competition, Entrant, Season
from league.sheets.findings import Findings
from league.sheets.models import CardFacts, card_facts
from league.sheets.parse.rows import MatchRow, Pairing, Scores, team_key
from league.tables.results import NO_SCORES, Fixture, SeasonResults, read_season
from scoring.match import StatedScore
from scoring.words import counted

M = TypeVar("M", bound=Model)
GameLine: TypeAlias = tuple[Payload, list[list[Player]]]  # a result, and the players by side


@dataclass(slots=True, eq=False)
class Meeting:
    """A league match, with its card as it is stored and its result as the plan would leave it."""

    match: Match
    card: CardFacts = CardFacts()  # noqa: RUF009 - a tuple
    scoreline: Scoreline = NO_SCORES
    scores: Scores = field(default_factory=dict)  # the scoreline's, as a row would give them

    row: MatchRow | None = None  # the last of the file's rows about it
    given: dict[str, tuple[str, MatchRow]] = field(default_factory=dict)  # where, by section

    result: Result | None = None  # all that its card is to state, if the card changes
    is_restated: bool = False  # and that is not what it states now
    games: dict[int, GameLine] = field(default_factory=dict)  # by number, those that change
    lines: Sequence[CardGame] = ()  # all its lines as they would be, if the file has its games

    def set_scoreline(self, line: Scoreline) -> None:
        self.scoreline = line
        self.scores = {key: StatedScore(one.games, one.legs) for key, one in line.sections.items()}

    @property
    def date(self) -> dt.date | None:
        """A postponed match is known by the night for which it was planned."""
        return self.match.date or (None if self.scores else self.match.planned_for)

    @property
    def is_nights_only_match(self) -> bool:
        """Singles players may have several in a night."""
        return self.match.date is not None and self.match.competition.matches_a_night == 1

    @property
    def pairing(self) -> Pairing:
        return team_key(self.match.home.name), team_key(self.match.away.name)

    def as_fixture(self) -> Fixture:
        match, played = self.match, bool(self.scores)
        identity = match.pk, match.date, match.home_id, match.away_id, *match.sides
        card = match.rulebook.format, self.scoreline, played, played
        return Fixture(*identity, match.planned_for, None, *card)


Meetings: TypeAlias = dict[Pairing, list[Meeting]]  # of one division, in order of their numbers


def stamp_of(season: Season) -> str:
    """Differs if anything that a plan is made from has changed, as each change renews a token."""
    rules = Season.objects.filter(pk=season.pk).values_list("rulebook_data", "league__token")
    cards = Card.objects.filter(match__competition__season=season).order_by("pk")
    return digest([*rules, *cards.values_list("pk", "token")])


class Plan:
    def __init__(self, season: Season, findings: Findings) -> None:
        self.season, self.findings, self.stamp = season, findings, stamp_of(season)
        # What to write, besides the meetings' cards
        self.new: dict[type[Model], list[Any]] = defaultdict(list)
        self.edited: dict[Model, dict[str, Any]] = {}  # with what those columns held before
        self.dropped_matches: list[Match] = []
        self.dropped_cards: list[Match] = []
        self.kept: set[Meeting] = set()  # said to stand, though the file has no row for them
        # What to say of it
        self.added: Counter[str] = Counter()  # by noun: team, result...
        self.new_teams: list[str] = []
        self.new_players: list[str] = []
        self.changes: list[str] = []  # each is worth a person's glance
        self.unchanged = 0
        # The season, which is edited in place
        self._ids, stored = count(-1, -1), read_season(season)
        self.stored = replace(stored, fixtures=[], struck_out=[])
        self.meetings: dict[Competition, Meetings] = defaultdict(lambda: defaultdict(list))
        fixtures = {one.id: one for one in (*stored.fixtures, *stored.struck_out)}
        cards = card_facts(season)
        for match in Match.objects.filter(competition__in=stored.divisions).order_by("meeting"):
            if fixture := fixtures.get(match.pk):  # or it is so new that the stamp is out of date
                match.home, match.away = fixture.home, fixture.away
                match.competition = fixture.competition
                meeting = Meeting(match, cards[match.pk])
                meeting.set_scoreline(fixture.scoreline)
                self.meetings[match.competition][meeting.pairing].append(meeting)

    def every_meeting(self) -> list[Meeting]:
        return [one for known in self.meetings.values() for some in known.values() for one in some]

    @property
    def changes_results(self) -> bool:
        return bool(self.dropped_cards) or any(one.result for one in self.every_meeting())

    def __bool__(self) -> bool:
        return any((*self.new.values(), self.edited, self.dropped_matches, self.changes_results))

    def add(self, row: M, noun: str = "") -> M:
        row.pk = next(self._ids)
        self.new[type(row)].append(row)
        self.added.update([noun] * bool(noun))
        return row

    def change(self, row: Model, words: str = "", **values: object) -> bool:
        """Give a row these values, and say so if it is a stored one. False if it had them all."""
        differing = [name for name, value in values.items() if getattr(row, name) != value]
        for name in differing:
            column = row._meta.get_field(name).attname  # type: ignore[union-attr]
            if row.pk > 0:
                self.edited.setdefault(row, {}).setdefault(column, getattr(row, column))
            setattr(row, name, values[name])
        if differing and words and row.pk > 0:
            self.changes.append(words)
        return bool(differing)

    @property
    def additions(self) -> str:
        return ", ".join(counted(number, noun) for noun, number in self.added.items())

    def summary(self) -> list[str]:
        lines = [*self.changes, *[f"Added {self.additions}."] * bool(self.additions)]
        unchanged = f"Already up to date: {counted(self.unchanged, 'row')}."
        return [*(lines or ["Nothing changed."]), *[unchanged] * bool(self.unchanged)]

    @property
    def version(self) -> str:
        """What is saved must be what was shown, though the season may change in between."""
        shown = (self.summary(), self.new_teams, self.new_players, sorted(self.findings.warnings))
        return digest(shown)

    def outcome(self) -> SeasonResults:
        """The season's divisions as they would be."""
        entrants = [*self.stored.entrants, *self.new[Entrant]]
        fixtures = (one.as_fixture() for one in self.every_meeting() if not one.match.struck_out)
        return replace(
            self.stored,
            competitions=[*self.stored.competitions, *self.new[Competition]],
            entrants=sorted(entrants, key=lambda entrant: entrant.name.casefold()),
            fixtures=sorted(fixtures, key=lambda fixture: fixture.night or dt.date.max),
        )
