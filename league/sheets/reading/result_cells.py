"""One row of a results sheet, as a match."""

import re
from collections.abc import Iterator
from dataclasses import replace

from league.cards.models import Absent
from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.presets import DARTS, DOMS, WHOLE_MATCH
from league.sheets.findings import Findings, Question
from league.sheets.reading.columns import ONE_SIDED, Sections, discipline_of, place
from league.sheets.reading.matches import ResultRow
from league.sheets.reading.rows import Columns, Record, Row
from league.sheets.reading.scores import BRACKETED, is_postponed, read_score, whole_number
from league.sheets.reading.team_names import read_team
from league.sheets.reading.walkovers import MARK, SIDES, UNKNOWN, loser, read_walkover, without_mark
from scoring.match import StatedScore
from scoring.words import quoted

STRAY_SCORE = re.compile(r"\d\d? ?[-–] ?\d\d?")
NOTED_SCORE = re.compile(r"(\d\d? ?[-–] ?\d\d?) ?(?:\([^\d()]+\)|[-–,]? [^\W\d]\D*)")


def scored_sections(columns: Columns) -> list[str]:
    subjects = (meaning.removeprefix("home ").removeprefix("away ") for meaning in columns)
    others = (*ONE_SIDED, "team")
    return [key for key in dict.fromkeys(subjects) if key not in others and " " not in key]


def cells_of(record: Record, subject: str) -> list[str]:
    return [record.row.cell(column) for column in place(record.columns, subject)]


def without_notes(record: Record, findings: Findings) -> Record | None:
    """`6-3 (card late)` is a result and `6-3 (void)` is not, so a person is asked."""
    cells = list(record.row.cells)
    for section in scored_sections(record.columns):
        for column in place(record.columns, section):
            cell = record.row.cell(column)
            if (noted := NOTED_SCORE.fullmatch(cell)) and not MARK.search(cell):
                question = Question(
                    f"note:{cell}",
                    f"{quoted(cell)} has a note beside its score.",
                    {"count": f"Count it as {noted[1]}", "leave": "Leave this row out"},
                    "Put the note in a column of its own.",
                )
                if findings.ask(record.line, question) != "count":
                    return None
                cells[column] = noted[1]
    return replace(record, row=Row(record.line, tuple(cells)))


def read_match(record: Record) -> ResultRow:
    """Who played, and which of their meetings it was."""
    names = [without_mark(cell) for cell in cells_of(record, "team")]
    home, away = map(read_team, (name for name, _ in names), ("home team", "away team"))
    if name_key(home) == name_key(away):
        raise Refusal(f"{quoted(home)} cannot play itself. Correct one of the names.")
    meeting = whole_number(record["meeting"])
    if record["meeting"] and (meeting is None or meeting < 1):
        raise Refusal(
            f"{quoted(record['meeting'])} is not a meeting. Write 1 for the first, 2 for the next."
        )
    absent = next((SIDES[1 - side] for side, (_, given) in enumerate(names) if given), "")
    return ResultRow(record.line, home, away, {}, meeting=meeting, absent=absent)


def read_result(record: Record, sections: Sections, discipline: str | None) -> ResultRow:
    """`discipline` is what its one score is for, in a sheet that has a row for each."""
    row = read_match(record)
    read = list(_scores(record, sections, discipline))
    scores = {section: score for section, score, _ in read if score}
    if not read and (stray := next(filter(STRAY_SCORE.fullmatch, record.row.cells), None)):
        raise Refusal(f"{quoted(stray)} is not in the score's column. Move it, or delete it.")
    marked = {absent for _, _, absent in read}
    if "" in marked and len(scores) < len(read):
        raise Refusal("Only part of this match is a walkover. Write the score awarded for it.")
    row = replace(row, scores=scores, venue=record["venue"])
    remarks = [cell for cell in record.row.filled if cell not in (row.home, row.away)]
    if marked and "" not in marked:
        row.absent = marked.pop() if len(marked) == 1 else UNKNOWN
    elif record["absent"]:
        row.absent = _absent(record["absent"], row)
    elif not marked - {""} and (remark := next(filter(MARK.fullmatch, remarks), None)):
        row.absent = (read_walkover([remark]) or (UNKNOWN,))[0]
    if row.absent == UNKNOWN and scores:
        row.absent = loser(next(iter(scores.values())).games)
    if not row.total and not row.absent and any(map(is_postponed, remarks)):
        return replace(row, scores={}, postponed=True)
    return row


def _absent(cell: str, row: ResultRow) -> str:
    sides = {side.value: side.value for side in Absent} | {"h": SIDES[0], "a": SIDES[1]}
    if absent := (sides | dict(zip(row.pairing, SIDES, strict=True))).get(name_key(cell)):
        return absent
    raise Refusal(f"{quoted(cell)} does not say who was absent. Write home, away or both.")


def _scores(
    record: Record, sections: Sections, discipline: str | None
) -> Iterator[tuple[str, StatedScore | None, str]]:
    """Each section that has been decided, with its score and who was absent from it."""
    for section in scored_sections(record.columns):
        cells = cells_of(record, section)
        brackets = [both.groups() for both in map(BRACKETED.fullmatch, cells) if both]
        if section == WHOLE_MATCH and len(brackets) == 2:
            for key, home, away in zip((DARTS.key, DOMS.key), *brackets, strict=True):
                yield key, StatedScore((int(home), int(away))), ""
            continue
        absent, games = read_walkover(cells) or ("", read_score(cells))
        legs = read_score(cells_of(record, f"{section} legs"))
        if games is None and legs is not None:
            raise Refusal("It has legs but no score. Add the score, or delete the legs.")
        if games is None and not absent:
            continue
        if section == WHOLE_MATCH and discipline is not None:
            section = discipline_of(discipline, sections) or ""
            if not section:
                written = quoted(discipline)
                raise Refusal(f"{written} does not say what was played. Write darts or doms.")
        yield section, games and StatedScore(games, legs), absent
