"""Reading a block of results, fixtures or cards, row by row, into matches."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from league.cards import typed_scores
from league.cards.models import Absent
from league.cards.typed_scores import UNSAID, WALKOVER_WORD, TypedScore, plain
from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.presets import DARTS, DOMS, WHOLE_MATCH
from league.sheets.findings import LEAVE, Findings, Question
from league.sheets.parse.blocks import DIVISION, Block, Fate
from league.sheets.parse.cells import (
    SERIAL,
    WEEKDAY,
    DateReader,
    Shape,
    is_bye,
    is_date,
    is_figure,
    is_number,
    read_name,
    read_team,
    shape,
    weekday_in,
    whole_number,
    wording,
)
from league.sheets.parse.files import Row
from league.sheets.parse.headings import (
    NOT_THE_LEAGUE,
    Kind,
    Title,
    Vocabulary,
    division_key,
    place,
    scored_games,
)
from league.sheets.parse.layouts import ASIDE, DATA, LABEL, NOTE
from league.sheets.parse.rows import GameRow, MatchRow, TeamRow, team_key
from scoring.match import Pair, StatedScore
from scoring.words import quoted

# What a status or a note can mean. The absent side of a walkover is a meaning too.
PLAYED, TO_PLAY, POSTPONED = "count", "to-play", "postponed"
STATUSES = {
    PLAYED: "It changes nothing: read the row as it is",
    TO_PLAY: "The match is still to be played",
    POSTPONED: "The match was postponed",
    Absent.AWAY.value: "The away team did not turn up",
    Absent.HOME.value: "The home team did not turn up",
    Absent.BOTH.value: "Neither team turned up",
    LEAVE: "It is no league match: leave the row out",
}
STATUS_WORDS = {
    PLAYED: re.compile(
        r"played|complete(?:d)?|final|finished|ft|full time|confirmed|approved|result|done|ok|yes|y"
        r"|r/a|re-?arr(?:anged)?\b.*|league|(?:home|away)(?: win| won)?|draw|[had]"
    ),
    TO_PLAY: re.compile(
        r"scheduled|fixture|upcoming|pending|due|unplayed|not (?:yet )?(?:played|started)|no|n"
        r"|to (?:be )?(?:play(?:ed)?|come)|tb[acd]|awaiting result"
    ),
    POSTPONED: re.compile(r"p ?[-/]? ?p?|ppd|(?:match )?(?:postponed|called off|put back)\b.*|off"),
    LEAVE: re.compile(
        r"(?:match )?(?:cancell?ed|void(?:ed)?|abandoned|expunged|null and void)\b.*"
    ),
}
DOUBTFUL = re.compile(r"\b(?:void|abandon|cancel|expunge|replay|annul|reversed|not count)")
DITTO = ('"', "''", "”", "ditto")
BRACKETED = re.compile(r"(\d{1,3}) ?\((\d{1,3})\)")  # a newspaper's darts (doms)
NOTED_SCORE = re.compile(r"(\d\d? ?[-–] ?\d\d?) ?(?:\([^\d()]+\)|[-–,]? [^\W\d]\D*)")
GIVEN_WALKOVER = re.compile(r"(.{1,80}?) ?(?:\((?:w/o|walkover)\)|\bw/o)", re.IGNORECASE)
SIDES = (Absent.HOME.value, Absent.AWAY.value)
BETWEEN_PLAYERS = re.compile(r" ?[&/+;] ?| and ")
WINNERS = {"h": 0, "home": 0, "a": 1, "away": 1, "d": None, "draw": None, "drawn": None}
DATED_SCORES = Question(
    "dated-scores",
    "There is a score that a spreadsheet has turned into a date. What was typed for 6 March?",
    {"day": "6-3: the day is the home score", "month": "3-6: the month is the home score"},
    "Format the column as text and type the scores again.",
)


def titles_in(block: Block, words: Vocabulary) -> dict[Row, Title]:
    """The rows that say something of those below them."""
    titles = {}
    for row in (*block.titles, *block.rows):
        if row.role == DIVISION:
            titles[row] = Title(division=row.text.rstrip(":"))
        elif row.role == LABEL:
            titles[row] = Title(other=True)
        elif not (row.role or row.fate) and len(row.filled) <= 3:
            title = words.read_title(row.text)
            if title and (len(row.filled) <= 2 or title.other or not title.loose):
                titles[row] = title
    return titles


class _Skip(Exception):
    """The row is left out, or waits for an answer."""


class MatchReader:
    """Walks down one block, keeping what each row takes from the titles and the rows above it."""

    def __init__(
        self, block: Block, titles: Mapping[Row, Title], words: Vocabulary, dates: DateReader
    ) -> None:
        self.block, self.titles, self.words = block, titles, words
        self.dates, self.findings = dates, block.findings
        self.teams = place(block.columns, "team")
        self.scored = {game: place(block.columns, game) for game in scored_games(block.columns)}
        self.mentions = Counter(team_key(row.cell(at)) for row in block.rows for at in self.teams)
        self.date: dt.date | None = None
        self.week = self.division = ""
        self.game = block.game
        self.other: Row | None = None  # the title of a cup, say, whose matches these may be
        self.other_night: dt.date | None = None
        self.last: Row | None = None  # the last row to name its teams
        if is_date(block.sheet.name):
            with self.findings.at(0):
                self.date = dates.read(block.sheet.name)

    def cell(self, row: Row, meaning: str) -> str:
        return row.cell(self.block.columns.get(meaning))

    def read(self) -> list[MatchRow]:
        """The good rows. The bad ones are faults, and any that is no match is given no fate."""
        matches: list[MatchRow] = []
        above_header = set(self.block.titles)
        for row in (*self.block.titles, *self.block.rows):
            try:
                if title := self.titles.get(row):
                    row.fate = Fate.HEADING
                    self._pass_title(row, title)
                elif row.fate or row in above_header or row.role in (NOTE, ASIDE):
                    continue
                elif self.block.kind == Kind.CARDS:
                    self._card_row(row, matches)
                elif not self._is_note(row):
                    row.fate = Fate.USED
                    matches.append(self._result(row))
            except _Skip:
                continue
            except Refusal as refusal:
                self.findings.fault(row.line, str(refusal))
        return matches

    # What comes from above

    def _pass_title(self, row: Row, title: Title) -> None:
        week = title.week or ("" if title.date else self.week)
        date = self.date if week == self.week else None
        self.week, self.date = week, self._date(row, title.date) if title.date else date
        self.division, self.game = title.division or self.division, title.game or self.game
        if title.other:
            self.other, self.other_night = row, self.date if title.date else None
        elif title.division or title.game or "league" in wording(row.text):
            self.other = None

    def _take_from_above(self, row: Row) -> None:
        cells = (self.cell(row, meaning) for meaning in ("date", "week", "division"))
        written, week, division = ("" if cell.casefold() in DITTO else cell for cell in cells)
        written = "" if shape(written) == Shape.TIME else written
        if division and not NOT_THE_LEAGUE.fullmatch(division):
            self.division = division
        if shape(written) != Shape.BLANK:
            day = next(filter(WEEKDAY.fullmatch, row.cells[:6]), "")  # in a column of its own
            is_team = day in map(row.cell, self.teams)
            self.date = self._date(row, written if is_team or not day else f"{day} {written}")
        elif written or (week and week != self.week):
            self.date = None
        self.week = week or self.week

    def _date(self, row: Row, written: str) -> dt.date | None:
        date, weekday = self.dates.read(written, self.date), weekday_in(written)
        if weekday in (None, date.weekday()):
            return date
        meant = date + dt.timedelta(((weekday or 0) - date.weekday() + 3) % 7 - 3)
        question = Question(
            f"weekday:{written}:{date}",
            f"{quoted(written)} does not agree with itself: {date:%d/%m/%Y} is a {date:%A}.",
            {"date": f"It is {date:%a %d/%m/%Y}", "weekday": f"It is {meant:%a %d/%m/%Y}"},
            "Correct the date or the day.",
        )
        return meant if self.findings.ask(row.line, question) == "weekday" else date

    def _leave_out(self, row: Row, why: str) -> _Skip:
        row.fate = Fate.LEFT_OUT
        self.findings.warn(row.line, why)
        return _Skip()

    def _check_title(self, row: Row) -> None:
        """A sheet seldom shows where a cup's matches end."""
        if self.other is None:
            return
        if self.titles[self.other].date and self.date != self.other_night:
            self.other = None
            return
        night = self.other_night = self.other_night or self.date
        options = {"all": "Yes: count them", "rest": "No: leave out every match below it"}
        options |= {"night": f"No: leave out just those of {night:%d/%m/%Y}"} if night else {}
        question = Question(
            f"under:{wording(self.other.text)}",
            f"Are the matches under {quoted(self.other.text)} league matches?",
            options,
            'If so, start that line with "# ". If not, move them to a sheet called Cup.',
        )
        answer = self.findings.ask(self.other.line, question)
        if answer == "rest" or (answer == "night" and self.date == night):
            raise self._leave_out(row, f"It is under {quoted(self.other.text)}, so was left out.")

    # A result or a fixture

    def _is_note(self, row: Row) -> bool:
        if row.role == DATA or Shape.ERROR in map(shape, row.cells):
            return False
        teams, date = [row.cell(at) for at in self.teams], self.cell(row, "date")
        scores = [row.cell(at) for columns in self.scored.values() for at in columns]
        if any(map(is_figure, scores)):  # totals may have no label
            return not (is_date(date) or any(teams) or self.cell(row, "discipline"))
        if any(map(is_bye, row.cells)):
            return False
        if not all(teams):
            return not (any(scores) and is_date(date))
        # Commas spread a sentence over the team columns, but its words are on no other row.
        cut_short = len(row.cells) <= min((at[0] for at in self.scored.values()), default=0)
        stray = cut_short or (shape(date) == Shape.WORDS and date.casefold() not in DITTO)
        unfamiliar = all(self.mentions[team_key(team)] == 1 for team in teams)
        return unfamiliar and stray and not is_date(date) and not any(scores)

    def _result(self, row: Row) -> MatchRow:
        if has_errors(row, self.block):
            raise _Skip
        self._take_from_above(row)
        names = [row.cell(at) for at in self.teams]
        if any(map(is_bye, names if all(names) else row.cells)):
            if any(is_figure(row.cell(at)) for columns in self.scored.values() for at in columns):
                raise self._leave_out(row, "A bye is not a match, so its score was left out.")
            raise _Skip
        # A match with a row for each game may name its teams only on the first.
        self.last = row if any(names) or not self.cell(row, "discipline") else self.last
        match = self._who(self.last or row, row.line)
        self._check_title(row)
        remarks = self._read_scores(row, match)
        match.venue = self.cell(row, "venue")
        for meaning in ("competition", "division", "discipline", "week"):
            if NOT_THE_LEAGUE.fullmatch(mark := self.cell(row, meaning)):
                remarks.append((mark, True))
        remarks += [(self.cell(row, "status"), True)]
        remarks += [(row.cell(at), False) for at in sorted(self.block.notes)]
        if absent := self.cell(row, "absent"):
            sides = {side.value: side.value for side in Absent} | {"h": SIDES[0], "a": SIDES[1]}
            sides |= dict(zip(match.pairing, SIDES, strict=True))
            if name_key(absent) not in sides:
                raise Refusal(f"{quoted(absent)} does not say who was absent. Write home or away.")
            match.absent = sides[name_key(absent)]
        for remark, is_status in remarks:
            if remark.strip("-–"):
                self._heed(row, match, remark, is_status)
        if match.absent == UNSAID and match.scores:
            match.absent = typed_scores.loser(next(iter(match.scores.values())).games)
        return match

    def _who(self, row: Row, line: int) -> MatchRow:
        """Who played, when, and which of their meetings it was."""
        names, absent = [row.cell(at) for at in self.teams], ""
        for side, name in enumerate(names):
            if given := GIVEN_WALKOVER.fullmatch(name):
                names[side], absent = given[1], SIDES[1 - side]
        home, away = read_team(names[0], "home team"), read_team(names[1], "away team")
        if team_key(home) == team_key(away):
            raise Refusal(f"{quoted(home)} cannot play itself. Correct one of the names.")
        written = self.cell(row, "meeting")
        meeting = whole_number(written)
        if written and (meeting is None or meeting < 1):
            raise Refusal(f"{quoted(written)} is not a meeting. Write 1 for the first, and so on.")
        when = self.date, self.week, self.division
        return MatchRow(line, home, away, {}, *when, meeting, absent=absent)

    def _read_scores(self, row: Row, match: MatchRow) -> list[tuple[str, bool]]:
        """Give the match its scores. Any status that stood in place of one comes back."""
        scores: dict[str, StatedScore] = {}
        absences, remarks = [], []
        for game, columns in self.scored.items():
            cells = [row.cell(at) for at in columns]
            brackets = [both.groups() for both in map(BRACKETED.fullmatch, cells) if both]
            if game == WHOLE_MATCH and len(brackets) == 2:
                for key, home, away in zip((DARTS.key, DOMS.key), *brackets, strict=True):
                    scores[key] = StatedScore((int(home), int(away)))
                continue
            words = (cell for cell in cells if cell[:1].isalpha())
            if status := next((w for w in words if _status(plain(w)) in (LEAVE, TO_PLAY)), ""):
                remarks.append((status, True))
                continue
            typed = self._typed(row, cells, match)
            cells = [row.cell(at) for at in place(self.block.columns, f"{game} legs")]
            legs = self._typed(row, cells, match).games if cells else None
            if legs and not typed.games:
                raise Refusal("It has legs but no score. Add the score, or delete the legs.")
            match.postponed |= typed.postponed
            if typed.games or typed.absent:
                absences.append(typed)
            if typed.games:
                key = self._game_of(row) if game == WHOLE_MATCH else game
                scores[key] = StatedScore(typed.games, legs)
        marked = {typed.absent for typed in absences}
        if "" in marked and not all(typed.games for typed in absences):
            raise Refusal("Only part of this match is a walkover. Write the score awarded for it.")
        if marked and "" not in marked:
            match.absent = marked.pop() if len(marked) == 1 else UNSAID
        match.scores, match.postponed = scores, match.postponed and not scores
        return remarks

    def _game_of(self, row: Row) -> str:
        """What a row's one score is for."""
        written = self.cell(row, "discipline")
        if not written or NOT_THE_LEAGUE.fullmatch(written):
            return self.game or WHOLE_MATCH
        return self.words.game(written) or wording(written) or WHOLE_MATCH

    def _typed(self, row: Row, cells: Sequence[str], match: MatchRow) -> TypedScore:
        """From one cell like `6-3`, or from a cell for each side."""
        if len(cells) == 2:
            return _sided_score(cells)
        [cell] = cells
        sort = shape(cell)
        if sort == Shape.DATE or (sort == Shape.NUMBER and SERIAL.fullmatch(cell)):
            date = replace(self.dates, first_year=2004, first_month=1).read(cell)
            if (first := self.findings.ask(row.line, DATED_SCORES)) is None:
                raise _Skip
            if date.year == 2000:  # which is what it makes of 9-0
                return TypedScore((date.month, 0))
            return TypedScore((date.day, date.month) if first == "day" else (date.month, date.day))
        if sort == Shape.NUMBER and cell.endswith(".1"):  # a spreadsheet drops the 0 from 8.10
            raise Refusal(f"{quoted(cell)} could end in 1 or in 10. Write it with a dash.")
        if sort != Shape.WORDS:
            return typed_scores.read_score(cell)
        if (noted := NOTED_SCORE.fullmatch(cell)) and not WALKOVER_WORD.search(plain(cell)):
            question = Question(
                f"note:{cell}",
                f"{quoted(cell)} has a note beside its score.",
                {PLAYED: f"Count it as {noted[1]}", LEAVE: "Leave this row out"},
                "Put the note in a column of its own.",
            )
            if self.findings.ask(row.line, question) != PLAYED:
                row.fate = Fate.LEFT_OUT
                raise _Skip
            cell = noted[1]
        return typed_scores.read_walkover(_by_side(cell, match)) or typed_scores.read_score(cell)

    def _heed(self, row: Row, match: MatchRow, remark: str, is_status: bool) -> None:
        """Act on a status or a note. Beside a real score, most notes are only notes."""
        text, is_scored = _by_side(remark, match), bool(match.total)
        meaning = _status(text)
        walkover = typed_scores.read_walkover(text) if WALKOVER_WORD.search(text) else None
        if walkover and not walkover.games and walkover.absent == UNSAID:
            match.absent = match.absent or UNSAID
            match.scores = match.scores if is_scored else {}
            return
        if NOT_THE_LEAGUE.fullmatch(remark):
            meaning = LEAVE
        elif walkover and not walkover.games:
            losers = {typed_scores.loser(score.games) for score in match.scores.values()}
            meaning = walkover.absent if not is_scored or losers == {walkover.absent} else None
        elif match.absent or (match.postponed and meaning in (None, PLAYED, TO_PLAY, POSTPONED)):
            if not (WALKOVER_WORD.search(text) and match.postponed) and meaning != LEAVE:
                return
            meaning = None
        elif is_scored:
            is_final = meaning in (POSTPONED, TO_PLAY) and len(text) > 2 and " " not in text
            if not (is_status or is_final or DOUBTFUL.search(text)) or text == "p":
                return
            meaning = meaning if meaning == PLAYED else None
        elif meaning == PLAYED and not match.scores:
            meaning = POSTPONED if text.startswith("r") and "arr" in text else None
            meaning = PLAYED if text in ("league", "confirmed") else meaning
        beside = "a score" if is_scored else "no score"
        question = Question(
            f"status:{beside}:{text[:200]}",
            f"What does {quoted(remark)} mean, on a row with {beside}?",
            STATUSES,
            'Delete it, or write "postponed", "home w/o" or "away w/o".',
            assumed=meaning,
        )
        answer = self.findings.ask(row.line, question)
        if answer is None:
            raise _Skip
        if answer == LEAVE:
            raise self._leave_out(row, f"It is marked {quoted(remark)}, so was left out.")
        if answer != PLAYED:
            match.absent = answer if answer in Absent.values else ""
            match.postponed = answer == POSTPONED
            match.scores = match.scores if match.absent and is_scored else {}

    # Cards, with one game on each row

    def _card_row(self, row: Row, matches: list[MatchRow]) -> None:
        """A card's date and teams need only be on its first row."""
        if len(row.filled) == 1:
            return
        row.fate = Fate.USED
        if has_errors(row, self.block):
            return
        self._take_from_above(row)
        self.last = row if any(map(row.cell, self.teams)) else self.last
        new = self._who(self.last or row, row.line)
        self._check_title(row)
        # The games of a night's few cards may be mixed up together.
        same = (m for m in reversed(matches[-200:]) if m.pairing == new.pairing)
        match = next((m for m in same if (m.date, m.meeting) == (new.date, new.meeting)), new)
        matches += [new] * (match is new)
        players = tuple(
            tuple(
                read_name(name, "player")
                for cell in (self.cell(row, f"{side} player"), self.cell(row, f"{side} partner"))
                for name in BETWEEN_PLAYERS.split(cell)
                if name.strip("-?– ")
            )
            for side in SIDES
        )
        sided = [self.cell(row, f"{side} legs") for side in SIDES]
        typed = self._typed(row, sided if any(sided) else [self.cell(row, "legs")], match)
        if typed.absent:
            raise Refusal("A game cannot be a walkover here. Write who won it.")
        if typed.games is None and shape(self.cell(row, "winner")) == Shape.BLANK:
            return
        written = self.cell(row, "game number")
        number = whole_number(written.casefold().removeprefix("game").strip())
        if number is None and re.search(r"[\d#]", written):
            raise Refusal(f"{quoted(written)} is not a game's number. Write its place on the card.")
        discipline = self.words.game(self.cell(row, "discipline") or written) or self.game
        winner = _winner(self.cell(row, "winner"), typed.games, match, players)
        match.games += (GameRow(row.line, number, discipline, players, winner, typed.games),)


