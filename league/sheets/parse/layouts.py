"""Puts into columns whatever is not one thing to a row under a header.

That is matches written out as a newspaper has them, grids, tables set out with single spaces, and
squads listed under their teams. Each part of a line comes out as a row, even one that is not
understood, so that it is still accounted for.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from league.cards.typed_scores import WALKOVER_WORD
from league.common.errors import Refusal
from league.sheets.parse.cells import Shape, is_grid_cell, is_number, is_result, is_versus, shape
from league.sheets.parse.files import LONGEST_LINE, MOST_ROWS, Role, Row
from league.sheets.parse.headings import OF_PLAYERS, STATUS, Kind, Vocabulary
from league.sheets.parse.rows import team_key

HEADINGS = ("", "Home team", "Away team", "Score", "Darts", "Doms", "Notes")  # of matches made here
BY_SHAPE = {Shape.WORDS: "Team", Shape.NUMBER: "Score", Shape.SCORE: "Score", Shape.DATE: "Date"}
TOO_MANY_MATCHES = f"It lists more than {MOST_ROWS:,} matches. Split it into smaller files."


def plain_match(row: Row) -> tuple[str, ...]:
    """Headings for a row that is plainly a match, going by the shapes of its cells alone."""
    names = [BY_SHAPE.get(shape(cell), "") for cell in row.cells]
    numbers = [at for at, cell in enumerate(row.cells) if is_number(cell)]
    if len(numbers) % 2 and "Team" not in names[: numbers[0]]:
        names[numbers.pop(0)] = "Week"
    scores, teams = names.count("Score"), [c for c in row.cells if shape(c) == Shape.WORDS]
    is_fixture = not scores and ("Date" in names or any(map(is_versus, row.cells)))
    is_match = is_fixture or (scores, len(numbers)) in ((1, 0), (2, 2))
    is_plain = len(teams) == 2 and names.count("Date") < 2 and not any(map(V.search, teams))
    return tuple(names) if is_match and is_plain else ()


# Matches written out

_NAME = r"[^\W_][^,;:]{0,79}?"
_HOME, _AWAY = rf"(?P<home>{_NAME})", rf"(?P<away>{_NAME})"
_SCORE = r"(?P<score>\d{1,3} ?[-–:] ?\d{1,3}|[Pp] ?[-–] ?[Pp]|(?i:postponed))"
_V = r"(?:[Vv][Ss]?\.?)"
_NOTE = rf"(?:(?:[,;]| [-–])? \(?(?P<note>{STATUS.pattern})\)?)?"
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
V = re.compile(rf" {_V} ")
NOT_A_NAME = re.compile(rf" {_V} |\d ?[-–] ?\d|\d ?\(\d|[a-z\d]{{3}}\. |\d\. | \d+ \D+ \d+ ")
# Players' names and scores in brackets, after a team's score or with numbers of their own.
BRACKETS = re.compile(r"(?:(?<=\d) ?| (?=\([^()]*\d))\((?=[^()]*[A-Za-z]{2})[^()]*\)")
LABEL = re.compile(r"(?<=[.;,] )([^.;,:]+): ")
EMOJI = re.compile(" ?[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]+")
JOINING_WORDS = {"and", "of", "the", "at", "in", "on", "de", "le", "n"}
VERBS = {"hit", "scored", "threw", "won", "beat", "with", "had", "got", "lost", "took", "by", "to"}
LONGEST_LEAD = 8  # words, as in `Week 1, Tue 6th Oct 2026`


def from_prose(rows: Sequence[Row], words: Vocabulary) -> list[Row]:
    """A row for each match, title and left-over phrase. None if few rows are written that way."""
    made: list[Row] = []
    for row in rows:
        pieces = list(phrases_of(row, words))
        is_cut = pieces[1:] or any(one.role in (Role.DATA, Role.ASIDE) for one in pieces)
        made += pieces if is_cut else [row.part(row.text, role=row.role)]
        if len(made) > 2 * MOST_ROWS:  # with a title for each
            raise Refusal(TOO_MANY_MATCHES)
    written_out = {row.line for row in made if row.cells[1:]}
    return made if len(written_out) > sum(bool(plain_match(row)) for row in rows) else []


def phrases_of(row: Row, words: Vocabulary, *, any_names: bool = False) -> Iterator[Row]:
    """Cut a line into titles, matches and phrases that are neither."""
    text = EMOJI.sub("", row.text)
    title = words.read_title(text)
    if len(text) > LONGEST_LINE or (title and not title.loose):
        return
    for aside in BRACKETS.findall(text):
        if not (STATUS.search(aside) or WALKOVER_WORD.search(aside.casefold())):
            text = text.replace(aside, "", 1)
            yield row.part(aside.strip(), role=Role.ASIDE)
    any_names |= text.islower() or row.role == Role.DATA
    while text := text.lstrip(" ,;.•*"):
        label, colon, _ = text.partition(": ")
        if colon and OF_PLAYERS.fullmatch(label):  # until another division or game is announced
            titles = ((one, words.read_title(one[1])) for one in LABEL.finditer(text))
            end = next((one.start() for one, said in titles if said and not said.other), len(text))
            yield row.part(text[:end], role=Role.ASIDE)
        elif found := _next_match(text, words, any_names):
            lead, match, end = found
            if lead:
                yield row.part(lead, role="" if words.read_title(lead) else Role.LABEL)
            yield row.part("", *match, role=Role.DATA)
        else:
            end = stop.end() if (stop := re.search(r"(?<=[\w)]{2})\. ", text)) else len(text)
            yield row.part(text[:end].strip(" ."))
        text = text[end:]


def _next_match(text: str, words: Vocabulary, any_names: bool) -> tuple[str, list[str], int] | None:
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


def _match(text: str, any_names: bool) -> tuple[list[str], int] | None:
    for found in filter(None, (form.match(text) for form in FORMS)):
        if all(_is_name(found[side], any_names) for side in ("home", "away")):
            parts = defaultdict(str, found.groupdict(""))
            home = parts["home"] + " (w/o)" * bool(parts["walkover"])
            score = f"{parts['h']}-{parts['a']}" if parts["h"] else parts["score"]
            scores = ("", score, f"{parts['h2']}-{parts['a2']}") if parts["h2"] else (score, "", "")
            return [home, parts["away"], *scores, parts["note"]], found.end()
    return None


def _is_name(text: str, any_names: bool) -> bool:
    """A team has capital letters, as `A Ash hit` and `maximums and B Beech` do not."""
    small = [word for word in text.split() if word.islower() and word not in JOINING_WORDS]
    is_title = len(small) <= 1 and not VERBS.intersection(small) and small != text.split()[:1]
    return not NOT_A_NAME.search(text) and (any_names or is_title or text.lower() == "bye")


def has_match(row: Row, words: Vocabulary, *, any_names: bool = False) -> bool:
    """Whether a row has a match on it, in columns or written out."""
    written = phrases_of(row, words, any_names=any_names)
    return bool(plain_match(row)) or any(len(one.cells) > 1 for one in written)


# Grids: home teams down the side, and away teams across the top

FEWEST_IN_GRID = 3
LONGEST_WITH_GRIDS = 1000  # rows


def with_grids_as_lists(rows: list[Row]) -> list[Row]:
    """The rows, with a header and a list of matches in the place of each grid."""
    made, rest = list[Row](), rows
    while 0 < len(rest) <= len(rows) <= LONGEST_WITH_GRIDS:
        top, *rest = rest
        matches, size = _grid_under(top, rest)
        made += [top.part(*HEADINGS[:4]), *matches] if matches else [top]
        rest = rest[size:] if matches else rest
    return made or rows


def _grid_under(top: Row, below: Sequence[Row]) -> tuple[list[Row], int]:
    """The matches of any grid under a row of names, initials or numbers, and its size."""
    if not below or (side := _name_column(below[0])) is None or any(map(is_result, top.cells)):
        return [], 0
    totals = {at for row in below[:3] for at, cell in enumerate(row.cells) if is_number(cell)}
    across = [at for at, cell in enumerate(top.cells) if cell and at > side and at not in totals]
    teams = {team_key(r.cell(side)): r for r in below[: len(across)] if _name_column(r) == side}
    columns = {team_key(top.cells[at]): at for at in across}
    if not len(teams) == len(across) >= FEWEST_IN_GRID:
        return [], 0
    if columns.keys() != teams.keys():  # its names are shortened, and so in the same order
        named, columns = columns, dict(zip(teams, across, strict=True))
        held = (row.cell(at) for row in teams.values() for at in across)
        is_grid = all(is_grid_cell(cell) or shape(cell) == Shape.BLANK for cell in held)
        if not is_grid or any(named.get(name, at) != at for name, at in columns.items()):
            return [], 0
    made = []
    for home in teams.values():
        for away, cell in ((teams[name], home.cell(columns[name])) for name in teams):
            if home is away and is_result(cell):
                return [], 0
            if home is not away and (is_result(cell) or not is_grid_cell(cell)):
                made.append(home.part("", home.cell(side), away.cell(side), cell, role=Role.DATA))
        if rest := ", ".join(filter(None, home.cells[max(across) + 1 :])):
            made.append(home.part(rest, role=Role.ASIDE))
    return made if any(row.role == Role.DATA for row in made) else [], len(teams)


def from_bare_grid(rows: Sequence[Row]) -> list[Row]:
    """With no names across the top, the columns are in the order of the rows."""
    scored = [at for at, row in enumerate(rows) if Shape.SCORE in map(shape, row.cells)]
    teams = list(rows[scored[0] : scored[-1] + 1]) if scored else []
    side = _name_column(teams[0]) if len(teams) >= FEWEST_IN_GRID else None
    if side is None or not all(is_grid_cell(c) for row in teams for c in row.cells[side + 1 :]):
        return []
    if all(sum(map(is_result, row.cells)) == len(teams) - 1 for row in teams):
        for own, row in enumerate(teams):  # it is full, so the diagonal need not be marked
            results = list(filter(is_result, row.cells))
            teams[own] = row.part(*row.cells[: side + 1], *results[:own], "", *results[own:])
    used = {at for row in teams for at, cell in enumerate(row.cells) if cell and at > side}
    top = Row(0, (*[""] * min(used), *(row.cell(side) for row in teams)))
    if len(top.cells) != max(used) + 1 or not (matches := _grid_under(top, teams)[0]):
        raise Refusal("This grid cannot be lined up. Put the away teams' names across the top.")
    notes = [row.part(row.text, role=row.role) for row in rows]
    return [*notes[: scored[0]], *matches, *notes[scored[-1] + 1 :]]


def _name_column(row: Row) -> int | None:
    column = next((at for at, cell in enumerate(row.cells) if cell and not is_number(cell)), None)
    return None if column is None or is_grid_cell(row.cells[column]) else column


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
                first = min(at for key, at in header[1].items() if key not in ("team", "position"))
                figures, row.cells = len(cells) - first, ("Pos", "Team", *cells[first:])
        elif 0 < figures < len(parts) and all(map(FIGURE.fullmatch, parts[-figures:])):
            name = parts[:-figures]
            position = name.pop(0) if name[1:] and re.fullmatch(r"=?\d+[.=]?", name[0]) else ""
            row.cells = (position, " ".join(name), *parts[-figures:])


def from_squad_lists(rows: Sequence[Row], teams: Collection[str]) -> list[Row]:
    """Team and player, from players listed under the name of one of these teams."""
    made, heads, squads, keys = list[Row](), dict[int, str](), 0, set(map(team_key, teams))
    for row in rows:
        filled = {at: cell for at, cell in enumerate(row.cells) if cell}
        if len(set(map(team_key, row.filled)) & keys) * 2 > len(filled):
            heads, squads = filled, squads + len(filled)
        elif not heads:
            made.append(row.part(row.text, role=row.role or Role.ASIDE))
        elif filled.keys() - heads.keys() or Shape.SCORE in map(shape, row.cells):
            return []
        else:
            made += [row.part(heads[at], cell, role=Role.DATA) for at, cell in filled.items()]
    return made if 0 < 2 * squads <= sum(row.role == Role.DATA for row in made) else []
