"""Uploading, previewing and saving an import. It is saved whole or not at all."""

from dataclasses import asdict, dataclass

from django.db import transaction
from django.utils import timezone

from league.access.actors import Actor
from league.cards.models import Score
from league.clubs.permissions import require_secretary
from league.common.names import name_key
from league.play.log import Conflict
from league.seasons.models import Season
from league.sheets.choices import Choices
from league.sheets.findings import Finding, gathered
from league.sheets.models import FILE_NAME_LENGTH, Import
from league.sheets.parts import Context, Part
from league.sheets.reading.files import read_sheets
from league.sheets.reading.rows import File
from league.sheets.report import Report
from league.sheets.understanding import understand
from league.sheets.writing.parts import write_parts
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


def record(upload: Import, report: Report) -> None:
    """Keep what an import did, so that it can be undone."""
    upload.saved_at, upload.summary = timezone.now(), report.summary()
    upload.journal = vars(report.journal)
    upload.save()
    _keep_only(upload.season, MOST_KEPT, saved_at__isnull=False)


def _keep_only(season: Season, most: int, **which: bool) -> None:
    older = season.imports.filter(**which).values_list("pk", flat=True)[most:]
    season.imports.filter(pk__in=list(older)).delete()
