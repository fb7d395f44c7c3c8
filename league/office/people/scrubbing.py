"""Taking one person's name out of what people have typed. Plain values only."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeAlias

from league.common.names import APOSTROPHES, name_key, tidy
from scoring import ScoringError, Terms, read_log, write_log

REMOVED = "[name removed]"
_APOSTROPHE = "['‘’´`ʼ′]?"
_NO_SURNAME = "(?! [A-Z][a-z'’]| [A-HJ-Z]\\b)"
# Without a capital these are not names.
EVERYDAY_WORD = re.compile(
    "art|bill|bob|chip|chuck|dawn|don|dot|drew|eve|frank|grant|guy|hope|jack|joy|lee|mark|may|nick|"
    "pat|peg|penny|ray|rich|rob|rose|sue|will|win"
)

# Given a log's player and the side that they are on: whether that may be the person.
Recogniser: TypeAlias = Callable[[str, int], bool]


class NameFinder:
    """Finds some names however they are typed, but never as part of anything else's name.

    So Dave is not found in Dave Jones, nor George in The George if that is among `others`.
    """

    def __init__(self, names: Iterable[str], others: Iterable[str] = ()) -> None:
        names, others = list(names), list(others)
        self._given = names, others
        self._names = _any_of(map(_alone, names))
        keys = [name_key(name).replace("'", "") for name in names]
        holders = (o for o in others if any(key in name_key(o).replace("'", "") for key in keys))
        self._others = _any_of(f"(?i:{_spelt(other)})" for other in holders)

    def sparing(self, more: Iterable[str]) -> "NameFinder":
        names, others = self._given
        return NameFinder(names, [*others, *more])

    def is_in(self, text: str) -> bool:
        return self.replace(text, "") != text

    def replace(self, text: str, stand_in: str = REMOVED) -> str:
        spared = [other.span() for other in self._others.finditer(text)]

        def unless_spared(found: re.Match[str]) -> str:
            inside = any(start <= found.start() and found.end() <= end for start, end in spared)
            return found[0] if inside else stand_in

        return self._names.sub(unless_spared, text)


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    choices = "|".join(sorted(patterns, key=len, reverse=True)) or "(?!)"
    return re.compile(rf"(?<!\w)(?<!\w-)(?:{choices})(?!-?\w)")


def _alone(name: str) -> str:
    if " " in name:
        return f"(?i:{_spelt(name)})"
    if EVERYDAY_WORD.fullmatch(name.lower()) or len(name) < 3:
        return f"(?:{_spelt(name.title())}|{_spelt(name.upper())}){_NO_SURNAME}"
    return f"(?i:{_spelt(name)}){_NO_SURNAME}"


def _spelt(name: str) -> str:
    words = APOSTROPHES.sub("'", tidy(name)).split()
    return r"\s+".join(_APOSTROPHE.join(map(re.escape, word.split("'"))) for word in words)


def scrub_payload(
    payload: dict[str, Any], terms: Terms, name: NameFinder, may_be_them: Recogniser
) -> dict[str, Any]:
    """An entry without the name."""
    if payload.get("to"):
        return payload | {"to": scrub_payload(payload["to"], terms, name, may_be_them)}
    if payload.get("type") == "log":
        return payload | {"text": _scrub_log(payload, terms, name, may_be_them)}
    return payload


def _scrub_log(
    payload: dict[str, Any], terms: Terms, name: NameFinder, may_be_them: Recogniser
) -> str:
    """A log that they played in is written afresh, without its notes and comments."""
    try:
        leg = read_log(payload["text"], terms.rules, terms.players)
        text = write_log(leg)
    except ScoringError:
        return name.replace(payload["text"], "Former player")
    unnamed = [
        player
        for seat, player in enumerate(leg.players)
        if may_be_them(player, (seat + payload["first_side"]) % len(terms.sides))
    ]
    if not unnamed:
        # Only in a note or a comment, then. The log's own players keep their names.
        scrubbed = name.sparing(leg.players).replace(payload["text"])
        with suppress(ScoringError):  # a nickname such as Block is also one of the log's words
            read_log(scrubbed, terms.rules, terms.players)
            return scrubbed
    stand_ins = (f"Player {letter}" for letter in "ABCDEFGHIJKLMNOP")
    free = (stand_in for stand_in in stand_ins if stand_in.casefold() not in text.casefold())
    new = {player: player for player in leg.players} | dict(zip(unnamed, free, strict=False))
    anyone = "|".join(map(re.escape, sorted(new, key=len, reverse=True)))
    mover = rf"^(?!hand \d+( from|$))({anyone})(?=[ :])"
    mover_or_train = re.compile(rf"{mover}|(?<= on )({anyone})(?=( misplay)?$)")
    game, _, *rest = text.splitlines()
    options, moves = rest[: len(leg.rules.options)], rest[len(leg.rules.options) + len(leg.notes) :]
    moves = [mover_or_train.sub(lambda found: new[found[0]], move) for move in moves]
    return "\n".join([game, f"players: {', '.join(new.values())}", *options, *moves, ""])
