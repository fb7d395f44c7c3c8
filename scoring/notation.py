"""Reads and writes move logs, the text form of a leg that docs/move-log.md describes.

`read_log` cuts the text into lines, reads the header, turns each other line into a statement and
has the referee play it. `write_log` gives text that reads back as the same leg.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scoring.errors import IllegalMoveError, LogError, OptionError, UnreadableError
from scoring.options import DEAL
from scoring.referee.leg import Leg
from scoring.referee.moves import (
    MEXICAN,
    OWN,
    Blocked,
    Draw,
    Holds,
    Knock,
    Left,
    Move,
    NewHand,
    PegBack,
    Play,
    Resume,
    Turns,
)
from scoring.rules import Rules, option_keys
from scoring.start import LEVEL, Start
from scoring.tiles import USUAL_SPELLINGS, WRITTEN_TILE, WRITTEN_TRIANGLE, Tile, parse_halves
from scoring.words import name_key, quoted, suggestion

LARGEST_LOG = 1_000_000  # bytes
_LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
# Messaging apps and word processors slip in marks that cannot be seen, and DOS an end-of-file.
_INVISIBLE = re.compile("[\x1a\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class Line(NamedTuple):
    """One line of a log that is not blank."""

    number: int
    text: str  # without its comment, and with single spaces


def check_size(size: int) -> None:
    """Raises UnreadableError for a log that is too big to read."""
    if size > LARGEST_LOG:
        raise UnreadableError("This is too long for a move log: the limit is 1 MB", 1)


def split_lines(text: str) -> list[Line]:
    """Returns a log's lines, without comments, blank lines or invisible characters."""
    check_size(len(text))
    check_size(len(text.encode(errors="replace")))
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    lines = []
    for number, line in enumerate(_LINE_END.split(text), 1):
        if words := line.partition("#")[0].split():
            lines.append(Line(number, " ".join(words)))
    return lines


LONGEST_NAME = 100
_ROOM_FOR_A_NUMBER = 20
_LIKE_A_MOVE = re.compile(r" ?\[| (?:[0-9]|(?:holds|draws|left|turns)\b)")


def log_names(names: Sequence[str]) -> tuple[str, ...]:
    """Returns names that a log can hold: without its punctuation, and numbered if they clash."""
    tidy = [_tidied(name) or f"Player {seat}" for seat, name in enumerate(names, 1)]
    while clashing := _clashing(tidy):
        for seat in clashing:
            tidy[seat] = f"{tidy[seat]} ({seat + 1})"
    return tuple(tidy)


def _tidied(name: str) -> str:
    kept = "".join(char if char.isprintable() and char not in ",#:" else " " for char in name)
    words = " ".join(unicodedata.normalize("NFC", kept).split())
    return words[: LONGEST_NAME - _ROOM_FOR_A_NUMBER].rstrip()


def _clashing(names: Sequence[str]) -> list[int]:
    """Returns the seats whose name is another's, or reads as one with a move after it."""
    keys = [name_key(name) for name in names]
    return [
        seat
        for seat, key in enumerate(keys)
        if keys.count(key) > 1
        or key in (OWN, MEXICAN)
        or any(other.startswith(key) and _LIKE_A_MOVE.match(other, len(key)) for other in keys)
    ]


NOTES = ("event", "date", "venue")
# The header's key for each field of a leg's `Start`.
_START_KEYS = {"first_side": "first-lead", "points": "head-start"}
_HEAD_START = re.compile(r"[0-9]{1,6}(?:(?:, ?| )[0-9]{1,6})*")
_REQUIRED = {"game": "game: fives-and-threes", "players": "players: North, South"}
_KEY = re.compile(r"([^\W\d][^\d:]*):(.*)")


