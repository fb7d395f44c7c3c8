"""Reads a whole file. Nothing here touches the database.

files     bytes become sheets of text
blocks    each sheet is cut into blocks, each with a kind and the meanings of its columns
results   the rows of each block become matches,
lists     or teams, players, totals and the like
checks    whatever is left is accounted for, and the reading is checked for sense
"""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple, TypeVar

from league.common.errors import Refusal
from league.common.names import name_key, tidy
from league.seasons.formats import Section
from league.seasons.presets import WHOLE_MATCH
from league.sheets.findings import LEAVE, Choices, Findings, Question, code_of
from league.sheets.parse import checks
from league.sheets.parse.blocks import (
    TABLES,
    Block,
    Fate,
    Hints,
    cut,
    identify,
    kind_question,
    timeless,
)
from league.sheets.parse.cells import DateReader, is_versus, wording
from league.sheets.parse.files import MOST_ROWS, File, Row, Sheet, read_sheets
from league.sheets.parse.headings import (
    CONTENTS,
    REQUIRED,
    Kind,
    Title,
    Vocabulary,
    division_key,
    place,
    scored_games,
)
from league.sheets.parse.layouts import TOO_MANY_MATCHES, KeyEntry
from league.sheets.parse.lists import ListRow, TeamRow, TotalsRow, read_list
from league.sheets.parse.results import MatchReader, MatchRow, name_teams, titles_in
from scoring.words import listed

R = TypeVar("R")
OF_MATCHES = (Kind.RESULTS, Kind.CARDS)
WITH_TEAMS = (Kind.TEAMS, Kind.SQUADS, Kind.TOTALS, *OF_MATCHES)  # those that can add a team
NO_TEAMS = (
    "It has no header that names the teams. Use Date, Home, Away and Score, or Darts and Doms."
)
EMPTY = {Kind.RESULTS: "matches", Kind.CARDS: "games", Kind.SQUADS: "players"}


@dataclass(frozen=True)
class Context:
    """What the season can tell a reader."""

    season: str = ""  # its name gives a date its missing year
    sections: tuple[Section, ...] = ()  # none while the file may still decide them
    has_card: bool = False  # its rules list the games of a match
    teams: Collection[str] = ()  # the names of the league's
    entrants: Collection[str] = ()  # the name keys of the season's
    divisions: Collection[str] = ()
    has_results: bool = False
    today: dt.date = dt.date.max
    division: str | None = None  # of every row, if the command was told


@dataclass(eq=False)
class Part:
    """A block, with what was read from it."""

    block: Block
    matches: list[MatchRow] = field(default_factory=list)
    entries: list[ListRow] = field(default_factory=list)

    def rows(self, kind: type[R]) -> list[R]:
        return [row for row in self.entries if isinstance(row, kind)]

    @property
    def teams(self) -> set[str]:
        names = {name for row in self.matches for name in (row.home, row.away)}
        return names | {row.team for row in self.entries}


class Cell(NamedTuple):
    text: str
    fate: str


