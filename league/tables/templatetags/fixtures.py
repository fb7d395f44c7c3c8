"""A night's fixtures. Each line is a piece, as a result changes only one of them."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple, Self

from django import template

from league.common.templatetags.pieces import address
from league.tables.results import Fixture
from league.tables.scorelines import SectionScore

register = template.Library()


class Line(NamedTuple):
    address: str
    home: str
    away: str
    slugs: tuple[str, ...]
    scores: tuple[tuple[str, SectionScore | None], ...]  # after each section's name
    progress: str
    pub: str
    remark: str
    mark: str

    @classmethod
    def of(cls, fixture: Fixture) -> Self:
        home, away, season = fixture.home, fixture.away, fixture.competition.season
        columns = fixture.score_columns if fixture.played else ()
        return cls(
            address("match", season.league.slug, season.slug, fixture.id),
            home.name,
            away.name,
            tuple(team.slug for team in (home.team, away.team) if team),
            tuple((section.name, score) for section, score in columns),
            _progress(fixture),
            "" if fixture.played else str(fixture.pub or ""),
            fixture.remark,
            str(fixture.mark),
        )


def _progress(fixture: Fixture) -> str:
    if fixture.played or not fixture.started:
        return ""
    return "In play" if fixture.in_play else "Not sent"


@register.filter
def under_headings(fixtures: Iterable[Fixture], by_division: bool) -> list[tuple[str, list[Line]]]:
    """Lines under their division, or cup and round. The heading is empty if there is no doubt."""
    groups = []
    named = by_division
    for _, group in groupby(fixtures, lambda f: (f.home.competition_id, f.round_name)):
        those = list(group)
        named = named or those[0].is_cup
        groups.append((those[0].occasion if named else "", list(map(Line.of, those))))
    return groups
