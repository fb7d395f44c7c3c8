"""What an option is: its key in a log, its words on a form, and how its text is read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from scoring.errors import OptionError
from scoring.words import listed, quoted

Value = TypeVar("Value", covariant=True)


@dataclass(frozen=True, eq=False)
class Option(Generic[Value]):
    """One rule that varies. A form offers `choices` (text: words), or a number in `span`."""

    key: str
    label: str
    values: Mapping[str, Value]
    absent: Value  # how a game without this option behaves, so shared code need not ask which
    choices: Mapping[str, str]
    span: range | None = None

    def tidy(self, text: str) -> str:
        """The one spelling of a value that is stored and compared."""
        word = "-".join(text.casefold().split())
        if word.isascii() and word.isdigit():
            word = word.lstrip("0") or "0"
        if word not in self.values:
            raise OptionError(f"{self.key} must be {self._allowed}, not {quoted(text)}", self.key)
        return word

    @property
    def _allowed(self) -> str:
        if self.span is None:
            return listed(self.choices, "or")
        return f"a whole number from {self.span[0]} to {self.span[-1]}"


def choice(key: str, label: str, choices: Mapping[str, str], absent: str = "") -> Option[str]:
    return Option(key, label, {word: word for word in choices}, absent, choices)


def switch(key: str, label: str) -> Option[bool]:
    return Option(key, label, {"yes": True, "no": False}, False, {"yes": "Yes", "no": "No"})


def number(key: str, label: str, least: int, most: int) -> Option[int]:
    span = range(least, most + 1)
    return Option(key, label, {str(value): value for value in span}, 0, {}, span)


def number_from(key: str, label: str, *numbers: int) -> Option[int]:
    values = {str(value): value for value in numbers}
    return Option(key, label, values, 0, {text: text for text in values})
