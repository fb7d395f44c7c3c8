"""A results sheet, as typed rows."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import median

from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.presets import WHOLE_MATCH
from league.sheets.findings import Findings
from league.sheets.reading.columns import Columns, discipline_of, from_header, from_result
from league.sheets.reading.dates import DateReader, looks_like_date
from league.sheets.reading.notes import is_remark, skip_note
from league.sheets.reading.rows import Row
from league.sheets.reading.scores import (
    is_number,
    is_postponed,
    is_score,
    is_unplayed,
    read_score,
    whole_number,
)
from league.sheets.reading.team_names import is_bye, read_team
from scoring.match import StatedScore
from scoring.words import quoted

EXAMPLE_HEADERS = "date,home,away,home_score,away_score or date,home,away,darts,doms"
FULL_CARD = 5  # games, at the least
WEEK_HEADING = re.compile(r"(?:week|wk|round) ?(\d{1,3})\b\W*(.*)", re.IGNORECASE)
DIVISION_HEADING = re.compile(r"division \w+|\w+ division", re.IGNORECASE)
STRAY_SCORE = re.compile(r"\d\d? ?[-–] ?\d\d?")


@dataclass(frozen=True)
class ResultRow:
    """A match as a sheet lists it. With no scores it is a fixture."""

    line: int
    home: str
    away: str
    scores: Mapping[str, StatedScore]
    date: dt.date | None = None
    week: str = ""
    division: str = ""
    meeting: int | None = None
    postponed: bool = False

    def __str__(self) -> str:
        return f"{self.home} v {self.away}"

    @property
    def games(self) -> int:
        return sum(sum(score.games) for score in self.scores.values())

    @property
    def pairing(self) -> tuple[str, str]:
        return name_key(self.home), name_key(self.away)


@dataclass(frozen=True)
class ResultsSheet:
    sections: tuple[str, ...]  # the parts of the card that it has a place for
    rows: list[ResultRow]


@dataclass(frozen=True)
class _Line:
    """A row under its header."""

    row: Row
    columns: Columns

    @property
    def teams(self) -> tuple[str, str]:
        return self.row.cell(self.columns.home), self.row.cell(self.columns.away)

    @property
    def date(self) -> str:
        return self.row.cell(self.columns.date)

    @property
    def score_cells(self) -> list[str]:
        return [self.row.cell(column) for at in self.columns.scores.values() for column in at]

    @property
    def has_score(self) -> bool:
        return any(is_number(cell) or is_score(cell) for cell in self.score_cells)

    @property
    def discipline(self) -> str | None:
        return discipline_of(self.row.cell(self.columns.discipline))


@dataclass(frozen=True)
class _Above:
    """What a row takes from those above it, where its own cells are empty."""

    date: dt.date | None = None
    week: str = ""
    division: str = ""


def read_results(rows: Sequence[Row], findings: Findings, season: str = "") -> ResultsSheet:
    """The good rows; the others go to `findings`. A season's name gives dates a missing year."""
    titles, lines = _under_headers(rows, findings)
    mentions = Counter(name_key(team) for line in lines for team in line.teams if team)
    dates = DateReader.for_file((line.date for line in lines), season)
    if dates.month_first:
        findings.warn(0, "The dates were read with the month first, as some can only be so.")
    by_discipline = any(line.discipline for line in lines)

    results, above = [], _Above()
    for title in titles:
        skip_note(title, mentions, findings, is_title=True)
        with suppress(Refusal):
            above = _heading(title, above, dates) or above
    for line in lines:
        with findings.at(line.row.line):
            if heading := _heading(line.row, above, dates):
                above = heading
            elif _is_note(line, mentions):
                others = mentions.keys() - map(name_key, line.teams)
                skip_note(line.row, others, findings, is_title=False)
            else:
                above = _carried_down(line, above, dates, findings)
                if not _is_bye(line, findings):
                    results.append(_result(line, above, by_discipline))
    _warn_of_empty_draws(results, findings)
    if not results and not findings.faults:
        findings.fault(0, "It lists no matches. Put one on each row under the header.")
    return ResultsSheet(_sections(lines, by_discipline, findings), results)


def _under_headers(rows: Sequence[Row], findings: Findings) -> tuple[list[Row], list[_Line]]:
    """The rows above the first header, and the rest with the header that each is under."""
    titles, lines, columns = [], [], None
    trouble = 0, f"It has no header that names the teams. Start it with {EXAMPLE_HEADERS}."
    for row in rows:
        try:
            header = from_header(row)
        except Refusal as refusal:
            header, trouble = None, (row.line, str(refusal))
        if header and header.scores:
            columns = header
        elif is_remark(row):
            continue
        elif columns:
            lines.append(_Line(row, columns))
        else:
            titles.append(row)
            if header and not trouble[0]:
                trouble = row.line, f"No column is the score. Use the headings {EXAMPLE_HEADERS}."
    if columns:
        return titles, lines
    if not trouble[0] and (guess := _without_header(titles)):
        return [], [_Line(row, guess) for row in titles]
    findings.fault(*trouble)
    return [], []


