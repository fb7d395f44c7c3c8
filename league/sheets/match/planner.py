"""Makes the plan for a file that has been read.

plan         the plan itself: the season as it would be, and what to write
roster       its divisions, teams and pubs. `names` says which team or player is meant
results      what the rows do to matches and cards. `meetings` says which match each is about
games        what they do to a card's games
totals       what goes straight into the tables, and how the secretary's own differ
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy

from league.seasons.models import Season
from league.sheets.match.plan import Plan
from league.sheets.match.results import MatchPlanner
from league.sheets.match.roster import Roster
from league.sheets.match.totals import TablePlanner
from league.sheets.models import remembered
from league.sheets.parse.blocks import Block
from league.sheets.parse.headings import OF_MATCHES, Kind
from league.sheets.parse.reading import Reading
from league.tables.standings import Standings, standings

MOST_TABLES_SHOWN = 12


class Planner:
    """Plans for all that can be. Nothing may be saved while `plan.findings.is_blocked`."""

    def __init__(self, season: Season, reading: Reading, withdrawn: Sequence[str] = ()) -> None:
        season.require_open()
        self.reading, self.withdrawn = reading, withdrawn
        self.plan = plan = Plan(season, deepcopy(reading.findings))
        roster = Roster(plan)
        tables = TablePlanner(roster, reading.blocks)
        for block in self._blocks(Kind.TEAMS):
            for row in roster.respelt(block.entries, are_distinct=True):
                with plan.findings.at(row.line):
                    roster.add_team(row, block.division)
        for block in self._blocks(Kind.SQUADS):
            roster.add_squads(roster.respelt(block.entries), block.division)
        self._matches(MatchPlanner(roster))
        for block in self._blocks(Kind.TOTALS):
            tables.carry_forward(block)
        for block in self._blocks(Kind.ADJUSTMENTS):
            tables.adjust(block)
        for block in self._blocks(Kind.PLAY_OFFS):
            tables.place(block)
        for entrant in () if plan.findings.is_blocked else map(roster.entrant, withdrawn):
            if plan.change(entrant, expunged=True):
                plan.changes.append(f"Struck out the results of {entrant}.")
        tables.warn_of_overlaps()
        self.comparisons = tables.compare(self._blocks(Kind.TABLE))

    @property
    def has_new_answers(self) -> bool:
        return self.plan.findings.choices.lasting != remembered(self.plan.season)

    def _blocks(self, *kinds: Kind) -> Iterator[Block]:
        """Those that have rows. While each is in hand, what is found is said of its sheet."""
        for block in self.reading.blocks:
            if block.kind in kinds and (block.entries or block.matches):
                self.plan.findings = self.plan.findings.on(block.sheet.source, block.sheet.name)
                yield block

    def _matches(self, matches: MatchPlanner) -> None:
        """A fixture list goes before the results that fill it in, and those before their cards."""
        lists = defaultdict(list)
        for block in self._blocks(*OF_MATCHES):
            turn = block.kind == Kind.CARDS, any(row.is_played for row in block.matches)
            lists[turn, self.reading.sheets.index(block.sheet)].append(block)
        for _, blocks in sorted(lists.items()):
            matches.add(blocks)
        matches.finish()

    def standings(self) -> list[Standings]:
        """The main tables as they would be, if the plan moves them."""
        plan, direct = self.plan, (Kind.TOTALS, Kind.ADJUSTMENTS, Kind.PLAY_OFFS)
        has_points = plan and any(block.kind in direct for block in self.reading.blocks)
        if not (plan.changes_results or plan.dropped_matches or has_points):
            return []
        results = plan.outcome()
        return [standings(results, *one) for one in results.tables_called(None)[:MOST_TABLES_SHOWN]]