def has_errors(row: Row, block: Block) -> bool:
    """Whether a cell that is needed holds a spreadsheet's error. `leftovers` names each."""
    if Shape.ERROR not in map(shape, row.cells):
        return False
    return any(shape(row.cell(at)) == Shape.ERROR for at in block.columns.values())


def _status(text: str) -> str | None:
    return next((meaning for meaning, words in STATUS_WORDS.items() if words.fullmatch(text)), None)


def _by_side(text: str, match: MatchRow) -> str:
    """`Bell conceded` as `away conceded`, which means the same on any row."""
    text = plain(text).rstrip(".")
    sides = {match.home: SIDES[0], match.away: SIDES[1]}
    for name in sorted(sides, key=len, reverse=True):
        text = re.sub(rf"(?<!\w)(?:the )?{re.escape(plain(name))}(?!\w)", sides[name], text)
    return text


def _sided_score(cells: Sequence[str]) -> TypedScore:
    """A number for each side, either of which may be marked `w/o` or `conceded`."""
    if all(shape(cell) == Shape.BLANK for cell in cells):
        return max(map(typed_scores.read_score, cells), key=lambda typed: typed.postponed)
    absent = set()
    for side, cell in zip(SIDES, map(plain, cells), strict=True):
        if mark := WALKOVER_WORD.search(cell):
            said = typed_scores.read_walkover(cell)
            own = typed_scores.read_walkover(f"{side} {mark[0]}")
            absent.add((said if said and said.absent != UNSAID else own or TypedScore()).absent)
    rest = [WALKOVER_WORD.sub("", plain(cell)).strip("() ") if absent else cell for cell in cells]
    if not all(map(is_number, rest)):
        if absent and all(shape(c) == Shape.BLANK or c in ("0", "l", *SIDES) for c in rest):
            return TypedScore(None, absent.pop() if len(absent) == 1 else UNSAID)
        if lettered := typed_scores.LETTERS.get(plain("-".join(cells))):
            return TypedScore(None, lettered.value)
    shown = " with ".join(quoted(cell) for cell in cells if cell)
    if Shape.BLANK in map(shape, rest):
        raise Refusal(f"{shown} is only half a score. Give a number for each side, or for neither.")
    home, away = map(whole_number, rest)
    if home is None or away is None:
        raise Refusal(f"{shown} is not a score. Write a whole number for each side, like 6.")
    games = typed_scores.checked_side(home), typed_scores.checked_side(away)
    return TypedScore(games, typed_scores.loser(games) if absent else "")


