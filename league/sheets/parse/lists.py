"""Reads the plain lists: teams, squads, tables, adjustments and play-off places."""

import re

from league.clubs.models import ADDRESS_LENGTH
from league.clubs.operations import MOST_BOARDS
from league.common.errors import Refusal
from league.seasons.models import REASON_LENGTH
from league.seasons.points import MOST_POINTS
from league.sheets.parse.blocks import Block
from league.sheets.parse.cells import DateReader, is_bye, read_name, read_team, whole_number
from league.sheets.parse.headings import FIGURES, TABLES, Kind
from league.sheets.parse.records import Record, records
from league.sheets.parse.rows import TeamRow, team_key
from scoring.words import quoted

NUMBERED = re.compile(r"(?P<number>\d{1,2})(?:[.):]| ?[=–-]) (?P<team>\D.*)")
NOT_ONE_PLAYER = re.compile(r"\d(?:[ -]?\d){5}|@|,.*,|\w \w.*, \w+ \w")
LONGEST = {"address": ADDRESS_LENGTH, "reason": REASON_LENGTH}
LARGEST_FIGURE = 9999
LAST_PLACE = 99


def read_list(block: Block, dates: DateReader) -> list[TeamRow]:
    """The good rows. The bad ones are faults."""
    read, firsts = [], dict[object, TeamRow]()
    for record in records(block):
        with block.findings.at(record.row.line):
            if row := _entry(block.kind, record, dates):
                name = row.player or row.team
                part = row.division, row.table  # a singles player may be in two divisions
                first = firsts.setdefault((team_key(row.team), team_key(name), part), row)
                if first is not row and block.kind != Kind.ADJUSTMENTS:
                    raise Refusal(f"{name} is also on line {first.line}. Delete or rename one.")
                read.append(row)
    return read


def _entry(kind: Kind | None, cells: Record, dates: DateReader) -> TeamRow | None:
    """None for a bye, or for a team's name at the head of its squad."""
    if kind == Kind.TEAMS and not cells["number"] and (found := NUMBERED.fullmatch(cells["team"])):
        cells.update(found.groupdict())
    player = f"{cells['player']} {cells['surname']}".strip()
    if (kind == Kind.TEAMS and is_bye(cells["team"])) or (kind == Kind.SQUADS and not player):
        return None
    if NOT_ONE_PLAYER.search(player):
        raise Refusal(f"{quoted(player)} is more than a name. Give one on each row, and no more.")
    for name, longest in LONGEST.items():
        if len(cells[name]) > longest:
            raise Refusal(f"The {name} can have {longest} characters at most.")
    date = cells["date"] or cells["up to"] or cells["withdrawn"]
    row = TeamRow(
        cells.row.line,
        read_team(cells["team"].rstrip("*† ") if kind in TABLES else cells["team"]),
        division=cells["division"] and read_name(cells["division"], "division"),
        table=cells["table"],
        date=dates.read(date) if date else None,
        number=whole_number(cells["number"].rstrip(".)")),
        venue=cells["pub"] and read_name(cells["pub"], "pub"),
        boards=_number(cells["boards"] or "1", "is not a number of boards", 1, MOST_BOARDS),
        address=cells["address"],
        played_by=cells["played by"].casefold(),
        player=player and read_name(player, "player"),
        reason=cells["reason"],
    )
    if kind == Kind.ADJUSTMENTS:
        fault = f"is not a number within {MOST_POINTS} points"
        row.points = _number(cells["points"], fault, -MOST_POINTS, MOST_POINTS)
    if kind == Kind.PLAY_OFFS:
        row.place = _number(cells["place"], "is not a place", 1, LAST_PLACE)
    for name in FIGURES if kind in TABLES else ():
        if (cell := re.sub("^-$", "0", cells[name].strip("=*†."))) or name == "points":
            fault, most = f"cannot be the figure under {name.title()}", LARGEST_FIGURE
            row.figures[name] = _number(cell, fault, -most if name == "points" else 0, most)
    return row


def _number(cell: str, fault: str, least: int, most: int) -> int:
    number = whole_number(cell)
    if number is None or not least <= number <= most:
        raise Refusal(f"{quoted(cell)} {fault}. Write a whole number from {least} to {most}.")
    return number