@dataclass(frozen=True)
class Header:
    """The `key: value` lines at the top of a log."""

    values: dict[str, Line]  # by key, in the order written; each line holds only the value

    @classmethod
    def read(cls, lines: Sequence[Line]) -> "Header":
        """Reads the header, which is then the first `len(header.values)` of the lines."""
        header = cls({})
        keys = header_keys()
        for line in lines:
            key, value = split_key(line.text)
            if key not in keys:
                if key is None or header._is_move(line):
                    break
                raise header._unknown(key, line)
            if key in header.values:
                first = header.values[key].number
                raise UnreadableError(f"{key} was given already, on line {first}", line.number)
            header.values[key] = Line(line.number, value)
        for key, example in _REQUIRED.items():
            if key not in header.values:
                stop = lines[min(len(header.values), len(lines) - 1)].number if lines else 1
                raise UnreadableError(f'The log must start with a line like "{example}"', stop)
        return header

    @property
    def players(self) -> tuple[str, ...]:
        names = self._names()
        if not all(0 < len(name) <= LONGEST_NAME for name in names):
            raise UnreadableError(
                f"Give each player a name of up to {LONGEST_NAME} letters, with commas between",
                self.values["players"].number,
            )
        if stray := next(filter(starts_with_key, names), None):
            raise UnreadableError(
                f"{quoted(stray)} is not a name: give it a line of its own",
                self.values["players"].number,
            )
        return names

    @property
    def notes(self) -> dict[str, str]:
        return {key: line.text for key, line in self.values.items() if key in NOTES}

    def rules(self, agreed: Rules | None = None) -> Rules:
        """Returns the header's rules. To `agreed` ones it may add only a deal that they omit."""
        rules = Rules.of(self.values["game"].text)
        if agreed is not None:
            if rules.game != agreed.game:
                games = f"{rules.title.lower()}, but the game is {agreed.title.lower()}"
                raise OptionError(f"This is a log of {games}", "game")
            rules = agreed
        options = {}
        for key, line in self.values.items():
            if key not in (*_REQUIRED, *NOTES, *_START_KEYS.values()):
                options[key] = rules.option(key).tidy(line.text)
                if agreed is not None:
                    _check_agreed(agreed, key, options[key])
        return rules.with_options(options)

    def start(self, sides: int, agreed: Start | None = None) -> Start:
        """Returns the header's first lead and head start, which may only repeat `agreed` ones."""
        start = agreed or LEVEL
        if line := self.values.get(_START_KEYS["first_side"]):
            seats = {name_key(player): seat for seat, player in enumerate(self.players)}
            if name_key(line.text) not in seats:
                hint = suggestion(line.text, self.players)
                raise UnreadableError(f"{quoted(line.text)} is not playing: {hint}", line.number)
            start = replace(start, first_side=seats[name_key(line.text)] % sides)
        if line := self.values.get(_START_KEYS["points"]):
            if not _HEAD_START.fullmatch(line.text):
                example = '"head-start: 10, 0"'
                raise UnreadableError(f"Give each side’s start, like {example}", line.number)
            start = replace(start, points=tuple(map(int, _NUMBER.findall(line.text))))
        if agreed and start.points != agreed.points:
            wanted = ", ".join(map(str, agreed.points)) or "none"
            raise OptionError(f"The head start in this game is {wanted}", "points")
        if agreed and start.first_side != agreed.first_side:
            who = "the lead rule" if agreed.first_side is None else self.players[agreed.first_side]
            raise OptionError(f"In this game the first lead goes to {who}", "first_side")
        return start

    def line_of(self, key: str | None) -> int:
        """Returns the line to blame for a fault in `key`, which the header may have left out."""
        fallback = "set" if key == DEAL.key and "set" in self.values else "players"
        key = _START_KEYS.get(key or "", key)
        return self.values.get(key or fallback, self.values[fallback]).number

    def _unknown(self, key: str, line: Line) -> UnreadableError:
        own = option_keys()
        if game := self.values.get("game"):
            try:
                own = frozenset(Rules.of(game.text).definition.options_by_key)
            except OptionError as error:
                return UnreadableError(str(error), game.number)
        hint = suggestion(key, [*_REQUIRED, *sorted(own), *_START_KEYS.values(), *NOTES])
        return UnreadableError(f"A header has no {quoted(key)}: {hint}", line.number)

    def _names(self) -> tuple[str, ...]:
        if "players" not in self.values:
            return ()
        names = self.values["players"].text.rstrip(", ").split(",")
        return tuple(name.strip() for name in names)

    def _is_move(self, line: Line) -> bool:
        """Whether a line with a colon is a move, since a colon may follow a player's name."""
        text = name_key(line.text)
        if text.startswith("hand:") or WRITTEN_TILE.fullmatch(split_key(text)[1]):
            return True
        return any(text.startswith((f"{key} ", f"{key}:")) for key in map(name_key, self._names()))


def header_keys() -> set[str]:
    return {*_REQUIRED, *NOTES, *_START_KEYS.values(), *option_keys()}


def starts_with_key(name: str) -> bool:
    """Whether a first move by a player of this name would be mistaken for a header line."""
    return ":" in name and split_key(name)[0] in header_keys()


def split_key(text: str) -> tuple[str | None, str]:
    """Splits a `key: value` line. The key is None if the line is not of that form."""
    found = _KEY.fullmatch(text)
    if not found:
        return None, text
    return "-".join(found[1].casefold().replace("_", " ").split()), found[2].strip()


