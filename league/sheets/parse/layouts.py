"""Layouts that are not one thing to a row under a header, put into columns.

They are matches written out as a newspaper has them, grids, fixtures by number with their key,
tables set out with single spaces, and squads listed under their teams. Whatever part of the
source is not understood comes out as a row of its own, so that it is still accounted for.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from league.cards.typed_scores import WALKOVER_WORD
from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.presets import WHOLE_MATCH
from league.sheets.parse.cells import (
    DIAGONAL,
    Shape,
    is_date,
    is_grid_cell,
    is_number,
    is_result,
    is_versus,
    shape,
    wording,
)
from league.sheets.parse.files import LONGEST_LINE, MOST_ROWS, Row
from league.sheets.parse.headings import (
    DIVISION_NAME,
    OF_PLAYERS,
    STATUS,
    STATUS_WORD,
    WEEK,
    Columns,
    Kind,
    Vocabulary,
    placed,
)
from league.sheets.parse.rows import TeamRow

# The roles that a row can be given here or by the secretary. `blocks.ROLES` words them.
DATA, NOTE, ASIDE, LABEL = "data", "note", "aside", "label"
TOO_MANY_MATCHES = f"It lists more than {MOST_ROWS:,} matches. Split it into smaller files."


def headings_of(matches: Sequence[Row]) -> tuple[str, ...]:
    """Of the columns in the rows that are made here for matches. An empty column has none."""
    names = enumerate(("", "Home team", "Away team", "Score", "Darts", "Doms", "Notes"))
    return tuple(name if any(row.cell(at) for row in matches) else "" for at, name in names)


def plain_match(row: Row) -> Columns:
    """The columns of a row that is plainly a match, going by the shapes of its cells alone."""
    at: dict[Shape, list[int]] = defaultdict(list)
    for column, cell in enumerate(row.cells):
        at[shape(cell)].append(column)
    numbers, names, scores, dates = (
        at[s] for s in (Shape.NUMBER, Shape.WORDS, Shape.SCORE, Shape.DATE)
    )
    week = placed("week", [numbers.pop(0)]) if len(numbers) % 2 and numbers < names else {}
    is_fixture = not (scores or numbers) and (dates or any(map(is_versus, row.cells)))
    if not (is_fixture or (len(scores), len(numbers)) in ((1, 0), (0, 2))):
        return {}
    if len(names) != 2 or len(dates) > 1:
        return {}
    if any(is_versus(word) for column in names for word in row.cells[column].split()[1:-1]):
        return {}  # a whole match in one cell
    return (
        placed("team", names)
        | placed(WHOLE_MATCH, scores or numbers)
        | week
        | placed("date", dates)
    )


# Matches written out

_NAME = r"[^\W_][^,;:]{0,79}?"
_HOME, _AWAY = rf"(?P<home>{_NAME})", rf"(?P<away>{_NAME})"
_SCORE = r"(?P<score>\d{1,3} ?[-–:] ?\d{1,3}|[Pp] ?[-–] ?[Pp]|(?i:postponed))"
_V = r"(?:[Vv][Ss]?\.?)"
_NOTE = rf"(?:(?:[,;]| [-–])? \(?(?P<note>{STATUS})\)?)?"
_END = rf"{_NOTE}(?:\.? ?[,;] ?|\.?$|(?<!\b[SM]t)(?<!\.[A-Z])\. )"
FORMS = [
    re.compile(form)
    for form in (
        # Masons 7(1), Stopes Tavern 0(4)
        rf"{_HOME},? (?P<h>\d\d?) ?\((?P<h2>\d\d?)\)[,;]? (?:{_V} )?"
        rf"{_AWAY},? (?P<a>\d\d?) ?\((?P<a2>\d\d?)\)(?:{_END}| )",
        # 1 v 2, by team number
        rf"(?P<home>\d\d?) ?(?:{_V}|[-–]) ?(?P<away>\d\d?|[Bb]ye|BYE)(?:{_END}| (?=\d))",
        # Swan v Plough 6-3
        rf"{_HOME}(?<! \d) {_V} {_AWAY}(?:,| [-–])? \(?{_SCORE}\)?{_END}",
        # Swan 6-3 Plough
        rf"{_HOME} {_SCORE} {_AWAY}{_END}",
        # Swan 6, Plough 3
        rf"{_HOME} (?P<h>\d\d?)(?:,| {_V}| [-–])? (?!\d|{_V} ){_AWAY} (?P<a>\d\d?){_END}",
        # Swan v Plough
        rf"{_HOME} (?:{_V}|(?P<walkover>w/o)) {_AWAY}{_END}",
    )
]
NOT_A_NAME = re.compile(r" [Vv]s?\.? |\d ?[-–] ?\d|\d ?\(\d|[a-z\d]{3}\. |\d\. | \d+ \D+ \d+ ")
# Players' names and scores in brackets, after a team's score or with numbers of their own.
BRACKETS = re.compile(r"(?:(?<=\d) ?| (?=\([^()]*\d))\((?=[^()]*[A-Za-z]{2})[^()]*\)")
EMOJI = re.compile(" ?[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]+")
JOINING_WORDS = {"and", "of", "the", "at", "in", "on", "de", "le", "n"}
VERBS = {"hit", "scored", "threw", "won", "beat", "with", "had", "got", "lost", "took", "by", "to"}
LONGEST_LEAD = 8  # words, as in `Week 1, Tue 6th Oct 2026`


def from_prose(rows: Sequence[Row], words: Vocabulary) -> list[Row]:
    """A row for each match, title and left-over phrase. None if few rows are written that way."""
    made: list[Row] = []
    written_out = 0
    for row in rows:
        pieces = list(phrases_of(row, words))
        has_match = any(len(piece.cells) > 1 for piece in pieces)
        written_out += has_match
        made += pieces if has_match or len(pieces) > 1 else [_one_cell(row, pieces)]
        if len(made) > 2 * MOST_ROWS:  # with a title for each
            raise Refusal(TOO_MANY_MATCHES)
    return made if written_out and written_out > sum(bool(plain_match(r)) for r in rows) else []


def _one_cell(row: Row, pieces: Sequence[Row] = ()) -> Row:
    is_aside = any(piece.role == ASIDE for piece in pieces)
    return Row(row.line, (row.text,), row.role or ASIDE * is_aside)


def phrases_of(row: Row, words: Vocabulary, *, any_names: bool = False) -> Iterator[Row]:
    """Cut a line into titles, matches and phrases that are neither."""
    text, any_names = EMOJI.sub("", row.text), any_names or row.role == DATA
    title = words.read_title(text)
    if len(text) > LONGEST_LINE or (title and not title.loose):
        return
    for aside in BRACKETS.findall(text):
        if not (STATUS_WORD.search(aside) or WALKOVER_WORD.search(aside.casefold())):
            text = text.replace(aside, "", 1)
            yield Row(row.line, (aside.strip(),), ASIDE)
    any_names |= text.islower()
    while text := text.lstrip(" ,;.•*"):
        label, colon, _ = text.partition(": ")
        if colon and OF_PLAYERS.fullmatch(label):
            end = _end_of_aside(text, words)
            yield Row(row.line, (text[:end],), ASIDE)
        elif found := _next_match(text, words, any_names):
            lead, cells, end = found
            if lead:
                yield Row(row.line, (lead,), "" if words.read_title(lead) else LABEL)
            yield Row(row.line, ("", *cells), DATA)
        else:
            stop = re.search(r"(?<=[\w)]{2})\. ", text)
            end = stop.end() if stop else len(text)
            phrase = text[:end].strip(" .")
            yield Row(row.line, (phrase,), "" if words.read_title(phrase) else NOTE)
        text = text[end:]


def _end_of_aside(text: str, words: Vocabulary) -> int:
    """The players' feats run on until another division or game is announced."""
    for label in re.finditer(r"(?<=[.;,] )([^.;,:]+): ", text):
        if (title := words.read_title(label[1])) and not title.other:
            return label.start()
    return len(text)


