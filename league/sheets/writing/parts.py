"""Hands each sheet of a file to the writer for what it holds."""

import datetime as dt
from collections.abc import Sequence

from league.access.actors import Actor
from league.clubs.models import League
from league.seasons.models import Season
from league.sheets.choices import Choices
from league.sheets.comparing import compare
from league.sheets.parts import Part
from league.sheets.reading.adjustments import read_adjustments
from league.sheets.reading.kinds import Kind
from league.sheets.reading.play_offs import read_places
from league.sheets.reading.squads import read_squads
from league.sheets.reading.teams import read_team_rows
from league.sheets.report import Report
from league.sheets.writing.adjustments import write_adjustments
from league.sheets.writing.matches import MatchWriter, Progress
from league.sheets.writing.play_offs import write_places
from league.sheets.writing.players import write_squads
from league.sheets.writing.roster import Roster
from league.sheets.writing.teams import write_teams
from league.sheets.writing.totals import carry_forward, warn_of_overlaps


def write_parts(
    season: Season,
    parts: Sequence[Part],
    choices: Choices,
    report: Report,
    progress: Progress = lambda done, total: None,
    *,
    by: Actor,
) -> Roster:
    """Write all that can be. The caller holds a transaction, and undoes it for any obstacle."""
    # Two imports at once would each add the same matches. SQLite has one writer anyway.
    League.objects.select_for_update().get(pk=season.league_id)
    roster = Roster(season, report, by)
    for part in sorted(parts, key=_turn):
        rows, layout, findings = part.rows, part.layout, part.findings
        if findings.faults and not part.matches:
            continue
        match part.kind:
            case Kind.TEAMS:
                write_teams(read_team_rows(rows, layout, findings), roster, part.division, findings)
            case Kind.SQUADS:
                write_squads(read_squads(rows, layout, findings), roster, part.division, findings)
            case Kind.RESULTS | Kind.CARDS:
                MatchWriter(part, roster).write(progress)
            case Kind.TOTALS:
                up_to = dt.date.fromisoformat(choices.up_to) if choices.up_to else None
                carry_forward(part, roster, up_to)
            case Kind.ADJUSTMENTS:
                write_adjustments(read_adjustments(rows, layout, findings), roster, findings)
            case Kind.PLAY_OFFS:
                write_places(read_places(rows, layout, findings), roster, findings)
            case Kind.TABLE:
                report.comparisons += compare(part, roster)
            case Kind.NOTHING:
                findings.warn(0, "This sheet was left out.")
    if totals := next((part for part in parts if part.kind == Kind.TOTALS), None):
        warn_of_overlaps(totals, roster)
    if all(part.kind == Kind.NOTHING for part in parts):
        parts[0].findings.fault(0, "No sheet has headings that say what it holds.")
    report.warnings = [warning for part in parts for warning in sorted(part.findings.warnings)]
    if report.journal:
        season.league.renew_token()
    return roster


def _turn(part: Part) -> tuple[int, bool]:
    """A fixture list goes before the results that fill it in."""
    return list(Kind).index(part.kind), any(row.scores for row in part.matches)
