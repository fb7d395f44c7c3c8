"""A table's rows. As a template, they took a fifth of the first view after a result."""

from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

from league.common.templatetags.pieces import address, piece
from league.tables.prospects import RELEGATED
from league.tables.standings import Row, Standings

register = template.Library()


@register.simple_tag
def table_rows(standings: Standings, *, plain: bool, as_it_was: bool) -> SafeString:
    """A `plain` table has no links. Points `as_it_was` have none, as they have since changed."""
    season = standings.division.season
    rows = []
    for row in standings.rows:
        slug, name = row.entrant.team.slug if row.entrant.team else "", escape(row.entrant.name)
        team, points = _team(row, name), f"{row.record.points:d}{'<sup>*</sup>' * row.adjusted}"
        if not plain:
            place = (season.league.slug, season.slug, slug)
            team = f'<a href="{escape(address("team", *place))}">{team}</a>'
            if not as_it_was:
                sums = escape(f"{address('team-points', *place)}?table={standings.table.key}")
                label = f"{row.record.points:d} points for {name}: how they add up"
                points = f'<a href="{sums}" aria-label="{label}">{points}</a>'
        line = f' class="{row.line_above}-line"' if row.line_above else ""
        rows.append(
            f'<tr data-team="{escape(slug)}"{line}>\n'
            f'<td class="position">{_position(row)}</td>\n'
            f'<th scope="row" class="team">{team}</th>\n'
            f"{_figures(row)}\n"
            f'<td class="points">{points}</td>\n'
            f'<td class="least">{piece("tables/form.html", form=row.form)}</td>\n'
            "</tr>\n"
        )
    return mark_safe("".join(rows))


def _position(row: Row) -> str:
    way, arrow = ("up", "▲") if row.movement > 0 else ("down", "▼")
    moved = f'<span class="{way}" role="img" aria-label="{way} {abs(row.movement)}">{arrow}</span>'
    return f"{row.position:d}{'=' * row.shared}{moved if row.movement else ''}"


def _team(row: Row, name: str) -> str:
    badge = f' <span class="badge {"bad" if row.fate == RELEGATED else "good"}">{row.fate}</span>'
    return f"<span>{name}{badge if row.fate else ''}</span>"


def _figures(row: Row) -> str:
    """Played, won, drawn, lost, for and against, then the points from each table added."""
    record, outcome = row.record, "lesser" if row.part_points else ""
    cells = [
        *((outcome, matches) for matches in (record.won, record.drawn, record.lost)),
        *(("lesser", games) for games in (record.games_for, record.games_against)),
        *(("", points) for points in row.part_points),
    ]
    played = f"<td>{record.played:d}{'<sup>†</sup>' * row.unconfirmed}</td>\n"
    return played + "".join(f'<td class="{style}">{number:d}</td>' for style, number in cells)