def _next_match(
    text: str, words: Vocabulary, any_names: bool
) -> tuple[str, tuple[str, ...], int] | None:
    """Any date, week or label that leads the text, the match after it, and where that ends."""
    for gap in reversed(list(re.finditer(r"(?:[,:]| [-–])? ", text[:120]))[:LONGEST_LEAD]):
        lead = text[: gap.start()]
        lead = f"Week {lead}" if re.fullmatch(r"\d\d?(?:, .*)?", lead) else lead
        title = words.read_title(lead)
        if gap[0] == ": ":
            is_lead = bool(title) or not _match(lead, any_names)
        else:  # with nothing to set it off, Pool or Premier may start a team's name
            sure = title and (title.date or title.week or " " in title.division or gap[0] != " ")
            is_lead = bool(title and sure and not title.loose)
        if is_lead and (found := _match(text[gap.end() :], any_names)):
            return lead, found[0], gap.end() + found[1]
    found = _match(text, any_names)
    return found and ("", *found)


def _match(text: str, any_names: bool) -> tuple[tuple[str, ...], int] | None:
    for form in FORMS:
        found = form.match(text)
        if not found or not all(_is_name(found[side], any_names) for side in ("home", "away")):
            continue
        parts = defaultdict(str, found.groupdict(""))
        home = parts["home"] + " (w/o)" * bool(parts["walkover"])
        score = f"{parts['h']}-{parts['a']}" if parts["h"] else parts["score"]
        scores = ("", score, f"{parts['h2']}-{parts['a2']}") if parts["h2"] else (score, "", "")
        return (home, parts["away"], *scores, parts["note"]), found.end()
    return None


