"""A sheet of results or fixtures, as matches."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.presets import WHOLE_MATCH
from league.sheets.findings import Findings, Question
from league.sheets.reading import slips
from league.sheets.reading.columns import Sections, discipline_of, from_header, place
from league.sheets.reading.dates import DateReader
from league.sheets.reading.headings import Above, headings_in
from league.sheets.reading.matches import ResultRow
from league.sheets.reading.notes import skip_note
from league.sheets.reading.other_matches import cup_heading, cup_mark, league_matches
from league.sheets.reading.records import has_score, is_note, under_headers, with_teams_repeated
from league.sheets.reading.result_cells import (
    STRAY_SCORE,
    cells_of,
    read_result,
    scored_sections,
    without_notes,
)
from league.sheets.reading.rows import Layout, Record, Row
from league.sheets.reading.scores import is_number, is_versus
from league.sheets.reading.team_names import is_bye
from scoring.words import quoted

EXAMPLE_HEADERS = "Date, Home, Away and Score, or Darts and Doms"
NO_SCORE = Question(
    "no-score",
    "No column is the score, yet some hold numbers.",
    {"fixtures": "They are not scores: these are fixtures"},
    f"Use the headings {EXAMPLE_HEADERS}, or delete those columns.",
)


def read_results(
    rows: Sequence[Row], layout: Layout, dates: DateReader, sections: Sections, findings: Findings
) -> list[ResultRow]:
    """The good rows; the others go to `findings`."""
    if not _usable(rows, layout, sections, findings):
        return []
    titles, records = under_headers(rows, layout, sections, findings)
    records = list(with_teams_repeated(records, sections))
    mentions = Counter(name_key(team) for one in records for team in cells_of(one, "team") if team)
    headings = headings_in(rows)
    marked = {one["discipline"] for one in records} | {one.discipline for one in headings.values()}
    by_discipline = any(discipline_of(cell, sections) for cell in marked)
    all_cup = all(cup_mark(record) for record in records if all(cells_of(record, "team")))

    results: list[ResultRow] = []
    above, cups = Above(dates), {}
    for title in titles:
        if title in headings:
            with suppress(Refusal):
                above = above.under(headings[title])
        else:
            skip_note(title, mentions, findings, is_title=True)
    for record in records:
        with findings.at(record.line):
            if cup := cup_heading(record.row, dates):
                cups[len(results)], above = cup, replace(above, date=cup.date or above.date)
            elif record.row in headings:
                above = above.under(headings[record.row])
            elif is_note(record, mentions):
                others = mentions.keys() - map(name_key, cells_of(record, "team"))
                is_title = not results and len(record.row.filled) == 1
                skip_note(record.row, others, findings, is_title=is_title)
            else:
                above = above.beside(record, findings)
                if not all_cup and (mark := cup_mark(record)):
                    findings.warn(record.line, f"It is marked {quoted(mark)}, so was left out.")
                elif not _is_bye(record, findings) and (plain := without_notes(record, findings)):
                    discipline = record["discipline"] or above.discipline if by_discipline else None
                    results.append(above.given_to(read_result(plain, sections, discipline)))
    results = list(league_matches(results, cups, findings))
    slips.warn_of_empty_draws(results, findings)
    slips.warn_of_stray_dates(results, dates, findings)
    slips.warn_of_unread_columns(records, layout, findings)
    if not results and not findings.obstacles():
        findings.fault(0, "It lists no matches. Put one on each row under the header.")
    return results


def _usable(rows: Sequence[Row], layout: Layout, sections: Sections, findings: Findings) -> bool:
    columns = layout.columns
    if len(place(columns, "team")) != 2:
        for row in () if layout.chosen else rows:
            with findings.at(row.line):
                from_header(row, sections)
        if not findings.faults:
            findings.fault(0, f"It has no header that names the teams. Use {EXAMPLE_HEADERS}.")
        return False
    for subject in {
        meaning.partition(" ")[2] for meaning in columns if meaning[:5] in ("home ", "away ")
    }:
        if subject in columns or len(place(columns, subject)) != 2:
            findings.fault(0, "A score needs one column for both sides, or one for each side.")
            return False
    # A column headed Score may be empty in a list of fixtures, but one headed v may hide scores.
    named = scored_sections(columns) and not _is_under_versus(layout)
    if layout.chosen or named or any(has_score(Record(row, columns)) for row in rows):
        return True
    taken = set(columns.values())
    matches = (row for row in rows if all(cells_of(Record(row, columns), "team")))
    spare = ([cell for at, cell in enumerate(row.cells) if at not in taken] for row in matches)
    if any(
        sum(map(is_number, cells)) > 1 or any(map(STRAY_SCORE.fullmatch, cells)) for cells in spare
    ):
        return bool(findings.ask(layout.header.line if layout.header else 0, NO_SCORE))
    return True


def _is_under_versus(layout: Layout) -> bool:
    return bool(layout.header and is_versus(layout.header.cell(layout.columns.get(WHOLE_MATCH))))


def _is_bye(record: Record, findings: Findings) -> bool:
    teams = cells_of(record, "team")
    if not any(map(is_bye, teams if all(teams) else record.row.cells)):
        return False
    if has_score(record):
        findings.warn(record.line, "A bye is not a match, so its score was left out.")
    return True
