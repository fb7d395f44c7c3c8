"""Reads a whole file. Nothing here touches the database.

files     bytes become sheets of text
blocks    each sheet is cut into blocks
columns   each block is given a kind, and its columns their meanings
results   the rows of each block become matches,
lists     or teams, players, totals and the like
sense     what can hardly be right is asked about
leftovers whatever is left is accounted for
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

from league.common.errors import Refusal
from league.common.names import name_key, tidy
from league.seasons.presets import WHOLE_MATCH
from league.sheets.findings import LEAVE, Choices, Findings, Question, code_of
from league.sheets.parse import leftovers, sense
from league.sheets.parse.blocks import Block, Fate, cut, timeless
from league.sheets.parse.cells import DateReader, is_versus, wording
from league.sheets.parse.columns import check_columns, identify
from league.sheets.parse.files import MOST_ROWS, File, Row, Sheet, read_sheets
from league.sheets.parse.headings import (
    CONTENTS,
    OF_MATCHES,
    TABLES,
    Kind,
    Title,
    Vocabulary,
    division_key,
    place,
    scored_games,
)
from league.sheets.parse.layouts import TOO_MANY_MATCHES
from league.sheets.parse.lists import read_list
from league.sheets.parse.results import MatchReader, name_teams, titles_in
from league.sheets.parse.rows import Context, MatchRow

WITH_TEAMS = (Kind.TEAMS, Kind.SQUADS, Kind.TOTALS, *OF_MATCHES)  # those that can add a team
EMPTY = {Kind.RESULTS: "matches", Kind.CARDS: "games", Kind.SQUADS: "players"}


class Cell(NamedTuple):
    text: str
    fate: str


@dataclass
class Reading:
    sheets: list[Sheet]
    blocks: list[Block]
    findings: Findings
    words: Vocabulary

    @property
    def matches(self) -> list[MatchRow]:
        return [row for block in self.blocks for row in block.matches]

    @property
    def games(self) -> list[str]:
        """Those that the file has scores, columns or a table for."""
        games = [key for row in self.matches for key in row.scores]
        for block in self.blocks:
            if block.kind == Kind.RESULTS:
                games += [game for game in scored_games(block.columns) if game != WHOLE_MATCH]
            elif block.kind == Kind.TOTALS and block.game:
                games.append(block.game)
        return list(dict.fromkeys(games))

    def marked(self, sheet: Sheet) -> Iterator[tuple[int, list[Cell]]]:
        """Each row of a sheet, with what became of each of its cells."""
        fates: dict[int, list[tuple[Block, Row, str]]] = defaultdict(list)
        for block in (block for block in self.blocks if block.sheet is sheet):
            made = defaultdict(set)
            for row in block.rows if block.source else ():
                made[row.line].add(row.fate)
            for row in (*block.titles, *block.header_rows, *(block.source or block.rows)):
                fate = row.fate or _fate_of_source(made[row.line]) if block.source else row.fate
                fates[row.line].append((block, row, fate))
        for row in sheet.rows:
            cells = [Cell(text, Fate.LEFT_OUT if text else "") for text in row.cells]
            for block, own, fate in fates[row.line]:
                read = {*block.columns.values(), *block.notes}
                for at, text in enumerate(own.cells):
                    is_read = block.source or at in read or is_versus(text) or fate != Fate.USED
                    if text and is_read and fate and cells[at].fate == Fate.LEFT_OUT:
                        cells[at] = Cell(text, fate)
            yield row.line, cells


def _fate_of_source(fates: Collection[str]) -> str:
    """Of a line that was cut into several rows. One that gave none is a key, or a grid's top."""
    if Fate.USED in fates:
        return Fate.PARTLY if Fate.LEFT_OUT in fates else Fate.USED
    return next(iter(sorted(fates, reverse=True)), Fate.HEADING)


