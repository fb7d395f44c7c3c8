"""Reads the records of a block of results, fixtures or cards into matches."""

import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from league.cards import typed_scores
from league.cards.models import Absent
from league.cards.typed_scores import UNSAID, WALKOVER_WORD, TypedScore, plain
from league.common.errors import Refusal
from league.seasons.presets import DARTS, DOMS, WHOLE_MATCH
from league.sheets.findings import LEAVE, Question
from league.sheets.parse import cells
from league.sheets.parse.blocks import NOTE, Block, Fate
from league.sheets.parse.cells import DateReader, Shape, shape, whole_number, wording
from league.sheets.parse.files import Row
from league.sheets.parse.headings import SIDES, Kind, is_cup, place, scored_games
from league.sheets.parse.records import Record, records
from league.sheets.parse.rows import GameRow, MatchRow, team_key
from scoring.match import StatedScore
from scoring.words import quoted

# What a status or a note can mean. The absent side of a walkover is a meaning too.
PLAYED, TO_PLAY, POSTPONED, ONLY_A_NOTE = "count", "to-play", "postponed", "note"
STATUSES = {
    PLAYED: "It changes nothing: read the row as it is",
    TO_PLAY: "The match is still to be played",
    POSTPONED: "The match was postponed",
    Absent.AWAY.value: "The away team did not turn up",
    Absent.HOME.value: "The home team did not turn up",
    Absent.BOTH.value: "Neither team turned up",
    LEAVE: "It is no league match: leave the row out",
}
STATUS_WORDS = {  # what each means beside a score, and with none. None is a question
    r"played|completed?|final|finished|ft|full time|approved|result|done|ok|yes|y|draw|[had]"
    r"|(?:home|away)(?: win| won)?": (PLAYED, None),
    r"league|confirmed": (PLAYED, PLAYED),
    r"r/a|re-?arr(?:anged)?\b.*": (PLAYED, POSTPONED),
    r"scheduled|fixture|upcoming|pending|due|unplayed|not (?:yet )?(?:played|started)|no|n"
    r"|to (?:be )?(?:play(?:ed)?|come)|tb[acd]|awaiting result": (None, TO_PLAY),
    r"p ?[-/]? ?p?|ppd|(?:match )?(?:postponed|called off|put back)\b.*|off": (None, POSTPONED),
    r"(?:match )?(?:cancell?ed|void(?:ed)?|abandoned|expunged|null and void)\b.*": (None, LEAVE),
}
DOUBTFUL = re.compile(  # even beside a score
    r"\b(?:void|abandon|cancel|expunge|replay|annul|reversed|not count|w/o|walk.?over|no.?show"
    r"|deduct|docked|ineligible|overturn|(?:awarded|conceded|forfeit)(?!.*(?:game|leg) \d))"
)
BRACKETED = re.compile(r"(\d{1,3}) ?\((\d{1,3})\)")  # a newspaper's darts (doms)
MAY_SAY_CUP = ("competition", "division", "discipline", "week")
NOTED_SCORE = re.compile(r"(\d\d? ?[-–] ?\d\d?) ?(?:\([^\d()]+\)|[-–,]? [^\W\d]\D*)")
GIVEN_WALKOVER = re.compile(r" ?(?:\((?:w/o|walkover)\)|\bw/o)$", re.IGNORECASE)
BETWEEN_PLAYERS = re.compile(r" ?[&/+;] ?| and ")
WINNERS = {"h": 0, "home": 0, "a": 1, "away": 1, "d": None, "draw": None, "drawn": None}
ABSENT = {"h": Absent.HOME.value, "a": Absent.AWAY.value} | {one: one for one in Absent.values}
DATED_SCORES = Question(
    "dated-scores",
    "There is a score that a spreadsheet has turned into a date. What was typed for 6 March?",
    {"day": "6-3: the day is the home score", "month": "3-6: the month is the home score"},
    "Format the column as text and type the scores again.",
)


class _Skip(Exception):
    """The row is left out, or waits for an answer."""