def _winner(
    cell: str, score: Pair | None, match: MatchRow, players: Sequence[Sequence[str]]
) -> int | None:
    ahead = None if score is None or score[0] == score[1] else int(score[1] > score[0])
    if not cell:
        return ahead
    names = {name_key(name) for name in (cell, *BETWEEN_PLAYERS.split(cell))}
    sides = [s for s in (0, 1) if names & {match.pairing[s], *map(name_key, players[s])}]
    if len(sides) != 1 and name_key(cell) not in WINNERS:
        raise Refusal(f"{quoted(cell)} does not say who won. Write home or away.")
    winner = sides[0] if len(sides) == 1 else WINNERS[name_key(cell)]
    if score and winner != ahead:
        raise Refusal(f"The winner, {quoted(cell)}, does not go with the score. Correct one.")
    return winner


def name_teams(
    rows: Sequence[MatchRow], key: Sequence[TeamRow], is_beside: bool, findings: Findings
) -> Iterator[MatchRow]:
    """Put names for team numbers. One list of numbers may serve every division of the key."""
    divisions: dict[str, dict[int | None, str]] = defaultdict(dict)
    for entry in key:
        if (first := divisions[entry.division].setdefault(entry.number, entry.team)) != entry.team:
            findings.fault(
                entry.line,
                f"Number {entry.number} is both {first} and {entry.team}. Correct it, or put each "
                'division\'s key under a heading like "Division 1".',
            )
    # Under the last of several keys, a list only seems to be that division's.
    is_shared = is_beside and len({row.division for row in rows}) == 1
    is_shared = is_shared and all(entry.line < rows[0].line for entry in key)
    for row in rows:
        if not (row.home.isdecimal() and row.away.isdecimal()):
            yield row
            continue
        with findings.at(row.line):
            own = [name for name in divisions if division_key(name) == division_key(row.division)]
            served = list(divisions) if is_shared or not own else own
            if not served or (row.scores and len(served) > 1):
                raise Refusal(
                    f'"{row.home}" and "{row.away}" are not names. Name the teams, or add a key '
                    'with lines like "1 Red Lion A" under their division.'
                )
            for division in served:
                home, away = (_numbered(n, divisions[division]) for n in (row.home, row.away))
                if home and away:
                    yield replace(row, home=home, away=away, division=division or row.division)


def _numbered(number: str, names: Mapping[int | None, str]) -> str | None:
    """None for a bye, which in an odd division is the number after the last."""
    name = names.get(int(number[:9]))
    if name is None and not (len(names) % 2 and int(number[:9]) == len(names) + 1):
        raise Refusal(f'The key has no team {number}. Add it, or add "{number} Bye".')
    return None if name is None or is_bye(name) else read_team(name)
