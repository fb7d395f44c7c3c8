"""The secretary's own table, carried forward or compared, and adjustments and play-offs."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from league.common.errors import Refusal
from league.common.names import name_key
from league.fixtures.values import day_and_year
from league.seasons.models import Adjustment, CarriedForward, Entrant, PlayOffPlace
from league.seasons.rulebook import Table, sections_in, tables_in
from league.seasons.tie_breaks import PLAY_OFF
from league.sheets.findings import LEAVE, Question
from league.sheets.match.roster import Roster
from league.sheets.parse.blocks import Block, Fate
from league.sheets.parse.cells import wording
from league.sheets.parse.headings import TABLES, Kind, Vocabulary, phrases
from league.sheets.parse.rows import TeamRow, team_key
from league.tables.results import SeasonResults
from league.tables.standings import Row, standings
from scoring.words import counted, quoted

EVERY_TABLE = "all"
BONUS = "Bonus points for high scores and finishes"
HINTS = (  # the first that applies explains the rest
    ({"played"}, "A result is missing from one of the two, or is counted twice."),
    ({"won", "drawn", "lost", "for", "against"}, "A score differs: check this team’s results."),
    ({"points"}, "The results agree, so look for a deduction, or at the points in the rules."),
    ({"position"}, "The figures agree, so look at the teams nearby, or at the tie-breaks."),
)


class Comparison(NamedTuple):
    title: str
    verdict: str
    differences: list[tuple[str, str, str]]  # a team, their figures beside ours, and a hint


class TablePlanner:
    def __init__(self, roster: Roster, blocks: Sequence[Block]) -> None:
        self.plan, self.roster, self.tables = roster.plan, roster, tables_in(roster.rulebooks)
        self.words = Vocabulary(sections_in(roster.rulebooks))
        self.blocks = [block for block in blocks if block.kind in TABLES and block.entries]
        self.lines: dict[tuple[object, str, object], int] = {}  # by kind of block, table and team

    # The secretary's own table

    def rows_of(self, block: Block) -> Iterator[tuple[Table, TeamRow, Entrant | None]]:
        """Each row that is not in doubt, with its table and, if the season has it, its entrant."""
        usual = None if all(row.table for row in block.entries) else self._table_of(block)
        rows = [row for row in block.entries if row.table or usual]
        for row in self.roster.respelt(rows, are_distinct=True):
            with self.plan.findings.at(row.line):
                table = self._named_table(row.table) if row.table else usual
                table = table or self.plan.season.rulebook.table(row.table)
                if block.kind == Kind.TOTALS:
                    self.roster.place(row.line, [row.team], row.division, block.division)
                entrant = self.roster.find(row.team, row.division or block.division)
                if entrant and entrant.competition.rulebook_data:
                    has_one = len(entrant.competition.rulebook.tables) == 1 and not row.table
                    table = entrant.competition.table(None if has_one else table.key)
                if (key := (block.kind, table.key, entrant or row.team)) in self.lines:
                    raise Refusal(f"{row.team} is also on line {self.lines[key]}. Delete one.")
                self.lines[key] = row.line
                yield table, row, entrant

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
            table = self.plan.season.rulebook.main_table
        assumed = table.key if table else None
        taken = {team_key(str(team)) for *of, team in self.lines if of == [block.kind, assumed]}
        if taken.intersection(map(team_key, block.teams)):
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
        for table, row, entrant in self.rows_of(block):
            with findings.at(row.line):
                new = CarriedForward(entrant=entrant, table=table.key)
                figures, held = _figures(row), plan.stored.carried_forward[new.entrant_id]
                if entrant and "up to" not in block.columns:  # or it is our own download
                    self._check_points(block, row, entrant.competition.rulebook.parts(table))
                same = (one for one in held if figures.items() <= vars(one).items())
                kept = next((one.up_to for one in same if one.table == table.key), yesterday)
                up_to = row.date or chosen or kept
                self._put(held, new, "carried-forward total", up_to=up_to, **figures)

    def _check_points(self, block: Block, row: TeamRow, parts: Sequence[Table]) -> None:
        """Too many show that later results would be scored by other rules than these were."""
        scheme, figures = parts[0].scheme, _figures(row)
        won, drawn, lost, games = (figures[key] for key in ("won", "drawn", "lost", "games_for"))
        is_unknown = scheme.per_leg or scheme.per_feat or (scheme.per_game and not games)
        most = won * scheme.win + drawn * scheme.draw + games * scheme.per_game
        most += lost * (scheme.loss + max(scheme.close_loss, 0))
        if won + drawn + lost and figures["points"] > most and not (is_unknown or parts[1:]):
            text = f"{row.team} has {figures['points']} points, but the rules give it {most} at "
            options = {"use": "Use the totals as they are: they include bonus points, say"}
            cure = "Correct the figure, or the points in the season's rules."
            question = Question(f"points:{block.key}", f"{text}most: {scheme}.", options, cure)
            self.plan.findings.ask(row.line, question)

    def _put(self, held: list[Any], new: Any, noun: str, **values: object) -> None:
        """An entrant has one such row in each table: change that, or else add the new one."""
        if old := next((one for one in held if one.table == new.table), None):
            words = f"Changed the {noun} of {new.entrant}."
            self.plan.unchanged += not self.plan.change(old, words, **values)
        else:
            vars(new).update(values)
            held.append(self.plan.add(new, noun))

    def warn_of_overlaps(self) -> None:
        """Once everything else is planned: whatever totals carried forward may count already."""
        stored, warn = self.plan.stored, self.plan.findings.warn
        totals = [block for block in self.blocks if block.kind == Kind.TOTALS]
        played = (one for one in self.plan.every_meeting() if one.scores and (totals or one.result))
        carried = stored.carried_forward
        ends = {(one.date, row.up_to) for one in played for row in carried[one.match.home_id]}
        if any(date is None for date, _ in ends):
            warn(0, "Results with no date count on top of the totals carried forward.")
        for up_to in {up_to for date, up_to in ends if date and up_to and date <= up_to}:
            why = "the totals carried forward stand for them"
            warn(0, f"Results up to {day_and_year(up_to)} do not move the table, as {why}.")
        if any(stored.adjustments.values()) and any("up to" not in one.columns for one in totals):
            warn(0, "Points given or taken away count on top of these totals.")

    def compare(self, blocks: Iterable[Block]) -> list[Comparison]:
        """Set their tables against ours, less any results that are later than the file's last."""
        theirs: dict[Table, dict[object, TeamRow]] = defaultdict(dict)
        for table, row, entrant in (each for block in blocks for each in self.rows_of(block)):
            theirs[table][entrant or row.team] = row
        if not theirs or self.plan.findings.is_blocked:
            return []
        results, meetings = self.plan.outcome(), self.plan.every_meeting()
        last = max((one.date for one in meetings if one.given and one.date), default=dt.date.max)
        so_far = [one for one in results.fixtures if (one.date or last) <= last]
        return [_compared(replace(results, fixtures=so_far), *each) for each in theirs.items()]

    # Adjustments and play-offs

    def adjust(self, block: Block) -> None:
        """Give the season the adjustments that it does not have already."""
        plan, findings, wanted = self.plan, self.plan.findings, defaultdict(list)
        for row in self.roster.respelt(block.entries):
            with findings.at(row.line):
                entrant, key = self.roster.entrant(row.team, row.division), row.table.casefold()
                every = [table for table in entrant.competition.rulebook.tables if table.sections]
                for table in every if key == EVERY_TABLE else [entrant.competition.table(key)]:
                    wanted[entrant, table.key].append(row)
        has_bonuses = any(row.reason == BONUS for row in block.entries)
        earned = {found[:2] for found in bonuses(plan.outcome())} if has_bonuses else set()
        for (entrant, key), listed in wanted.items():
            held = plan.stored.adjustments[entrant.pk]
            unlisted, new = [one for one in held if one.table == key], []
            for row in listed:
                alike = (one for one in unlisted if name_key(one.reason) == name_key(row.reason))
                on_the_day = (one for one in alike if row.date in (None, one.date))
                if same := next((one for one in on_the_day if one.points == row.points), None):
                    unlisted.remove(same)
                elif not (row.reason == BONUS and (entrant, key) in earned):  # on its own cards
                    new.append(row)
            for row in (row for row in new if not self._is_an_edit(row, unlisted)):
                said = {"table": key, "points": row.points, "reason": row.reason, "date": row.date}
                held.append(plan.add(Adjustment(entrant=entrant, **said), "adjustment"))

    def _is_an_edit(self, row: TeamRow, unlisted: list[Adjustment]) -> bool:
        """A row that was reworded, or given other points or another date, must not count twice."""
        plan, reason = self.plan, name_key(row.reason)
        alike = (o for o in unlisted if o.points == row.points or name_key(o.reason) == reason)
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
            words = f"Corrected an adjustment of {row.team} to {row.points:+}."
            plan.change(old, words, points=row.points, reason=row.reason, date=row.date or old.date)
        return answer != "another"

    def place(self, block: Block) -> None:
        plan, findings = self.plan, self.plan.findings
        for row in block.entries:
            with findings.at(row.line):
                entrant = self.roster.entrant(row.team, row.division)
                table = entrant.competition.table(row.table)
                held = plan.stored.play_off_places[entrant.pk]
                new = PlayOffPlace(entrant=entrant, table=table.key)
                self._put(held, new, "play-off place", place=row.place)
                if PLAY_OFF not in table.tie_breaks:
                    findings.warn(row.line, "It will count once a play-off is a tie-break.")


