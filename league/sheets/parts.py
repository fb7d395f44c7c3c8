"""What a file was understood to hold, sheet by sheet."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from league.common.names import name_key
from league.sheets.findings import Findings
from league.sheets.reading.columns import Sections
from league.sheets.reading.kinds import LISTINGS, Kind
from league.sheets.reading.matches import ResultRow
from league.sheets.reading.rows import Layout, Row
from league.sheets.reading.teams import TeamRow


@dataclass(frozen=True)
class Context:
    """What the season can tell a reader."""

    season: str = ""  # its name gives a date its missing year
    sections: Sections = ()
    teams: Collection[str] = ()  # name keys
    has_results: bool = False


@dataclass
class Part:
    """One sheet."""

    name: str
    kind: Kind
    rows: Sequence[Row]
    layout: Layout
    findings: Findings
    key: Sequence[TeamRow] = ()  # to its team numbers
    division: str = ""  # for teams that are in none yet
    matches: list[ResultRow] = field(default_factory=list)

    @property
    def teams(self) -> set[str]:
        """The name keys of those that it gives matches, pubs or totals for."""
        if self.kind in (Kind.TEAMS, Kind.TABLE, Kind.TOTALS):
            records = LISTINGS[self.kind].records(self.rows, self.layout)
            return {name_key(one["team"]) for one in records if len(one.row.filled) > 1} - {""}
        return {team for row in self.matches for team in row.pairing}

    @property
    def moves_table(self) -> bool:
        played = any(row.is_played for row in self.matches)
        return played or self.kind in (Kind.TOTALS, Kind.ADJUSTMENTS, Kind.PLAY_OFFS)

    @property
    def needs_columns(self) -> bool:
        """Its trouble is with the whole sheet, or with so many rows that a column is misread."""
        lines = {fault.line for fault in self.findings.faults}
        return 0 in lines or len(lines) * 2 >= len(self.rows) > 0
