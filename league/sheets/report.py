"""What an import did, or would do."""

from collections import Counter
from dataclasses import dataclass, field

from league.sheets.findings import Finding
from scoring.words import counted


@dataclass
class Report:
    added: Counter[str] = field(default_factory=Counter)  # by noun: team, result...
    changes: list[str] = field(default_factory=list)  # each is worth a person's glance
    unchanged: int = 0
    warnings: list[Finding] = field(default_factory=list)

    def summary(self) -> list[str]:
        lines = list(self.changes)
        if added := [counted(number, noun) for noun, number in self.added.items()]:
            lines.append(f"Added {', '.join(added)}.")
        if not lines:
            lines.append("Nothing changed.")
        if self.unchanged:
            lines.append(f"Already up to date: {counted(self.unchanged, 'row')}.")
        return lines
