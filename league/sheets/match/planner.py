"""Makes the plan for a file that has been read.

plan         the plan itself, with the teams, pubs and divisions that it would add
names        which team a name means, and `players` which player
meetings     which match a row is about
results      what the rows would do to matches and cards, and `games` to a card's games
totals       what they would put straight into the tables
comparisons  how the secretary's own table differs
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from league.common.names import name_key
from league.seasons.models import Season
from league.seasons.rulebook import Table, sections_in
from league.sheets.match.comparisons import compare
from league.sheets.match.games import GamePlanner
from league.sheets.match.plan import Plan
from league.sheets.match.players import Squads
from league.sheets.match.results import MatchPlanner
from league.sheets.match.totals import TablePlanner
from league.sheets.parse.blocks import Block
from league.sheets.parse.headings import OF_MATCHES, Kind, Vocabulary
from league.sheets.parse.reading import Reading
from league.sheets.parse.rows import TeamRow
from league.tables.standings import Standings, standings

MOST_TABLES_SHOWN = 12


class Planner:
    """Plans for all that can be. Nothing may be saved while `plan.findings` has obstacles."""

    def __init__(self, season: Season, reading: Reading, withdrawn: Sequence[str] = ()) -> None:
        season.require_open()
        self.reading, self.plan = reading, Plan(season, reading.findings.copy())
        self.words, self.squads = Vocabulary(sections_in(self.plan.rulebooks)), Squads(self.plan)
        self.tables = TablePlanner(self.plan, self.words, reading.blocks)
        self.compared: dict[Table, dict[str, TeamRow]] = defaultdict(dict)
        self._take({Kind.TEAMS: self._teams, Kind.SQUADS: self._squads})
        self._matches()
        self._take({Kind.TOTALS: self.tables.carry_forward, Kind.ADJUSTMENTS: self.tables.adjust})
        self._take({Kind.PLAY_OFFS: self.tables.place, Kind.TABLE: self._table_to_compare})
        if not self.plan.findings.obstacles():
            self._finish(withdrawn)

    def _blocks(self, *kinds: Kind) -> list[Block]:
        blocks = (block for block in self.reading.blocks if block.entries or block.matches)
        return [block for block in blocks if block.kind in kinds]

    def _take(self, steps: Mapping[Kind, Callable[[Block], None]]) -> None:
        for kind, step in steps.items():
            for block in self._blocks(kind):
                self.plan.turn_to(block)
                step(block)

    def _teams(self, block: Block) -> None:
        for row in self.plan.respelt(block.entries, are_distinct=True):
            with self.plan.findings.at(row.line):
                self.plan.add_team(row, block.division)

    def _squads(self, block: Block) -> None:
        plan, rows, listed = self.plan, self.plan.respelt(block.entries), defaultdict(list)
        for row in rows:
            listed[name_key(row.team)].append(name_key(row.player))
        for row in rows:
            with plan.findings.at(row.line):
                team = plan.team_of(*plan.place([row.team], row.division, block.division))
                signed = len(plan.new_players)
                self.squads.player(team, row.player, row.line, listed[name_key(row.team)])
                plan.unchanged += signed == len(plan.new_players)

    def _matches(self) -> None:
        """A fixture list goes before the results that fill it in, and those before their cards."""
        lists = defaultdict(list)
        for block in self._blocks(*OF_MATCHES):
            turn = block.kind == Kind.CARDS, any(row.is_played for row in block.matches)
            lists[turn, self.reading.sheets.index(block.sheet)].append(block)
        if lists:
            matches = MatchPlanner(self.plan, self.words, GamePlanner(self.plan, self.squads))
            for _, blocks in sorted(lists.items()):
                matches.add(blocks)
            matches.finish()

    def _table_to_compare(self, block: Block) -> None:
        for table, row in self.tables.rows_of(block):
            self.compared[table][name_key(row.team)] = row

    def _finish(self, withdrawn: Sequence[str]) -> None:
        plan = self.plan
        for entrant in map(plan.entrant, withdrawn):
            if plan.change(entrant, expunged=True):
                plan.changes.append(f"Struck out the results of {entrant}.")
        for block in self._blocks(Kind.TOTALS)[:1]:
            self.tables.warn_of_overlaps(block)
        plan.comparisons = [compare(plan.outcome(), *one) for one in self.compared.items()]

    def standings(self) -> list[Standings]:
        """The main tables as they would be, if the plan moves them."""
        plan, direct = self.plan, self._blocks(Kind.TOTALS, Kind.ADJUSTMENTS, Kind.PLAY_OFFS)
        if not (plan.cards or plan.dropped_cards or plan.dropped_matches or (plan and direct)):
            return []
        results = plan.outcome()
        return [standings(results, *one) for one in results.tables_called(None)[:MOST_TABLES_SHOWN]]
