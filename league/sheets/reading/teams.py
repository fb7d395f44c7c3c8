"""A list of teams, with their pubs."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass

from league.clubs.models import ADDRESS_LENGTH
from league.clubs.operations import MOST_BOARDS
from league.common.errors import Refusal
from league.common.names import name_key
from league.sheets.findings import Findings
from league.sheets.reading.dates import DateReader
from league.sheets.reading.lists import Listing
from league.sheets.reading.rows import Layout, Record, Row
from league.sheets.reading.scores import is_number, whole_number
from league.sheets.reading.team_names import is_bye, read_name, read_team
from scoring.words import quoted

TEAMS = Listing(
    {
        "team": "team teamname teams side name club",
        "pub": "venue pub homevenue homepub pubname venuename playsat club ground",
        "boards": "boards board tables noofboards numberofboards",
        "division": "division div section",
        "address": "address pubaddress venueaddress",
        "number": "number no num teamno teamnumber key #",
        "withdrawn": "withdrawnon",
    },
    required=("team",),
)
LONGEST_BARE_NAME = 6  # words; more, alone on a row among fuller ones, is a note
NUMBERED = re.compile(r"(?P<number>\d{1,2})(?:[.):]| ?[=–-]) (?P<team>\D.*)")


@dataclass(frozen=True)
class TeamRow:
    line: int
    team: str
    venue: str = ""
    boards: int = 1
    division: str = ""
    address: str = ""
    number: int | None = None  # in a printed fixture list
    withdrawn_on: dt.date | None = None


def teams_layout(rows: Sequence[Row]) -> Layout:
    """With no header: the team, then its pub, its boards and its division. A number may lead."""
    layout = TEAMS.layout(rows)
    widest = max(rows, key=lambda row: len(row.filled), default=Row(0, ()))
    if layout and layout.header and (len(layout.header.filled) > 1 or len(widest.filled) == 1):
        return layout
    columns: dict[str, int] = {}
    for column, cell in enumerate(widest.cells):
        numbers = ("boards", "division") if columns else ("number",)
        for meaning in numbers if is_number(cell.rstrip(".)")) else ("team", "pub", "division"):
            if cell and columns.setdefault(meaning, column) == column:
                break
    return Layout(layout.header if layout else None, columns)


def read_team_rows(rows: Sequence[Row], layout: Layout, findings: Findings) -> list[TeamRow]:
    """The good rows; the others go to `findings`."""
    records = list(TEAMS.records(rows, layout))
    has_columns = any(len(record.row.filled) > 1 for record in records)
    teams: dict[str, TeamRow] = {}
    for record in records:
        line, text = record.line, record.row.text
        if has_columns and len(record.row.filled) == 1 and len(text.split()) > LONGEST_BARE_NAME:
            findings.warn(line, f"{quoted(text)} was left out as a note.")
        elif not is_bye(NUMBERED.sub(r"\g<team>", record["team"])):
            with findings.at(line):
                row = _team(record)
                if (first := teams.setdefault(name_key(row.team), row)) is not row:
                    raise Refusal(
                        f"{row.team} is also on line {first.line}. Delete one, or tell them "
                        "apart with A and B."
                    )
    if not teams and not findings.faults:
        findings.fault(0, "It lists no teams. Put one on each line, with its pub after a comma.")
    return list(teams.values())


def _team(record: Record) -> TeamRow:
    name, number = record["team"], record["number"].rstrip(".)")
    if not number and (numbered := NUMBERED.fullmatch(name)):
        name, number = numbered["team"], numbered["number"]
    boards = whole_number(record["boards"] or "1")
    if boards is None or not 1 <= boards <= MOST_BOARDS:
        raise Refusal(
            f"{quoted(record['boards'])} is not a number of boards. Write how many matches the "
            f"pub can hold on one night, from 1 to {MOST_BOARDS}."
        )
    if len(record["address"]) > ADDRESS_LENGTH:
        raise Refusal(f"An address can have {ADDRESS_LENGTH} characters at most.")
    division = record["division"] or record.division
    return TeamRow(
        record.line,
        read_team(name),
        record["pub"] and read_name(record["pub"], "pub"),
        boards,
        division and read_name(division, "division"),
        record["address"],
        whole_number(number),
        DateReader().read(record["withdrawn"]) if record["withdrawn"] else None,
    )