def read(
    file: File, context: Context, choices: Choices, adjustments: File | None = None
) -> Reading:
    """Only a file that cannot be opened is refused. All else that is wrong is in the findings."""
    reading = Reading([], [], Findings(choices), context.words)
    _find_blocks(reading, file, context, reading.findings)
    if adjustments:
        held = replace(choices, kinds={"": Kind.ADJUSTMENTS}, expects=Kind.ADJUSTMENTS)
        _find_blocks(reading, adjustments, context, replace(reading.findings, choices=held))
    usable = []
    for block in reading.blocks:
        with block.findings.at(block.line if block.number else 0):
            check_columns(block)
            usable.append(block)
    titles = {one: titles_in(one, reading.words) for one in usable if one.kind in OF_MATCHES}
    _settle_games(reading, titles)
    written = [title.date for some in titles.values() for title in some.values()]
    written += [text for block in usable for text in block.values(block.columns.get("date"))]
    dates = DateReader.for_file(written, context.season)
    if dates.month_first:
        usable[0].findings.warn(
            0, "The dates were read with the month first, as some can only be so."
        )
    for block in usable:  # first, as a list of teams may be the key to a list of matches
        if block.kind not in (*OF_MATCHES, Kind.NOTHING):
            block.entries = read_list(block, dates)
    for block, own in titles.items():
        block.matches = _named(block, MatchReader(block, own, reading.words, dates).read(), usable)
        sense.check_matches(block, dates, context)
    if len(reading.matches) > MOST_ROWS:
        raise Refusal(f"{file.name}: {TOO_MANY_MATCHES}")
    _fit_games_to_season(reading)
    _carry_tables_forward(reading, context)
    _settle_divisions(reading, context)
    teams = set(map(wording, chain(context.teams, *(block.teams for block in reading.blocks))))
    for block in reading.blocks:
        leftovers.account_for(block, teams, reading.words)
    if not reading.findings.obstacles():
        _require_rows(reading)
    return reading


def _find_blocks(reading: Reading, file: File, context: Context, findings: Findings) -> None:
    for sheet in read_sheets(file):
        own = findings.on(file.name, sheet.name)
        if sheet.hidden:
            own.warn(0, "This sheet is hidden, so it was left out.")
            continue
        blocks = cut(sheet, reading.words, own)
        for number, block in enumerate(blocks, len(reading.blocks)):
            block.number = number
        identify(blocks, context, not sheet.name and len(blocks) == 1)
        reading.sheets.append(sheet)
        reading.blocks += blocks


def _settle_games(reading: Reading, titles: dict[Block, dict[Row, Title]]) -> None:
    """Say which game each block's one score is for, from its tab or its titles.

    A title that only mentions a game or a division counts where the file goes on to another.
    """
    words, found = reading.words, [title for some in titles.values() for title in some.values()]
    for block in reading.blocks:
        names = [block.sheet.name] if block.kind in OF_MATCHES else [block.title, block.sheet.name]
        block.game = next((g.pop() for g in map(words.games_in, names) if len(g) == 1), "")
    several_games = len(({one.game for one in found} | {one.game for one in titles}) - {""}) > 1
    several_divisions = len({title.division for title in found} - {""}) > 1
    season_names_games = len(words.sections) > 1 or any(words.game(s.name) for s in words.sections)
    for block, some in titles.items():
        for row, title in some.items():
            game = title.game * (several_games or (season_names_games and not title.loose))
            division = title.division * (several_divisions or not title.loose)
            some[row] = replace(title, game=game, division=division)
        block.game *= several_games or season_names_games or not words.sections
        is_unnamed = place(block.columns, WHOLE_MATCH) and "discipline" not in block.columns
        if is_unnamed and len(words.sections) > 1:
            options = {"": "As its titles say"} | {one.key: one.name for one in words.sections}
            key = f"game:{block.key}:{sorted({title.game for title in some.values()} - {''})}"
            question = Question(key, "Its score is for", options, assumed="", block=block.number)
            if chosen := block.findings.ask(block.line, question):
                block.game = chosen
                some.update({row: replace(title, game="") for row, title in some.items()})


def _named(block: Block, rows: list[MatchRow], blocks: Sequence[Block]) -> list[MatchRow]:
    """With names for team numbers, from the nearest key."""
    if not any(row.home.isdecimal() for row in rows):
        return rows
    beside = [row for other in blocks if other.sheet is block.sheet for row in other.team_key]
    elsewhere = [
        replace(row, division=row.division or other.division)
        for other in blocks
        for row in other.entries
        if row.number is not None
    ]
    key = block.team_key or beside or elsewhere
    own = [one for one in key if division_key(one.division) == division_key(block.division)]
    named = name_teams(rows, own if own and block.division else key, bool(beside), block.findings)
    return list(islice(named, MOST_ROWS + 1))


def _fit_games_to_season(reading: Reading) -> None:
    """Leave out the scores of a game that this league does not play, or ask which it is."""
    words = reading.words
    games = {game for row in reading.matches for game in row.scores}
    strange = {game for game in games - {WHOLE_MATCH} if not words.section(game)}
    if not words.sections or strange == games:  # all of them is a matter for the season's rules
        return
    missing = {one.key for one in words.sections} - set(map(words.section, games))
    options = {one.key: f"They are {one.name}" for one in words.sections}
    for block in reading.blocks:
        kept = []
        for row in block.matches:
            scores = dict(row.scores)
            for game in sorted(strange & scores.keys()):
                question = Question(
                    f"other-game:{game}",
                    f"There are scores for {game}, which this season does not have.",
                    {LEAVE: "Leave them out"} | options,
                    "Delete them, or add the game to the season's rules.",
                    assumed=None if missing else LEAVE,
                )
                answer, score = block.findings.ask(row.line, question), scores.pop(game)
                if answer in (None, LEAVE):
                    block.findings.warn(row.line, f"The {game} was left out: this season has none.")
                else:
                    scores[answer or game] = score
            kept += [replace(row, scores=scores)] * bool(scores or not row.scores)
        lost = {row.line for row in block.matches} - {row.line for row in kept}
        for source in block.rows:
            source.fate = Fate.LEFT_OUT if source.line in lost else source.fate
        block.matches = kept


