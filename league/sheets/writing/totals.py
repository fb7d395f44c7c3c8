"""The secretary's own table: carried forward, or set beside the one worked out here."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from django.db.models import F

from league.common.errors import Refusal
from league.common.names import name_key
from league.fixtures.models import Match
from league.seasons.models import Adjustment, CarriedForward
from league.seasons.rulebook import Rulebook, Table
from league.sheets.findings import Findings, Question
from league.sheets.matching.near_misses import ONE_LIST, Mention
from league.sheets.parts import Part
from league.sheets.reading.columns import discipline_of
from league.sheets.reading.rows import wording
from league.sheets.reading.totals import TotalsRow, read_totals
from league.sheets.writing.roster import Roster
from league.sheets.writing.spelling import spelling

LONGEST_TITLE = 12  # words


def table_rows(part: Part, roster: Roster) -> Iterator[tuple[Table, str, TotalsRow]]:
    """Each row that is not in doubt, with its table and its team's name."""
    findings = part.findings
    rows = read_totals(part.rows, part.layout, findings)
    spelt = spelling(roster, [Mention(row.line, [row.team], ONE_LIST) for row in rows], findings)
    lines: dict[tuple[str, str], int] = {}
    for row in rows:
        table = _table((row.table, part.name), roster.season.rulebook, findings)
        if table and (team := spelt(row.team)):
            if (first := lines.setdefault((table.key, name_key(team)), row.line)) == row.line:
                yield table, team, row
            else:
                findings.fault(
                    row.line,
                    f"{team} is also on line {first}. Delete one, or give each table a title.",
                )


def _table(titles: Sequence[str], rulebook: Rulebook, findings: Findings) -> Table | None:
    if len(rulebook.tables) == 1:
        return rulebook.tables[0]
    for title in titles:
        if keyed := [one for one in rulebook.tables if one.key == title]:
            return keyed[0]
        phrases = _phrases(title)
        named = [one for one in rulebook.tables if {wording(one.name), wording(one.key)} & phrases]
        if len(named) == 1:
            return named[0]
    question = Question(
        "table",
        "Which table is this? It has no title that says.",
        {table.key: table.name for table in rulebook.tables},
        f'Put the table\'s name above it, such as "{rulebook.tables[0].name}".',
    )
    answer = findings.ask(0, question)
    return rulebook.table(answer) if answer else None


def _phrases(title: str) -> set[str]:
    """Each run of its words, as a table's name might be one."""
    words = re.findall(r"\w+", title)[:LONGEST_TITLE]
    runs = {wording("".join(words[a:b])) for a, b in combinations(range(len(words) + 1), 2)}
    return runs | {key for word in words if (key := discipline_of(word))}


def carry_forward(part: Part, roster: Roster, up_to: dt.date | None) -> None:
    """With no date given, changed totals stand for every match before today."""
    report, findings = roster.report, part.findings
    yesterday = roster.season.league.today() - dt.timedelta(days=1)
    for table, team, row in table_rows(part, roster):
        with findings.at(row.line):
            figures, given = _figures(row), row.up_to or up_to
            [entrant] = roster.place([team], row.division, part.division)
            old = entrant.carried_forward.filter(table=table.key).first()
            if old is None:
                new = CarriedForward(
                    entrant=entrant, table=table.key, up_to=given or yesterday, **figures
                )
                new.save()
                roster.journal.add(new)
                report.added["carried-forward total"] += 1
                continue
            same = all(getattr(old, name) == number for name, number in figures.items())
            date = given or (old.up_to if same else yesterday)
            if roster.journal.change(old, up_to=date, **figures):
                report.changes.append(f"Changed what {entrant} carries forward in {table.name}.")
            else:
                report.unchanged += 1


def warn_of_overlaps(part: Part, roster: Roster) -> None:
    """Once everything else is in: whatever the totals may count already."""
    findings = part.findings
    played = Match.objects.filter(competition__in=roster.season.divisions(), card__started=True)
    if played.filter(date=None).exists():
        findings.warn(0, "Results with no date count on top of these totals.")
    if played.filter(date__lte=F("home__carried_forward__up_to")).exists():
        findings.warn(0, "These totals take the place of the results up to their date.")
    adjusted = Adjustment.objects.filter(entrant__in=roster.entrants.values()).exists()
    if adjusted and "up to" not in part.layout.columns:
        findings.warn(0, "Points given or taken away count on top of these totals.")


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
