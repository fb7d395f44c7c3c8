"""Makes the plan for a file that has been read.

plan      the plan itself, with the teams, pubs, divisions and players that it would add
names     which team or player a name means
meetings  which match a row is about
results   what the rows would do to matches and cards
totals    what they would do to the tables
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from league.common.names import name_key
from league.seasons.models import Season
from league.seasons.rulebook import sections_in
from league.sheets.findings import Findings
from league.sheets.match.names import ONE_LIST, Mention
from league.sheets.match.plan import Plan
from league.sheets.match.results import MatchPlanner
from league.sheets.match.totals import TablePlanner
from league.sheets.parse.headings import Kind, Vocabulary
from league.sheets.parse.lists import AdjustmentRow, PlaceRow, PlayerRow, TeamRow
from league.sheets.parse.reading import Part, Reading
from league.tables.standings import Standings, standings

MOST_TABLES_SHOWN = 12


class Planner:
    """Plans for all that can be. Nothing may be saved while `plan.findings` has obstacles."""

    def __init__(self, season: Season, reading: Reading, withdrawn: Sequence[str] = ()) -> None:
        season.require_open()
        self.reading, self.plan = reading, Plan(season, reading.findings.copy())
        self.words = Vocabulary(sections_in(self.plan.rulebooks))
        self.tables = TablePlanner(self.plan, self.words, reading.parts)
        for part in self._parts(Kind.TEAMS):
            self._teams(part)
        for part in self._parts(Kind.SQUADS):
            self._squads(part)
        self._matches()
        for part in self._parts(Kind.TOTALS):
            self.tables.carry_forward(part, self._about(part))
        for part in self._parts(Kind.ADJUSTMENTS):
            self.tables.adjust(part.rows(AdjustmentRow), self._about(part))
        for part in self._parts(Kind.PLAY_OFFS):
            self.tables.place(part.rows(PlaceRow), self._about(part))
        for part in self._parts(Kind.TABLE):
            self.tables.note_to_compare(part, self._about(part))
        if not self.plan.findings.obstacles():
            self._finish(withdrawn)

    def _parts(self, *kinds: Kind) -> list[Part]:
        parts = (part for part in self.reading.parts if part.entries or part.matches)
        return [part for part in parts if part.block.kind in kinds]

    def _about(self, part: Part) -> Findings:
        return self.reading.about(part, self.plan.findings)

    def _teams(self, part: Part) -> None:
        rows, findings = part.rows(TeamRow), self._about(part)
        spelt = self.plan.spelling([Mention(r.line, [r.team], ONE_LIST) for r in rows], findings)
        for row in rows:
            with findings.at(row.line):
                if team := spelt(row.team):
                    self.plan.add_team(replace(row, team=team), part.block.division)

    def _squads(self, part: Part) -> None:
        plan, rows, findings = self.plan, part.rows(PlayerRow), self._about(part)
        spelt = plan.spelling([Mention(row.line, [row.team]) for row in rows], findings)
        squads = defaultdict(list)
        for row in rows:
            squads[name_key(spelt(row.team))].append(name_key(row.name))
        for row in rows:
            with findings.at(row.line):
                if team := spelt(row.team):
                    plan.team_of(*plan.place([team], row.division, part.block.division))
                    key, signed = name_key(team), len(plan.new_players)
                    plan.player(plan.teams[key], row.name, row.line, findings, squads[key])
                    plan.unchanged += signed == len(plan.new_players)

    def _matches(self) -> None:
        """A fixture list goes before the results that fill it in, and those before their cards."""
        lists = defaultdict(list)
        for part in self._parts(Kind.RESULTS, Kind.CARDS):
            turn = part.block.kind == Kind.CARDS, any(row.is_played for row in part.matches)
            lists[turn, self.reading.sheets.index(part.block.sheet)].append(part)
        if lists:
            matches = MatchPlanner(self.plan, self.words)
            for _, parts in sorted(lists.items()):
                matches.add(parts, self._about(parts[0]))
            matches.finish(self._about(parts[0]))

    def _finish(self, withdrawn: Sequence[str]) -> None:
        for entrant in map(self.plan.entrant, withdrawn):
            if self.plan.change(entrant, expunged=True):
                self.plan.changes.append(f"Struck out the results of {entrant}.")
        for part in self._parts(Kind.TOTALS)[:1]:
            self.tables.warn_of_overlaps(part.block, self._about(part))
        self.plan.comparisons = list(self.tables.comparisons())

    def standings(self) -> list[Standings]:
        """The main tables as they would be, if the plan moves them."""
        plan = self.plan
        has_scores = plan.cards or plan.dropped_cards or plan.dropped_matches
        if not (
            has_scores or (plan and self._parts(Kind.TOTALS, Kind.ADJUSTMENTS, Kind.PLAY_OFFS))
        ):
            return []
        results = self.tables.outcome()
        return [standings(results, *one) for one in results.tables_called(None)[:MOST_TABLES_SHOWN]]