@dataclass
class Reading:
    sheets: list[Sheet]
    parts: list[Part]
    findings: Findings
    words: Vocabulary

    def about(self, part: Part, findings: Findings | None = None) -> Findings:
        return (findings or self.findings).on(part.block.sheet.source, part.block.sheet.name)

    @property
    def matches(self) -> list[MatchRow]:
        return [row for part in self.parts for row in part.matches]

    @property
    def games(self) -> list[str]:
        """Those that the file has scores, columns or a table for."""
        games = [key for row in self.matches for key in row.scores]
        for block in (part.block for part in self.parts):
            if block.kind == Kind.RESULTS:
                games += [game for game in scored_games(block.columns) if game != WHOLE_MATCH]
            elif block.kind == Kind.TOTALS and block.game:
                games.append(block.game)
        return list(dict.fromkeys(games))

    def marked(self, sheet: Sheet) -> Iterator[tuple[int, list[Cell]]]:
        """Each row of a sheet, with what became of each of its cells."""
        fates: dict[int, list[tuple[Block, Row, str]]] = defaultdict(list)
        for block in (part.block for part in self.parts if part.block.sheet is sheet):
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
    reading = Reading([], [], Findings(choices), Vocabulary(context.sections))
    _find_blocks(reading, file, context, reading.findings)
    if adjustments:
        held = replace(choices, kinds={"": Kind.ADJUSTMENTS}, expects=Kind.ADJUSTMENTS)
        _find_blocks(reading, adjustments, context, replace(reading.findings, choices=held))
    parts = [part for part in reading.parts if _is_usable(part.block, reading.about(part))]
    titles = {
        part: titles_in(part.block, reading.words)
        for part in parts
        if part.block.kind in OF_MATCHES
    }
    _settle_games(reading, titles)
    written = [title.date for some in titles.values() for title in some.values()]
    written += [
        text for part in parts for text in part.block.values(part.block.columns.get("date"))
    ]
    dates = DateReader.for_file(written, context.season)
    if dates.month_first:
        reading.about(parts[0]).warn(
            0, "The dates were read with the month first, as some can only be so."
        )
    for part in sorted(parts, key=lambda part: part in titles):  # a list of teams may be a key
        if part in titles:
            _read_matches(reading, part, titles[part], dates)
            checks.check_matches(
                part.matches, dates, context.today, context.has_card, reading.about(part)
            )
        elif part.block.kind != Kind.NOTHING:
            part.entries = read_list(part.block, dates, reading.about(part))
    if len(reading.matches) > MOST_ROWS:
        raise Refusal(f"{file.name}: {TOO_MANY_MATCHES}")
    _fit_games_to_season(reading)
    _carry_tables_forward(reading, context)
    _settle_divisions(reading, context)
    _account(reading, parts, context)
    return reading


def _find_blocks(reading: Reading, file: File, context: Context, findings: Findings) -> None:
    sheets = read_sheets(file)
    hints = Hints(reading.words, context.season, set(map(name_key, context.teams)))
    for sheet in sheets:
        own = findings.on(file.name, sheet.name)
        if sheet.hidden:
            own.warn(0, "This sheet is hidden, so it was left out.")
            continue
        blocks = cut(sheet, reading.words, own)
        for number, block in enumerate(blocks, len(reading.parts)):
            block.number = number
        identify(blocks, hints, not sheet.name and len(blocks) == 1, own)
        reading.sheets.append(sheet)
        reading.parts += map(Part, blocks)


def _is_usable(block: Block, findings: Findings) -> bool:
    """Whether it has the columns that its kind needs."""
    columns, line = block.columns, block.line if block.number else 0
    missing = [name for name in REQUIRED[block.kind or Kind.NOTHING] if name not in columns]
    sided = {name.partition(" ")[2] for name in columns if name.startswith(("home ", "away "))}
    if block.kind is None:
        return False
    if missing:
        text = f"It has no column for the {listed(missing)}."
        is_empty = not block.rows and block.kind == Kind.TEAMS
        findings.fault(
            line,
            NO_TEAMS if block.kind == Kind.RESULTS else "It lists no teams." if is_empty else text,
        )
    elif block.kind == Kind.RESULTS and any(
        s in columns or len(place(columns, s)) != 2 for s in sided
    ):
        findings.fault(line, "A score needs one column for both sides, or one for each side.")
    else:
        return True
    return False


