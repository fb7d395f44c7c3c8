"""Titles, notes and totals: the rows of a sheet that are not its data."""

import re
from collections.abc import Collection

from league.common.names import name_key
from league.sheets.findings import Findings
from league.sheets.reading.columns import from_result
from league.sheets.reading.rows import Row
from league.sheets.reading.scores import is_number, is_score
from scoring.words import quoted

TOTALS = re.compile(r"(?:grand |sub[- ]?)?totals?:?|sum:?", re.IGNORECASE)
SMALL_NUMBER = re.compile(r"(?<![\d/.])\d\d?(?![\d/]|\.\d|st|nd|rd|th)")


def is_remark(row: Row) -> bool:
    """A row that says of itself that it is not data."""
    words = [cell for cell in row.filled if not is_number(cell) and not is_score(cell)]
    is_totals = len(words) == 1 and TOTALS.fullmatch(words[0]) is not None
    return is_totals or row.text.startswith(("# ", "```"))


def skip_note(row: Row, teams: Collection[str], findings: Findings, *, is_title: bool) -> None:
    """Leave a note out, unless it might be a result. `teams` are the sheet's name keys."""
    has_numbers = len(SMALL_NUMBER.findall(row.text)) >= 2
    text = name_key(row.text)
    if has_numbers and (from_result(row) or sum(team in text for team in teams) >= 2):
        findings.fault(
            row.line,
            f"{quoted(row.text)} looks like a result, but is not in the columns under the header. "
            'Move it there or, if it is a note, start it with "# ".',
        )
    elif has_numbers or not is_title:
        findings.warn(row.line, f"{quoted(row.text)} was left out as a note.")
