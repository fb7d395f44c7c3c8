"""What an option is: its key in a log, its words on a form, and how its text is read."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from scoring.errors import OptionError
from scoring.words import listed, quoted

if TYPE_CHECKING:
    from scoring.rules import Rules

Value = TypeVar("Value", covariant=True)
Sentence = Callable[["Rules"], str]


@dataclass(frozen=True, eq=False)
class Option(Generic[Value]):
    """One rule that varies. A form offers `choices` (text: words), or a number in `span`."""

    key: str
    label: str
    values: Mapping[str, Value]
    absent: Value  # how a game without this option behaves, so shared code need not ask which
    choices: Mapping[str, str]
    sentence: Sentence  # the rule in force, for a rules page; empty if there is nothing to say
    span: range | None = None
    blank: str = ""  # what leaving it out means, where a game has no fixed default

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


def choice(
    key: str, label: str, choices: Mapping[str, tuple[str, str]], absent: str = ""
) -> Option[str]:
    """Each choice has its words on a form, and its sentence on a rules page."""
    return Option(
        key,
        label,
        {text: text for text in choices},
        absent,
        {text: words for text, (words, _) in choices.items()},
        lambda rules: choices[rules.in_force[key]][1],
    )


def switch(key: str, label: str, yes: str, no: str) -> Option[bool]:
    return Option(
        key,
        label,
        {"yes": True, "no": False},
        False,
        {"yes": "Yes", "no": "No"},
        lambda rules: yes if rules.in_force[key] == "yes" else no,
    )


def number(
    key: str, label: str, least: int, most: int, sentence: Sentence, blank: str = ""
) -> Option[int]:
    span = range(least, most + 1)
    return Option(key, label, {str(value): value for value in span}, 0, {}, sentence, span, blank)


def number_from(key: str, label: str, numbers: tuple[int, ...], sentence: Sentence) -> Option[int]:
    values = {str(value): value for value in numbers}
    return Option(key, label, values, 0, {text: text for text in values}, sentence)