def _settle_games(reading: Reading, titles: dict[Part, dict[Row, Title]]) -> None:
    """Say which game each block's one score is for, from its tab or its titles.

    A title that only mentions a game or a division counts where the file goes on to another.
    """
    words, found = reading.words, [title for some in titles.values() for title in some.values()]
    for block in (part.block for part in reading.parts):
        names = [block.sheet.name] if block.kind in OF_MATCHES else [block.title, block.sheet.name]
        block.game = next((g.pop() for g in map(words.games_in, names) if len(g) == 1), "")
    games = {title.game for title in found} | {part.block.game for part in titles}
    several_games = len(games - {""}) > 1
    several_divisions = len({title.division for title in found} - {""}) > 1
    season_names_games = len(words.sections) > 1 or any(words.game(s.name) for s in words.sections)
    for part, some in titles.items():
        block = part.block
        for row, title in some.items():
            has_game = several_games or (season_names_games and not title.loose)
            has_division = several_divisions or not title.loose
            some[row] = replace(
                title, game=title.game * has_game, division=title.division * has_division
            )
        block.game *= several_games or season_names_games or not words.sections
        if (
            len(words.sections) > 1
            and place(block.columns, WHOLE_MATCH)
            and "discipline" not in block.columns
        ):
            options = {"": "As its titles say"} | {one.key: one.name for one in words.sections}
            key = f"game:{block.key}:{sorted({title.game for title in some.values()} - {''})}"
            question = Question(key, "Its score is for", options, assumed="", block=block.number)
            if chosen := reading.about(part).ask(block.line, question):
                block.game = chosen
                some.update({row: replace(title, game="") for row, title in some.items()})


def _read_matches(
    reading: Reading, part: Part, titles: dict[Row, Title], dates: DateReader
) -> None:
    block, findings = part.block, reading.about(part)
    rows = MatchReader(block, titles, reading.words, dates, findings).read()
    beside = [
        one for p in reading.parts if p.block.sheet is block.sheet for one in p.block.team_key
    ]
    listed_teams = [
        KeyEntry(row.line, row.number, row.team, row.division or other.block.division)
        for other in reading.parts
        for row in other.rows(TeamRow)
        if row.number is not None
    ]
    key = block.team_key or beside or listed_teams
    own = [one for one in key if division_key(one.division) == division_key(block.division)]
    if any(row.home.isdecimal() for row in rows):
        named = name_teams(rows, own if own and block.division else key, bool(beside), findings)
        rows = list(islice(named, MOST_ROWS + 1))
    part.matches = rows


def _fit_games_to_season(reading: Reading) -> None:
    """Leave out the scores of a game that this league does not play, or ask which it is."""
    words = reading.words
    games = {game for row in reading.matches for game in row.scores}
    strange = {game for game in games - {WHOLE_MATCH} if not words.section(game)}
    if not words.sections or strange == games:  # all of them is a matter for the season's rules
        return
    missing = {one.key for one in words.sections} - set(map(words.section, games))
    options = {LEAVE: "Leave them out"} | {
        one.key: f"They are {one.name}" for one in words.sections
    }
    for part in reading.parts:
        findings, kept = reading.about(part), []
        for row in part.matches:
            scores = dict(row.scores)
            for game in sorted(strange & scores.keys()):
                question = Question(
                    f"other-game:{game}",
                    f"There are scores for {game}, which this season does not have.",
                    options,
                    "Delete them, or add the game to the season's rules.",
                    assumed=None if missing else LEAVE,
                )
                answer, score = findings.ask(row.line, question), scores.pop(game)
                if answer in (None, LEAVE):
                    findings.warn(row.line, f"The {game} was left out: this season has none.")
                else:
                    scores[answer or game] = score
            kept += [replace(row, scores=scores)] * bool(scores or not row.scores)
        lost = {row.line for row in part.matches} - {row.line for row in kept}
        for source in part.block.rows:
            source.fate = Fate.LEFT_OUT if source.line in lost else source.fate
        part.matches = kept


def _carry_tables_forward(reading: Reading, context: Context) -> None:
    """A table is only compared, unless it is all that there is of the season so far."""
    choices = reading.findings.choices
    played = context.has_results or any(row.is_played for row in reading.matches)
    dated = any("up to" in part.block.columns for part in reading.parts)
    for part in reading.parts:
        block, key = part.block, kind_question(part.block).key
        is_chosen = key in choices.passing or code_of(key) in choices.by_code
        if block.kind in TABLES and not (is_chosen or dated or block.sheet.name in choices.kinds):
            is_blank = all(row.figures.get("played") == 0 for row in part.rows(TotalsRow))
            is_all = not (played or is_blank or choices.expects == Kind.TABLE)
            block.kind = Kind.TOTALS if is_all or choices.expects == Kind.TOTALS else Kind.TABLE
        if block.kind == Kind.TOTALS:
            checks.check_totals(block, part.rows(TotalsRow), reading.about(part))


