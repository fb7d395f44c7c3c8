"""What one match is worth in one table. That is worked out once for each different scoreline."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from league.cards.models import Absent, Side
from league.seasons.points import PointsScheme
from league.seasons.tie_breaks import Showing
from league.tables.ranking import Meeting
from league.tables.results import Fixture
from league.tables.scorelines import Scoreline, SectionScore


class Part(NamedTuple):
    """One source of a table's points."""

    sections: tuple[str, ...]
    scheme: PointsScheme


def meetings(fixtures: Iterable[Fixture], *parts: Part) -> dict[int, Meeting]:
    """By match, for those that have all the scores of at least one part."""
    worth = _worth_under(parts)
    return {fixture.id: met for fixture in fixtures if (met := worth(fixture.scoreline))}


@lru_cache(maxsize=64)
def _worth_under(parts: tuple[Part, ...]) -> Callable[[Scoreline], Meeting | None]:
    return lru_cache(maxsize=2048)(partial(_worth, parts))


def _worth(parts: tuple[Part, ...], scoreline: Scoreline) -> Meeting | None:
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
    home, away = _walkover(scheme, score.absent) if score.absent else (scheme, scheme)
    home_legs, away_legs = score.legs or (0, 0)
    return (
        home.points(score.home, score.away, home_legs, score.feats[Side.HOME]),
        away.points(score.away, score.home, away_legs, score.feats[Side.AWAY]),
    )


def _walkover(scheme: PointsScheme, absent: str) -> tuple[PointsScheme, PointsScheme]:
    """For each side of a walkover: who turned up decides it, and nobody loses narrowly."""
    if absent == Absent.BOTH:
        return (PointsScheme(win=0, draw=0),) * 2
    winner, loser = (
        replace(scheme, win=points, draw=points, loss=points, close_loss=0)
        for points in (scheme.win, scheme.loss)
    )
    return (loser, winner) if absent == Absent.HOME else (winner, loser)
