"""What one match is worth in one table. A season has few different scores, so each is kept."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial

from league.cards.models import Absent, Side
from league.seasons.points import PointsScheme
from league.seasons.tie_breaks import Showing
from league.tables.ranking import Meeting
from league.tables.results import Fixture, SectionScore

Feats = tuple[tuple[str, int], ...]


def meetings(
    fixtures: Iterable[Fixture], sections: Sequence[str], scheme: PointsScheme
) -> dict[int, Meeting]:
    """By match, for those that have a score in each of these sections."""
    worth = cache(partial(_worth, scheme))
    return {
        fixture.id: worth(score, _feats(fixture, sections) if scheme.per_feat else ((), ()))
        for fixture in fixtures
        if (score := _added(fixture, sections))
    }


def whole_night(fixture: Fixture, sections: Sequence[str], parts: Sequence[Meeting]) -> Meeting:
    """The parts' points, won or lost on all their games. Two parts may share a section."""
    score = _added(fixture, sections)
    assert score is not None, "a part is there only if its sections are"
    home_points = away_points = 0
    for part in parts:
        home_points += part.home.points
        away_points += part.away.points
    return _meeting(score, home_points, away_points)


def _worth(scheme: PointsScheme, score: SectionScore, feats: tuple[Feats, ...]) -> Meeting:
    home, away = _walkover(scheme, score.absent) if score.absent else (scheme, scheme)
    home_legs, away_legs = score.legs or (0, 0)
    return _meeting(
        score,
        home.points(score.home, score.away, home_legs, feats[Side.HOME]),
        away.points(score.away, score.home, away_legs, feats[Side.AWAY]),
    )


@lru_cache(maxsize=4096)
def _meeting(score: SectionScore, home_points: int, away_points: int) -> Meeting:
    home_legs, away_legs = score.legs or (None, None)
    return Meeting.of(
        Showing(score.home, home_points, home_legs, score.absent in (Absent.HOME, Absent.BOTH)),
        Showing(score.away, away_points, away_legs, score.absent in (Absent.AWAY, Absent.BOTH)),
    )


def _feats(fixture: Fixture, sections: Sequence[str]) -> tuple[Feats, ...]:
    """By side."""
    feats = [feat for key in sections for feat in fixture.feats.get(key, ())]
    return tuple(tuple((f["kind"], f["score"]) for f in feats if f["side"] == s) for s in Side)


def _added(fixture: Fixture, sections: Sequence[str]) -> SectionScore | None:
    total = fixture.scores.get(sections[0])
    for key in sections[1:]:
        score = fixture.scores.get(key)
        total = total and score and _plus(total, score)
    return total


@lru_cache(maxsize=4096)
def _plus(first: SectionScore, second: SectionScore) -> SectionScore:
    """A side is absent from the sum only if it was absent from both."""
    ours, more = first.legs, second.legs
    legs = (ours[0] + more[0], ours[1] + more[1]) if ours and more else None
    absent = first.absent if first.absent == second.absent else ""
    return SectionScore(first.home + second.home, first.away + second.away, absent, legs)


def _walkover(scheme: PointsScheme, absent: str) -> tuple[PointsScheme, PointsScheme]:
    """For each side of a walkover: who turned up decides it, and nobody loses narrowly."""
    if absent == Absent.BOTH:
        return (PointsScheme(win=0, draw=0),) * 2
    winner, loser = (
        replace(scheme, win=points, draw=points, loss=points, close_loss=0)
        for points in (scheme.win, scheme.loss)
    )
    return (loser, winner) if absent == Absent.HOME else (winner, loser)
