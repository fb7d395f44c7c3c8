"""Plans what goes straight into a table: totals carried forward, adjustments and play-offs."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence

from league.common.errors import Refusal
from league.common.names import name_key
from league.seasons.models import Adjustment, CarriedForward, PlayOffPlace
from league.seasons.rulebook import Table, tables_in
from league.seasons.tie_breaks import PLAY_OFF
from league.sheets.bonuses import BONUS, bonuses
from league.sheets.findings import LEAVE, Question
from league.sheets.match.plan import Plan
from league.sheets.parse.blocks import Block, Fate
from league.sheets.parse.cells import wording
from league.sheets.parse.headings import TABLES, Kind, Vocabulary, phrases
from league.sheets.parse.rows import TeamRow, team_key
from scoring.words import quoted

EVERY_TABLE = "all"


class TablePlanner:
    def __init__(self, plan: Plan, words: Vocabulary, blocks: Sequence[Block]) -> None:
        self.plan, self.words, self.rulebook = plan, words, plan.season.rulebook
        self.tables = tables_in(plan.rulebooks)
        self.blocks = [block for block in blocks if block.kind in TABLES and block.entries]
        self.lines: dict[tuple[object, str, str], int] = {}  # by kind of block, table and team

    # The secretary's own table

    def rows_of(self, block: Block) -> Iterator[tuple[Table, TeamRow]]:
        """Each row that is not in doubt, with the table that it is for."""
        findings = self.plan.findings
        usual = None if all(row.table for row in block.entries) else self._table_of(block)
        rows = [row for row in block.entries if row.table or usual]
        for row in self.plan.respelt(rows, are_distinct=True):
            with findings.at(row.line):
                table = self._named_table(row.table) if row.table else usual
                table = table or self.rulebook.table(row.table)
                entrant = self.plan.entrants.get(team_key(row.team))
                if entrant and entrant.competition.rulebook_data:
                    has_one = len(entrant.competition.rulebook.tables) == 1 and not row.table
                    table = entrant.competition.table(None if has_one else table.key)
                if (key := (block.kind, table.key, team_key(row.team))) in self.lines:
                    raise Refusal(f"{row.team} is also on line {self.lines[key]}. Delete one.")
                self.lines[key] = row.line
                yield table, row

    def _named_table(self, title: str, game: str = "") -> Table | None:
        tables, words = self.tables, phrases(title)
        named = [one for one in tables if {wording(one.name), wording(one.key)} & words]
        of_game = [one for one in tables if game and one.sections == (self.words.section(game),)]
        keyed = [one for one in tables if one.key == title]
        return next((found[0] for found in (keyed, named, of_game) if len(found) == 1), None)

    def _title_table(self, block: Block) -> Table | None:
        names = (block.title, block.sheet.name)
        return next(filter(None, (self._named_table(name, block.game) for name in names)), None)

    def _table_of(self, block: Block) -> Table | None:
        """Which of the season's tables a block is. None if it is left out, or in doubt."""
        findings, tables = self.plan.findings, self.tables
        table = self._title_table(block)
        is_generic = len(tables) == 1 and not self.words.game(tables[0].name)
        games = {one.game for one in self.blocks} - {""}
        is_other_game = not table and block.game and not (is_generic and len(games) == 1)
        if not (table or is_other_game) and (len(tables) == 1 or block.kind == Kind.TABLE):
            table = self.rulebook.main_table
        assumed = table.key if table else None
        if any((block.kind, assumed, team_key(team)) in self.lines for team in block.teams):
            assumed = None  # another block is that table already
        if is_other_game and (block.kind == Kind.TABLE or any(map(self._title_table, self.blocks))):
            assumed = LEAVE
        question = Question(
            f"table:{block.key}",
            "Which table is this?",
            {one.key: one.name for one in tables} | {LEAVE: "None: leave it out"},
            f'Put the table\'s name above it, such as "{tables[0].name}", or delete it.',
            assumed=assumed,
            block=block.number,
        )
        answer = findings.ask(block.line, question)
        if answer == LEAVE:
            name = f"The table {quoted(block.name)}" if block.name else "The table here"
            findings.warn(block.line, f"{name} was left out, as it is not one of this season's.")
            for row in block.rows:
                row.fate = Fate.LEFT_OUT
        return next((one for one in tables if one.key == answer), None)

    def carry_forward(self, block: Block) -> None:
        """With no date given, changed totals stand for every match before today."""
        plan, findings = self.plan, self.plan.findings
        chosen = dt.date.fromisoformat(findings.choices.up_to) if findings.choices.up_to else None
        yesterday = plan.season.league.today() - dt.timedelta(days=1)
        for table, row in self.rows_of(block):
            with findings.at(row.line):
                figures = _figures(row)
                if _is_too_many(table, figures):
                    text = f"{row.team} has more points than the rules give for those results."
                    findings.warn(row.line, text)
                [entrant] = plan.place([row.team], row.division, block.division)
                held = plan.stored.carried_forward[entrant.pk]
                old = next((one for one in held if one.table == table.key), None)
                same = old and all(getattr(old, name) == figures[name] for name in figures)
                up_to = row.date or chosen or (old.up_to if old and same else yesterday)
                if old is None:
                    new = CarriedForward(entrant=entrant, table=table.key, up_to=up_to, **figures)
                    held.append(plan.add(new, "carried-forward total"))
                elif plan.change(old, up_to=up_to, **figures):
                    plan.changes.append(f"Changed what {entrant} carries forward in {table.name}.")
                else:
                    plan.unchanged += 1

    def warn_of_overlaps(self, block: Block) -> None:
        """Once everything else is planned: whatever the totals may count already."""
        results, findings = self.plan.outcome(), self.plan.turn_to(block)
        played = [fixture for fixture in results.played if not fixture.is_cup]
        ends = ((f.date, one.up_to) for f in played for one in results.carried_forward[f.home_id])
        if any(fixture.date is None for fixture in played):
            findings.warn(0, "Results with no date count on top of these totals.")
        if any(date and up_to and date <= up_to for date, up_to in ends):
            findings.warn(0, "These totals take the place of the results up to their date.")
        if any(results.adjustments.values()) and "up to" not in block.columns:
            findings.warn(0, "Points given or taken away count on top of these totals.")

    # Adjustments and play-offs

    def adjust(self, block: Block) -> None:
        """Give the season the adjustments that it does not have already."""
        plan, findings, wanted = self.plan, self.plan.findings, defaultdict(list)
        for row in plan.respelt(block.entries):
            with findings.at(row.line):
                entrant, key = plan.entrant(row.team), row.table.casefold()
                every = [table for table in entrant.competition.rulebook.tables if table.sections]
                for table in every if key == EVERY_TABLE else [entrant.competition.table(key)]:
                    wanted[entrant, table.key].append(row)
        has_bonuses = any(row.reason == BONUS for row in block.entries)
        earned = {found[:2] for found in bonuses(plan.outcome())} if has_bonuses else set()
        for (entrant, key), listed in wanted.items():
            held = plan.stored.adjustments[entrant.pk]
            unlisted, new = [one for one in held if one.table == key], []
            for row in listed:
                if same := next((one for one in unlisted if _is_same(row, one)), None):
                    unlisted.remove(same)
                elif not (row.reason == BONUS and (entrant, key) in earned):  # on its own cards
                    new.append(row)
            for row in (row for row in new if not self._is_an_edit(row, unlisted)):
                details = {"points": row.points, "reason": row.reason, "date": row.date}
                held.append(
                    plan.add(Adjustment(entrant=entrant, table=key, **details), "adjustment")
                )

    def _is_an_edit(self, row: TeamRow, unlisted: list[Adjustment]) -> bool:
        """A row that was reworded, or given other points or another date, must not count twice."""
        plan, reason = self.plan, name_key(row.reason)
        alike = (
            one for one in unlisted if one.points == row.points or name_key(one.reason) == reason
        )
        if (old := next(alike, None)) is None:
            return False
        question = Question(
            f"adjustment:{old.pk}:{row.points}:{row.reason}:{row.date}",
            f"{row.team} already has {old.points:+} for {quoted(old.reason)}, and "
            f"{row.points:+} for {quoted(row.reason)} may be the same adjustment.",
            {"same": "The same one: correct it", "another": "Another one: keep both"},
            "Keep the earlier row as it was, and put a further one on a row of its own.",
        )
        if (answer := plan.findings.ask(row.line, question)) == "same":
            unlisted.remove(old)
            plan.change(old, points=row.points, reason=row.reason, date=row.date or old.date)
            plan.changes.append(f"Corrected an adjustment of {row.team} to {row.points:+}.")
        return answer != "another"

    def place(self, block: Block) -> None:
        plan, findings = self.plan, self.plan.findings
        for row in block.entries:
            with findings.at(row.line):
                entrant = plan.entrant(row.team)
                table = entrant.competition.table(row.table)
                held = plan.stored.play_off_places[entrant.pk]
                old = next((one for one in held if one.table == table.key), None)
                if old is None:
                    new = PlayOffPlace(entrant=entrant, table=table.key, place=row.place)
                    held.append(plan.add(new, "play-off place"))
                elif plan.change(old, place=row.place):
                    plan.changes.append(f"Changed the play-off place of {entrant}.")
                if PLAY_OFF not in table.tie_breaks:
                    text = "It will count once a play-off is one of the tie-breaks."
                    findings.warn(row.line, text)


