"""What an import has to say about a file, and what the secretary has said back.

A fault or an open question stops the import. A warning does not. Every reading that a person can
mend, such as what a column means, is a question too: one whose answer is assumed.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple, Self

from league.common.errors import Refusal
from league.common.tokens import digest
from scoring.words import counted, listed

MOST_SHOWN = 100
MOST_LINES = 4
LEAVE = "leave"  # the answer that leaves something out


def code_of(key: str) -> str:
    """A question's short name, for a form's field and for `--answer`."""
    return digest(key)[:8]


@dataclass(frozen=True)
class Question:
    key: str  # the same for the same doubt in next week's file
    text: str
    options: Mapping[str, str]  # each answer with its wording; none if it is typed
    cure: str = ""  # the edit to the file that would settle it
    assumed: str | None = None  # stands until a person says otherwise
    likeliest: str | None = None  # is ticked, but waits for a person to agree
    lasts: bool = True  # the answer is remembered for later imports
    block: int | None = None  # the block that it is shown beside
    column: int | None = None  # the column of that block, if it is about one

    def as_error(self) -> str:
        """For the command, which cannot ask."""
        answers = "; ".join(f'"{key}" ({words})' for key, words in self.options.items())
        flag = f"--answer {code_of(self.key)}=ANSWER"
        return f"{self.text} {self.cure} Or add {flag}, with one of {answers}."


@dataclass
class Choices:
    """The answers given about one file. They are stored with it."""

    expects: str = ""  # what to take a sheet for, if nothing on it says
    kinds: dict[str, str] = field(default_factory=dict)  # what a whole sheet holds, by its name
    up_to: str = ""  # the last date that carried-forward totals cover
    lasting: dict[str, str] = field(default_factory=dict)  # these two are by question key
    passing: dict[str, str] = field(default_factory=dict)
    by_code: dict[str, str] = field(default_factory=dict)  # from the command line

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{one.name: data[one.name] for one in fields(cls) if one.name in data})

    def given(self, key: str) -> str | None:
        if self.by_code and (answer := self.by_code.get(code_of(key))):
            return answer
        return self.passing.get(key, self.lasting.get(key))

    def answer(self, question: Question, answer: str) -> None:
        (self.lasting if question.lasts else self.passing)[question.key] = answer


class Finding(NamedTuple):
    source: str
    sheet: str  # in a workbook of several
    line: int  # 0 for the sheet as a whole
    text: str

    def __str__(self) -> str:
        sheet = [f'sheet "{self.sheet}"'] if self.sheet else []
        line = [f"line {self.line}"] if self.line else []
        return f"{', '.join([self.source, *sheet, *line])}: {self.text}"


class Asked(NamedTuple):
    place: Finding
    question: Question
    answer: str | None  # given or assumed; None while it is open


class Misfit(Refusal):
    """The sheet and the season's rules disagree, and either may be the one to change."""


class Unanswered(Exception):
    """A row can go no further until a question about it is answered."""


@dataclass
class Findings:
    """Gathered rather than raised, so that one run names every bad row."""

    choices: Choices = field(default_factory=Choices)
    source: str = ""
    sheet: str = ""
    faults: list[Finding] = field(default_factory=list)
    misfits: list[Misfit] = field(default_factory=list)  # some of the faults
    warnings: list[Finding] = field(default_factory=list)
    left_out: list[Finding] = field(default_factory=list)  # whatever is not worth a warning
    asked: dict[str, Asked] = field(default_factory=dict)

    def on(self, source: str, sheet: str = "") -> Self:
        """The same findings, for adding those of one sheet."""
        return replace(self, source=source, sheet=sheet)

    def fault(self, line: int, text: str) -> None:
        self.faults.append(Finding(self.source, self.sheet, line, text))

    def warn(self, line: int, text: str) -> None:
        self.warnings.append(Finding(self.source, self.sheet, line, text))

    def leave_out(self, line: int, text: str) -> None:
        self.left_out.append(Finding(self.source, self.sheet, line, text))

    def ask(self, line: int, question: Question) -> str | None:
        """The answer that was given, else the one that is assumed, else None."""
        answer = self.choices.given(question.key)
        if answer is None or (question.options and answer not in question.options):
            answer = question.assumed
        else:
            self.choices.answer(question, answer)
        first, place = self.asked.get(question.key), Finding(self.source, self.sheet, line, "")
        if first is None or (answer is None and first.answer is not None):
            self.asked[question.key] = Asked(place, question, answer)
        return answer

    def settle(self, line: int, question: Question) -> str:
        """Like `ask`, but with no answer it leaves the `at` block that it is in."""
        if (answer := self.ask(line, question)) is None:
            raise Unanswered
        return answer

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Note a refusal as a fault of this line, and carry on after the block."""
        try:
            with suppress(Unanswered):
                yield
        except Refusal as refusal:
            self.fault(line, str(refusal))
            self.misfits += [refusal] if isinstance(refusal, Misfit) else []

    @property
    def is_blocked(self) -> bool:
        return bool(self.faults) or any(one.answer is None for one in self.asked.values())

    def obstacles(self) -> list[Finding]:
        waiting = [one for one in self.asked.values() if one.answer is None]
        errors = [one.place._replace(text=one.question.as_error()) for one in waiting]
        return sorted({*self.faults, *errors})

    def require_none(self) -> None:
        """Refuse the file, naming every obstacle, if it has any."""
        if found := self.obstacles():
            top = f"Nothing was imported. Put right {counted(len(found), 'fault')} and try again:"
            more = [f"…and {len(found) - MOST_SHOWN:,} more."] * (len(found) > MOST_SHOWN)
            raise Refusal("\n  ".join([top, *map(str, found[:MOST_SHOWN]), *more]))


def where(sheet: str, lines: Sequence[int]) -> str:
    """Such as `Results, lines 2 and 5`, for a page that has already named the file."""
    numbers = [str(line) for line in dict.fromkeys(lines) if line]
    if len(numbers) > MOST_LINES + 1:
        numbers[MOST_LINES:] = [f"{len(numbers) - MOST_LINES:,} more"]
    words = f"line{'s' * (len(numbers) > 1)} {listed(numbers)}" if numbers else ""
    return ", ".join(filter(None, [sheet, words])) if sheet else words.capitalize()


def gathered(findings: Iterable[Finding]) -> list[tuple[str, str]]:
    """Each thing that is said, once, after all the places that it is said of."""
    lines = defaultdict(list)
    for finding in sorted(findings):
        lines[finding.sheet, finding.text].append(finding.line)
    return [(where(sheet, found), text) for (sheet, text), found in lines.items()]
