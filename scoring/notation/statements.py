"""What one line of a log says."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scoring.errors import UnreadableError
from scoring.notation.header import header_keys, split_key
from scoring.notation.lines import Line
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
from scoring.text import name_key
from scoring.tiles import USUAL_SPELLINGS, WRITTEN_TILE, WRITTEN_TRIANGLE, Tile, parse_halves
from scoring.words import quoted, suggestion

TAKES_BACK = "takes back"
_KNOCKS = ("knock", "knocks", "pass", "passes", "go")
_VERBS = ("holds", "knock", "draws", "left", TAKES_BACK, "penalty", "turns")
_HAND = re.compile(r"hand:? ?([0-9]{1,6})? ?:?")
_RESUME = re.compile(r"hand:? ?([0-9]{1,3}),? from ((?:[0-9]{1,6}(?:,? |,|$))+)")
_SIDE = re.compile(r"(.*) side ([123])")
_NUMBER = re.compile(r"[0-9]{1,6}")


@dataclass(frozen=True)
class TakeBack:
    player: str


@dataclass(frozen=True)
class NumberedHand:
    number: int


Statement = Move | TakeBack | NumberedHand


class StatementReader:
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
    """What follows a player's name on a line, or "blocked"."""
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
