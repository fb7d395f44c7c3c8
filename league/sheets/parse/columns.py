"""Settles what each block holds, and what its columns mean.

Each reading made here is later asked as a question with an assumed answer, so the secretary can
change it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import takewhile

from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.presets import WHOLE_MATCH
from league.sheets.findings import LEAVE
from league.sheets.parse import layouts
from league.sheets.parse.blocks import (
    DIVISION,
    MOST_TITLES,
    SAMPLE_ROWS,
    Block,
    Fate,
    is_wordy,
    timeless,
)
from league.sheets.parse.cells import (
    TWO_YEARS,
    Shape,
    is_date,
    is_figure,
    is_number,
    is_versus,
    shape,
    signed_number,
    wording,
)
from league.sheets.parse.files import Row
from league.sheets.parse.headings import (
    CUP,
    DIVISION_NAME,
    FIGURES,
    NOT_THE_LEAGUE,
    OF_MATCHES,
    OF_PLAYERS,
    REQUIRED,
    STATUS_WORD,
    TABLES,
    UNNEEDED,
    Columns,
    Kind,
    Vocabulary,
    division_key,
    list_columns,
    place,
    placed,
    scored_games,
)
from league.sheets.parse.layouts import DATA, NOTE
from league.sheets.parse.rows import Context, TeamRow
from scoring.words import listed

KINDS_BY_NAME = {
    **dict.fromkeys(("team", "teams", "teamname", "key"), Kind.TEAMS),
    **dict.fromkeys(("squads", "players"), Kind.SQUADS),
}
NAMED_BY_TAB = "it is named for a cup, for averages or for another season"
NOTES = re.compile(r"note|remark|comment|info|status", re.IGNORECASE)
NO_TEAMS = (
    "It has no header that names the teams. Use Date, Home, Away and Score, or Darts and Doms."
)


def identify(blocks: Sequence[Block], context: Context, is_alone: bool) -> None:
    """Settle the kind and the columns of one sheet's blocks. `is_alone` if the file has no more."""
    words, seen, division = context.words, Counter[str](), ""
    for block in blocks:
        titles = " ".join(row.text for row in block.titles[-MOST_TITLES:])
        named = DIVISION_NAME.search(titles)
        given = next((row.text for row in block.titles if row.role == DIVISION), "")
        games = sorted(words.games_in(f"{block.sheet.source} {titles}"))
        name = ":".join([wording(timeless(block.sheet.name)), *games, named[0] if named else ""])
        with block.findings.at(block.line):
            if block.kind is None:
                _find_layout(block, context, is_alone)
        seen[f"{name}:{block.kind}"] += 1
        block.key = f"{name}:{seen[f'{name}:{block.kind}']}"
        _settle_kind(block, context, is_alone)
        # A title's division holds for the lists below it. Matches take theirs row by row.
        division = given or (named[0] if named else division)
        in_tab = DIVISION_NAME.search(block.sheet.name)
        is_list = block.kind not in OF_MATCHES
        block.division = (division if is_list else "") or (in_tab[0] if in_tab else "")
        if block.kind != Kind.NOTHING:
            _settle_columns(block, words)
        for row in block.rows if block.kind == Kind.RESULTS else ():
            if len(row.filled) == 1 and DIVISION_NAME.fullmatch(row.text):
                division = row.text


def check_columns(block: Block) -> None:
    """Refuse a block that lacks the columns that its kind needs."""
    columns, is_results = block.columns, block.kind == Kind.RESULTS
    if block.kind == Kind.TEAMS and not block.rows and not columns:
        raise Refusal("It lists no teams.")
    if missing := [name for name in REQUIRED[block.kind or Kind.NOTHING] if name not in columns]:
        raise Refusal(NO_TEAMS if is_results else f"It has no column for the {listed(missing)}.")
    sided = {name.partition(" ")[2] for name in columns if name.startswith(("home ", "away "))}
    if is_results and any(len(place(columns, subject)) != 2 for subject in sided):
        raise Refusal("A score needs one column for both sides, or one for each side.")


# What a block holds


