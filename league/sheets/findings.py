"""What is wrong or doubtful in a file, gathered so that one run names every bad row."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from league.common.errors import Refusal
from scoring.words import counted


class Finding(NamedTuple):
    source: str
    line: int  # 0 for the file as a whole
    text: str

    def __str__(self) -> str:
        where = f"{self.source}, line {self.line}" if self.line else self.source
        return f"{where}: {self.text}"


class BadRows(Refusal):
    def __init__(self, faults: list[Finding]) -> None:
        self.faults = faults
        heading = f"Nothing was imported. Mend {counted(len(faults), 'fault')} and try again:"
        super().__init__("\n  ".join([heading, *map(str, faults)]))


@dataclass
class Findings:
    """A fault stops the import. A warning does not."""

    source: str
    faults: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)

    def fault(self, line: int, text: str) -> None:
        self.faults.append(Finding(self.source, line, text))

    def warn(self, line: int, text: str) -> None:
        self.warnings.append(Finding(self.source, line, text))

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Note a refusal as a fault of this line, and carry on after the block."""
        try:
            yield
        except Refusal as refusal:
            self.fault(line, str(refusal))


def refuse_faults(*files: Findings) -> None:
    if faults := [fault for findings in files for fault in sorted(findings.faults)]:
        raise BadRows(faults)