class MatchReader:
    """Reads one block. Its methods are about the record that it has reached."""

    record: Record
    statuses: list[str]  # whatever on it says what became of the match

    def __init__(self, block: Block, dates: DateReader) -> None:
        self.block, self.dates, self.games = block, dates, scored_games(block.columns)
        self.matches: list[MatchRow] = []
        self.night: dt.date | None = None  # the last that was read
        self.cups: dict[Row, dt.date | None] = {}  # the first night under each one's title

    def read(self) -> list[MatchRow]:
        """The good rows. The bad ones are faults."""
        for record in records(self.block):
            self.record = record
            with self.block.findings.at(record.row.line), suppress(_Skip):
                (self._add_game if self.block.kind == Kind.CARDS else self._add_result)()
        return self.matches

    def _answer(self, question: Question) -> str:
        if (answer := self.block.findings.ask(self.record.row.line, question)) is None:
            raise _Skip
        return answer

    def _leave_out(self, why: str) -> _Skip:
        self.record.row.fate = Fate.LEFT_OUT
        self.block.findings.warn(self.record.row.line, f"{why}, so was left out.")
        return _Skip()

    def _match(self) -> MatchRow:
        """Who played, when, and which of their meetings it was."""
        record, date = self.record, self._date()
        names = {side: GIVEN_WALKOVER.sub("", record[f"{side} team"]) for side in SIDES}
        home, away = (cells.read_team(name, f"{side} team") for side, name in names.items())
        if team_key(home) == team_key(away):
            raise Refusal(f"{quoted(home)} cannot play itself. Correct one of the names.")
        match = MatchRow(record.row.line, home, away, {}, date, record["week"], record["division"])
        match.venue, match.meeting = record["venue"], whole_number(record["meeting"])
        if record["meeting"] and (match.meeting or 0) < 1:
            raise Refusal(f"{quoted(record['meeting'])} is not a meeting. Write 1 for the first.")
        self.statuses = [f"{side} w/o" for side in SIDES if names[side] != record[f"{side} team"]]
        if record.under:
            self._check_cup(record.under, date)
        return match

    def _date(self) -> dt.date | None:
        if not (written := self.record["date"]):
            return None
        date = self.night = self.dates.read(written, self.night)
        if (weekday := cells.weekday_in(written)) is None or weekday == date.weekday():
            return date
        meant = date + dt.timedelta((weekday - date.weekday() + 3) % 7 - 3)
        text = f"{quoted(written)} does not agree with itself: {date:%d/%m/%Y} is a {date:%A}."
        options = {"date": f"It is {date:%a %d/%m/%Y}", "weekday": f"It is {meant:%a %d/%m/%Y}"}
        question = Question(f"weekday:{written}:{date}", text, options, "Correct one of them.")
        return meant if self._answer(question) == "weekday" else date

    def _check_cup(self, title: Row, date: dt.date | None) -> None:
        """A sheet seldom shows where a cup's matches end, unless their title has a date."""
        written = self.block.said[title].date
        night = self.dates.read(written, date) if written else self.cups.setdefault(title, date)
        if written and date != night:
            return
        options = {"all": "Yes: count them", "rest": "No: leave out every match below it"}
        options |= {"night": f"No: leave out just those of {night:%d/%m/%Y}"} if night else {}
        text = f"Are the matches under {quoted(title.text)} league matches?"
        cure = 'If so, start that line with "# ". If not, move them to a sheet called Cup.'
        question = Question(f"under:{wording(title.text)}", text, options, cure)
        answer = self.block.findings.ask(title.line, question)
        if answer == "rest" or (answer == "night" and date == night):
            raise self._leave_out(f"It is under {quoted(title.text)}")

    def _add_result(self) -> None:
        record, names = self.record, place(self.record, "team")
        if any(map(cells.is_bye, names if all(names) else record.row.cells)):
            if any(cells.is_figure(cell) for game in self.games for cell in place(record, game)):
                raise self._leave_out("A bye is not a match, but this one has a score")
            return
        match = self._match()
        self._read_scores(match)
        if absent := record["absent"]:
            sides = ABSENT | dict(zip(match.pairing, SIDES, strict=True))
            if team_key(absent) not in sides:
                raise Refusal(f"{quoted(absent)} does not say who was absent. Write home or away.")
            match.absent = sides[team_key(absent)]
        labels = (record.row.cell(self.block.columns.get(meaning)) for meaning in MAY_SAY_CUP)
        self.statuses += [*filter(is_cup, labels), record["status"]]
        for remark in (*self.statuses, *(record[name] for name in record if name.startswith(NOTE))):
            if remark.strip("-–") and not cells.is_versus(remark):
                self._heed(match, remark, is_status=remark in self.statuses)
        if match.absent == UNSAID and match.scores:
            match.absent = typed_scores.loser(next(iter(match.scores.values())).games)
        self.matches.append(match)

    def _read_scores(self, match: MatchRow) -> None:
        """Any status that stands in the place of a score is kept for later."""
        played, record = [], self.record
        found = {game: place(record, game) for game in self.games}
        sides = [one for one in map(BRACKETED.fullmatch, found.get(WHOLE_MATCH, ())) if one]
        if len(sides) == 2:
            found = {DARTS.key: [one[1] for one in sides], DOMS.key: [one[2] for one in sides]}
        for game, written in zip(found, map(_in_one_cell, found.values()), strict=True):
            if written[:1].isalpha() and _meanings(plain(written))[1] in (LEAVE, TO_PLAY):
                written, self.statuses = "", [*self.statuses, written]
            typed = self._typed(written, match)
            legs = self._typed(_in_one_cell(place(record, f"{game} legs")), match).games
            if legs and not typed.games:
                raise Refusal("It has legs but no score. Add the score, or delete the legs.")
            played += [typed] if typed.games or typed.absent else []
            match.postponed |= typed.postponed
            if typed.games:
                key = self._game(record["discipline"]) if game == WHOLE_MATCH else game
                match.scores[key or WHOLE_MATCH] = StatedScore(typed.games, legs)
        absent = {typed.absent for typed in played}
        if "" in absent and not all(typed.games for typed in played):
            raise Refusal("Only part of this match is a walkover. Write the score awarded for it.")
        if absent and "" not in absent:
            match.absent = absent.pop() if len(absent) == 1 else UNSAID
        match.postponed &= not match.scores

    def _game(self, written: str) -> str:
        """What the record's one score is for: the game that it names, or its title's or tab's."""
        if not written or is_cup(written):
            return self.record["game"] or self.block.game
        return self.block.words.game(written) or wording(written)

    def _typed(self, cell: str, match: MatchRow) -> TypedScore:
        if cells.is_date(cell) or cells.SERIAL.fullmatch(cell):
            date = replace(self.dates, first_year=2004, first_month=1).read(cell)
            typed = {"day": (date.day, date.month), "month": (date.month, date.day)}
            games = typed[self._answer(DATED_SCORES)]
            return TypedScore((date.month, 0) if date.year == 2000 else games)  # 9-0 is Sep 2000
        if cell.endswith(".1") and cells.is_number(cell):  # a spreadsheet drops the 0 from 8.10
            raise Refusal(f"{quoted(cell)} could end in 1 or in 10. Write it with a dash.")
        if (noted := NOTED_SCORE.fullmatch(cell)) and not WALKOVER_WORD.search(plain(cell)):
            text, cure = f"{quoted(cell)} has a note beside its score.", "Give notes a column."
            options = {PLAYED: f"Count it as {noted[1]}", LEAVE: "Leave this row out"}
            if self._answer(Question(f"note:{cell}", text, options, cure)) == LEAVE:
                raise self._leave_out(f"It is marked {quoted(cell)}")
            cell = noted[1]
        walkover = shape(cell) == Shape.WORDS and typed_scores.read_walkover(_by_side(cell, match))
        return walkover or typed_scores.read_score(cell)

    def _heed(self, match: MatchRow, remark: str, is_status: bool) -> None:
        """Act on a status or a note. It is a question unless it agrees with the rest of its row."""
        text, is_scored = _by_side(remark, match), bool(match.total)
        meaning = LEAVE if is_cup(remark) else _meaning_on(match, text, is_status)
        if meaning == UNSAID:
            match.absent, match.scores = match.absent or UNSAID, match.scores if is_scored else {}
        if meaning in (UNSAID, ONLY_A_NOTE):
            return
        beside = "a score" if is_scored else "no score"
        asked = f"What does {quoted(remark)} mean, on a row with {beside}?"
        cure = 'Delete it, or write "postponed", "home w/o" or "away w/o".'
        question = Question(f"status:{beside}:{text[:200]}", asked, STATUSES, cure, assumed=meaning)
        if (answer := self._answer(question)) == LEAVE:
            raise self._leave_out(f"It is marked {quoted(remark)}")
        if answer != PLAYED:
            match.absent, match.postponed = ABSENT.get(answer, ""), answer == POSTPONED
            match.scores = match.scores if match.absent and is_scored else {}

    def _add_game(self) -> None:
        """A card has one game on each row. They are joined once the teams' names are settled."""
        record, match = self.record, self._match()
        self.matches.append(match)
        players = tuple(_players(record[f"{s} player"], record[f"{s} partner"]) for s in SIDES)
        sided = [record["home legs"], record["away legs"]]
        score, absent, _ = self._typed(_in_one_cell(sided) if any(sided) else record["legs"], match)
        if absent:
            raise Refusal("A game cannot be a walkover here. Write who won it.")
        if score is None and shape(record["winner"]) == Shape.BLANK:
            return
        written = record["game number"]
        number = whole_number(written.casefold().removeprefix("game").strip())
        if number is None and re.search(r"[\d#]", written):
            raise Refusal(f"{quoted(written)} is not a game's number. Write its place on the card.")
        ahead = None if score is None or score[0] == score[1] else int(score[1] > score[0])
        winner = _winner(record["winner"], match, players) if record["winner"] else ahead
        if score and winner != ahead:
            raise Refusal(f"The winner, {quoted(record['winner'])}, does not go with the score.")
        game = self.block.words.game(record["discipline"] or written) or self._game("")
        match.games = (GameRow(record.row.line, number, game, players, winner, score),)