def _is_same(row: TeamRow, old: Adjustment) -> bool:
    same_day = row.date in (None, old.date)
    return same_day and (row.points, name_key(row.reason)) == (old.points, name_key(old.reason))


def _is_too_many(table: Table, figures: dict[str, int]) -> bool:
    """Whether its points are more than the rules give, where the figures are enough to tell."""
    scheme = table.scheme
    if not table.sections or scheme.per_game or scheme.per_leg or scheme.per_feat:
        return False
    most = scheme.win * figures["won"] + scheme.draw * figures["drawn"]
    return figures["points"] > most + (scheme.loss + scheme.close_loss) * figures["lost"]


def _figures(row: TeamRow) -> dict[str, int]:
    """One of won, drawn and lost may be left for the others to give."""
    given = row.figures
    outcomes = {name: given.get(name, 0) for name in ("won", "drawn", "lost")}
    missing = [name for name in outcomes if name not in given]
    rest = given.get("played", sum(outcomes.values())) - sum(outcomes.values())
    if rest > 0 and (len(missing) == 1 or missing == ["drawn", "lost"]):
        outcomes[missing[-1]] = rest
    elif rest:
        raise Refusal(
            f"{row.team} played {given['played']}, but won, drawn and lost add up to "
            f"{sum(outcomes.values())}. Correct them, or add their columns."
        )
    games = {"games_for": given.get("for", 0), "games_against": given.get("against", 0)}
    return outcomes | games | {"points": given["points"]}
