"""The one walk down a block, which turns each row of data into cells with meanings.

A row is marked as used when it is handed out. Whatever is passed over is left for `leftovers`.
"""

import re
from collections import Counter
from collections.abc import Iterator

from openpyxl.utils import get_column_letter

from league.sheets.parse import cells
from league.sheets.parse.blocks import SAMPLE_ROWS, Block, Fate
from league.sheets.parse.cells import Shape, is_date, shape, wording
from league.sheets.parse.files import Role, Row
from league.sheets.parse.headings import OF_MATCHES, TABLES, Kind, is_cup, place, scored_games

DITTO = ('"', "''", "”", "ditto")
TEAMS = ("team", "home team", "away team")
LONGEST_BARE_NAME = 6  # words; more, alone on a row among fuller ones, is a note


class Record(dict[str, str]):
    """A row's cells by their meanings, with those that it takes from above. Any other is empty."""

    row: Row
    under: Row | None  # the title of a cup, say, whose matches these may be

    def __missing__(self, meaning: str) -> str:
        return ""


def records(block: Block) -> Iterator[Record]:
    is_matches, tab, teams = block.kind in OF_MATCHES, block.sheet.name, dict[str, str]()
    above, under = Record(date=tab if is_matches and is_date(tab) else ""), None
    mentions = Counter(row.cell(at) for at in place(block.columns, "team") for row in block.rows)
    scores = [at for game in scored_games(block.columns) for at in place(block.columns, game)]
    for row in (*filter(block.said.get, block.titles), *block.rows):
        record = Record({meaning: row.cell(at) for meaning, at in block.columns.items()})
        if title := block.said.get(row):
            row.fate, above["game"] = Fate.HEADING, title.game or above["game"]
            _carry(above, title.date, title.week, title.division)
            is_league = title.division or title.game or "league" in wording(row.text)
            under = row if title.other else None if is_league else under
        elif row.role == Role.DATA or not _is_note(block, row, record, scores, mentions):
            row.fate, record.row, record.under = Fate.USED, row, under
            if is_matches:
                days = (cell for cell in row.cells[:6] if cell not in map(record.get, TEAMS))
                day = next(filter(cells.WEEKDAY.fullmatch, days), "")  # in a column of its own
                date = f"{day} {date}" if is_date(date := record.pop("date", "")) and day else date
                _carry(above, date, record.pop("week", ""), record.pop("division", ""))
            # A squad, a card, or a match with a row for each game, may name its teams only once.
            own = {name: record[name] for name in TEAMS if record[name]}
            is_part = block.kind in (Kind.SQUADS, Kind.CARDS) or record["discipline"]
            teams = teams if is_part and not own else own
            record.update({name: record[name] or cell for name, cell in above.items()} | teams)
            if _is_sound(block, row):
                yield record


def _carry(above: Record, *written: str) -> None:
    """A date, a week and a division hold until another is given. A new week ends a date."""
    date, week, division = ("" if cell.casefold() in DITTO else cell for cell in written)
    if date and shape(date) != Shape.TIME:
        above["date"] = "" if shape(date) == Shape.BLANK else date
    elif week not in ("", above["week"]):
        above["date"] = ""
    above["week"] = week or above["week"]
    if division and not is_cup(division):
        above["division"] = division


def _is_note(block: Block, row: Row, record: Record, scores: list[int], seen: Counter[str]) -> bool:
    """`scores` are the block's columns of them, and `seen` counts the names in its team columns."""
    is_grid = block.header_rows and block.header_rows[0].source  # its own rows are known to be data
    if is_grid or row.role or row.fate or not any(record.values()):
        return True
    if block.kind in (Kind.TEAMS, Kind.SQUADS):
        is_long = len(row.filled) == 1 and len(row.text.split()) > LONGEST_BARE_NAME
        return is_long and any(len(one.filled) > 1 for one in block.rows[:SAMPLE_ROWS])
    if block.kind != Kind.RESULTS:
        has_figures = any(re.search(r"\d", record[name]) for name in record if name != "team")
        is_alone = len(row.filled) == 1 and not cells.is_number(row.text)
        return is_alone or (block.kind in TABLES and not has_figures)
    teams, date, written = place(record, "team"), record["date"], [row.cell(at) for at in scores]
    if Shape.ERROR in map(shape, row.cells) or any(map(cells.is_bye, row.cells)):
        return False
    if any(map(cells.is_figure, written)):  # totals may have no label
        return not (is_date(date) or any(teams) or record["discipline"])
    if not all(teams):
        return not (any(written) and is_date(date))
    # Commas spread a sentence over the team columns, but its words are on no other row.
    is_stray = shape(date) == Shape.WORDS and date.casefold() not in DITTO
    is_stray |= len(row.cells) <= min(scores, default=0) and not is_date(date)
    return is_stray and not any(written) and all(seen[team] == 1 for team in teams)


def _is_sound(block: Block, row: Row) -> bool:
    """Name each cell that holds a spreadsheet's error. It is a fault if its column is needed."""
    errors = [at for at, cell in enumerate(row.cells) if shape(cell) == Shape.ERROR]
    for at in errors:
        name = "A cell" if row.source else f"Cell {get_column_letter(at + 1)}{row.line}"
        say = block.findings.fault if at in block.columns.values() else block.findings.warn
        say(row.line, f"{name} holds the error {row.cells[at]}. Mend its formula, or type it in.")
    return not any(at in block.columns.values() for at in errors)
