"""An adjustments sheet, as typed rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from league.common.errors import Refusal
from league.sheets.findings import Findings
from league.sheets.reading.columns import wording
from league.sheets.reading.notes import is_remark
from league.sheets.reading.rows import Row
from league.sheets.reading.scores import whole_number
from league.sheets.reading.team_names import read_team
from scoring.words import quoted

HEADINGS = {
    "team": ("team", "teamname", "club", "side", "name"),
    "points": ("points", "pts", "adjustment", "pointsadjustment"),
    "reason": ("reason", "why", "note", "notes", "comment"),
    "table": ("table",),
}
WITHOUT_HEADER = {"team": 0, "points": 1, "reason": 2}
ACCOUNTANTS_MINUS = re.compile(r"\((\d+)\)|(\d+)-")


@dataclass(frozen=True)
class AdjustmentRow:
    line: int
    team: str
    points: int
    reason: str = ""
    table: str = ""


def read_adjustments(rows: Sequence[Row], findings: Findings) -> list[AdjustmentRow]:
    """The good rows; the others go to `findings`."""
    rows = [row for row in rows if not is_remark(row)]
    columns = next(filter(None, map(_from_header, rows)), None)
    if columns is None and not (rows and _points(rows[0].cell(1)) is not None):
        findings.fault(0, "It has no header. Start it with team,points,reason.")
        return []
    columns = columns or WITHOUT_HEADER
    adjustments, started = [], columns is WITHOUT_HEADER
    for row in rows:
        if header := _from_header(row):
            columns, started = header, True
        elif all(_points(cell) is None for cell in row.cells) and (
            not started or len(row.filled) == 1
        ):
            if started:
                findings.warn(row.line, f"{quoted(row.text)} was left out as a note.")
        else:
            with findings.at(row.line):
                adjustments.append(_adjustment(row, columns))
    if not adjustments and not findings.faults:
        findings.fault(0, "It lists no adjustments. Put one on each row under the header.")
    return adjustments


def _from_header(row: Row) -> dict[str, int] | None:
    words = list(map(wording, row.cells))
    columns = {
        subject: words.index(heading)
        for subject, headings in HEADINGS.items()
        for heading in reversed(headings)  # so that the first listed wins
        if heading in words
    }
    return columns if {"team", "points"} <= columns.keys() else None


def _adjustment(row: Row, columns: dict[str, int]) -> AdjustmentRow:
    team, written, reason, table = (row.cell(columns.get(subject)) for subject in HEADINGS)
    points = _points(written)
    if points is None:
        raise Refusal(f"{quoted(written)} is not a number of points. Write -2 to take two away.")
    return AdjustmentRow(row.line, read_team(team), points, reason, table)


def _points(text: str) -> int | None:
    if minus := ACCOUNTANTS_MINUS.fullmatch(text):
        text = f"-{minus[1] or minus[2]}"
    return whole_number(text)