def _settle_divisions(reading: Reading, context: Context) -> None:
    """Blocks that share no team are divisions, named after their titles or their tabs."""
    parts = [part for part in reading.parts if part.block.kind in (*WITH_TEAMS, Kind.TABLE)]
    labels = {part: _label(part, reading) for part in parts}
    teams: dict[str, set[str]] = defaultdict(set)
    for part in [part for part in parts if part.matches] or parts:
        teams[labels[part]].update(map(name_key, part.teams))
    found = [label for label in teams if teams[label]]
    if len(found) > 1 and sum(map(len, teams.values())) == len(set().union(*teams.values())):
        for part, label in labels.items():
            if label in found and timeless(label) and not part.block.division:
                is_plain = re.fullmatch(r"sheet ?\d+", label, re.IGNORECASE)
                part.block.division = f"Division {found.index(label) + 1}" if is_plain else label
    if context.division:
        named = {row.division or part.block.division for part in parts for row in part.matches}
        if len({division_key(name) for name in named if name}) > 1:
            raise Refusal("The file has several divisions, so leave out --division.")
        for part in parts:
            part.block.division = context.division
            for row in part.matches:
                row.division = context.division
        return
    by_division = defaultdict(list)
    for part in parts:
        block = part.block
        if block.kind in WITH_TEAMS:
            titled = sorted({division_key(row.division) for row in part.matches})
            key = f"division:{block.key}:{wording(labels[part])}:{titled}"
            question = Question(key, "Division", {}, assumed=block.division, block=block.number)
            block.division = reading.about(part).ask(block.line, question) or ""
            if block.division != question.assumed and "division" not in block.columns:
                for row in part.matches if len({row.division for row in part.matches}) == 1 else ():
                    row.division = ""  # the secretary's word overrules its title
        for row in part.matches:
            by_division[division_key(row.division or block.division)].append((part, row))
    taken = {f"division{division_key(name)}" for name in (*context.divisions, *by_division)}
    for rows in by_division.values():
        matches = [row for _, row in rows]
        checks.check_groups(matches, context.entrants, taken, reading.about(rows[-1][0]))
        taken |= {wording(row.division) for row in {row.division: row for row in matches}.values()}


def _label(part: Part, reading: Reading) -> str:
    """North Results and North Table are both North."""
    block = part.block
    kin = [
        one
        for one in reading.parts
        if one.block.sheet is block.sheet and one.block.kind == block.kind
    ]
    name = block.title if kin[1:] and len(block.title) <= 40 else block.sheet.name
    words = [word for word in CONTENTS.sub("", name).split() if not reading.words.game(word)]
    return tidy(" ".join(words)).strip(" -:")


def _account(reading: Reading, usable: Sequence[Part], context: Context) -> None:
    teams = {wording(name) for part in reading.parts for name in part.teams}
    teams |= set(map(wording, context.teams))
    for part in reading.parts:
        checks.account_for(part.block, teams, reading.words, reading.about(part))
    if reading.findings.obstacles():
        return
    for source in dict.fromkeys(sheet.source for sheet in reading.sheets):
        own = [part for part in usable if part.block.sheet.source == source]
        if not any(map(_has_rows, own)):
            kind = next((p.block.kind for p in own if p.block.kind != Kind.NOTHING), None)
            what = (
                EMPTY.get(kind, "teams" if kind in (Kind.TEAMS, *TABLES) else kind) if kind else ""
            )
            text = f"It lists no {what}. Put one on each row under the header."
            reading.findings.on(source).fault(
                0, text if kind else "No sheet has headings that say what it holds."
            )


def _has_rows(part: Part) -> bool:
    is_cards = part.block.kind == Kind.CARDS
    return bool(part.entries) or any(row.games or not is_cards for row in part.matches)
