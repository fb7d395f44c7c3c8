"""Settles what each block holds, and what its columns mean.

Headings that are missing or out of step are put right from the cells, and then all are read alike.
The secretary's word comes last.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import product

from league.sheets.findings import LEAVE
from league.sheets.parse import cells, headings, keys, layouts
from league.sheets.parse.blocks import NOTE, SAMPLE_ROWS, Block, is_wordy, timeless
from league.sheets.parse.cells import Shape, is_date, is_number, is_versus, shape, wording
from league.sheets.parse.files import Role, Row
from league.sheets.parse.headings import CUP, DIVISION_NAME, TABLES, Kind, Title, place
from league.sheets.parse.rows import Context, TeamRow, team_key
from scoring.words import listed

KINDS_BY_NAME = dict.fromkeys(("team", "teams", "teamname", "key"), Kind.TEAMS)
KINDS_BY_NAME |= dict.fromkeys(("squads", "players"), Kind.SQUADS)
USUAL_ORDER = {Kind.SQUADS: ("Team", "Player"), Kind.ADJUSTMENTS: ("Team", "Points", "Reason")}
NAMED_BY_TAB = "it is named for a cup, for averages or for another season"
FIGURES = {Shape.NUMBER, Shape.SCORE}
NOTES = re.compile(r"note|remark|comment|info|status", re.IGNORECASE)
NO_TEAMS = "It has no header that names the teams. Use Date, Home, Away, and Score or each game."


def identify(blocks: Sequence[Block], context: Context, is_alone: bool) -> None:
    """Settle one sheet's blocks. `is_alone` if the file has just the one."""
    seen, division = Counter[tuple[str, Kind | None]](), ""
    for block in blocks:
        tab, titles = block.sheet.name, " ".join(row.text for row in block.titles[-3:])
        games = sorted(block.words.games_in(f"{block.sheet.source} {titles}"))
        name = ":".join([wording(timeless(tab)), *games, headings.division_in(titles)])
        seen[name, block.kind] += 1
        block.key = f"{name}:{seen[name, block.kind]}"
        with block.findings.at(block.line):
            _settle_kind(block, context, is_alone)
            _settle_columns(block)
        is_list = block.kind not in headings.OF_MATCHES
        rows = block.rows if is_list else (*block.titles, *block.rows)
        block.said = {row: title for row in rows if (title := _title(block, row, is_list))}
        block.game = (is_list and block.words.game_in(block.title)) or block.words.game_in(tab)
        # A title's division holds for the lists below it. Matches take theirs row by row.
        given = next((row.text for row in block.titles if row.role == Role.DIVISION), "")
        division = given or headings.division_in(titles) or division
        block.division = (division if is_list else "") or headings.division_in(tab)
        for title in () if is_list else block.said.values():
            division = title.division or division


def _title(block: Block, row: Row, is_list: bool) -> Title | None:
    if row.role == Role.DIVISION or (is_list and DIVISION_NAME.fullmatch(row.text.rstrip(":"))):
        return Title(division=row.text.rstrip(":"))
    if is_list and wording(row.text) in KINDS_BY_NAME:
        return Title()
    if is_list or row.role or row.fate or len(row.filled) > 3:
        return Title(other=True) if row.role == Role.LABEL else None
    title = block.words.read_title(row.text)
    return None if title and title.loose and len(row.filled) > 2 else title


def suffice(block: Block) -> bool:
    """It is a fault to lack a column that the block's kind needs, or one side's score."""
    needed = [*headings.REQUIRED.get(block.kind or Kind.NOTHING, ())]
    sided = (headings.subject_of(name) for name in block.columns if name[:5] in ("home ", "away "))
    needed += [f"{side} {name}" for name in sided for side in headings.SIDES if name != "partner"]
    if missing := [name for name in dict.fromkeys(needed) if name not in block.columns]:
        has_none = "home team" in missing and block.kind == Kind.RESULTS
        text = NO_TEAMS if has_none else f"It has no column for the {listed(missing)}."
        block.findings.fault(block.line if block.number else 0, text)
    return not missing


# What a block holds


def _settle_kind(block: Block, context: Context, is_alone: bool) -> None:
    choices, tab = block.findings.choices, block.sheet.name
    told = choices.given(block.kind_question().key) or choices.kinds.get(tab)
    if told in Kind.values:
        block.read_as(Kind(told))
    elif block.kind == Kind.ADJUSTMENTS and "reason" not in block.columns:
        is_deduction = any(re.search("[-−(]", c) for c in block.values(block.columns["points"]))
        block.read_as(Kind.ADJUSTMENTS if is_deduction else Kind.TABLE)
    elif block.kind == Kind.TEAMS and len(block.columns) == 1 and "team" not in tab.casefold():
        is_other = tab or not all(map(is_wordy, block.rows))  # as fines or phone numbers may be
        block.read_as(block.kind if not is_other else Kind.RESULTS if is_alone else Kind.NOTHING)
    if block.kind != Kind.NOTHING and not block.columns:
        _find_layout(block, context, is_alone)
    if told not in Kind.values and (why := _why_left_out(block, context, is_alone)):
        block.kind, block.why_left_out = Kind.NOTHING, why