def _meaning_on(match: MatchRow, remark: str, is_status: bool) -> str | None:
    """One of `STATUSES`, ONLY_A_NOTE, or UNSAID for a bare walkover. None if it is in doubt."""
    (scored, unscored), is_scored = _meanings(remark), bool(match.total)
    says_walkover = WALKOVER_WORD.search(remark)
    if says_walkover and (walkover := typed_scores.read_walkover(remark)) and not walkover.games:
        losers = {typed_scores.loser(score.games) for score in match.scores.values()}
        agrees = walkover.absent == UNSAID or not is_scored or losers == {walkover.absent}
        return walkover.absent if agrees else None
    if match.absent:  # its score's cell has said what became of it
        return None if unscored == LEAVE else ONLY_A_NOTE
    if match.postponed:
        return unscored if unscored == LEAVE or says_walkover else ONLY_A_NOTE
    if not is_scored:  # or it is 0-0, which may be either
        return (scored if match.scores else None) or unscored
    is_status_word = unscored and len(remark) > 2 and " " not in remark
    matters = is_status or is_status_word or DOUBTFUL.search(remark)
    return scored if matters and remark != "p" else ONLY_A_NOTE


def _meanings(status: str) -> tuple[str | None, str | None]:
    found = (meanings for words, meanings in STATUS_WORDS.items() if re.fullmatch(words, status))
    return next(found, (None, None))


