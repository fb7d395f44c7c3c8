"""A list of teams and their pubs on its own, for setting up a league and for `make_fixtures`."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from league.access.actors import Actor
from league.seasons.models import Season
from league.seasons.operations import begin_change
from league.sheets.apply.save import save_plan
from league.sheets.findings import Choices, Findings
from league.sheets.match.plan import Plan
from league.sheets.parse.blocks import Hints, cut, identify
from league.sheets.parse.cells import DateReader
from league.sheets.parse.files import File, read_sheets
from league.sheets.parse.headings import Kind, Vocabulary
from league.sheets.parse.lists import TeamRow, read_list
from league.sheets.parse.results import has_errors

__all__ = ["TeamRow", "add_teams", "read_teams"]

SOURCE = "The list of teams"


def read_teams(text: str | bytes) -> list[TeamRow]:
    """One team a row, or a refusal that names every bad one. Of a workbook, its Teams sheet."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    sheets = [sheet for sheet in read_sheets(File(SOURCE, data)) if not sheet.hidden]
    sheet = next((sheet for sheet in sheets if "team" in sheet.name.casefold()), sheets[0])
    findings = Findings(Choices(Kind.TEAMS, {sheet.name: Kind.TEAMS}), SOURCE)
    blocks = cut(sheet, Vocabulary(), findings)
    identify(blocks, Hints(Vocabulary()), True, findings)
    teams = [
        replace(row, division=row.division or block.division)
        for block in blocks
        for row in read_list(block, DateReader(), findings)
        if isinstance(row, TeamRow)
    ]
    for row in (row for block in blocks for row in block.rows if has_errors(row, block)):
        findings.fault(row.line, "A cell holds a spreadsheet's error. Type its value.")
    if not teams and not findings.faults:
        findings.fault(0, "It lists no teams. Put one on each line, with its pub after a comma.")
    findings.require_none()
    return teams


@transaction.atomic
def add_teams(season: Season, rows: Sequence[TeamRow], *, by: Actor) -> None:
    """Make whatever pubs, teams, divisions and entrants are missing. A repeat changes nothing."""
    begin_change(season, by)
    plan = Plan(season, Findings(source=SOURCE))
    for row in rows:
        with plan.findings.at(row.line):
            plan.add_team(row, next((division.name for division in plan.divisions.values()), ""))
    plan.findings.require_none()
    save_plan(plan, by=by)