def _find_layout(block: Block, context: Context, is_alone: bool) -> None:
    """For a block with no header that was understood."""
    first, expected = block.rows[0].text if block.rows else "", block.findings.choices.expects
    hint = KINDS_BY_NAME.get(wording(block.sheet.name)) or KINDS_BY_NAME.get(wording(first))
    hint = hint or (Kind(expected) if expected and is_alone else None)
    if not block.headings:
        rows, key = _written_out(block.rows, context.words)
        matches = sum(row.role == DATA for row in rows)
        if matches and (hint in (None, Kind.RESULTS) or key or matches * 2 >= len(block.rows)):
            block.kind, block.source, block.rows = Kind.RESULTS, block.rows, rows
            block.headings, block.team_key = layouts.headings_of(rows), key
            block.columns = context.words.result_columns(block.headings)
            return
        _find_strange_header(block)
    sample = block.rows[:SAMPLE_ROWS]
    plain = list(filter(None, map(layouts.plain_match, sample)))
    are_most = len(plain) * 2 >= sum(len(row.filled) > 1 for row in sample)
    if hint in (None, Kind.RESULTS) and plain and (is_alone or are_most):
        block.kind = Kind.RESULTS
        fullest = max(list(filter(scored_games, plain)) or plain, key=len)
        block.columns = {} if block.headings else fullest
    elif not block.headings and layouts.from_squad_lists(block.rows, context.teams):
        block.kind = Kind.SQUADS
    else:
        block.kind = hint or (Kind.RESULTS if is_alone else Kind.NOTHING)


def _written_out(rows: list[Row], words: Vocabulary) -> tuple[list[Row], list[TeamRow]]:
    if made := layouts.from_grids(rows):
        return made, []
    if any(layouts.BY_NUMBER.search(row.text) for row in rows):
        rest, key = layouts.split_key(rows, ())
        made = layouts.from_prose(rest, words)
        if any(row.cell(1).isdecimal() for row in made):
            return made, key
    return layouts.from_prose(rows, words), []


def _find_strange_header(block: Block) -> None:
    """Headings that were not understood: words alone, just above the first row with figures."""
    full = [row for row in block.rows[:SAMPLE_ROWS] if len(row.filled) > 1]
    words = list(takewhile(is_wordy, full))
    if len(words) == 1 < len(full) and len(words[0].filled) > 2:
        header, at = words[0], block.rows.index(words[0])
        if not layouts.plain_match(header):
            header.fate, block.header_rows, block.headings = Fate.HEADING, [header], header.cells
            block.titles, block.rows = block.titles + block.rows[:at], block.rows[at + 1 :]


def _settle_kind(block: Block, context: Context, is_alone: bool) -> None:
    found, tab, choices = block.kind or Kind.NOTHING, block.sheet.name, block.findings.choices
    kind, extra = found, len(list(filter(None, block.headings))) - len(block.columns)
    if kind == Kind.ADJUSTMENTS and "reason" not in block.columns:
        points = map(signed_number, block.values(block.columns.get("points", 1)))
        kind = kind if any((number or 0) < 0 for number in points) else Kind.TABLE
    if kind == Kind.TEAMS and block.headings and len(block.columns) == 1 and extra:
        # Fines, phone numbers and strange tables are also listed by team.
        has_figures = any(is_figure(cell) for row in block.rows for cell in row.cells)
        is_other = "team" not in tab.casefold() and (tab or has_figures)
        kind = (Kind.RESULTS if is_alone else Kind.NOTHING) if is_other else kind
    years = {named[1] for name in (tab, context.season) if (named := TWO_YEARS.search(name))}
    games = context.words.games_in(block.title or tab)
    said = [text for text in (block.title, *block.headings) if OF_PLAYERS.fullmatch(text)]
    of_players = any(kind == Kind.NOTHING or "player" not in wording(text) for text in said)
    if (len(years) > 1 and not is_date(tab)) or CUP.search(tab) or "averages" in tab.casefold():
        block.why_left_out = NAMED_BY_TAB
    elif kind in TABLES and not is_alone and CUP.search(block.title):
        block.why_left_out = "it is named for a cup"
    elif kind == Kind.NOTHING and games and not any(map(context.words.section, games)):
        block.why_left_out = "it is for another game"
    elif kind in (Kind.NOTHING, Kind.SQUADS) and of_players:
        block.why_left_out = "it is about players"
    kind = Kind.NOTHING if block.why_left_out else kind
    kind = Kind(choices.kinds.get(tab, kind))
    block.kind = Kind(choices.given(block.kind_question().key) or kind)
    if block.kind == found and (block.columns or found == Kind.NOTHING):
        return
    if block.source:
        block.rows, block.source, block.headings = block.source, [], ()
    if block.kind == Kind.RESULTS:
        block.columns = context.words.result_columns(block.headings)
    elif block.kind != Kind.NOTHING:
        block.columns = list_columns(block.kind, block.headings) or _list_layout(block, context)


