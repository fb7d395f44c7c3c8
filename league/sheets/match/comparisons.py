"""Sets the secretary's own table against the one that Chipout works out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from league.common.names import name_key
from league.seasons.rulebook import Table
from league.sheets.parse.rows import TeamRow
from league.tables.results import SeasonResults
from league.tables.standings import Row, standings
from scoring.words import counted

HINTS = (  # the first that applies explains the rest
    ({"played"}, "A result is missing from one of the two, or is counted twice."),
    ({"won", "drawn", "lost", "for", "against"}, "A score differs: check this team’s results."),
    ({"points"}, "The results agree, so look for a deduction, or at the points in the rules."),
    ({"position"}, "The figures agree, so look at the teams nearby, or at the tie-breaks."),
)


class Difference(NamedTuple):
    team: str
    figures: str  # theirs beside ours
    hint: str


@dataclass(frozen=True)
class Comparison:
    title: str
    teams: int
    differences: list[Difference]

    @property
    def verdict(self) -> str:
        if not self.differences:
            return "Yours is the same, for every team."
        return f"Yours differs for {len(self.differences)} of {counted(self.teams, 'team')}."


def compare(results: SeasonResults, table: Table, theirs: Mapping[str, TeamRow]) -> Comparison:
    """`theirs` is by name key. A division that has none of its teams is passed over."""
    ours: dict[str, Row] = {}
    for division in (one for one in results.divisions if table in one.rulebook.tables):
        rows = {name_key(row.entrant.name): row for row in standings(results, division, table).rows}
        ours |= rows if rows.keys() & theirs.keys() else {}
    found = [_difference(row, theirs.get(key)) for key, row in ours.items()]
    found += [
        Difference(row.team, "Only in your table.", "Import its results, or change its name.")
        for key, row in theirs.items()
        if key not in ours
    ]
    return Comparison(f"{table.name} table", len(found), list(filter(None, found)))


def _difference(ours: Row, theirs: TeamRow | None) -> Difference | None:
    name, record = ours.entrant.name, ours.record
    if theirs is None:
        return Difference(name, "Not in your table.", "Has it withdrawn?")
    figures = {key: getattr(record, key) for key in ("played", "won", "drawn", "lost", "points")}
    figures |= {"for": record.games_for, "against": record.games_against}
    if not ours.shared:  # their table may list level teams in any order
        figures["position"] = ours.position
    differing = {
        key: f"{key.capitalize()}: {number} in yours, {figures[key]} here."
        for key, number in theirs.figures.items()
        if figures.get(key, number) != number
    }
    hints = (hint for keys, hint in HINTS if keys & differing.keys())
    return Difference(name, " ".join(differing.values()), next(hints)) if differing else None