def _check_agreed(agreed: Rules, key: str, value: str) -> None:
    wanted = agreed.in_force.get(key, value)
    if value != wanted:
        raise OptionError(f'The log says "{key}: {value}", but this game has {wanted}', key)


TAKES_BACK = "takes back"
_KNOCKS = ("knock", "knocks", "pass", "passes", "go")
_VERBS = ("holds", "knock", "draws", "left", TAKES_BACK, "penalty", "turns")
_HAND = re.compile(r"hand:? ?([0-9]{1,6})? ?:?")
_RESUME = re.compile(r"hand:? ?([0-9]{1,3}),? from ((?:[0-9]{1,6}(?:,? |,|$))+)")
_SIDE = re.compile(r"(.*) side ([123])")
_NUMBER = re.compile(r"[0-9]{1,6}")


@dataclass(frozen=True)
class TakeBack:
    """A line by which a player cancels their last move."""

    player: str


@dataclass(frozen=True)
class NumberedHand:
    """A line such as "hand 3", whose number must be checked."""

    number: int


Statement = Move | TakeBack | NumberedHand


class StatementReader:
    """Reads the lines below the header, given the players' names."""

    def __init__(self, players: Sequence[str]) -> None:
        # Longest first, so that "Jo Ann 6-3" is not read as something that Jo did.
        by_length = sorted(players, key=lambda player: -len(name_key(player)))
        self.players = {name_key(player): player for player in by_length}

    def read(self, line: Line) -> Statement:
        text = name_key(line.text)
        if text == "blocked":
            return Blocked(line=line.number)
        if text.startswith("hand") and (start := _start_of_hand(text, line.number)):
            return start
        faults = []
        for key, player in self.players.items():
            if text.startswith(key) and text[len(key) : len(key) + 1] in ("", " ", ":", "["):
                rest = text[len(key) :].lstrip().removeprefix(":").lstrip()
                try:
                    return _action(player, rest, line.number, self.players)
                except UnreadableError as fault:
                    faults.append(fault)
        raise faults[0] if faults else self._stranger(line)

    def _stranger(self, line: Line) -> UnreadableError:
        key, _ = split_key(line.text)
        if key in header_keys():
            return UnreadableError(f"{key} belongs in the header, above the first move")
        name = re.split(r"[0-9:\[]| (?:hold|knock|pass|draw|left|take|pen|turn)", line.text)[
            0
        ].strip()
        hint = suggestion(name, [*self.players.values(), "hand", "blocked"])
        return UnreadableError(f"{quoted(line.text)} does not start with a player’s name: {hint}")


def _start_of_hand(text: str, line: int) -> NewHand | NumberedHand | Resume | None:
    if hand := _HAND.fullmatch(text):
        return NumberedHand(int(hand[1])) if hand[1] else NewHand(line=line)
    if resume := _RESUME.fullmatch(text):
        return Resume(int(resume[1]), tuple(map(int, _NUMBER.findall(resume[2]))), line=line)
    return None


def read_action(player: str, words: str) -> Statement:
    """Reads a move without its player's name, such as "6-3 on 6", "knock" or "blocked"."""
    text = name_key(words)
    return Blocked() if text == "blocked" else _action(player, text, None, {})


def _action(player: str, text: str, line: int | None, players: Mapping[str, str]) -> Statement:
    if text in USUAL_SPELLINGS:  # most lines are just a tile
        return Play(player, USUAL_SPELLINGS[text], line=line)
    verb, _, rest = text.partition(" ")
    verb = verb.removesuffix(":")
    if verb in _KNOCKS and rest in ("", "misplay"):
        return Knock(player, bool(rest), line=line)
    if verb == "holds":
        return Holds(player, _tiles(rest), line=line)
    if verb == "turns":
        return Turns(player, _tiles(rest), line=line)
    if verb == "draws":
        drawn = rest.removesuffix("misplay")
        return Draw(player, _tiles(drawn) if drawn else (), drawn != rest, line=line)
    if verb == "left":
        return Left(player, int(rest) if _NUMBER.fullmatch(rest) else _tiles(rest), line=line)
    if verb == "penalty":
        if not _NUMBER.fullmatch(rest):
            raise UnreadableError(f'Give the points to peg back, like "{player} penalty 8"')
        return PegBack(player, int(rest), line=line)
    if text == TAKES_BACK:
        return TakeBack(player)
    if not text:
        raise UnreadableError(f'Say what {player} did, like "{player} 6-3" or "{player} knock"')
    if text[0].isalpha():
        hint = suggestion(text, ("a tile like 6-3", *_VERBS))
        raise UnreadableError(f"{quoted(text)} is not a move: {hint}")
    return _play(player, text, line, players)