def _by_side(text: str, match: MatchRow) -> str:
    """`Bell conceded` as `away conceded`, which means the same on any row."""
    text, sides = plain(text).rstrip("."), dict(zip((match.home, match.away), SIDES, strict=True))
    for name in sorted(sides, key=len, reverse=True):
        text = re.sub(rf"(?<!\w)(?:the )?{re.escape(plain(name))}(?!\w)", sides[name], text)
    return text


def _in_one_cell(written: Sequence[str]) -> str:
    """A score that may have a cell for each side, as it would be typed in one."""
    joined, numbers = "-".join(written), list(map(whole_number, written))
    if len(written) < 2 or not joined.strip("-") or plain(joined) in typed_scores.LETTERS:
        return joined
    if None not in numbers:
        return "{}-{}".format(*numbers)
    said = set()
    for side, cell in zip(SIDES, written, strict=True):  # w/o or scr is about its own side
        own = WALKOVER_WORD.search(plain(cell)) and typed_scores.read_walkover(f"{side} {cell}")
        said.add(f"{own.absent} conceded" if own else cell)
    if len(said := said - {"", "0", "-", "L"}) == 1 and not any(numbers):
        return said.pop()
    shown = " with ".join(quoted(cell) for cell in written if cell)
    fault = "only half a score" if Shape.BLANK in map(shape, written) else "not a score"
    raise Refusal(f"{shown} is {fault}. Write a whole number for each side, or for neither.")


def _players(*written: str) -> tuple[str, ...]:
    names = (name for name in BETWEEN_PLAYERS.split("&".join(written)) if name.strip("-?– "))
    return tuple(cells.read_name(name, "player") for name in names)


def _winner(cell: str, match: MatchRow, players: Sequence[Sequence[str]]) -> int | None:
    names = {team_key(name) for name in (cell, *BETWEEN_PLAYERS.split(cell))}
    sides = [s for s in (0, 1) if names & {match.pairing[s], *map(team_key, players[s])}]
    if len(sides) != 1 and team_key(cell) not in WINNERS:
        raise Refusal(f"{quoted(cell)} does not say who won. Write home or away.")
    return sides[0] if len(sides) == 1 else WINNERS[team_key(cell)]
