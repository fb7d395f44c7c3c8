"""Who won each table and cup in a season."""

from dataclasses import dataclass
from itertools import groupby

from league.cups.queries import cup_winners
from league.seasons.models import Entrant
from league.tables.results import SeasonResults
from league.tables.standings import standings


@dataclass(frozen=True)
class Honour:
    title: str
    winners: list[Entrant]  # several, if no rule could split them
    runners_up: list[Entrant]


def champions(results: SeasonResults) -> list[Honour]:
    """Of each table in each division, the main table first.

    Nobody wins one that was not played, and a team that withdrew wins none.
    """
    rulebook = results.season.rulebook
    tables = sorted(rulebook.tables, key=lambda table: table != rulebook.main_table)
    honours = []
    for division in results.divisions:
        for table in tables:
            ranked = standings(results, division, table).rows
            rows = [row for row in ranked if not row.entrant.has_withdrawn]
            if any(row.record.played for row in rows):
                title = f"{division}, {table.name}" if len(tables) > 1 else division.name
                places = groupby(rows, lambda row: row.position)
                first, *below = ([row.entrant for row in level] for _, level in places)
                honours.append(Honour(title, first, below[0] if below and len(first) == 1 else []))
    return honours


def honours_of(results: SeasonResults) -> list[Honour]:
    return champions(results) + [
        Honour(cup.name, [winner], [runner_up] if runner_up else [])
        for cup, winner, runner_up in cup_winners(results.season)
        if winner
    ]