def _play(player: str, text: str, line: int | None, players: Mapping[str, str]) -> Play:
    placed = text.removesuffix(" misplay")
    written, says_where, where = placed.partition(" on ")
    tile, showing, side = Tile.parse(written), None, None
    if placed != text:
        showing = parse_halves(written)[1] if len(tile) == 2 else tile.low
    if len(tile) == 3 and (sided := _SIDE.fullmatch(where)):
        where, side = sided[1], int(sided[2])
    return Play(
        player, tile, _place(where, players) if says_where else None, showing, side, line=line
    )


def _place(text: str, players: Mapping[str, str]) -> int | Tile | str:
    if _NUMBER.fullmatch(text):
        return int(text)
    if text in (OWN, MEXICAN):
        return text
    if text in players and not WRITTEN_TILE.fullmatch(text):
        return players[text]
    if text[:1].isalpha():
        hint = suggestion(text, ("a number", "a tile", OWN, MEXICAN, *players.values()))
        raise UnreadableError(f"{quoted(text)} is not a tile, a number or a train: {hint}")
    return Tile.parse(text)


def _tiles(text: str) -> tuple[Tile, ...]:
    words = text.split()
    if words and USUAL_SPELLINGS.keys() >= set(words):
        return tuple([USUAL_SPELLINGS[word] for word in words])
    written = WRITTEN_TRIANGLE if WRITTEN_TRIANGLE.search(text) else WRITTEN_TILE
    if stray := written.sub(" ", text).replace(",", " ").split():
        raise UnreadableError(f"{quoted(stray[0])} is not a tile: write one like 6-3")
    tiles = tuple(Tile.parse(found[0]) for found in written.finditer(text))
    if not tiles:
        raise UnreadableError("Name the tiles, like 6-3 5-5")
    return tiles


# A line that cannot be read waits its turn, so that the first fault in the log is the one named.
_Said = Statement | UnreadableError
_NOT_MOVES = (TakeBack, NumberedHand, UnreadableError)


def log_players(text: str) -> tuple[str, ...]:
    """Returns the players named in a log's header, in playing order."""
    return Header.read(split_lines(text)).players


def read_log(
    text: str, agreed: Rules | None = None, players: int | None = None, start: Start | None = None
) -> Leg:
    """Referee a log. Raises LogError, with the line, at the first fault.

    `agreed` rules and an agreed `start` fill in what the header leaves out. The header may not
    contradict them, nor name any other number of `players` than is given.
    """
    lines = split_lines(text)
    header = Header.read(lines)
    body = lines[len(header.values) :]
    try:
        rules, names = header.rules(agreed), header.players
        if players not in (None, len(names)):
            raise OptionError(f"This game has {players} players, not {len(names)}", "players")
        start = header.start(rules.sides_for(len(names)), start)
        reader = StatementReader(names)
        said = [_read(reader, line) for line in body]
        leg = Leg.start(_with_deal(rules, len(names), said), names, header.notes, start)
    except OptionError as error:
        raise UnreadableError(str(error), header.line_of(error.key)) from None
    return _replay(leg, body, said)


def _read(reader: StatementReader, line: Line) -> _Said:
    try:
        return reader.read(line)
    except UnreadableError as error:
        return error


def _with_deal(rules: Rules, players: int, said: Sequence[_Said]) -> Rules:
    """Returns the rules with the deal taken from the first `holds` line, if they set none."""
    first = next((each for each in said if isinstance(each, Holds)), None)
    if first is None or DEAL not in rules or rules[DEAL]:
        return rules
    if len(first.tiles) == rules.definition.deals[players]:
        return rules
    try:
        rules = rules.with_options({DEAL.key: str(len(first.tiles))})
        rules.deal_for(players)
    except OptionError as error:
        raise IllegalMoveError(str(error), first.line) from None
    return rules


def _replay(leg: Leg, lines: Sequence[Line], said: Sequence[_Said]) -> Leg:
    """Plays the statements on `leg`, and raises the first fault with its line number."""
    run: list[Move] = []  # moves that stand, and so can be refereed together
    withdrawn = False  # the last line was a wrong play, which this one takes back
    for place, statement in enumerate(said):
        following = said[place + 1] if place + 1 < len(said) else None
        if not isinstance(statement, _NOT_MOVES) and not isinstance(following, TakeBack):
            run.append(statement)
            continue
        leg, run = leg.play_all(run), []
        try:
            leg = leg if withdrawn else _apply(leg, statement, said[place - 1] if place else None)
            withdrawn = False
        except LogError as error:
            withdrawn = (
                isinstance(following, TakeBack)
                and following.player == _player(statement)
                and not isinstance(statement, TakeBack)
            )
            if not withdrawn:
                error.line = lines[place].number
                raise
    return leg.play_all(run)