def _why_left_out(block: Block, context: Context, is_alone: bool) -> str:
    tab, game = block.sheet.name, block.words.game_in(block.name)
    years = {named[1] for name in (tab, context.season) if (named := cells.TWO_YEARS.search(name))}
    if (len(years) > 1 and not is_date(tab)) or CUP.search(tab) or "averages" in wording(tab):
        return NAMED_BY_TAB
    if block.kind in TABLES and not is_alone and CUP.search(block.title):
        return "it is named for a cup"
    if block.kind == Kind.NOTHING and game and not block.words.section(game):
        return "it is for another game"
    said = filter(headings.OF_PLAYERS.fullmatch, (block.title, *block.headings))
    of_players = any(block.kind == Kind.NOTHING or "player" not in wording(text) for text in said)
    return "it is about players" if of_players and block.kind in (Kind.NOTHING, Kind.SQUADS) else ""


def _find_layout(block: Block, context: Context, is_alone: bool) -> None:
    """For a block with no header that was understood. It may have been told its kind."""
    told, hint = block.kind, block.kind or _hinted_kind(block, is_alone)
    block.kind, may_be_matches = Kind.NOTHING, hint in (None, Kind.RESULTS)
    if told in (None, Kind.RESULTS) and _take_as_prose(block, may_be_matches):
        return
    if may_be_matches and _take_as_plain_matches(block, is_alone):
        return
    may_be_squads = told in (None, Kind.SQUADS) and not block.headings
    if may_be_squads and (squads := layouts.from_squad_lists(block.rows, context.teams)):
        block.rows = squads
        block.read_as(Kind.SQUADS, USUAL_ORDER[Kind.SQUADS])
    elif hint == Kind.TEAMS:
        _find_teams(block)
    else:
        kind = hint or (Kind.RESULTS if is_alone else Kind.NOTHING)
        block.read_as(kind, block.headings or USUAL_ORDER.get(kind, ()))


def _hinted_kind(block: Block, is_alone: bool) -> Kind | None:
    """By the name of its tab or its first row, or else by the page that asked for the file."""
    names = (wording(name) for name in (block.sheet.name, *(row.text for row in block.rows[:1])))
    expects = block.findings.choices.expects
    expected = Kind(expects) if expects and is_alone else None
    return next(filter(None, map(KINDS_BY_NAME.get, names)), expected)


def _take_as_prose(block: Block, are_expected: bool) -> bool:
    """Matches written out, given by number or in a bare grid. False if it is none of those."""
    rows, key = ([], []) if block.headings else _prose(block)
    matches = sum(row.role == Role.DATA for row in rows)
    if not (matches and (are_expected or key or matches * 2 >= len(block.rows))):
        return False
    block.rows, block.team_key, usual = rows, key, enumerate(layouts.HEADINGS)
    block.read_as(Kind.RESULTS, [name if block.values(at) else "" for at, name in usual])
    return True


def _take_as_plain_matches(block: Block, is_alone: bool) -> bool:
    """Matches in columns, which the shapes of their cells give away. False if it has too few."""
    sample = block.rows[:SAMPLE_ROWS]
    plain = list(filter(None, map(layouts.plain_match, sample)))
    are_most = len(plain) * 2 >= sum(len(row.filled) > 1 for row in sample)
    if not (plain and (is_alone or are_most)):
        return False
    fullest = max(plain, key=lambda one: ("Score" in one, sum(map(bool, one))))
    block.read_as(Kind.RESULTS, block.headings or fullest)
    return True


def _prose(block: Block) -> tuple[list[Row], list[TeamRow]]:
    rest, key = keys.split_key(block.rows, ())
    rows = layouts.from_prose(rest, block.words) if key else []
    if any(row.cell(1).isdecimal() for row in rows):  # or else what seemed a key is none
        return rows, key
    return layouts.from_bare_grid(block.rows) or layouts.from_prose(block.rows, block.words), []


def _find_teams(block: Block) -> None:
    """With no header, a list of teams has its columns in the usual order."""
    if block.header_rows and not block.header_rows[0].role:  # a first team with no numbers
        block.rows = [*block.titles, *block.header_rows, *block.rows]
        block.header_rows[0].fate, block.titles, block.header_rows = "", [], []
    names: list[str] = []
    for cell in max(block.rows, key=lambda row: len(row.filled), default=Row(0, ("Team",))).cells:
        numbers = ("Boards", "Division") if any(names) else ("Number",)
        usual = numbers if is_number(cell.rstrip(".)")) else ("Team", "Pub", "Division")
        names.append(next((name for name in usual if cell and name not in names), ""))
    block.read_as(Kind.TEAMS, names)


# What its columns mean


