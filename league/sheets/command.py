"""An import from the command line, which may also start the league and set the season's rules."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from statistics import mode

from django.db import transaction

from league.access.actors import Actor
from league.cards.rule_changes import change_rulebook
from league.clubs.models import League
from league.clubs.operations import create_league
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.common.names import find
from league.seasons.models import Season
from league.seasons.operations import create_season, expunge
from league.seasons.presets import WHOLE_MATCH
from league.seasons.tie_breaks import any_counts_legs
from league.sheets.choices import Choices
from league.sheets.findings import Finding, refuse_faults
from league.sheets.models import FILE_NAME_LENGTH, Import
from league.sheets.operations import context_of, record
from league.sheets.parts import Context, Part
from league.sheets.reading.kinds import Kind
from league.sheets.reading.notes import division_key
from league.sheets.reading.result_cells import scored_sections
from league.sheets.reading.rows import File
from league.sheets.report import Report
from league.sheets.rulebooks import RuleChanges, scores_only
from league.sheets.understanding import understand
from league.sheets.writing.matches import Progress
from league.sheets.writing.parts import write_parts
from league.sheets.writing.roster import Roster


@dataclass(frozen=True)
class Job:
    """The league, season, division and teams are names or slugs, and are made if they are new."""

    file: File
    league: str
    season: str
    division: str | None = None
    rules: RuleChanges = field(default_factory=RuleChanges)
    choices: Choices = field(default_factory=Choices)
    adjustments: File | None = None
    withdrawn: Sequence[str] = ()


def import_file(
    job: Job, progress: Progress = lambda done, total: None, *, dry_run: bool = False, by: Actor
) -> Report:
    """Bring a season into line with a file, or raise BadRows. A repeat changes nothing."""
    league = find(League.objects.all(), job.league)
    season = league and find(league.seasons.all(), job.season)
    context = context_of(season) if season else Context(job.season, job.rules.sections)
    parts = understand(job.file, context, job.choices)
    if job.adjustments:
        parts += understand(job.adjustments, context, Choices(kinds={"": Kind.ADJUSTMENTS}))

    report = Report()
    with transaction.atomic():
        season = _season(_league(job.league, parts, report, by), job, parts, report, by)
        if job.division is not None:
            _put_in_division(parts, Roster(season, report, by).division(job.division).name)
        roster = write_parts(season, parts, job.choices, report, progress, by=by)
        refuse_faults(*(part.findings for part in parts))
        _withdraw(job.withdrawn, roster)
        if report.journal:
            name, choices = job.file.name[-FILE_NAME_LENGTH:], asdict(job.choices)
            record(Import(season=season, name=name, data=job.file.data, choices=choices), report)
        if dry_run:
            transaction.set_rollback(True)

    legs = (score.legs for part in parts for row in part.matches for score in row.scores.values())
    if any_counts_legs(job.rules.tie_breaks or ()) and not any(legs):
        text = (
            "The legs tie-break needs legs, and the sheet has none. Add the columns home_legs "
            "and away_legs, or darts_legs and doms_legs."
        )
        report.warnings.insert(0, Finding(job.file.name, 0, text))
    return report


def _league(name: str, parts: Sequence[Part], report: Report, by: Actor) -> League:
    if league := find(League.objects.all(), name):
        require_secretary(by, league)
        return league
    weekdays = [row.date.weekday() for part in parts for row in part.matches if row.date]
    details = {"match_night": mode(weekdays)} if weekdays else {}
    league = create_league(name, by=by, **details)
    report.changes.append(f"Started the league {league}.")
    return league


def _season(league: League, job: Job, parts: Sequence[Part], report: Report, by: Actor) -> Season:
    season = find(league.seasons.all(), job.season)
    rulebook, sections = season.rulebook if season else None, _sections(parts)
    if season and len(sections) > 1 and _is_undecided(season):
        rulebook = None
    rulebook = job.rules.applied_to(rulebook, sections)
    scheme = rulebook.parts(rulebook.main_table)[0].scheme
    if season is None:
        dates = (row.date for part in parts for row in part.matches if row.date)
        season = create_season(
            league, job.season, rulebook, starts_on=min(dates, default=None), by=by
        )
        report.changes.append(f"Started the season {season}. Points: {scheme}.")
    elif rulebook != season.rulebook:
        change_rulebook(season, rulebook, by=by)
        report.changes.append(f"Changed the rules of {season}. Points: {scheme}.")
    return season


def _is_undecided(season: Season) -> bool:
    """As a fixture list leaves it, with nothing yet to say whether a match has one score or two."""
    return season.rulebook == scores_only([]) and not context_of(season).has_results


def _sections(parts: Sequence[Part]) -> list[str]:
    """Those that the file has a score or a column for."""
    scored = {key for part in parts for row in part.matches for key in row.scores}
    headed = {
        key
        for part in parts
        if part.kind == Kind.RESULTS
        for key in scored_sections(part.layout.columns)
    }
    return sorted(scored | (headed - {WHOLE_MATCH}))


def _put_in_division(parts: Sequence[Part], division: str) -> None:
    rows = [row for part in parts for row in part.matches]
    named = {row.division or part.division for part in parts for row in part.matches}
    if len({division_key(name) for name in named if name}) > 1:
        raise Refusal("The file has several divisions, so leave out --division.")
    for part in parts:
        part.division = division
    for row in rows:
        row.division = division


def _withdraw(teams: Sequence[str], roster: Roster) -> None:
    for entrant in map(roster.entrant, teams):
        if not entrant.expunged:
            expunge(entrant, by=roster.by)
            roster.journal.note(entrant, expunged=False)
            roster.report.changes.append(f"Struck out the results of {entrant}.")