def _list_layout(block: Block, context: Context) -> Columns:
    """The usual order of a list that has no header."""
    if block.kind == Kind.SQUADS:
        if made := layouts.from_squad_lists(block.rows, context.teams):
            block.source, block.rows, block.headings = block.rows, made, ("Team", "Player")
        return {"team": 0, "player": 1}
    if block.kind == Kind.ADJUSTMENTS and not block.headings:
        return {"team": 0, "points": 1, "reason": 2}
    if block.kind != Kind.TEAMS:
        return {}
    if block.header_rows and not block.header_rows[0].role:  # a first team with no numbers
        block.header_rows[0].fate = ""
        block.rows = [*block.titles, *block.header_rows, *block.rows]
        block.titles, block.header_rows, block.headings = [], [], ()
    if block.rows and wording(block.rows[0].text) in KINDS_BY_NAME:
        block.rows[0].fate = Fate.HEADING
    columns: Columns = {}
    widest = max(block.rows, key=lambda row: len(row.filled), default=Row(0, ()))
    for column, cell in enumerate(widest.cells):
        numbers = ("boards", "division") if columns else ("number",)
        for meaning in numbers if is_number(cell.rstrip(".)")) else ("team", "pub", "division"):
            if cell and columns.setdefault(meaning, column) == column:
                break
    return columns


# What its columns mean


def _settle_columns(block: Block, words: Vocabulary) -> None:
    """Check the headings against what is under them, and then take the secretary's word."""
    if block.kind in TABLES and block.columns and "team" not in block.columns:
        first = min(at for meaning, at in block.columns.items() if meaning != "position")
        start = first - 1 if first and not block.heading(first - 1) else first
        block.headings = (*block.headings[:start], "Team", *block.headings[first:])
        block.columns = list_columns(Kind.TABLE, block.headings)
    if block.headings and not block.source:
        _line_up(block, words)
    if block.kind == Kind.RESULTS and len(place(block.columns, "team")) == 2:
        _find_scores(block)
        _find_labels(block, words)
    questions = [block.column_question(at, words) for at in range(block.width)]
    for at, question in enumerate(questions):
        meaning = block.findings.choices.given(question.key) or ""
        if meaning in question.options and meaning != question.assumed:
            block.columns = {key: held for key, held in block.columns.items() if held != at}
            block.notes = block.notes | {at} if meaning == NOTE else block.notes - {at}
            block.columns |= {} if meaning in (LEAVE, NOTE) else {meaning: at}
    teams = place(block.columns, "team") if block.kind == Kind.RESULTS else ()
    by_number = (all(row.cell(at).isdecimal() for at in teams) for row in block.rows)
    if teams and not block.source and any(by_number):
        rows, key = layouts.split_key([*block.titles, *block.rows], block.columns.values())
        if key:
            block.source, block.titles, block.team_key = [*block.titles, *block.rows], [], key
            block.rows = [row for row in rows if row.cells != block.headings]