def _settle_columns(block: Block) -> None:
    """Check the headings against what is under them, and then take the secretary's word."""
    if block.kind in TABLES and block.columns and "team" not in block.columns:
        first = min(at for meaning, at in block.columns.items() if meaning != "position")
        start = first - 1 if first and not block.heading(first - 1) else first
        block.read_as(block.kind, (*block.headings[:start], "Team", *block.headings[first:]))
    has_teams = bool(place(block.columns, "team"))
    if block.kind and block.header_rows and has_teams:
        block.read_as(block.kind, _lined_up(block))
    if block.kind == Kind.RESULTS and has_teams:
        block.read_as(block.kind, _with_scores_headed(block))
        _find_labels(block)
    for at, question in list(enumerate(map(block.column_question, range(block.width)))):
        meaning = block.findings.choices.given(question.key) or ""
        if meaning in question.options and meaning != question.assumed:
            block.columns = {key: held for key, held in block.columns.items() if held != at}
            if meaning != LEAVE:
                block.columns[f"{NOTE} {at}" if meaning == NOTE else meaning] = at
    teams = place(block.columns, "team") if block.kind == Kind.RESULTS else []
    by_number = (all(row.cell(at).isdecimal() for at in teams) for row in block.rows)
    if teams and any(by_number) and not block.team_key:
        block.titles, above = keys.split_key(block.titles, ())
        block.rows, beside = keys.split_key(block.rows, block.columns.values())
        block.team_key = above + beside


def _lined_up(block: Block) -> tuple[str, ...]:
    """A heading that spanned several columns, or one that is missing, puts the rest out of step."""
    rows = [row for row in block.rows[:SAMPLE_ROWS] if len(row.filled) > 2]
    teams, dates = place(block.columns, "team"), place(block.columns, "date")
    rows = [row for row in rows if any(map(row.cell, teams))] or rows  # a card names them only once
    by_number = teams[1:] and any(all(is_number(row.cell(at)) for at in teams) for row in rows)
    for gap, start in product(range(0 if by_number else 4), range(max(teams), -1, -1)):
        held = {at: [shape(r.cell(at + gap * (at >= start))) for r in rows] for at in teams + dates}
        has_names = all(held[at].count(Shape.WORDS) * 2 >= len(rows) for at in teams)
        fits = max(block.columns.values()) + gap < block.width
        if has_names and (not gap or (fits and all(Shape.WORDS not in held[at] for at in dates))):
            return (*block.headings[:start], *[""] * gap, *block.headings[start:])
    return block.headings


def _with_scores_headed(block: Block) -> list[str]:
    """One heading may span a column for each side, and scores beside the teams may have none."""
    teams, games = place(block.columns, "team"), headings.scored_games(block.columns)
    names = ["" if is_versus(name) else name for name in map(block.heading, range(block.width))]
    held = [set(map(shape, block.values(at))) & FIGURES for at in range(block.width)]
    near = [at for at in range(min(teams), block.width) if held[at] and not names[at]]
    for at in (block.columns[game] for game in games if game in block.columns):
        other = next((other for other in near if other > at), at)
        if held[at] == held[other] == {Shape.NUMBER} and not any(names[at + 1 : other]):
            names[other] = names[at]
    near = [at for at in near if at < max(teams) + 3 and not games]
    is_score = [held[at] for at in near] == [{Shape.NUMBER}] * 2
    is_score |= len(near) == 1 and is_versus(block.heading(near[0]))
    return ["Score" if is_score and at in near else name for at, name in enumerate(names)]


def _find_labels(block: Block) -> None:
    """Tell from their words the columns that give a row's division, game, competition or status."""
    columns, words = block.columns, block.words
    columns.pop("competition", None)
    for at in sorted(set(range(block.width)) - set(columns.values())):
        values, heading = block.values(at), block.heading(at)
        league = [value for value in values if not headings.is_cup(value)]
        is_vague = "competition" in words.columns(Kind.RESULTS, [heading])
        is_sparse = not heading or sum(bool(r.cell(at)) for r in block.rows) * 2 <= len(block.rows)
        if NOTES.search(heading) or Shape.WORDS not in map(shape, values):
            is_off = any(shape(value) == Shape.BLANK and value[0] in "Pp" for value in values)
            is_off &= FIGURES.isdisjoint(map(shape, values))  # or it may be another score
            columns |= {f"{NOTE} {at}": at} if is_off or NOTES.search(heading) else {}
        elif any(map(words.game, values)) and (is_vague or all(map(words.game, league))):
            columns.setdefault("discipline", at)
        elif "division" not in columns and league and _divides(block, at, league, is_vague):
            columns["division"] = at
        elif headings.UNNEEDED.search(heading):
            continue
        elif league != values and "competition" not in columns:
            columns["competition"] = at
        elif any(map(headings.STATUS.search, values)) or (is_sparse and not is_vague):
            columns[f"{NOTE} {at}"] = at


def _divides(block: Block, column: int, labels: Collection[str], is_vague: bool) -> bool:
    """Whether the labels are divisions: by their names, or as nearly every team has just one."""
    under = defaultdict(set)
    for row, at in product(block.rows if is_vague else (), place(block.columns, "team")):
        if row.cell(column) in labels:
            under[team_key(row.cell(at))].add(headings.division_key(row.cell(column)))
    are_apart = len(labels) > 1 and sum(len(found) > 1 for found in under.values()) * 4 < len(under)
    return are_apart or all(map(DIVISION_NAME.fullmatch, labels))