def _is_name(text: str, any_names: bool) -> bool:
    """A team has capital letters, as `A Ash hit` and `maximums and B Beech` do not."""
    small = [word for word in text.split() if word.islower() and word not in JOINING_WORDS]
    is_title = len(small) <= 1 and not VERBS.intersection(small) and small != text.split()[:1]
    return not NOT_A_NAME.search(text) and (any_names or is_title or wording(text) == "bye")


def has_match(row: Row, words: Vocabulary, *, any_names: bool = False) -> bool:
    """Whether a row has a match on it, in columns or written out."""
    written = phrases_of(row, words, any_names=any_names)
    return bool(plain_match(row)) or any(len(one.cells) > 1 for one in written)


# Grids: home teams down the side, and away teams across the top

FEWEST_IN_GRID = 3
LONGEST_WITH_GRIDS = 1000  # rows


class Grid(NamedTuple):
    teams: Sequence[Row]
    side: int  # the column of their names
    columns: Sequence[int]  # each team's own

    def rows(self) -> Iterator[Row]:
        for home in self.teams:
            for away, column in zip(self.teams, self.columns, strict=True):
                if home is not away and not DIAGONAL.fullmatch(cell := home.cell(column)):
                    names = home.cell(self.side), away.cell(self.side)
                    yield Row(home.line, ("", *names, cell), DATA)
            if totals := [cell for cell in home.cells[max(self.columns) + 1 :] if cell]:
                yield Row(home.line, (", ".join(totals),), ASIDE)


def from_grids(rows: Sequence[Row]) -> list[Row]:
    """A row for each result in any grids. None if there is no grid."""
    made: list[Row] = []
    at, found = 0, False
    while at < len(rows) <= LONGEST_WITH_GRIDS:
        if grid := grid_under(rows, at):
            made += grid.rows()
            at, found = at + len(grid.teams), True
        else:
            made.append(_one_cell(rows[at]))
        at += 1
    return made if found else _bare_grid(rows)


def _name_column(row: Row) -> int | None:
    column = next((at for at, cell in enumerate(row.cells) if cell and not is_number(cell)), None)
    return None if column is None or is_grid_cell(row.cells[column]) else column


def grid_under(rows: Sequence[Row], at: int) -> Grid | None:
    """The grid whose top row, of names, initials or numbers, is the one at this place."""
    top, first = rows[at], rows[at + 1 : at + 1 + FEWEST_IN_GRID]
    if not first or len(rows) > LONGEST_WITH_GRIDS or any(map(is_result, top.cells)):
        return None
    if (side := _name_column(first[0])) is None:
        return None
    across = [column for column, cell in enumerate(top.cells) if cell and column > side]
    across = [c for c in across if not any(is_number(row.cell(c)) for row in first)]  # not totals
    teams = rows[at + 1 : at + 1 + len(across)]
    names = {row.cell(side) for row in teams if _name_column(row) == side}
    if not len(names) == len(across) >= FEWEST_IN_GRID:
        return None
    by_name = {name_key(top.cells[column]): column for column in across}
    columns = [by_name.get(name_key(row.cell(side)), -1) for row in teams]
    if -1 in columns:  # shortened, so in the same order
        cells = (row.cell(column) for row in teams for column in across)
        if any(column not in (-1, own) for column, own in zip(columns, across, strict=True)):
            return None
        if not all(is_grid_cell(cell) or shape(cell) == Shape.BLANK for cell in cells):
            return None
        columns = across
    grid = Grid(teams, side, columns)
    plays_itself = any(is_result(row.cell(own)) for row, own in zip(teams, columns, strict=True))
    return grid if not plays_itself and any(row.role == DATA for row in grid.rows()) else None


def _bare_grid(rows: Sequence[Row]) -> list[Row]:
    """With no names across the top, the columns are in the order of the rows."""
    scored = [at for at, row in enumerate(rows) if Shape.SCORE in map(shape, row.cells)]
    teams = list(rows[scored[0] : scored[-1] + 1]) if scored else []
    side = _name_column(teams[0]) if len(teams) >= FEWEST_IN_GRID else None
    if side is None or not all(is_grid_cell(c) for row in teams for c in row.cells[side + 1 :]):
        return []
    if max(sum(map(bool, row.cells[side + 1 :])) for row in teams) < 2:
        return []
    if all(sum(map(is_result, row.cells)) == len(teams) - 1 for row in teams):
        for own, row in enumerate(teams):  # it is full, so the diagonal need not be marked
            results = list(filter(is_result, row.cells))
            teams[own] = Row(row.line, (*row.cells[: side + 1], *results[:own], "", *results[own:]))
    used = {at for row in teams for at, cell in enumerate(row.cells) if cell and at > side}
    columns = range(min(used), max(used) + 1)
    if len(columns) != len(teams) or any(map(is_result, map(Row.cell, teams, columns))):
        raise Refusal(
            "This is a grid, but its columns cannot be lined up with its teams. Put it in a "
            "spreadsheet, with the away teams' names across the top."
        )
    before, after = (map(_one_cell, some) for some in (rows[: scored[0]], rows[scored[-1] + 1 :]))
    return [*before, *Grid(teams, side, columns).rows(), *after]


