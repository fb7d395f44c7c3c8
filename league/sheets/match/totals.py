"""Plans what goes straight into a table: totals carried forward, adjustments and play-offs.

It also works out the tables that a plan would lead to, and compares the secretary's own with them.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from league.cards.scoreline import scoreline_of
from league.common.errors import Refusal
from league.common.names import name_key
from league.fixtures.models import Match
from league.seasons.models import Adjustment, CarriedForward, Competition, Entrant, PlayOffPlace
from league.seasons.rulebook import Table, tables_in
from league.seasons.tie_breaks import PLAY_OFF
from league.sheets.bonuses import BONUS, bonuses
from league.sheets.findings import LEAVE, Findings, Question
from league.sheets.match.names import ONE_LIST, Mention
from league.sheets.match.plan import Comparison, Difference, Plan
from league.sheets.parse.blocks import Block, Fate
from league.sheets.parse.cells import wording
from league.sheets.parse.headings import Kind, Vocabulary, phrases
from league.sheets.parse.lists import AdjustmentRow, PlaceRow, TotalsRow
from league.sheets.parse.reading import Part
from league.sheets.parse.results import team_key
from league.tables.results import Fixture, SeasonResults, read_season
from league.tables.standings import Row, standings
from scoring.words import quoted

EVERY_TABLE = "all"
HINTS = (  # the first that applies explains the rest
    ({"played"}, "A result is missing from one of the two, or is counted twice."),
    ({"won", "drawn", "lost", "for", "against"}, "A score differs: check this team’s results."),
    ({"points"}, "The results agree, so look for a deduction, or at the points in the rules."),
    ({"position"}, "The figures agree, so look at the teams nearby, or at the tie-breaks."),
)


class TablePlanner:
    def __init__(self, plan: Plan, words: Vocabulary, parts: Sequence[Part]) -> None:
        self.plan, self.words, self.rulebook = plan, words, plan.season.rulebook
        self.tables = tables_in(plan.rulebooks)
        self.blocks = [part.block for part in parts if part.rows(TotalsRow)]
        self.lines: dict[tuple[object, str, str], int] = {}  # by kind of block, table and team
        self.compared: dict[Table, dict[str, TotalsRow]] = defaultdict(dict)

    @cached_property
    def stored(self) -> SeasonResults:
        """The season as it is. Its adjustments and the like are edited in place by the plan."""
        return read_season(self.plan.season)

    def outcome(self) -> SeasonResults:
        """The season as it would be."""
        plan, stored = self.plan, self.stored
        ours = {entrant.pk: entrant for entrant in plan.entrants.values()}
        entrants = {entrant.pk: entrant for entrant in stored.entrants} | ours
        fixtures, blank = {fixture.id: fixture for fixture in stored.fixtures}, scoreline_of([])
        for match in (*plan.new[Match], *(row for row in plan.edited if isinstance(row, Match))):
            sides = match.home_id, match.away_id, match.home, match.away
            new = Fixture(
                match.pk, None, *sides, None, None, match.rulebook.format, blank, False, False
            )
            if match.pk < 0 or match.pk in fixtures:
                fixture = fixtures.get(match.pk, new)
                fixtures[match.pk] = replace(
                    fixture, date=match.date, planned_for=match.planned_for
                )
        results = {pk: change.result.counting for pk, change in plan.cards.items()}
        results |= {match.pk: [] for match in plan.dropped_cards}
        for pk, scores in results.items():
            if pk in fixtures:
                line = scoreline_of(scores)
                fixtures[pk] = replace(fixtures[pk], scoreline=line, played=bool(scores), mark="")
        for match in plan.dropped_matches:
            fixtures.pop(match.pk, None)
        if any(isinstance(row, Entrant) for row in plan.edited):
            for pk, one in fixtures.items():
                fixtures[pk] = replace(one, home=entrants[one.home_id], away=entrants[one.away_id])
        return replace(
            stored,
            competitions=[*stored.competitions, *plan.new[Competition]],
            entrants=sorted(entrants.values(), key=lambda entrant: entrant.name.casefold()),
            fixtures=sorted(fixtures.values(), key=lambda fixture: fixture.night or dt.date.max),
        )

    def _add(self, held: dict[int, list[Any]], row: Any, noun: str) -> None:
        held[row.entrant_id].append(self.plan.add(row, noun))

    # The secretary's own table

    def _table_rows(self, part: Part, findings: Findings) -> Iterator[tuple[Table, str, TotalsRow]]:
        """Each row that is not in doubt, with its table and its team's name."""
        block, rows = part.block, part.rows(TotalsRow)
        table = None if all(row.table for row in rows) else self._table_of(part, findings)
        rows = [row for row in rows if row.table or table]
        spelt = self.plan.spelling(
            [Mention(row.line, [row.team], ONE_LIST) for row in rows], findings
        )
        for row in rows:
            with findings.at(row.line):
                own = table
                if row.table:
                    own = self._named_table(row.table) or self.rulebook.table(row.table)
                if own and (team := spelt(row.team)):
                    entrant = self.plan.entrants.get(team_key(team))
                    if entrant and entrant.competition.rulebook_data:
                        has_one = len(entrant.competition.rulebook.tables) == 1 and not row.table
                        own = entrant.competition.table(None if has_one else own.key)
                    key = block.kind, own.key, name_key(team)
                    if key in self.lines:
                        raise Refusal(f"{team} is also on line {self.lines[key]}. Delete one.")
                    self.lines[key] = row.line
                    yield own, team, row

    def _named_table(self, title: str, game: str = "") -> Table | None:
        tables, words = self.tables, phrases(title)
        named = [one for one in tables if {wording(one.name), wording(one.key)} & words]
        of_game = [one for one in tables if game and one.sections == (self.words.section(game),)]
        keyed = [one for one in tables if one.key == title]
        return next((found[0] for found in (keyed, named, of_game) if len(found) == 1), None)

    def _title_table(self, block: Block) -> Table | None:
        names = (block.title, block.sheet.name)
        return next(filter(None, (self._named_table(name, block.game) for name in names)), None)

    def _table_of(self, part: Part, findings: Findings) -> Table | None:
        """Which of the season's tables a block is. None if it is left out, or in doubt."""
        block, tables = part.block, self.tables
        table = self._title_table(block)
        is_generic = len(tables) == 1 and not self.words.game(tables[0].name)
        games = {one.game for one in self.blocks} - {""}
        is_other_game = not table and block.game and not (is_generic and len(games) == 1)
        if not (table or is_other_game) and (len(tables) == 1 or block.kind == Kind.TABLE):
            table = self.rulebook.main_table
        is_taken = table and any(
            (block.kind, table.key, name_key(t)) in self.lines for t in part.teams
        )
        assumed = table.key if table and not is_taken else None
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

    def carry_forward(self, part: Part, findings: Findings) -> None:
        """With no date given, changed totals stand for every match before today."""
        plan, chosen = self.plan, findings.choices.up_to
        yesterday = plan.season.league.today() - dt.timedelta(days=1)
        for table, team, row in self._table_rows(part, findings):
            with findings.at(row.line):
                figures = _figures(row)
                given = row.up_to or (dt.date.fromisoformat(chosen) if chosen else None)
                if _is_too_many(table, figures):
                    findings.warn(
                        row.line, f"{team} has more points than the rules give for those results."
                    )
                [entrant] = plan.place([team], row.division, part.block.division)
                held = self.stored.carried_forward
                old = next((one for one in held[entrant.pk] if one.table == table.key), None)
                if old is None:
                    new = CarriedForward(
                        entrant=entrant, table=table.key, up_to=given or yesterday, **figures
                    )
                    self._add(held, new, "carried-forward total")
                    continue
                same = all(getattr(old, name) == number for name, number in figures.items())
                if plan.change(old, up_to=given or (old.up_to if same else yesterday), **figures):
                    plan.changes.append(f"Changed what {entrant} carries forward in {table.name}.")
                else:
                    plan.unchanged += 1

    def warn_of_overlaps(self, block: Block, findings: Findings) -> None:
        """Once everything else is planned: whatever the totals may count already."""
        results = self.outcome()
        played = [fixture for fixture in results.played if not fixture.is_cup]
        covered = (
            (f.date, one.up_to) for f in played for one in results.carried_forward[f.home_id]
        )
        if any(fixture.date is None for fixture in played):
            findings.warn(0, "Results with no date count on top of these totals.")
        if any(date and up_to and date <= up_to for date, up_to in covered):
            findings.warn(0, "These totals take the place of the results up to their date.")
        if any(results.adjustments.values()) and "up to" not in block.columns:
            findings.warn(0, "Points given or taken away count on top of these totals.")

    def note_to_compare(self, part: Part, findings: Findings) -> None:
        for table, team, row in self._table_rows(part, findings):
            self.compared[table][name_key(team)] = row

    def comparisons(self) -> Iterator[Comparison]:
        for table, theirs in self.compared.items():
            comparison, results = Comparison(f"{table.name} table"), self.outcome()
            for division in (one for one in results.divisions if table in one.rulebook.tables):
                rows = standings(results, division, table).rows
                ours = {name_key(row.entrant.name): row for row in rows}
                for key, row in ours.items() if ours.keys() & theirs.keys() else ():
                    difference = _difference(row, theirs.pop(key, None))
                    comparison.differences += [difference] if difference else []
                    comparison.agreeing += not difference
            comparison.differences += [
                Difference(
                    row.team, "Only in your table.", "Import its results, or change its name."
                )
                for row in theirs.values()
            ]
            yield comparison

    # Adjustments and play-offs

    def adjust(self, rows: Sequence[AdjustmentRow], findings: Findings) -> None:
        """Give the season the adjustments that it does not have already."""
        plan, wanted = self.plan, defaultdict(list)
        spelt = plan.spelling([Mention(row.line, [row.team]) for row in rows], findings)
        for row in rows:
            with findings.at(row.line):
                if team := spelt(row.team):
                    entrant, key = plan.entrant(team), row.table.casefold()
                    division = entrant.competition
                    every = [table for table in division.rulebook.tables if table.sections]
                    for table in every if key == EVERY_TABLE else [division.table(key)]:
                        wanted[entrant, table.key].append(row)
        has_bonuses = any(row.reason == BONUS for row in rows)
        earned = {found[:2] for found in bonuses(self.outcome())} if has_bonuses else set()
        for (entrant, key), listed in wanted.items():
            unlisted = [one for one in self.stored.adjustments[entrant.pk] if one.table == key]
            new = []
            for row in listed:
                if same := next((one for one in unlisted if _is_same(row, one)), None):
                    unlisted.remove(same)
                elif not (row.reason == BONUS and (entrant, key) in earned):  # on its own cards
                    new.append(row)
            for row in new:
                if not self._is_an_edit(row, unlisted, findings):
                    details = {"points": row.points, "reason": row.reason, "date": row.date}
                    adjustment = Adjustment(entrant=entrant, table=key, **details)
                    self._add(self.stored.adjustments, adjustment, "adjustment")

    def _is_an_edit(
        self, row: AdjustmentRow, unlisted: list[Adjustment], findings: Findings
    ) -> bool:
        """A row that was reworded, or given other points or another date, must not count twice."""
        for old in unlisted:
            if old.points == row.points or name_key(old.reason) == name_key(row.reason):
                question = Question(
                    f"adjustment:{old.pk}:{row.points}:{row.reason}:{row.date}",
                    f"{row.team} already has {old.points:+} for {quoted(old.reason)}, and "
                    f"{row.points:+} for {quoted(row.reason)} may be the same adjustment.",
                    {"same": "The same one: correct it", "another": "Another one: keep both"},
                    "Keep the earlier row as it was, and put a further one on a row of its own.",
                )
                answer = findings.ask(row.line, question)
                if answer == "same":
                    unlisted.remove(old)
                    self.plan.change(
                        old, points=row.points, reason=row.reason, date=row.date or old.date
                    )
                    self.plan.changes.append(
                        f"Corrected an adjustment of {row.team} to {row.points:+}."
                    )
                return answer != "another"
        return False

    def place(self, rows: Sequence[PlaceRow], findings: Findings) -> None:
        held = self.stored.play_off_places
        for row in rows:
            with findings.at(row.line):
                entrant = self.plan.entrant(row.team)
                table = entrant.competition.table(row.table)
                old = next((one for one in held[entrant.pk] if one.table == table.key), None)
                if old is None:
                    new = PlayOffPlace(entrant=entrant, table=table.key, place=row.place)
                    self._add(held, new, "play-off place")
                elif self.plan.change(old, place=row.place):
                    self.plan.changes.append(f"Changed the play-off place of {entrant}.")
                if PLAY_OFF not in table.tie_breaks:
                    findings.warn(
                        row.line, "It will count once a play-off is one of the tie-breaks."
                    )


