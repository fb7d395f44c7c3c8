"""Reading the plain lists: teams, squads, tables, adjustments and play-off places."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from league.clubs.models import ADDRESS_LENGTH
from league.clubs.operations import MOST_BOARDS
from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.models import REASON_LENGTH
from league.seasons.points import MOST_POINTS
from league.sheets.parse.blocks import DIVISION, Block, Fate
from league.sheets.parse.cells import (
    DateReader,
    is_bye,
    read_name,
    read_team,
    signed_number,
    whole_number,
)
from league.sheets.parse.files import Row
from league.sheets.parse.headings import DIVISION_NAME, FIGURES, TABLES, Kind
from league.sheets.parse.layouts import DATA
from league.sheets.parse.results import has_errors
from league.sheets.parse.rows import TeamRow
from scoring.words import quoted

Cells: TypeAlias = defaultdict[str, str]  # one row's, by meaning

LONGEST_BARE_NAME = 6  # words; more, alone on a row among fuller ones, is a note
NUMBERED = re.compile(r"(?P<number>\d{1,2})(?:[.):]| ?[=–-]) (?P<team>\D.*)")
LARGEST_FIGURE = 9999
LAST_PLACE = 99


def read_list(block: Block, dates: DateReader) -> list[TeamRow]:
    """The good rows. The bad ones are faults, and a note is given no fate."""
    read, lines = [], dict[object, int]()
    for row, cells in _records(block):
        with block.findings.at(row.line):
            if entry := _entry(block.kind, row.line, cells, dates):
                name = entry.player or entry.team
                key = name_key(entry.team), name_key(name), entry.table
                if key in lines and block.kind != Kind.ADJUSTMENTS:
                    raise Refusal(
                        f"{name} is also on line {lines[key]}. Delete one, or tell them apart."
                    )
                lines[key] = row.line
                read.append(entry)
    return read


def _records(block: Block) -> Iterator[tuple[Row, Cells]]:
    """Each row that is not a title or a note, with the division or the team named above it."""
    division = team = ""
    has_columns = any(len(row.filled) > 1 for row in block.rows)
    for row in block.rows:
        cells = defaultdict(str, {meaning: row.cell(at) for meaning, at in block.columns.items()})
        if row.fate:
            continue
        if row.role == DIVISION or DIVISION_NAME.fullmatch(row.text.rstrip(":")):
            row.fate, division = Fate.HEADING, row.text.rstrip(":")
            continue
        if row.role != DATA and _is_note(block.kind, row, cells, has_columns):
            continue
        row.fate = Fate.USED
        cells["division"] = cells["division"] or division
        if block.kind == Kind.SQUADS:
            team = cells["team"] = cells["team"] or team
        if not has_errors(row, block):
            yield row, cells


def _is_note(kind: Kind | None, row: Row, cells: Cells, has_columns: bool) -> bool:
    is_alone = len(row.filled) == 1
    if not any(cells.values()):
        return True
    if kind in (Kind.TEAMS, Kind.SQUADS):
        return is_alone and has_columns and len(row.text.split()) > LONGEST_BARE_NAME
    if kind in TABLES:
        return is_alone or not any(re.search(r"\d", cells[name]) for name in FIGURES)
    return is_alone and signed_number(row.text) is None


def _entry(kind: Kind | None, line: int, cells: Cells, dates: DateReader) -> TeamRow | None:
    """None for a bye, or for a team's name at the head of its squad."""
    if kind == Kind.TEAMS and not cells["number"]:
        cells.update(found.groupdict() if (found := NUMBERED.fullmatch(cells["team"])) else {})
    if kind == Kind.TEAMS and is_bye(cells["team"]):
        return None
    written = cells["date"] or cells["up to"] or cells["withdrawn"]
    team = read_team(cells["team"].rstrip("*† ") if kind in TABLES else cells["team"])
    division = cells["division"] and read_name(cells["division"], "division")
    row = TeamRow(line, team, division, cells["table"], dates.read(written) if written else None)
    if kind == Kind.TEAMS:
        return _team(row, cells)
    if kind == Kind.SQUADS:
        return _player(row, f"{cells['player']} {cells['surname']}".strip())
    if kind == Kind.ADJUSTMENTS:
        return _adjustment(row, cells)
    if kind == Kind.PLAY_OFFS:
        place = whole_number(cells["place"])
        if place is None or not 1 <= place <= LAST_PLACE:
            raise Refusal(f"{quoted(cells['place'])} is not a place. Write 1 for the winner.")
        return replace(row, place=place)
    return replace(row, figures=_figures(cells))


def _team(row: TeamRow, cells: Cells) -> TeamRow:
    boards = whole_number(cells["boards"] or "1")
    if boards is None or not 1 <= boards <= MOST_BOARDS:
        raise Refusal(
            f"{quoted(cells['boards'])} is not a number of boards. Write how many matches the "
            f"pub can hold on one night, from 1 to {MOST_BOARDS}."
        )
    if len(cells["address"]) > ADDRESS_LENGTH:
        raise Refusal(f"An address can have {ADDRESS_LENGTH} characters at most.")
    venue = cells["pub"] and read_name(cells["pub"], "pub")
    number = whole_number(cells["number"].rstrip(".)"))
    return replace(row, number=number, venue=venue, boards=boards, address=cells["address"])


def _player(row: TeamRow, name: str) -> TeamRow | None:
    if re.search(r"\d(?:[ -]?\d){5}|@", name):
        raise Refusal(f"{quoted(name)} has a phone number or an address in it. Give only the name.")
    if name.count(",") > 1 or re.search(r"\w \w.*, \w+ \w", name):
        raise Refusal(f"{quoted(name)} is a list. Give each player a row.")
    return replace(row, player=read_name(name, "player")) if name else None


def _adjustment(row: TeamRow, cells: Cells) -> TeamRow:
    if (points := signed_number(written := cells["points"])) is None:
        raise Refusal(f"{quoted(written)} is not a number of points. Write -2 to take two away.")
    if abs(points) > MOST_POINTS:
        raise Refusal(f"An adjustment can be {MOST_POINTS} points at most.")
    if len(cells["reason"]) > REASON_LENGTH:
        raise Refusal(f"A reason can have {REASON_LENGTH} characters at most.")
    return replace(row, points=points, reason=cells["reason"])


def _figures(cells: Cells) -> dict[str, int]:
    figures = {}
    for name in FIGURES:
        if written := cells[name].strip("=*†"):
            number = 0 if written == "-" else signed_number(written.rstrip("."))
            least = -LARGEST_FIGURE if name == "points" else 0
            if number is None or not least <= number <= LARGEST_FIGURE:
                raise Refusal(
                    f"{quoted(written)} cannot be the figure under {name.title()}. "
                    f"Write a whole number up to {LARGEST_FIGURE}."
                )
            figures[name] = number
    if "points" not in figures:
        raise Refusal("Its points are missing. Fill them in.")
    return figures