def _without_header(rows: Sequence[Row]) -> Columns | None:
    """The layout of the first result, unless it is under headings that were not understood."""
    for row in rows:
        if columns := from_result(row):
            return columns
        if len(row.filled) > 2 and not re.search(r"\d", row.text):
            break
    return None


def _heading(row: Row, above: _Above, dates: DateReader) -> _Above | None:
    """A division, a week or a date on a row of its own, over its matches."""
    if len(row.filled) > 2:
        return None
    if DIVISION_HEADING.fullmatch(row.text):
        return replace(above, division=row.text)
    week = WEEK_HEADING.fullmatch(row.text)
    number, date = week.groups() if week else ("", row.text)
    if looks_like_date(date):
        return _Above(dates.read(date), number, above.division)
    return _Above(None, number, above.division) if week and not date else None


def _is_note(line: _Line, mentions: Mapping[str, int]) -> bool:
    dated = looks_like_date(line.date)
    if line.has_score:
        return not dated and not any(line.teams)  # totals with no label
    if any(map(is_bye, line.row.cells)):
        return False
    if not all(line.teams):
        return not any(line.score_cells) or not dated
    # Commas spread a sentence over the team columns, but its words are on no other row.
    cut_short = len(line.row.cells) <= min(map(min, line.columns.scores.values()))
    unfamiliar = all(mentions[name_key(team)] == 1 for team in line.teams)
    return unfamiliar and not dated and (cut_short or bool(line.date)) and not any(line.score_cells)


def _carried_down(line: _Line, above: _Above, dates: DateReader, findings: Findings) -> _Above:
    week = line.row.cell(line.columns.week) or above.week
    division = line.row.cell(line.columns.division) or above.division
    date = above.date if week == above.week and not line.date else None
    if not is_unplayed(line.date):
        with findings.at(line.row.line):
            date = dates.read(line.date)
    return _Above(date, week, division)


def _is_bye(line: _Line, findings: Findings) -> bool:
    places = line.teams if all(line.teams) else line.row.cells
    if not any(map(is_bye, places)):
        return False
    if line.has_score:
        findings.warn(line.row.line, "A bye is not a match, so its score was left out.")
    return True


def _result(line: _Line, above: _Above, by_discipline: bool) -> ResultRow:
    home, away = map(read_team, line.teams, ("home team", "away team"))
    if name_key(home) == name_key(away):
        raise Refusal(f"{quoted(home)} cannot play itself. Correct one of the names.")
    if is_number(home) and is_number(away):
        raise Refusal(f"{quoted(home)} and {quoted(away)} are not names. Name the teams.")
    scores = dict(_scores(line, by_discipline))
    if not scores and (stray := next(filter(STRAY_SCORE.fullmatch, line.row.cells), None)):
        raise Refusal(f"{quoted(stray)} is not in the score's column. Move it, or delete it.")
    row = ResultRow(
        line.row.line, home, away, scores, above.date, above.week, above.division, _meeting(line)
    )
    remarks = (cell for cell in line.row.filled if cell not in line.teams)
    if not row.games and any(map(is_postponed, remarks)):
        return replace(row, scores={}, postponed=True)
    return row


def _warn_of_empty_draws(rows: Sequence[ResultRow], findings: Findings) -> None:
    """A formula shows 0-0 for a match to come. Only where scores are low is it a likely draw."""
    played = [row for row in rows if row.scores]
    if played and median(row.games for row in played) >= FULL_CARD:
        for row in played:
            if not row.games:
                findings.warn(
                    row.line, f"{row} was taken as a 0-0 draw. Leave a fixture's score empty."
                )


def _scores(line: _Line, by_discipline: bool) -> Iterator[tuple[str, StatedScore]]:
    for section, place in line.columns.scores.items():
        games, legs = (
            read_score([line.row.cell(column) for column in columns])
            for columns in (place, line.columns.legs.get(section, ()))
        )
        if games is None:
            if legs is not None:
                raise Refusal("It has legs but no score. Add the score, or delete the legs.")
        elif section != WHOLE_MATCH or not by_discipline:
            yield section, StatedScore(games, legs)
        elif line.discipline:
            yield line.discipline, StatedScore(games, legs)
        else:
            written = quoted(line.row.cell(line.columns.discipline))
            raise Refusal(f"{written} does not say what was played. Write darts or doms.")


def _meeting(line: _Line) -> int | None:
    if not (written := line.row.cell(line.columns.meeting)):
        return None
    number = whole_number(written)
    if number is None or number < 1:
        raise Refusal(f"{quoted(written)} is not a meeting. Write 1 for the first, 2 for the next.")
    return number


def _sections(lines: Sequence[_Line], by_discipline: bool, findings: Findings) -> tuple[str, ...]:
    sections = {section for line in lines for section in line.columns.scores}
    if by_discipline:
        sections = sections - {WHOLE_MATCH} | {line.discipline for line in lines if line.discipline}
    if WHOLE_MATCH in sections and len(sections) > 1:
        findings.fault(0, "Its headers differ in their scores. Use one header for the whole sheet.")
    return tuple(sorted(sections))