def _is_same(row: AdjustmentRow, old: Adjustment) -> bool:
    same_day = row.date in (None, old.date)
    return same_day and (row.points, name_key(row.reason)) == (old.points, name_key(old.reason))


def _is_too_many(table: Table, figures: dict[str, int]) -> bool:
    """Whether its points are more than the rules give, where the figures are enough to tell."""
    scheme = table.scheme
    if not table.sections or scheme.per_game or scheme.per_leg or scheme.per_feat:
        return False
    most = scheme.win * figures["won"] + scheme.draw * figures["drawn"]
    return figures["points"] > most + (scheme.loss + scheme.close_loss) * figures["lost"]


def _figures(row: TotalsRow) -> dict[str, int]:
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


def _difference(ours: Row, theirs: TotalsRow | None) -> Difference | None:
    name, record = ours.entrant.name, ours.record
    if theirs is None:
        return Difference(name, "Not in your table.", "Has it withdrawn?")
    figures = {key: getattr(record, key) for key in ("played", "won", "drawn", "lost", "points")}
    figures |= {"for": record.games_for, "against": record.games_against}
    if not ours.shared:  # their table may list level teams in any order
        figures["position"] = ours.position
    differing = {
        key: f"{key.capitalize()}: {number} in yours, {figures[key]} here."
        for key, number in theirs.figures.items()
        if figures.get(key, number) != number
    }
    hints = (hint for keys, hint in HINTS if keys & differing.keys())
    return Difference(name, " ".join(differing.values()), next(hints)) if differing else None
