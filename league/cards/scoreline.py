"""`Scoreline`: a match's result as it counts, which the tables, cups and lists all read."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from types import MappingProxyType
from typing import Any, NamedTuple

from league.cards.models import Absent, Card, Side
from league.seasons.points import PointsScheme
from league.seasons.ranking import Meeting
from league.seasons.tie_breaks import Showing

Feats = tuple[tuple[str, int], ...]  # each with its kind and score
Stored = tuple[Any, ...]  # a section, and then the arguments of `_score`
ABSENT_LOSES = {Absent.HOME.value: Side.AWAY.value, Absent.AWAY.value: Side.HOME.value}


class SectionScore(NamedTuple):
    home: int
    away: int
    absent: str
    legs: tuple[int, int] | None
    feats: tuple[Feats, Feats]  # by side; read only where they earn points

    @property
    def games(self) -> tuple[int, int]:
        return self.home, self.away

    @property
    def winner(self) -> int | None:
        if self.absent:
            return ABSENT_LOSES.get(self.absent)
        return None if self.home == self.away else int(self.away > self.home)

    def plus(self, more: "SectionScore") -> "SectionScore":
        """A side is absent from the sum only if it was absent from both."""
        ours, theirs = self.legs, more.legs
        return SectionScore(
            self.home + more.home,
            self.away + more.away,
            self.absent if self.absent == more.absent else "",
            (ours[0] + theirs[0], ours[1] + theirs[1]) if ours and theirs else None,
            (self.feats[0] + more.feats[0], self.feats[1] + more.feats[1]),
        )


@dataclass(frozen=True, eq=False)  # a quick key, as equal ones are nearly always the same one
class Scoreline:
    sections: Mapping[str, SectionScore]
    absent: str  # who did not turn up: "home", "away", "both", or empty

    def added(self, keys: Iterable[str]) -> SectionScore | None:
        """These sections as one, if each has a score."""
        wanted = [self.sections.get(key) for key in keys]
        scores = [score for score in wanted if score]
        return reduce(SectionScore.plus, scores) if scores == wanted else None


@lru_cache(maxsize=8192)
def scoreline(rows: tuple[Stored, ...]) -> Scoreline:
    """The `Scoreline` of stored rows. Equal rows share one, so its points are worked out once."""
    sections = {section: _score(*columns) for section, *columns in rows}
    absent = next((score.absent for score in sections.values() if score.absent), "")
    return Scoreline(MappingProxyType(sections), absent)


def scoreline_of(scores: Iterable[Mapping[str, Any]]) -> Scoreline:
    """From the fields of `Score` rows, which need not have been saved."""
    return scoreline(
        tuple(
            (
                s["section"],
                s["home"],
                s["away"],
                s["absent"],
                *map(json.dumps, (s["legs"], s["feats"])),
            )
            for s in scores
        )
    )


def sent_scoreline(card: Card) -> Scoreline:
    """A card's result, which is empty until it is sent. For many, prefetch their `scores`."""
    return scoreline_of(map(vars, card.scores.all()) if card.sent_at else ())


def _score(home: int, away: int, absent: str, legs: str | None, feats: str = "[]") -> SectionScore:
    """`legs` and `feats` are JSON."""
    won, thrown = json.loads(legs or "null"), json.loads(feats)
    ours, theirs = (tuple((f["kind"], f["score"]) for f in thrown if f["side"] == s) for s in Side)
    return SectionScore(home, away, absent, won and tuple(won), (ours, theirs))


# What a result is worth in a table, or in a cup's group.


class Part(NamedTuple):
    """One source of a table's points."""

    sections: tuple[str, ...]
    scheme: PointsScheme


def worth(parts: tuple[Part, ...], scoreline: Scoreline) -> Meeting | None:
    """The parts' points, won or lost on all their games. Two parts may share a section."""
    scored = [(part, score) for part in parts if (score := scoreline.added(part.sections))]
    night = scored and scoreline.added({key for part, _ in scored for key in part.sections})
    if not night:
        return None
    earned = [_points(part.scheme, score) for part, score in scored]
    home_points, away_points = map(sum, zip(*earned, strict=True))
    home_legs, away_legs = night.legs or (None, None)
    return Meeting.of(
        Showing(night.home, home_points, home_legs, night.absent in (Absent.HOME, Absent.BOTH)),
        Showing(night.away, away_points, away_legs, night.absent in (Absent.AWAY, Absent.BOTH)),
    )


def _points(scheme: PointsScheme, score: SectionScore) -> tuple[int, int]:
    home, away = scheme.for_each_side(score.absent)
    home_legs, away_legs = score.legs or (0, 0)
    return (
        home.points(score.home, score.away, home_legs, score.feats[Side.HOME]),
        away.points(score.away, score.home, away_legs, score.feats[Side.AWAY]),
    )
