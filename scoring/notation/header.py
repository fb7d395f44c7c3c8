"""The `key: value` lines at the top of a log."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.errors import OptionError, UnreadableError
from scoring.notation.lines import Line
from scoring.notation.names import LONGEST_NAME
from scoring.options import DEAL
from scoring.rules import Rules, option_keys
from scoring.text import name_key
from scoring.tiles import WRITTEN_TILE
from scoring.words import quoted, suggestion

NOTES = ("event", "date", "venue")
_REQUIRED = {"game": "game: fives-and-threes", "players": "players: North, South"}
_KEY = re.compile(r"([^\W\d][^\d:]*):(.*)")


@dataclass(frozen=True)
class Header:
    values: dict[str, Line]  # by key, in the order written; each line holds only the value

    @classmethod
    def read(cls, lines: Sequence[Line]) -> "Header":
        """The header is the first `len(header.values)` of the lines."""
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
        """The header's rules. They may add to the `agreed` ones only a deal that those omit."""
        rules = Rules.of(self.values["game"].text)
        if agreed is not None:
            if rules.game != agreed.game:
                games = f"{rules.title.lower()}, but the game is {agreed.title.lower()}"
                raise OptionError(f"This is a log of {games}", "game")
            rules = agreed
        options = {}
        for key, line in self.values.items():
            if key not in _REQUIRED and key not in NOTES:
                options[key] = rules.option(key).tidy(line.text)
                if agreed is not None:
                    _check_agreed(agreed, key, options[key])
        return rules.with_options(options)

    def line_of(self, key: str | None) -> int:
        """Where to point for a fault in `key`, which may have been left to its default."""
        fallback = "set" if key == DEAL.key and "set" in self.values else "players"
        return self.values.get(key or fallback, self.values[fallback]).number

    def _unknown(self, key: str, line: Line) -> UnreadableError:
        own = option_keys()
        if game := self.values.get("game"):
            try:
                own = frozenset(Rules.of(game.text).definition.options_by_key)
            except OptionError as error:
                return UnreadableError(str(error), game.number)
        hint = suggestion(key, [*_REQUIRED, *sorted(own), *NOTES])
        return UnreadableError(f"A header has no {quoted(key)}: {hint}", line.number)

    def _names(self) -> tuple[str, ...]:
        if "players" not in self.values:
            return ()
        names = self.values["players"].text.rstrip(", ").split(",")
        return tuple(name.strip() for name in names)

    def _is_move(self, line: Line) -> bool:
        """A colon may follow a name as well as a key."""
        text = name_key(line.text)
        if text.startswith("hand:") or WRITTEN_TILE.fullmatch(split_key(text)[1]):
            return True
        return any(text.startswith((f"{key} ", f"{key}:")) for key in map(name_key, self._names()))


def header_keys() -> set[str]:
    return {*_REQUIRED, *NOTES, *option_keys()}


def starts_with_key(name: str) -> bool:
    """A first move by a player of this name would be taken for part of the header."""
    return ":" in name and split_key(name)[0] in header_keys()


def split_key(text: str) -> tuple[str | None, str]:
    found = _KEY.fullmatch(text)
    if not found:
        return None, text
    return "-".join(found[1].casefold().replace("_", " ").split()), found[2].strip()


def _check_agreed(agreed: Rules, key: str, value: str) -> None:
    wanted = agreed.in_force.get(key, value)
    if value != wanted:
        raise OptionError(f'The log says "{key}: {value}", but this game has {wanted}', key)
