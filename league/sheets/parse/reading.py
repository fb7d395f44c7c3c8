"""Reads a whole file. Nothing here touches the database.

files      bytes become sheets of text
blocks     each sheet is cut into blocks
columns    each block is given a kind, and its columns their meanings (`layouts` makes columns)
records    each row of data becomes cells with meanings,
results    which are read as matches (`keys` names teams that are given by number),
lists      or as teams, players, totals and the like
sense      what can hardly be right is asked about
leftovers  whatever was not used is accounted for
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice
from typing import NamedTuple

from league.common.errors import Refusal
from league.seasons.presets import WHOLE_MATCH
from league.sheets.findings import LEAVE, Choices, Findings, Question, code_of
from league.sheets.parse import columns, headings, keys, layouts, leftovers, lists, results, sense
from league.sheets.parse.blocks import Block, Fate, cut, timeless
from league.sheets.parse.cells import DateReader, is_versus, wording
from league.sheets.parse.files import MOST_ROWS, File, Sheet, read_sheets
from league.sheets.parse.headings import OF_MATCHES, TABLES, Kind, Vocabulary, division_key
from league.sheets.parse.rows import Context, MatchRow, team_key

WITH_TEAMS = (Kind.TEAMS, Kind.SQUADS, *TABLES, *OF_MATCHES)
EMPTY = {"results": "matches", "cards": "games", "squads": "players", "table": "teams"}


class Cell(NamedTuple):
    text: str
    fate: str


@dataclass
class Reading:
    context: Context
    words: Vocabulary
    findings: Findings
    sheets: list[Sheet] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)

    @property
    def matches(self) -> list[MatchRow]:
        return [row for block in self.blocks for row in block.matches]

    @property
    def games(self) -> list[str]:
        """Those that the file has scores, columns or a table for."""
        some = (headings.scored_games(b.columns) for b in self.blocks if b.kind == Kind.RESULTS)
        named = [game for game in chain(*some) if game != WHOLE_MATCH]
        named += [one.game for one in self.blocks if one.kind == Kind.TOTALS and one.game]
        return list(dict.fromkeys([*(key for row in self.matches for key in row.scores), *named]))

    def marked(self, sheet: Sheet) -> Iterator[tuple[int, list[Cell]]]:
        """Each row of a sheet, with what became of each of its cells."""
        fates: dict[tuple[int, int], str] = {}
        for block in (block for block in self.blocks if block.sheet is sheet):
            read = set(block.columns.values())
            for row in (*block.titles, *block.header_rows, *block.rows):
                for at, text in (one for one in enumerate((row.source or row).cells) if one[1]):
                    is_read = row.source or at in read or is_versus(text) or row.fate != Fate.USED
                    fate = (is_read and row.fate) or Fate.LEFT_OUT
                    known = {fate, fates.get((row.line, at), fate)} - {Fate.HEADING} or {fate}
                    fates[row.line, at] = known.pop() if len(known) == 1 else Fate.PARTLY
        for row in sheet.rows:  # a cell that is in no block's rows is a remark, or part of a key
            marks = (fates.get((row.line, at), row.fate or Fate.HEADING) for at in count())
            yield row.line, [Cell(c, c and mark) for c, mark in zip(row.cells, marks, strict=False)]

    def add(self, file: File, findings: Findings) -> None:
        """Find the blocks of a file, and what they hold."""
        for sheet in read_sheets(file):
            own = findings.on(file.name, sheet.name)
            if sheet.hidden:
                own.warn(0, "This sheet is hidden, so it was left out.")
                continue
            blocks = cut(sheet, self.words, own)
            for number, block in enumerate(blocks, len(self.blocks)):
                block.number = number
            self.sheets, self.blocks = [*self.sheets, sheet], self.blocks + blocks
            columns.identify(blocks, self.context, not sheet.name and len(blocks) == 1)

    def read_rows(self) -> None:
        blocks = [one for one in self.blocks if one.kind != Kind.NOTHING and columns.suffice(one)]
        titles = [title for block in blocks for title in block.said.values()]
        games, divisions = {one.game for one in titles}, {one.division for one in titles}
        for title in (one for one in titles if one.loose):  # it counts only if the file has others
            title.game = title.game if games - {"", title.game} else ""
            title.division = title.division if divisions - {"", title.division} else ""
        written = (text for block in blocks for text in block.values(block.columns.get("date")))
        dates = DateReader.for_file([*written, *(one.date for one in titles)], self.context.season)
        if dates.month_first:
            blocks[0].findings.warn(0, "The dates were read with the month first, as some must be.")
        for block in sorted(blocks, key=lambda one: one.kind in OF_MATCHES):  # after any key
            if block.kind in OF_MATCHES:
                matches = keys.with_names(block, results.MatchReader(block, dates).read(), blocks)
                block.matches = list(islice(matches, MOST_ROWS + 1))
            else:
                block.entries = lists.read_list(block, dates)
        if len(self.matches) > MOST_ROWS:
            raise Refusal(f"{self.sheets[0].source}: {layouts.TOO_MANY_MATCHES}")
        sense.check_years(blocks, dates, self.context)
        for block in (one for one in blocks if one.kind in OF_MATCHES):
            sense.check_matches(block, dates, self.context)

    def settle_games(self) -> None:
        """Say which of the season's games each score is for. One that it lacks is left out."""
        words, found = self.words, {game for row in self.matches for game in row.scores}
        ours = {one.key: one.name for one in words.sections}
        fits = set(filter(None, map(words.section, found))) or found & {WHOLE_MATCH}
        is_plain = len(found) == 1 and len(ours) < 2 and not any(map(words.game, ours.values()))
        options = ours | {LEAVE: "Leave them out"}
        for block in self.blocks:
            headed = set(headings.scored_games(block.columns)) - {WHOLE_MATCH}
            for game in dict.fromkeys(game for row in block.matches for game in row.scores):
                is_titled = game not in headed and "discipline" not in block.columns
                if is_plain and is_titled and (ours or game != block.game):
                    _change_game(block, game, WHOLE_MATCH)  # the title is only the league's game
                elif ours and fits and game != WHOLE_MATCH and not words.section(game):
                    text = f"There are scores for {game}, which this season does not have."
                    cure = "Delete them, or add the game to the season's rules."
                    assumed = None if ours.keys() - fits else LEAVE
                    question = Question(f"other-game:{game}", text, options, cure, assumed=assumed)
                    _change_game(block, game, block.findings.ask(block.line, question) or LEAVE)
                elif is_titled and len(ours) > 1:
                    key, text = f"game:{block.key}:{game}", "Its score is for"
                    answers = {game: "As the sheet says"} | options
                    question = Question(key, text, answers, assumed=game, block=block.number)
                    _change_game(block, game, block.findings.ask(block.line, question) or game)

    def carry_tables_forward(self) -> None:
        """A table is only compared, unless it is all that there is of the season so far."""
        choices, tables = self.findings.choices, [b for b in self.blocks if b.kind in TABLES]
        played = self.context.has_results or any(row.is_played for row in self.matches)
        dated = any("up to" in block.columns for block in tables)
        for block in tables:
            key = block.kind_question().key
            is_chosen = key in choices.passing or code_of(key) in choices.by_code
            if not (is_chosen or dated or block.sheet.name in choices.kinds):
                is_blank = all(row.figures.get("played") == 0 for row in block.entries)
                is_all = not (played or is_blank or choices.expects == Kind.TABLE)
                block.kind = Kind.TOTALS if is_all or choices.expects == Kind.TOTALS else Kind.TABLE
            if block.kind == Kind.TOTALS:
                sense.check_totals(block)

    def settle_divisions(self) -> None:
        """Blocks that share no team are divisions, named after their titles or their tabs."""
        blocks, told = [b for b in self.blocks if b.kind in WITH_TEAMS], self.context.division
        labels = {block: self._label(block) for block in blocks}
        teams: dict[str, set[str]] = defaultdict(set)
        for block in [block for block in blocks if block.matches] or blocks:
            teams[labels[block]].update(map(team_key, block.teams))
        found = [label for label in teams if teams[label]]
        share = sum(map(len, teams.values())) > len(set().union(*teams.values()))
        for block, label in labels.items() if len(found) > 1 and not share else ():
            if label in found and timeless(label) and not block.division:
                is_plain = re.fullmatch(r"sheet ?\d+", label, re.IGNORECASE)
                block.division = f"Division {found.index(label) + 1}" if is_plain else label
        named = {row.division or block.division for block in blocks for row in block.matches}
        if told and len(set(map(division_key, named - {""}))) > 1:
            raise Refusal("The file has several divisions, so leave out --division.")
        for block in (block for block in blocks if told or block.kind != Kind.TABLE):
            titled = sorted({division_key(row.division) for row in block.matches})
            key = f"division:{block.key}:{wording(labels[block])}:{titled}"
            question = Question(key, "Division", {}, assumed=block.division, block=block.number)
            block.division = told or block.findings.ask(block.line, question) or ""
            is_overruled = block.division != question.assumed and "division" not in block.columns
            for row in block.matches if told or (is_overruled and len(titled) == 1) else ():
                row.division = told or ""
        sense.check_groups([] if told else blocks, self.context)

    def _label(self, block: Block) -> str:
        """North Results and North Table are both North."""
        kin = [one for one in self.blocks if one.sheet is block.sheet and one.kind == block.kind]
        name = block.title if kin[1:] and len(block.title) <= 40 else block.sheet.name
        words = headings.CONTENTS.sub("", name).split()
        return " ".join(word for word in words if not self.words.game(word)).strip(" -:")

    def require_rows(self, source: str) -> None:
        """A file from which nothing was read is a fault, and never an import of nothing."""
        own = [one for one in self.blocks if one.sheet.source == source]
        rows = (row.games or one.kind != Kind.CARDS for one in own for row in one.matches)
        if not (any(rows) or any(one.entries for one in own)):
            what = (EMPTY.get(str(one.kind), one.kind) for one in own if one.kind != Kind.NOTHING)
            text = f"It lists no {next(what, 'results')}. Put one on each row, under headings."
            self.findings.on(source).fault(0, text)


