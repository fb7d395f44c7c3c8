"""What is wrong or doubtful in a sheet, gathered so that one run names every bad row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from league.common.errors import Refusal
from scoring.words import counted, listed

MOST_SHOWN = 100
MOST_LINES = 4


class Finding(NamedTuple):
    source: str
    line: int  # 0 for the sheet as a whole
    text: str
    sheet: str = ""  # in a workbook of several

    def __str__(self) -> str:
        sheet = [f'sheet "{self.sheet}"'] if self.sheet else []
        line = [f"line {self.line}"] if self.line else []
        return f"{', '.join([self.source, *sheet, *line])}: {self.text}"


def where(sheet: str, lines: Sequence[int]) -> str:
    """For a page that has already named the file."""
    numbers = [str(line) for line in dict.fromkeys(lines) if line]
    if len(numbers) > MOST_LINES + 1:
        numbers[MOST_LINES:] = [f"{len(numbers) - MOST_LINES:,} more"]
    words = f"line{'s' * (len(numbers) > 1)} {listed(numbers)}" if numbers else ""
    return ", ".join(filter(None, [sheet, words])) if sheet else words.capitalize()


def gathered(findings: Iterable[Finding]) -> list[tuple[str, str]]:
    """Each thing that is said, once, after all the places where it is."""
    lines = defaultdict(list)
    for finding in findings:
        lines[finding.sheet, finding.text].append(finding.line)
    return [(where(sheet, found), text) for (sheet, text), found in lines.items()]


@dataclass(frozen=True)
class Question:
    """A doubt that only a person can settle. The page asks it, and the command gives the cure."""

    key: str
    text: str
    options: Mapping[str, str]  # each answer, with its wording
    cure: str
    likeliest: str | None = None  # the page ticks it, for a person to agree to


class Misfit(Refusal):
    """The sheet and the season's rules disagree, and either may be the one to change."""


class BadRows(Refusal):
    def __init__(self, faults: list[Finding]) -> None:
        heading = f"Nothing was imported. Put right {counted(len(faults), 'fault')} and try again:"
        more = [f"…and {len(faults) - MOST_SHOWN:,} more."] if len(faults) > MOST_SHOWN else []
        super().__init__("\n  ".join([heading, *map(str, faults[:MOST_SHOWN]), *more]))


@dataclass
class Findings:
    """A fault or an open question stops the import. A warning does not."""

    source: str
    answers: Mapping[str, str] = field(default_factory=dict)
    sheet: str = ""
    faults: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    questions: dict[str, tuple[int, Question]] = field(default_factory=dict)  # with a first line
    has_misfit: bool = False

    def fault(self, line: int, text: str) -> None:
        self.faults.append(Finding(self.source, line, text, self.sheet))

    def warn(self, line: int, text: str) -> None:
        self.warnings.append(Finding(self.source, line, text, self.sheet))

    def ask(self, line: int, question: Question) -> str | None:
        """The answer, if it has been given."""
        self.questions.setdefault(question.key, (line, question))
        answer = self.answers.get(question.key)
        return answer if answer in question.options else None

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Note a refusal as a fault of this line, and carry on after the block."""
        try:
            yield
        except Refusal as refusal:
            self.fault(line, str(refusal))
            self.has_misfit |= isinstance(refusal, Misfit)

    def obstacles(self) -> list[Finding]:
        unanswered = [
            Finding(self.source, line, f"{question.text} {question.cure}", self.sheet)
            for line, question in self.questions.values()
            if self.answers.get(question.key) not in question.options
        ]
        return sorted(self.faults + unanswered)


def refuse_faults(*sheets: Findings) -> None:
    if faults := [fault for findings in sheets for fault in findings.obstacles()]:
        raise BadRows(faults)