# The key to fixtures that are printed by team number

BY_NUMBER = re.compile(r"(?:^|[ ,])\d\d? ?(?:vs?\.?|[-–]) ?\d\d?(?:$|[ ,])", re.IGNORECASE)
KEY_ENTRY = re.compile(r"(\d\d?)(?:[.):]| ?[=–-])? ?([^\W\d].*)")
KEY_NUMBER = re.compile(r"(\d\d?)[.):]?")
PAIR_ENDING = re.compile(r"vs?\.? ?(?:\d|bye)", re.IGNORECASE)
KEY_WORDS = {"key", "teams", "team", "no", "number", "teamno", "teamnumber", "teamnumbers", "name"}


def split_key(rows: Sequence[Row], taken: Collection[int]) -> tuple[list[Row], list[TeamRow]]:
    """The rows without the key, and the key. It is among them, or beside the columns `taken`."""
    rest, key, division = [], [], ""
    for row in rows:
        division = (
            row.text.rstrip(":") if DIVISION_NAME.fullmatch(row.text.rstrip(":")) else division
        )
        cells = list(row.cells)
        is_match = sum(bool(KEY_NUMBER.fullmatch(row.cell(at))) for at in taken) >= 2
        for at, cell in enumerate(row.cells):
            width = 2 if KEY_NUMBER.fullmatch(cell) else 1
            entry = KEY_ENTRY.fullmatch(" ".join(cells[at : at + width]))
            if not entry or (is_match and at in taken) or is_date(entry[0]):
                continue
            name = entry[2]
            is_fixture = PAIR_ENDING.match(name) or WEEK.match(name) or BY_NUMBER.search(name)
            if shape(name) == Shape.WORDS and not is_fixture:
                key.append(TeamRow(row.line, name, division, number=int(entry[1])))
                cells[at : at + width] = [""] * width
        if any(cell and wording(cell) not in KEY_WORDS for cell in cells):
            rest.append(Row(row.line, tuple(cells), row.role))
    return rest, key


# Tables and squads

FIGURE = re.compile(r"[-+−]?\d+(?:\.\d+)?[*†]?|-")


def split_spaced_tables(rows: Sequence[Row], words: Vocabulary) -> None:
    """Give their cells to the rows of any table that has only spaces between its columns."""
    figures = 0
    for row in rows:
        parts = " ".join(row.filled).split() if len(row.filled) <= max(3, figures) else []
        if len(parts) <= max(len(row.filled), 2):
            continue
        if not any(map(FIGURE.fullmatch, parts)):
            cells: list[str] = []
            for part in parts:  # Legs For is one heading
                if cells and len(cells[-1]) > 3 and words.knows(f"{cells[-1]} {part}"):
                    part = f"{cells.pop()} {part}"
                cells.append(part)
            header = words.read_header(cells) if len(parts) < 20 else None
            if header and header[0] == Kind.TABLE and len(header[1]) * 2 > len(cells):
                first = min(
                    at for name, at in header[1].items() if name not in ("team", "position")
                )
                figures = len(cells) - first
                row.cells = ("Pos", "Team", *cells[first:])
        elif 0 < figures < len(parts) and all(map(FIGURE.fullmatch, parts[-figures:])):
            name = parts[:-figures]
            position = name.pop(0) if name[1:] and re.fullmatch(r"=?\d+[.=]?", name[0]) else ""
            row.cells = (position, " ".join(name), *parts[-figures:])


def from_squad_lists(rows: Sequence[Row], teams: Collection[str]) -> list[Row]:
    """Team and player, from players listed under the name of one of these teams."""
    made: list[Row] = []
    heads: dict[int, str] = {}
    squads, keys = 0, set(map(name_key, teams))
    for row in rows:
        filled = {at: cell for at, cell in enumerate(row.cells) if cell}
        if len({name_key(cell) for cell in row.filled} & keys) * 2 > len(filled):
            heads, squads = filled, squads + len(filled)
        elif not heads:
            made.append(_one_cell(row))
        elif filled.keys() - heads.keys() or Shape.SCORE in map(shape, row.cells):
            return []
        else:
            made += [Row(row.line, (heads[at], cell), DATA) for at, cell in filled.items()]
    return made if 0 < 2 * squads <= sum(row.role == DATA for row in made) else []
