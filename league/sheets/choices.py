"""What a person has said about a file, where it was not understood or could not be."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from league.sheets.reading.kinds import Kind

# Questions whose answers hold for every sheet, and for next week's copy of this one.
LASTING = ("team:", "player:", "absent:", "note:")


@dataclass
class Choices:
    """Plain values, since they are stored with the file. Most are keyed by the sheet's name."""

    expects: str = ""  # what to take a sheet for, if nothing on it says
    kinds: dict[str, str] = field(default_factory=dict)
    columns: dict[str, dict[str, int]] = field(default_factory=dict)
    divisions: dict[str, str] = field(default_factory=dict)
    answers: dict[str, dict[str, str]] = field(default_factory=dict)
    lasting: dict[str, str] = field(default_factory=dict)
    up_to: str = ""  # the last date that carried-forward totals cover

    @property
    def expected(self) -> Kind | None:
        return Kind(self.expects) if self.expects else None

    def kind_of(self, sheet: str) -> Kind | None:
        return Kind(self.kinds[sheet]) if sheet in self.kinds else None

    def answers_for(self, sheet: str) -> Mapping[str, str]:
        return self.lasting | self.answers.get(sheet, {})

    def answer(self, sheet: str, question: str, answer: str) -> None:
        lasts = question.startswith(LASTING)
        (self.lasting if lasts else self.answers.setdefault(sheet, {}))[question] = answer