def read(
    file: File, context: Context, choices: Choices, adjustments: File | None = None
) -> Reading:
    """Only a file that cannot be opened is refused. All else that is wrong is in the findings."""
    reading = Reading(context, headings.vocabulary_of(context.sections), Findings(choices))
    reading.add(file, reading.findings)
    if adjustments:
        held = replace(choices, kinds={"": Kind.ADJUSTMENTS}, expects=Kind.ADJUSTMENTS)
        reading.add(adjustments, replace(reading.findings, choices=held))
    reading.read_rows()
    reading.settle_games()
    reading.carry_tables_forward()
    reading.settle_divisions()
    teams = set(map(wording, chain(context.teams, *(block.teams for block in reading.blocks))))
    for block in reading.blocks:
        leftovers.account_for(block, teams)
    for one in filter(None, (file, adjustments)) if not reading.findings.obstacles() else ():
        reading.require_rows(one.name)
    return reading


def _change_game(block: Block, old: str, new: str) -> None:
    """Put one game's scores down to another, or LEAVE them out, with any row that has no more."""
    changed = {row for row in block.matches if old in row.scores}
    for row in changed:
        scores = {new if game == old else game: score for game, score in row.scores.items()}
        row.scores = {game: score for game, score in scores.items() if game != LEAVE}
        if new == LEAVE:
            block.findings.warn(row.line, f"The {old} was left out, as it is not this season's.")
    block.matches = [row for row in block.matches if row.scores or row not in changed]
    lost = {row.line for row in changed} - {row.line for row in block.matches}
    for source in (source for source in block.rows if source.line in lost):
        source.fate = Fate.LEFT_OUT
    block.game = new if old == WHOLE_MATCH != new else block.game