def bonuses(results: SeasonResults) -> Iterator[tuple[Entrant, str, int]]:
    """Points for 180s and high finishes, by table. Results lack them, so they travel apart."""
    for division in results.divisions:
        for table in (t for t in division.rulebook.tables if t.sections and t.scheme.per_feat):
            plain = replace(table, scheme=replace(table.scheme, per_feat=0))
            without = {row.entrant: row.record for row in standings(results, division, plain).rows}
            for row in standings(results, division, table).rows:
                if points := row.record.points - without[row.entrant].points:
                    yield row.entrant, table.key, points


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


def _compared(results: SeasonResults, table: Table, theirs: dict[object, TeamRow]) -> Comparison:
    """`theirs` is by entrant, or by name for an unknown team. Other divisions are passed over."""
    divisions = dict.fromkeys(team.competition for team in theirs if isinstance(team, Entrant))
    ours = (row for one in divisions for row in standings(results, one, table).rows)
    found = [_difference(row, theirs.get(row.entrant)) for row in ours]
    unknown = "Only in your table.", "Import its results, or change its name."
    found += [(team, *unknown) for team in theirs if isinstance(team, str)]
    differences, verdict = list(filter(None, found)), "Yours is the same, for every team."
    if differences:
        verdict = f"Yours differs for {len(differences)} of {counted(len(found), 'team')}."
    return Comparison(f"{table.name} table", verdict, differences)


def _difference(ours: Row, theirs: TeamRow | None) -> tuple[str, str, str] | None:
    name, record = ours.entrant.name, ours.record
    if theirs is None:
        return name, "Not in your table.", "Has it withdrawn?"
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
    return (name, " ".join(differing.values()), next(hints)) if differing else None
