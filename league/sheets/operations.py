"""Running an import, from the pages or from the command. It is saved whole or not at all.

The file is read and the plan is made with no lock held. Only then is the league locked, for long
enough to check that the plan still holds and to write it.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from statistics import mode

from django.db import transaction
from django.utils import timezone

from league.access.actors import Actor
from league.cards.models import Score
from league.cards.rule_changes import RuleChange
from league.clubs.models import League
from league.clubs.operations import create_league
from league.clubs.permissions import require_secretary
from league.common.names import checked_name, find, name_key
from league.play.log import Conflict
from league.seasons.models import Entrant, Season
from league.seasons.operations import create_season
from league.seasons.rulebook import sections_in
from league.seasons.tie_breaks import any_counts_legs
from league.sheets.apply.save import Progress, save_plan
from league.sheets.findings import Choices, code_of, gathered
from league.sheets.match.plan import Plan, stamp_of
from league.sheets.match.planner import Planner
from league.sheets.models import FILE_NAME_LENGTH, Import, in_force
from league.sheets.parse.files import File
from league.sheets.parse.reading import Reading, read
from league.sheets.parse.rows import Context
from league.sheets.rulebooks import RuleChanges, scores_only
from league.tables.standings import Standings

MOST_KEPT = 30  # saved imports, for each season
MOST_WAITING = 5
UNSAVED = -1  # the id of a league or a season that the command has yet to make


def context_of(season: Season) -> Context:
    entered = Entrant.objects.filter(competition__in=season.divisions())
    entrants = list(entered.select_related("team", "player", "partner"))
    rulebooks = season.rulebooks()
    return Context(
        season.name,
        sections_in(rulebooks),
        any(rulebook.format.games for rulebook in rulebooks),
        [
            *season.league.teams.values_list("name", flat=True),
            *(entrant.name for entrant in entrants if not entrant.team),
        ],
        {name_key(str(entrant.team or entrant)) for entrant in entrants},
        list(season.divisions().values_list("name", flat=True)),
        Score.objects.filter(card__match__competition__season=season).exists(),
        season.league.today(),
    )


def remembered(season: Season) -> dict[str, str]:
    """The lasting answers, as they were at the last import."""
    last = in_force(season).values_list("choices", flat=True).first()
    return Choices.from_data(last or {}).lasting


def _locked_plan(planner: Planner, withdrawn: Sequence[str] = ()) -> Plan:
    """Take the lock. If the season has changed since the plan was made, make it again."""
    season = planner.plan.season
    season.league.lock()
    if stamp_of(season) == planner.plan.stamp:
        return planner.plan
    season = Season.objects.select_related("league").get(pk=season.pk)
    return Planner(season, planner.reading, withdrawn).plan


def _record(upload: Import, plan: Plan, progress: Progress, by: Actor) -> None:
    """Save the plan, and keep what it did so that it can be undone."""
    upload.choices = asdict(replace(plan.findings.choices, by_code={}))
    upload.summary = plan.summary()
    upload.journal, upload.saved_at = vars(save_plan(plan, progress, by=by)), timezone.now()
    upload.save()
    _keep_only(upload.season, MOST_KEPT, saved_at__isnull=False)


def _keep_only(season: Season, most: int, **which: bool) -> None:
    older = season.imports.filter(**which).values_list("pk", flat=True)[most:]
    season.imports.filter(pk__in=list(older)).delete()


# From the pages


@dataclass
class Preview:
    planner: Planner

    def __post_init__(self) -> None:
        self.reading: Reading = self.planner.reading
        self.plan: Plan = self.planner.plan
        findings = self.plan.findings
        self.choices, self.is_blocked = findings.choices, bool(findings.obstacles())
        self.faults, self.warnings = gathered(findings.faults), gathered(findings.warnings)
        self.left_out = gathered(findings.left_out)

    @cached_property
    def tables(self) -> list[Standings]:
        return self.planner.standings()

    @cached_property
    def has_new_answers(self) -> bool:
        return self.choices.lasting != remembered(self.plan.season)


def upload(season: Season, file: File, expects: str = "", *, by: Actor) -> Import:
    """Keep a file for its preview."""
    require_secretary(by, season.league)
    return _keep(season, file, Choices(expects, lasting=remembered(season)))


def upload_again(earlier: Import, *, by: Actor) -> Import:
    """The same file with the same choices, for a new preview."""
    require_secretary(by, earlier.season.league)
    return _keep(earlier.season, _file_of(earlier), Choices.from_data(earlier.choices))


@transaction.atomic
def _keep(season: Season, file: File, choices: Choices) -> Import:
    season.league.lock()
    season.refresh_from_db(fields=["closed_on"])
    season.require_open()
    _keep_only(season, MOST_WAITING - 1, saved_at__isnull=True)
    name = file.name[-FILE_NAME_LENGTH:]
    return season.imports.create(name=name, data=file.data, choices=asdict(choices))


def _file_of(upload: Import) -> File:
    return File(upload.name, bytes(upload.data))


@transaction.atomic
def choose(upload: Import, choices: Choices, *, by: Actor) -> None:
    upload.season.league.lock()
    require_secretary(by, upload.season.league)
    upload.choices = asdict(choices)
    upload.season.imports.filter(pk=upload.pk, saved_at=None).update(choices=upload.choices)


def preview(upload: Import, *, by: Actor) -> Preview:
    """What saving it would do. This only reads."""
    season = Season.objects.select_related("league").get(pk=upload.season_id)
    require_secretary(by, season.league)
    reading = read(_file_of(upload), context_of(season), Choices.from_data(upload.choices))
    return Preview(Planner(season, reading))


@transaction.atomic
def save_import(upload: Import, shown: Preview, version: str, *, by: Actor) -> None:
    """Do what the preview with this version showed. Pressing twice imports once."""
    league = shown.plan.season.league
    league.lock()
    require_secretary(by, league)
    if not Import.objects.filter(pk=upload.pk, saved_at=None).exists():
        return
    plan = _locked_plan(shown.planner)
    if plan.version != version or plan.findings.obstacles():
        raise Conflict("Nothing was imported, as something has changed. Check it again below.")
    _record(upload, plan, lambda done, total: None, by)


# From the command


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
) -> Plan:
    """Bring a season into line with a file, or refuse it. A repeat changes nothing."""
    season, reading = _read_job(job, by)
    started, rule_change = _set_rules(job, season, reading)
    planner = Planner(season, reading, job.withdrawn)
    plan = planner.plan
    plan.findings.require_none()
    if not dry_run and (plan or started or plan.findings.choices.lasting != remembered(season)):
        with transaction.atomic():
            if rule_change:
                rule_change.save(by=by)
            is_new_league = season.league.pk == UNSAVED
            if season.pk == UNSAVED:
                _start(season, reading, by)
            if not is_new_league:  # which nobody else can have written to
                plan = _locked_plan(planner, job.withdrawn)
                plan.findings.require_none()
            plan.changes[:0] = started
            name = job.file.name[-FILE_NAME_LENGTH:]
            _record(Import(season=season, name=name, data=job.file.data), plan, progress, by)
    else:
        plan.changes[:0] = started
    findings = plan.findings.on(job.file.name)
    legs = (score.legs for row in reading.matches for score in row.scores.values())
    if any_counts_legs(job.rules.tie_breaks or ()) and not any(legs):
        findings.warn(
            0,
            "The legs tie-break needs legs, and the sheet has none. Add the columns home_legs "
            "and away_legs, or darts_legs and doms_legs.",
        )
    for code in job.choices.by_code.keys() - map(code_of, findings.asked):
        findings.warn(0, f"--answer {code} answers no question about this file.")
    return plan


def _read_job(job: Job, by: Actor) -> tuple[Season, Reading]:
    """A league or a season that is new is only a stand-in, until the plan is saved."""
    league = find(League.objects.all(), job.league)
    if league:
        require_secretary(by, league)
    league = league or League(pk=UNSAVED, name=checked_name(job.league, "league"))
    undecided = scores_only([]).to_data()
    season = find(league.seasons.all(), job.season) or Season(
        UNSAVED, league=league, name=checked_name(job.season, "season"), rulebook_data=undecided
    )
    context = context_of(season)
    if job.rules.card:
        context = replace(context, sections=job.rules.sections, has_card=True)
    elif season.rulebook == scores_only([]) and not context.has_results:
        context = replace(context, sections=())  # as a fixture list leaves it
    division = job.division if job.division is None else checked_name(job.division, "division")
    choices = replace(job.choices, lasting=remembered(season) | job.choices.lasting)
    return season, read(job.file, replace(context, division=division), choices, job.adjustments)


def _set_rules(job: Job, season: Season, reading: Reading) -> tuple[list[str], RuleChange | None]:
    """Give this copy of the season the rules that it is to have, and say what is started."""
    is_new, old = season.pk == UNSAVED, season.rulebook
    is_open = is_new or (not reading.words.sections and len(reading.games) > 1)
    rulebook = job.rules.applied_to(None if is_open else old, reading.games)
    if rulebook == old and not is_new:
        return [], None
    change = None if is_new else RuleChange(Season.objects.get(pk=season.pk), rulebook)
    season.rulebook_data, season.rulebook = rulebook.to_data(), rulebook
    scheme = rulebook.parts(rulebook.main_table)[0].scheme
    what = "Started the season" if is_new else "Changed the rules of"
    started = [f"Started the league {season.league}."] * (season.league.pk == UNSAVED)
    return [*started, f"{what} {season}. Points: {scheme}."], change


def _start(season: Season, reading: Reading, by: Actor) -> None:
    """Make the season, and its league if need be, and turn the stand-ins into them."""
    league, dates = season.league, [row.date for row in reading.matches if row.date]
    if league.pk == UNSAVED:
        details = {"match_night": mode(date.weekday() for date in dates)} if dates else {}
        league.pk = create_league(league.name, by=by, **details).pk
        league.refresh_from_db()
    league.lock()
    first = min(dates, default=None)
    season.pk = create_season(league, season.name, season.rulebook, starts_on=first, by=by).pk
    season.refresh_from_db()
