"""What new rules would do to the tables. Nothing is written to find out."""

from copy import copy
from dataclasses import dataclass

from league.cards.rule_changes import RuleChange
from league.seasons.models import Season
from league.seasons.rulebook import Rulebook
from league.tables.results import SeasonResults, read_season
from league.tables.standings import Row, Standings, standings


@dataclass(frozen=True)
class TableEffect:
    standings: Standings  # under the new rules
    rows: list[tuple[Row | None, Row]]  # before and after; a new table has no before


@dataclass(frozen=True)
class Effects:
    tables: list[TableEffect]  # only those that would change
    newly_flagged: int


def effects_of(season: Season, rulebook: Rulebook) -> Effects:
    """Raises the refusal that saving these rules would."""
    change = RuleChange(season, rulebook)
    trial = copy(season)
    trial.rulebook = rulebook
    before, after = _tables(read_season(season)), _tables(read_season(trial, change.scores))
    tables = []
    for key, table in after.items():
        was = {row.entrant.pk: row for row in before[key].rows} if key in before else {}
        rows = [(was.get(row.entrant.pk), row) for row in table.rows]
        if any(old is None or _shown(old) != _shown(new) for old, new in rows):
            tables.append(TableEffect(table, rows))
    return Effects(tables, len(change.cards_to_flag()))


def _tables(results: SeasonResults) -> dict[tuple[int, str], Standings]:
    return {
        (division.pk, table.key): standings(results, division, table)
        for division in results.divisions
        for table in results.season.rulebook.tables
    }


def _shown(row: Row) -> tuple[int, int]:
    return row.position, row.record.points
