"""A table's rows. Each is a piece, as a result changes only a few of them."""

from typing import NamedTuple

from django import template

from league.common.templatetags.pieces import address
from league.seasons.tie_breaks import Record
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
def as_shown(row: Row, standings: Standings) -> ShownRow:
    season, slug = standings.division.season, row.entrant.team.slug if row.entrant.team else ""
    # A team in an import's preview has no page yet.
    page = address("team", season.league.slug, season.slug, slug) if slug else ""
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
