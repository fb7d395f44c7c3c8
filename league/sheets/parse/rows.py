"""The values that go into a reading, and the typed rows that come out of it."""

import datetime as dt
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

from league.common.names import name_key
from league.seasons.formats import Section
from scoring.match import Pair, StatedScore

Pairing: TypeAlias = tuple[str, str]  # the name keys of the home team and the away team
Scores: TypeAlias = Mapping[str, StatedScore]  # by game or, once matched, by section of the card


@dataclass(frozen=True)
class Context:
    """What the season can tell a reader."""

    season: str = ""  # its name gives a date its missing year
    sections: tuple[Section, ...] = ()  # none while the file may still decide them
    has_card: bool = False  # its rules list the games of a match
    teams: Collection[str] = ()  # the names of the league's
    entrants: Collection[str] = ()  # the name keys of the season's
    divisions: Collection[str] = ()
    has_results: bool = False
    today: dt.date = dt.date.max
    division: str | None = None  # of every row, if the command was told
    dates: Collection[dt.date] = ()  # of the matches that it has


@dataclass(frozen=True, slots=True)
class GameRow:
    """One game of a card."""

    line: int
    number: int | None
    discipline: str
    players: tuple[tuple[str, ...], ...]  # by side
    winner: int | None  # None for a draw
    score: Pair | None  # its legs, or the pegs of its only leg


@dataclass(slots=True, eq=False)
class MatchRow:
    """A match as a sheet lists it. With no scores, games or absent side, it is a fixture."""

    line: int
    home: str
    away: str
    scores: dict[str, StatedScore] = field(default_factory=dict)
    date: dt.date | None = None
    week: str = ""
    division: str = ""
    meeting: int | None = None
    postponed: bool = False
    absent: str = ""
    venue: str = ""
    games: tuple[GameRow, ...] = ()
    pairing: Pairing = field(init=False)

    def __post_init__(self) -> None:
        self.pairing = team_key(self.home), team_key(self.away)

    def __str__(self) -> str:
        return f"{self.home} v {self.away}"

    @property
    def is_played(self) -> bool:
        return bool(self.scores or self.games or self.absent)

    @property
    def total(self) -> int:
        return sum(sum(score.games) for score in self.scores.values())

    @property
    def key(self) -> str:
        """Names this row in a question."""
        return ":".join([str(self.line), *self.pairing])


team_key = lru_cache(4096)(name_key)  # a long sheet has each name many times


@dataclass
class TeamRow:
    """A row of any list that goes by team. Each kind of list fills in the fields that it has."""

    line: int
    team: str
    division: str = ""
    table: str = ""
    date: dt.date | None = None  # of a withdrawal or an adjustment, or the last that totals count
    number: int | None = None  # in a printed fixture list
    played_by: str = ""  # of its division: teams, singles or pairs
    venue: str = ""
    boards: int = 1
    address: str = ""
    player: str = ""
    points: int = 0  # of an adjustment
    reason: str = ""
    place: int = 0  # in a play-off
    figures: dict[str, int] = field(default_factory=dict)  # of a table, by their meanings