def _line_up(block: Block, words: Vocabulary) -> None:
    """A heading that spanned several columns, or one that is missing, puts the rest out of step."""
    rows = [row for row in block.rows[:SAMPLE_ROWS] if len(row.filled) > 2]
    wanted = {"date": Shape.DATE, WHOLE_MATCH: Shape.SCORE} | dict.fromkeys(FIGURES, Shape.NUMBER)
    teams = place(block.columns, "team")

    def fit(at: int, sort: Shape) -> int:
        return sum(shape(row.cell(at)) == sort for row in rows)

    def has_names(columns: Sequence[int]) -> bool:
        return all(fit(at, Shape.WORDS) * 2 >= len(rows) for at in columns)

    by_number = len(teams) == 2 and all(fit(at, Shape.NUMBER) for at in teams)
    if has_names(teams) or by_number:
        return
    tries = []
    for gap in range(1, 4):
        for start in range(max(teams) + 1):
            moved = {key: at + gap * (at >= start) for key, at in block.columns.items()}
            if has_names(place(moved, "team")) and max(moved.values()) < block.width:
                score = sum(fit(at, wanted[key]) for key, at in moved.items() if key in wanted)
                tries.append(((score, -gap, start), moved))
    if tries:
        (_, back, start), block.columns = max(tries, key=lambda one: one[0])
        block.headings = (*block.headings[:start], *[""] * -back, *block.headings[start:])


def _find_scores(block: Block) -> None:
    """One heading may span a column for each side, and two columns of numbers may have none."""
    columns, teams = block.columns, place(block.columns, "team")

    def holds(at: int, sort: Shape) -> bool:
        return sort in map(shape, block.values(at))

    def give(game: str, pair: Sequence[int]) -> None:
        columns.pop(game, None)
        columns.update(placed(game, sorted(pair, reverse=teams[0] > teams[1])))

    for game in columns.keys() & set(scored_games(columns)):
        first = columns[game]
        if holds(first, Shape.SCORE):
            continue
        beside = takewhile(lambda at: not block.heading(at), (first + 1, first + 2))
        second = next((at for at in beside if holds(at, Shape.NUMBER)), None)
        if second and holds(first, Shape.NUMBER):
            give(game, (first, second))
    spare = [at for at in range(min(teams), max(teams) + 3) if not block.heading(at)]
    spare = [at for at in spare if at not in columns.values() and holds(at, Shape.NUMBER)]
    if not has_score_columns(block) and len(spare) == 2:
        give(WHOLE_MATCH, spare)


def has_score_columns(block: Block) -> bool:
    """A column headed `v` is one only if there are scores in it."""
    at = block.columns.get(WHOLE_MATCH)
    is_only_v = at is not None and is_versus(block.heading(at))
    empty = is_only_v and not any(map(is_figure, block.values(at)))
    return len(scored_games(block.columns)) > empty


def _find_labels(block: Block, words: Vocabulary) -> None:
    """Tell from their words the columns that give a row's division, game, competition or status."""
    columns, vague = block.columns, block.columns.pop("competition", None)
    for at in range(block.width):
        values = block.values(at) if at not in columns.values() else []
        heading = block.heading(at)
        if NOTES.search(heading) and at not in columns.values():
            block.notes.add(at)
        if not values or at in block.notes or Shape.WORDS not in map(shape, values):
            if any(shape(value) == Shape.BLANK and value[0] in "Pp" for value in values):
                block.notes.add(at)
            continue
        league = [value for value in values if not NOT_THE_LEAGUE.fullmatch(value)]
        is_vague = at == vague or "competition" in words.result_columns(("h", "a", heading))
        filled = sum(bool(row.cell(at)) for row in block.rows)
        is_sparse = not heading or filled * 2 <= len(block.rows)
        if any(map(words.game, values)) and (is_vague or all(map(words.game, league))):
            columns.setdefault("discipline", at)
        elif "division" not in columns and _divides(block, at, league, is_vague):
            columns["division"] = at
        elif UNNEEDED.search(heading):
            continue
        elif len(league) < len(values) and "competition" not in columns:
            columns["competition"] = at
        elif any(map(STATUS_WORD.search, values)) or (is_sparse and not is_vague):
            block.notes.add(at)


def _divides(block: Block, column: int, labels: Collection[str], is_vague: bool) -> bool:
    """Whether the labels are divisions: by their names, or as nearly every team has just one."""
    if (by_name := all(map(DIVISION_NAME.fullmatch, labels))) or not is_vague:
        return by_name and bool(labels)
    under = defaultdict(set)
    for row in block.rows:
        if row.cell(column) in labels and not row.fate:
            for at in place(block.columns, "team"):
                under[name_key(row.cell(at))].add(division_key(row.cell(column)))
    return len(labels) > 1 and sum(len(found) > 1 for found in under.values()) * 4 < len(under)
