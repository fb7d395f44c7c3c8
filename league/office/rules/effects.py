"""What new rules would do to the tables, found by trying them and rolling back."""

from dataclasses import dataclass

from django.db import transaction

from league.access.actors import Actor
from league.cards.models import Card
from league.cards.rule_changes import change_rulebook
from league.seasons.models import Season
from league.seasons.rulebook import Rulebook
from league.tables.results import read_season
from league.tables.standings import Row, Standings, standings


@dataclass(frozen=True)
class TableEffect:
    standings: Standings  # under the new rules
    rows: list[tuple[Row | None, Row]]  # before and after; a new table has no before


@dataclass(frozen=True)
class Effects:
    tables: list[TableEffect]  # only those that would change
    newly_flagged: int


def effects_of(season: Season, rulebook: Rulebook, *, by: Actor) -> Effects:
    """Raises the refusal that saving these rules would."""
    flagged = Card.objects.filter(match__competition__season=season, flagged=True)
    trial = Season.objects.select_related("league").get(pk=season.pk)
    with transaction.atomic():
        before, flagged_before = _tables(season), flagged.count()
        change_rulebook(trial, rulebook, by=by)
        after, flagged_after = _tables(trial), flagged.count()
        transaction.set_rollback(True)
    tables = []
    for key, table in after.items():
        was = {row.entrant.pk: row for row in before[key].rows} if key in before else {}
        rows = [(was.get(row.entrant.pk), row) for row in table.rows]
        if any(old is None or _shown(old) != _shown(new) for old, new in rows):
            tables.append(TableEffect(table, rows))
    return Effects(tables, max(0, flagged_after - flagged_before))


def _tables(season: Season) -> dict[tuple[int, str], Standings]:
    results = read_season(season)
    return {
        (division.pk, table.key): standings(results, division, table)
        for division in results.divisions
        for table in season.rulebook.tables
    }


def _shown(row: Row) -> tuple[int, int]:
    return row.position, row.record.points
