"""Uploading, previewing and saving an import. It is saved whole or not at all."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from django.db import transaction
from django.utils import timezone

from league.access.actors import Actor
from league.cards.models import Score
from league.clubs.models import League
from league.clubs.permissions import require_secretary
from league.common.names import name_key
from league.play.log import Conflict
from league.seasons.models import Season
from league.sheets.choices import Choices
from league.sheets.comparing import compare
from league.sheets.findings import Finding, gathered
from league.sheets.models import FILE_NAME_LENGTH, Import
from league.sheets.parts import Context, Part
from league.sheets.reading.adjustments import read_adjustments
from league.sheets.reading.files import read_sheets
from league.sheets.reading.kinds import Kind
from league.sheets.reading.play_offs import read_places
from league.sheets.reading.rows import File
from league.sheets.reading.squads import read_squads
from league.sheets.reading.teams import read_team_rows
from league.sheets.report import Report
from league.sheets.understanding import understand
from league.sheets.writing.adjustments import write_adjustments
from league.sheets.writing.matches import MatchWriter, Progress
from league.sheets.writing.play_offs import write_places
from league.sheets.writing.players import write_squads
from league.sheets.writing.roster import Roster
from league.sheets.writing.teams import write_teams
from league.sheets.writing.totals import carry_forward, warn_of_overlaps
from league.tables.results import read_season
from league.tables.standings import Standings, standings

MOST_KEPT = 30  # saved imports, for each season
MOST_WAITING = 5
MOST_TABLES_SHOWN = 12


@dataclass(frozen=True)
class Preview:
    parts: list[Part]
    report: Report
    tables: list[Standings]  # as they would be; none while anything stands in the way

    @property
    def obstacles(self) -> list[Finding]:
        return [finding for part in self.parts for finding in part.findings.obstacles()]

    @property
    def faults(self) -> list[tuple[str, str]]:
        return gathered(fault for part in self.parts for fault in sorted(part.findings.faults))

    @property
    def warnings(self) -> list[tuple[str, str]]:
        return gathered(self.report.warnings)

    @property
    def has_misfit(self) -> bool:
        return any(part.findings.has_misfit for part in self.parts)


def context_of(season: Season) -> Context:
    return Context(
        season.name,
        season.rulebook.format.sections,
        {name_key(team.name) for team in season.league.teams.all()},
        Score.objects.filter(card__match__competition__season=season).exists(),
    )


@transaction.atomic
def upload(season: Season, file: File, expects: str = "", *, by: Actor) -> Import:
    """Keep a file for its preview. Its lasting answers carry over from the last import."""
    require_secretary(by, season.league)
    season.require_open()
    read_sheets(file)
    last = season.imports.filter(saved_at__isnull=False, undone_at=None).values("choices").first()
    choices = Choices(expects, lasting=Choices(**last["choices"]).lasting if last else {})
    _keep_only(season, MOST_WAITING - 1, saved_at__isnull=True)
    name = file.name[-FILE_NAME_LENGTH:]
    return season.imports.create(name=name, data=file.data, choices=asdict(choices))


@transaction.atomic
def upload_again(earlier: Import, *, by: Actor) -> Import:
    """The same file with the same choices, for a new preview."""
    again = upload(earlier.season, earlier.file, by=by)
    choose(again, Choices(**earlier.choices), by=by)
    return again


def choose(upload: Import, choices: Choices, *, by: Actor) -> None:
    require_secretary(by, upload.season.league)
    upload.choices = asdict(choices)
    upload.season.imports.filter(pk=upload.pk, saved_at=None).update(choices=upload.choices)


def preview(upload: Import, *, by: Actor) -> Preview:
    """The real import, rolled back: so nothing can be shown that would not happen."""
    season, choices = upload.season, Choices(**upload.choices)
    parts = understand(upload.file, context_of(season), choices)
    with transaction.atomic():
        roster = write_parts(season, parts, choices, Report(), by=by)
        shown = Preview(parts, roster.report, [])
        if roster.journal and not shown.obstacles and any(part.moves_table for part in parts):
            results = read_season(season)
            for division in results.divisions[:MOST_TABLES_SHOWN]:
                shown.tables.append(standings(results, division, season.rulebook.main_table))
        transaction.set_rollback(True)
    return shown


def save_import(upload: Import, version: str, *, by: Actor) -> None:
    """Do what the preview with this version showed. Pressing twice is harmless."""
    season, choices = upload.season, Choices(**upload.choices)
    require_secretary(by, season.league)
    parts = understand(upload.file, context_of(season), choices)  # while others can still write
    with transaction.atomic():
        if not season.imports.filter(pk=upload.pk, saved_at=None).update(saved_at=timezone.now()):
            return
        report = write_parts(season, parts, choices, Report(), by=by).report
        if report.version != version or any(part.findings.obstacles() for part in parts):
            raise Conflict("Nothing was imported, as something has changed. Check it again below.")
        record(upload, report)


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


def record(upload: Import, report: Report) -> None:
    """Keep what an import did, so that it can be undone."""
    upload.saved_at, upload.summary = timezone.now(), report.summary()
    upload.journal = vars(report.journal)
    upload.save()
    _keep_only(upload.season, MOST_KEPT, saved_at__isnull=False)


def _keep_only(season: Season, most: int, **which: bool) -> None:
    older = season.imports.filter(**which).values_list("pk", flat=True)[most:]
    season.imports.filter(pk__in=list(older)).delete()
