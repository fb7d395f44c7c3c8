"""Where the secretary's own table differs from the one worked out here, and the likely cause."""

from collections import defaultdict
from collections.abc import Collection

from league.common.names import name_key
from league.seasons.rulebook import Table
from league.sheets.parts import Part
from league.sheets.reading.totals import TotalsRow
from league.sheets.report import Comparison, Difference
from league.sheets.writing.roster import Roster
from league.sheets.writing.totals import table_rows
from league.tables.results import read_season
from league.tables.standings import Row, standings

HINTS = (  # the first that applies explains the rest
    ({"played"}, "A result is missing from one of the two, or is counted twice."),
    ({"won", "drawn", "lost", "for", "against"}, "A score differs: check this team’s results."),
    ({"points"}, "The results agree, so look for a deduction, or at the points in the rules."),
    ({"position"}, "The figures agree, so look at the teams nearby, or at the tie-breaks."),
)


def compare(part: Part, roster: Roster) -> list[Comparison]:
    theirs: dict[Table, dict[str, TotalsRow]] = defaultdict(dict)
    for table, team, row in table_rows(part, roster):
        theirs[table][name_key(team)] = row
    results, comparisons = read_season(roster.season), []
    for table, rows in theirs.items():
        comparison = Comparison(f"{table.name} table")
        for division in results.divisions:
            ours = {
                name_key(row.entrant.name): row for row in standings(results, division, table).rows
            }
            if not ours.keys().isdisjoint(rows):
                for key, line in ours.items():
                    _compare_team(line, rows.pop(key, None), comparison)
        comparison.differences += [
            Difference(row.team, "Only in your table.", "Import its results, or change its name.")
            for row in rows.values()
        ]
        comparisons.append(comparison)
    return comparisons


def _compare_team(ours: Row, theirs: TotalsRow | None, comparison: Comparison) -> None:
    name, record = ours.entrant.name, ours.record
    if theirs is None:
        comparison.differences.append(Difference(name, "Not in your table.", "Has it withdrawn?"))
        return
    figures = {key: getattr(record, key) for key in ("played", "won", "drawn", "lost", "points")}
    figures |= {"for": record.games_for, "against": record.games_against}
    if not ours.shared:  # their table may list level teams in any order
        figures["position"] = ours.position
    differing = {
        key: f"{key.capitalize()}: {number} in yours, {figures[key]} here."
        for key, number in theirs.figures.items()
        if figures.get(key, number) != number
    }
    if differing:
        words = " ".join(differing.values())
        comparison.differences.append(Difference(name, words, _hint(differing.keys())))
    else:
        comparison.agreeing += 1


def _hint(differing: Collection[str]) -> str:
    return next(hint for figures, hint in HINTS if not figures.isdisjoint(differing))