def _carry_tables_forward(reading: Reading, context: Context) -> None:
    """A table is only compared, unless it is all that there is of the season so far."""
    choices = reading.findings.choices
    played = context.has_results or any(row.is_played for row in reading.matches)
    dated = any("up to" in block.columns for block in reading.blocks)
    for block in reading.blocks:
        key = block.kind_question().key
        is_chosen = key in choices.passing or code_of(key) in choices.by_code
        if block.kind in TABLES and not (is_chosen or dated or block.sheet.name in choices.kinds):
            is_blank = all(row.figures.get("played") == 0 for row in block.entries)
            is_all = not (played or is_blank or choices.expects == Kind.TABLE)
            block.kind = Kind.TOTALS if is_all or choices.expects == Kind.TOTALS else Kind.TABLE
        if block.kind == Kind.TOTALS:
            sense.check_totals(block)


def _settle_divisions(reading: Reading, context: Context) -> None:
    """Blocks that share no team are divisions, named after their titles or their tabs."""
    blocks = [block for block in reading.blocks if block.kind in (*WITH_TEAMS, Kind.TABLE)]
    labels = {block: _label(block, reading) for block in blocks}
    teams: dict[str, set[str]] = defaultdict(set)
    for block in [block for block in blocks if block.matches] or blocks:
        teams[labels[block]].update(map(name_key, block.teams))
    found = [label for label in teams if teams[label]]
    if len(found) > 1 and sum(map(len, teams.values())) == len(set().union(*teams.values())):
        for block, label in labels.items():
            if label in found and timeless(label) and not block.division:
                is_plain = re.fullmatch(r"sheet ?\d+", label, re.IGNORECASE)
                block.division = f"Division {found.index(label) + 1}" if is_plain else label
    if context.division:
        named = {row.division or block.division for block in blocks for row in block.matches}
        if len({division_key(name) for name in named if name}) > 1:
            raise Refusal("The file has several divisions, so leave out --division.")
        for block in blocks:
            block.division = context.division
        for row in reading.matches:
            row.division = context.division
        return
    by_division, findings = defaultdict(list), {}
    for block in blocks:
        if block.kind in WITH_TEAMS:
            titled = sorted({division_key(row.division) for row in block.matches})
            key = f"division:{block.key}:{wording(labels[block])}:{titled}"
            question = Question(key, "Division", {}, assumed=block.division, block=block.number)
            block.division = block.findings.ask(block.line, question) or ""
            if block.division != question.assumed and "division" not in block.columns:
                for row in block.matches if len(titled) == 1 else ():
                    row.division = ""  # the secretary's word overrules its title
        for row in block.matches:
            by_division[key := division_key(row.division or block.division)].append(row)
            findings[key] = block.findings
    taken = {f"division{division_key(name)}" for name in (*context.divisions, *by_division)}
    for key, rows in by_division.items():
        sense.check_groups(rows, context.entrants, taken, findings[key])
        taken |= {wording(row.division) for row in rows}


def _label(block: Block, reading: Reading) -> str:
    """North Results and North Table are both North."""
    kin = [one for one in reading.blocks if one.sheet is block.sheet and one.kind == block.kind]
    name = block.title if kin[1:] and len(block.title) <= 40 else block.sheet.name
    words = [word for word in CONTENTS.sub("", name).split() if not reading.words.game(word)]
    return tidy(" ".join(words)).strip(" -:")


def _require_rows(reading: Reading) -> None:
    """A file from which nothing was read is a fault, and never an import of nothing."""
    for source in dict.fromkeys(sheet.source for sheet in reading.sheets):
        own = [one for one in reading.blocks if one.sheet.source == source]
        rows = (row.games or one.kind != Kind.CARDS for one in own for row in one.matches)
        if not (any(rows) or any(one.entries for one in own)):
            text = "No sheet has headings that say what it holds."
            if kind := next((one.kind for one in own if one.kind != Kind.NOTHING), None):
                what = EMPTY.get(kind, "teams" if kind in TABLES else kind)
                text = f"It lists no {what}. Put one on each row under the header."
            reading.findings.on(source).fault(0, text)
