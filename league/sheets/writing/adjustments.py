"""Gives a season the adjustments in a sheet that it does not have already."""

from collections import defaultdict
from collections.abc import Sequence

from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.models import Entrant
from league.seasons.operations import adjust_points
from league.seasons.rulebook import Rulebook
from league.sheets.bonuses import BONUS, bonuses
from league.sheets.findings import Findings
from league.sheets.matching.near_misses import Mention
from league.sheets.reading.adjustments import AdjustmentRow
from league.sheets.writing.roster import Roster
from league.sheets.writing.spelling import spelling
from league.tables.results import read_season
from scoring.words import quoted

EVERY_TABLE = "all"


def write_adjustments(rows: Sequence[AdjustmentRow], roster: Roster, findings: Findings) -> None:
    wanted: dict[tuple[Entrant, str], list[AdjustmentRow]] = defaultdict(list)
    spelt = spelling(roster, [Mention(row.line, [row.team]) for row in rows], findings)
    for row in rows:
        if not (team := spelt(row.team)):
            continue
        with findings.at(row.line):
            entrant = roster.entrant(team)
            for table in _tables(row.table.casefold(), roster.season.rulebook):
                wanted[entrant, table].append(row)

    has_bonuses = any(row.reason == BONUS for row in rows)
    earned = {found[:2] for found in bonuses(read_season(roster.season))} if has_bonuses else set()
    for (entrant, table), listed in wanted.items():
        if (entrant, table) in earned:  # on its own cards, so they must not count twice
            listed = [row for row in listed if row.reason != BONUS]
        new, unlisted = _compare(listed, entrant, table)
        for row in new:
            with findings.at(row.line):
                _refuse_if_an_edit(row, unlisted)
                given = adjust_points(entrant, row.points, row.reason, table=table, by=roster.by)
                roster.journal.add(given)
                roster.report.added["adjustment"] += 1


def _tables(key: str, rulebook: Rulebook) -> list[str]:
    if key == EVERY_TABLE:
        return [table.key for table in rulebook.tables if table.sections]
    return [rulebook.table(key).key]


def _compare(
    rows: Sequence[AdjustmentRow], entrant: Entrant, table: str
) -> tuple[list[AdjustmentRow], list[tuple[int, str]]]:
    """The rows that are new, and the points and reasons already given that no row accounts for."""
    given = defaultdict(list)
    for points, reason in entrant.adjustments.filter(table=table).values_list("points", "reason"):
        given[points, name_key(reason)].append((points, reason))
    new = []
    for row in rows:
        if same := given[row.points, name_key(row.reason)]:
            same.pop()
        else:
            new.append(row)
    return new, [adjustment for same in given.values() for adjustment in same]


def _refuse_if_an_edit(row: AdjustmentRow, unlisted: Sequence[tuple[int, str]]) -> None:
    """A row that was reworded or given other points would otherwise count twice."""
    for points, reason in unlisted:
        if points == row.points or name_key(reason) == name_key(row.reason):
            raise Refusal(
                f"{row.team} already has {points:+} for {quoted(reason)}, and {row.points:+} for "
                f"{quoted(row.reason)} may be the same adjustment. Keep the earlier row as it "
                "was, and put a further adjustment, or the difference, on a row of its own."
            )
