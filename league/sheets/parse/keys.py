"""Fixtures that are printed by team number, and the key that names their teams."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from league.common.errors import Refusal
from league.sheets.parse.blocks import Block
from league.sheets.parse.cells import Shape, is_bye, is_date, read_team, shape, wording
from league.sheets.parse.files import Row
from league.sheets.parse.headings import DIVISION_NAME, WEEK, division_key
from league.sheets.parse.rows import MatchRow, TeamRow

NUMBER = re.compile(r"(\d\d?)[.):]?")
ENTRY = re.compile(r"(\d\d?)(?:[.):]| ?[=–-])? ?([^\W\d].*)")
FIXTURE = re.compile(r"^vs?\.? ?(?:\d|bye)|\b\d\d? ?(?:vs?\.?|[-–]) ?\d\d?\b", re.IGNORECASE)
KEY_WORDS = {"key", "teams", "team", "no", "number", "teamno", "teamnumber", "teamnumbers", "name"}


def split_key(rows: Sequence[Row], taken: Collection[int]) -> tuple[list[Row], list[TeamRow]]:
    """The rows without the key, and the key. It is among them, or beside the columns `taken`."""
    rest, key, division = [], [], ""
    for row in rows:
        cells, text = list(row.cells), row.text.rstrip(":")
        division = text if DIVISION_NAME.fullmatch(text) else division
        is_match = sum(bool(NUMBER.fullmatch(row.cell(at))) for at in taken) >= 2
        for at in (at for at in range(len(cells)) if not (is_match and at in taken)):
            width = 2 if NUMBER.fullmatch(cells[at]) else 1
            entry = ENTRY.fullmatch(" ".join(cells[at : at + width]))
            is_name = entry and shape(entry[2]) == Shape.WORDS and not is_date(entry[0])
            if entry and is_name and not (FIXTURE.search(entry[2]) or WEEK.match(entry[2])):
                key.append(TeamRow(row.line, entry[2], division, number=int(entry[1])))
                cells[at : at + width] = [""] * width
        if any(cell and wording(cell) not in KEY_WORDS for cell in cells):
            rest.append(replace(row, cells=tuple(cells)))
    return rest, key


def with_names(block: Block, rows: list[MatchRow], blocks: Sequence[Block]) -> Iterator[MatchRow]:
    """Put names for team numbers. One list of numbers may serve every division of the key."""
    key, divisions = _nearest_key(block, blocks), defaultdict[str, dict[int | None, str]](dict)
    for entry in key if any(row.home.isdecimal() for row in rows) else ():
        if (first := divisions[entry.division].setdefault(entry.number, entry.team)) != entry.team:
            text = f"Number {entry.number} is both {first} and {entry.team}."
            block.findings.fault(entry.line, f"{text} Correct it, or name each key's division.")
    # Under the last of several keys, a list only seems to be that division's.
    is_shared = len({row.division for row in rows}) == 1 and key == block.team_key
    is_shared = is_shared and all(entry.line < rows[0].line for entry in key)
    for row in rows:
        if not (row.home.isdecimal() and row.away.isdecimal()):
            yield row
            continue
        with block.findings.at(row.line):
            own = [name for name in divisions if division_key(name) == division_key(row.division)]
            served = list(divisions) if is_shared or not own else own
            if not served or (row.scores and len(served) > 1):
                cure = 'Name the teams, or add a key with lines like "1 Swan" under their division.'
                raise Refusal(f'"{row.home}" and "{row.away}" are not names. {cure}')
            for division in served:
                home, away = (_named(n, divisions[division]) for n in (row.home, row.away))
                if home and away:
                    yield replace(row, home=home, away=away, division=division or row.division)


def _nearest_key(block: Block, blocks: Sequence[Block]) -> list[TeamRow]:
    """Its own, one on its sheet, or a list of teams with numbers. Of several, its division's."""
    beside = [row for other in blocks if other.sheet is block.sheet for row in other.team_key]
    listed = (replace(r, division=r.division or b.division) for b in blocks for r in b.entries)
    key = block.team_key or beside or [row for row in listed if row.number is not None]
    own = [row for row in key if division_key(row.division) == division_key(block.division)]
    return own if own and block.division else key


def _named(number: str, names: Mapping[int | None, str]) -> str | None:
    """None for a bye, which in an odd division is the number after the last."""
    name = names.get(int(number[:9]))
    if name is None and not (len(names) % 2 and int(number[:9]) == len(names) + 1):
        raise Refusal(f'The key has no team {number}. Add it, or add "{number} Bye".')
    return None if name is None or is_bye(name) else read_team(name)
