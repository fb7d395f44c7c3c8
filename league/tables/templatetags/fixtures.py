"""A night's fixtures. Each line is a piece, as a result changes only one of them."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple, Self

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from league.common.templatetags.pieces import address, piece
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
    return "In play" if fixture.date in fixture.competition.season.league.tonight() else "Not sent"


@register.simple_tag
def fixture_lines(fixtures: Iterable[Fixture], *, by_division: bool, team: object) -> SafeString:
    """Under each competition's name, where there could be doubt. A `team`'s own are not lit up."""
    html: list[str] = []
    named = by_division
    for competition, those in groupby(fixtures, lambda fixture: fixture.competition):
        if named := named or competition.kind == competition.Kind.CUP:
            html.append(format_html("<h4>{}</h4>", competition))
        html += [piece("tables/fixture.html", line=Line.of(f), of_team=bool(team)) for f in those]
    return mark_safe("".join(html))
