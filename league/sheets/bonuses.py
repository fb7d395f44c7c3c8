"""Points for 180s and high finishes. Results lack them, so they are exported as adjustments."""

from collections.abc import Iterator
from dataclasses import replace

from league.seasons.models import Entrant
from league.tables.results import SeasonResults
from league.tables.standings import standings

BONUS = "Bonus points for high scores and finishes"


def bonuses(results: SeasonResults) -> Iterator[tuple[Entrant, str, int]]:
    """Each team that has earned any on its cards, with the table's key and the points."""
    for division in results.divisions:
        for table in (t for t in division.rulebook.tables if t.sections and t.scheme.per_feat):
            plain = replace(table, scheme=replace(table.scheme, per_feat=0))
            rows = standings(results, division, plain).rows
            without = {row.entrant: row.record.points for row in rows}
            for row in standings(results, division, table).rows:
                if points := row.record.points - without[row.entrant]:
                    yield row.entrant, table.key, points