def _player(statement: _Said | None) -> str | None:
    return getattr(statement, "player", None)


def _apply(leg: Leg, statement: _Said, previous: _Said | None) -> Leg:
    match statement:
        case UnreadableError():
            raise statement
        case TakeBack(player):
            if not _player(previous) == player == _player(leg.move):
                raise IllegalMoveError(
                    f"{player} cannot take back: only the latest move can be, by its own player"
                )
            return leg.take_back()
        case NumberedHand(number):
            leg = leg.play(NewHand())
            # A redeal may keep its hand's number or take the next, so only a slip is refused.
            if number != leg.hand.number and number != leg.hand.deals:
                raise IllegalMoveError(f"This is hand {leg.hand.number}, not hand {number}")
            return leg
    return leg.play(statement)


def write_log(leg: Leg) -> str:
    """Returns a leg as the text of a move log. Raises OptionError for a name it cannot hold."""
    for player in leg.players:
        if "," in player or len(player) > LONGEST_NAME or starts_with_key(player):
            raise OptionError(f"A log cannot hold the name {quoted(player)}", "players")
    header = {
        "game": leg.rules.game,
        "players": ", ".join(leg.players),
        **leg.rules.options,
        **_start_lines(leg),
        **dict(leg.notes),
    }
    for key, value in header.items():
        if "#" in value or len(value.splitlines()) > 1:
            raise OptionError(f"A log cannot hold {quoted(value)}: no # or line break", key)
    lines = [f"{key}: {value}".rstrip() for key, value in header.items()]
    reader = StatementReader(leg.players) if _names_overlap(leg.players) else None
    for move, _, hand in leg.steps:
        if isinstance(move, NewHand | Resume):
            lines.append("")
        line = f"hand {hand.number}" if isinstance(move, NewHand) else write_move(move)
        if reader and (mover := getattr(move, "player", None)) and _misread(reader, line, mover):
            line = f"{mover}: {write_action(move)}"
        lines.append(line)
    return "\n".join(lines) + "\n"


def _start_lines(leg: Leg) -> dict[str, str]:
    start, lines = leg.hand.table.start, {}
    if start.first_side is not None:
        lines[_START_KEYS["first_side"]] = leg.players[start.first_side]
    if start.points:
        lines[_START_KEYS["points"]] = ", ".join(map(str, start.points))
    return lines


def _names_overlap(players: Sequence[str]) -> bool:
    keys = [name_key(player) for player in players]
    return any(one != other and other.startswith(one) for one in keys for other in keys)


def _misread(reader: StatementReader, line: str, player: str) -> bool:
    """Whether a line needs a colon: without one, Al's "Al left 6-3" is a tile played by Al Left."""
    try:
        return getattr(reader.read(Line(0, line)), "player", None) != player
    except UnreadableError:
        return False


def write_move(move: Move) -> str:
    """Returns a move as a line of a log."""
    if isinstance(move, Blocked | NewHand | Resume):
        return write_action(move)
    return f"{move.player} {write_action(move)}"


def write_action(move: Move) -> str:
    """Returns a move as a log writes it, without its player's name."""
    match move:
        case Play(_, tile, _, showing):
            where = move.where and f" {move.where}"
            if showing is None:
                return f"{tile}{where}"
            return f"{tile.other_half(showing)}-{showing}{where} misplay"
        case Knock(_, misplay):
            return "knock misplay" if misplay else "knock"
        case Draw(_, tiles, misplay):
            return f"draws {_written(tiles)}".rstrip() + (" misplay" if misplay else "")
        case Holds(_, tiles):
            return f"holds {_written(tiles)}"
        case Turns(_, tiles):
            return f"turns {_written(tiles)}"
        case Left(_, held):
            return f"left {held if isinstance(held, int) else _written(held) or 0}"
        case PegBack(_, points):
            return f"penalty {points}"
        case Blocked():
            return "blocked"
        case NewHand():
            return "hand"
        case Resume(number, scores):
            return f"hand {number} from {', '.join(map(str, scores))}"


def _written(tiles: Iterable[Tile]) -> str:
    return " ".join(map(str, tiles))
