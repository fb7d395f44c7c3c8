"""The rules that split teams level on points, and the totals that they measure.

A new rule is one more line of TIE_BREAKS, and one more total in `Record` if it needs one.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

PLAY_OFF = "play-off"


class Showing(NamedTuple):
    """What one team got from one match."""

    games: int
    points: int
    legs: int | None = None
    absent: bool = False

    def against(self, theirs: "Showing") -> str:
        """W, D or L. A side that did not turn up loses, whatever the score."""
        if self.absent or theirs.absent:
            return "L" if self.absent else "W"
        return "W" if self.games > theirs.games else "L" if self.games < theirs.games else "D"


class Record(NamedTuple):
    """One team's totals over some matches."""

    won: int = 0
    drawn: int = 0
    lost: int = 0
    away_wins: int = 0
    games_for: int = 0
    games_against: int = 0
    legs: int = 0
    points: int = 0
    untold: int = 0  # matches carried forward without word of who won them
    play_off: int = 0  # its place in one
    play_off_number: int = 0  # and which, if that is known

    @classmethod
    def of(cls, ours: Showing, theirs: Showing, *, away: bool) -> Self:
        """From one match."""
        outcome = ours.against(theirs)
        return cls(
            won=int(outcome == "W"),
            drawn=int(outcome == "D"),
            lost=int(outcome == "L"),
            away_wins=int(away and outcome == "W"),
            games_for=ours.games,
            games_against=theirs.games,
            legs=ours.legs or 0,
            points=ours.points,
        )

    @classmethod
    def total(cls, records: Iterable["Record"]) -> Self:
        return cls(*map(sum, zip(*records, strict=True)))

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost + self.untold

    @property
    def difference(self) -> int:
        return self.games_for - self.games_against

    @property
    def ratio(self) -> Fraction | float:
        if self.games_against:
            return Fraction(self.games_for, self.games_against)
        return math.inf if self.games_for else 0


Measure = Callable[[Record], Fraction | float | None]


def one_play_off(numbers: Iterable[int]) -> bool:
    """A corrected score can leave teams level whose places were won against different rivals."""
    return len(set(numbers) - {0}) <= 1


@dataclass(frozen=True)
class TieBreak:
    words: str
    measure: Measure  # the higher goes above; None for any level team leaves them all level
    among_level: bool = False  # measure only the matches between the teams that are level
    counts_legs: bool = False  # so cards ask for them
    can_split: Callable[[Iterable[Record]], bool] = lambda level: True


TIE_BREAKS = {
    "difference": TieBreak("games difference", lambda record: record.difference),
    "for": TieBreak("games won", lambda record: record.games_for),
    "against": TieBreak("fewest games lost", lambda record: -record.games_against),
    "ratio": TieBreak("ratio of games won to lost", lambda record: record.ratio),
    "wins": TieBreak("matches won", lambda record: record.won),
    "away-wins": TieBreak("away wins", lambda record: record.away_wins),
    "legs": TieBreak("legs won", lambda record: record.legs, counts_legs=True),
    "head-to-head": TieBreak("head-to-head points", lambda record: record.points, among_level=True),
    "head-to-head-difference": TieBreak(
        "head-to-head difference", lambda record: record.difference, among_level=True
    ),
    PLAY_OFF: TieBreak(
        "a play-off",
        lambda record: -record.play_off or None,
        can_split=lambda level: one_play_off(record.play_off_number for record in level),
    ),
}
DEFAULT_TIE_BREAKS = ("difference", "for", "head-to-head")


def any_counts_legs(tie_breaks: Iterable[str]) -> bool:
    return any(TIE_BREAKS[name].counts_legs for name in tie_breaks)
