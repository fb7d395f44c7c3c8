"""A list of teams and their pubs on its own, for setting up a league and for `make_fixtures`."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from league.access.actors import Actor
from league.seasons.models import Season
from league.seasons.operations import begin_change
from league.sheets.apply import save_plan
from league.sheets.findings import Choices, Findings
from league.sheets.match.plan import Plan
from league.sheets.match.roster import Roster
from league.sheets.parse.blocks import cut
from league.sheets.parse.cells import DateReader
from league.sheets.parse.columns import identify
from league.sheets.parse.files import File, read_sheets
from league.sheets.parse.headings import Kind, Vocabulary
from league.sheets.parse.lists import read_list
from league.sheets.parse.rows import Context, TeamRow

SOURCE = "The list of teams"


def read_teams(text: str | bytes) -> list[TeamRow]:
    """One team a row, or a refusal that names every bad one. Of a workbook, its Teams sheet."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    sheets = [sheet for sheet in read_sheets(File(SOURCE, data)) if not sheet.hidden]
    sheet = next((sheet for sheet in sheets if "team" in sheet.name.casefold()), sheets[0])
    findings = Findings(Choices(Kind.TEAMS, {sheet.name: Kind.TEAMS}), SOURCE)
    blocks = cut(sheet, Vocabulary(), findings)
    identify(blocks, Context(), True)
    teams = []
    for block in blocks:
        rows = read_list(block, DateReader())
        teams += [replace(row, division=row.division or block.division) for row in rows]
    if not teams and not findings.faults:
        findings.fault(0, "It lists no teams. Put one on each line, with its pub after a comma.")
    findings.require_none()
    return teams


@transaction.atomic
def add_teams(season: Season, rows: Sequence[TeamRow], *, by: Actor) -> None:
    """Make whatever pubs, teams, divisions and entrants are missing. A repeat changes nothing."""
    begin_change(season, by)
    plan = Plan(season, Findings(source=SOURCE))
    roster = Roster(plan)
    for row in rows:
        with plan.findings.at(row.line):
            roster.add_team(row, next(map(str, roster.divisions.values()), ""))
    plan.findings.require_none()
    save_plan(plan, by=by)
