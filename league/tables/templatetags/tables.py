"""Template tags for a table's rows, a night's fixtures and addresses to share."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple, Self

from django import template
from django.http import HttpRequest

from league.cards.scoreline import SectionScore
from league.common.http import public_address
from league.common.templatetags.pieces import address
from league.seasons.tie_breaks import Record
from league.tables.averages import Average, Measure
from league.tables.results import Fixture
from league.tables.standings import Row, Standings

register = template.Library()


class ShownRow(NamedTuple):
    """A `Row` as plain values, by which its HTML can be remembered."""

    name: str
    slug: str
    page: str
    points_page: str
    up: int
    down: int
    position: int
    shared: bool
    record: Record
    part_points: tuple[int, ...]
    adjusted: bool
    unconfirmed: bool
    form: str
    fate: str
    line_above: str


@register.filter
def as_shown(standings: Standings) -> list[ShownRow]:
    return [_shown(row, standings) for row in standings.rows]


def _shown(row: Row, standings: Standings) -> ShownRow:
    season, slug = standings.division.season, row.entrant.team_slug
    # A team in an import's preview has no page yet.
    page = address("team", season.league.slug, season.slug, slug) if slug else ""
    if row.entrant.player_id:
        page = address("player", season.league.slug, row.entrant.player_id)
    sums = address("team-points", season.league.slug, season.slug, slug) if slug else ""
    return ShownRow(
        name=row.entrant.name,
        slug=slug,
        page=page,
        points_page=f"{sums}?table={standings.table.key}",
        up=max(row.movement, 0),
        down=max(-row.movement, 0),
        **{name: value for name, value in vars(row).items() if name in ShownRow._fields},
    )


class ListedPlayer(NamedTuple):
    """A row of the averages after its position. It is a piece, as a card changes only a few."""

    id: int
    name: str
    team: str
    played: int
    won: int
    last: float
    decimals: int
    is_by_wins: bool


@register.filter
def as_listed(
    averages: Iterable[Average], ranked_by: Measure
) -> Iterator[tuple[str, str, ListedPlayer]]:
    """Each row's team's slug, its position, and the rest."""
    is_by_legs, is_by_wins = ranked_by.figure == "legs", ranked_by.figure == "won"
    last = "legs" if is_by_legs else "per_cent" if ranked_by.in_any_game else "average"
    for average in averages:
        figures, side = average.figures, average.entrant
        who = average.players[0].id, average.name, side.name if side.team_id else ""
        totals = figures.played, figures.won, getattr(figures, last), int(last == "average")
        position = str(average.position or "–") + "=" * average.shared
        yield side.team_slug, position, ListedPlayer(*who, *totals, is_by_wins)


# A night's fixtures. Each line is a piece, as a result changes only one of them.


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


@register.filter
def in_full(path: str, request: HttpRequest) -> str:
    """An address that works away from this site."""
    return public_address(request, path)


@register.filter
def webcal(address: str) -> str:
    """Opens as a subscription, where the plain address would add the matches only once."""
    return "webcal://" + address.partition("://")[2]
