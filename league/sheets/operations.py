"""Runs an import from the pages, the command or a list of teams: all of it is saved, or none.

The file is read and the plan is made with no lock held. Only then is the league locked, for long
enough to check that the plan still holds and to write it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from statistics import mode

from django.db import transaction
from django.utils import timezone

from league.access.actors import Actor
from league.cards.models import Score
from league.cards.rule_changes import RuleChange
from league.clubs.models import League
from league.clubs.operations import create_league
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.common.names import checked_name, find, name_key
from league.fixtures.models import Match
from league.play.log import Conflict
from league.seasons import presets
from league.seasons.formats import MatchFormat, Section
from league.seasons.models import Entrant, Season
from league.seasons.operations import begin_change, create_season, lock_season
from league.seasons.rulebook import OVERALL, Rulebook, Table, sections_in
from league.sheets.apply import Journal, Progress, save_plan, take_back
from league.sheets.findings import Choices, Findings, code_of
from league.sheets.match.plan import Plan, stamp_of
from league.sheets.match.planner import Planner
from league.sheets.match.roster import Roster
from league.sheets.models import FILE_NAME_LENGTH, Import, remembered
from league.sheets.parse.blocks import cut
from league.sheets.parse.cells import DateReader
from league.sheets.parse.columns import identify
from league.sheets.parse.files import File, read_sheets
from league.sheets.parse.headings import GAMES, Kind, Vocabulary
from league.sheets.parse.lists import read_list
from league.sheets.parse.reading import Reading, read
from league.sheets.parse.rows import Context, TeamRow

MOST_KEPT = 30  # saved imports, for each season
MOST_WAITING = 5
TEAM_LIST = "The list of teams"
UNSAVED = -1  # the id of a league or a season that the command has yet to make


def context_of(season: Season) -> Context:
    entered = Entrant.objects.filter(competition__in=season.divisions())
    names = [one.name for one in entered.select_related("team", "player", "partner")]
    rulebooks = season.rulebooks()
    matches = Match.objects.filter(competition__season=season).order_by()
    nights = matches.values_list("date", "planned_for").distinct()
    return Context(
        season.name,
        sections_in(rulebooks),
        any(rulebook.format.games for rulebook in rulebooks),
        list(dict.fromkeys([*season.league.teams.values_list("name", flat=True), *names])),
        set(map(name_key, names)),
        list(season.divisions().values_list("name", flat=True)),
        Score.objects.filter(card__match__competition__season=season).exists(),
        season.league.today(),
        dates={date for both in nights for date in both if date},
    )


def _locked(planner: Planner) -> Planner:
    """Take the lock. If the season has changed since the plan was made, make it again."""
    season = planner.plan.season
    season.league.lock()
    if stamp_of(season) == planner.plan.stamp:
        return planner
    return Planner(Season.objects.get(pk=season.pk), planner.reading, planner.withdrawn)


def _record(upload: Import, planner: Planner, by: Actor, progress: Progress | None = None) -> None:
    """Save the plan, and keep what it did so that it can be undone."""
    plan = planner.plan
    upload.choices, upload.summary = (
        asdict(replace(plan.findings.choices, by_code={})),
        plan.summary(),
    )
    upload.journal, upload.saved_at = vars(save_plan(plan, progress, by=by)), timezone.now()
    upload.save()
    _keep_only(upload.season, MOST_KEPT, saved_at__isnull=False)


def _keep_only(season: Season, most: int, **which: bool) -> None:
    older = season.imports.filter(**which).values_list("pk", flat=True)[most:]
    season.imports.filter(pk__in=list(older)).delete()


@transaction.atomic
def undo_import(saved: Import, *, by: Actor) -> None:
    begin_change(saved.season, by)
    saved.refresh_from_db()
    if saved.undone_at:
        return
    if not saved.is_latest:
        raise Refusal("Only the latest import can be undone. Undo the later ones first.")
    saved.summary = take_back(saved.season, Journal(**saved.journal), by=by)
    saved.undone_at = timezone.now()
    saved.save(update_fields=["undone_at", "summary"])


# From the pages


@transaction.atomic
def upload(season: Season, file: File, choices: Choices, *, by: Actor) -> Import:
    """Keep a file for its preview."""
    lock_season(season)
    require_secretary(by, season.league)
    _keep_only(season, MOST_WAITING - 1, saved_at__isnull=True)
    stored = asdict(choices) | {"lasting": remembered(season) | choices.lasting}
    return season.imports.create(name=file.name[-FILE_NAME_LENGTH:], data=file.data, choices=stored)


@transaction.atomic
def choose(upload: Import, choices: Choices, *, by: Actor) -> None:
    upload.season.league.lock()
    require_secretary(by, upload.season.league)
    upload.choices = asdict(choices)
    upload.season.imports.filter(pk=upload.pk, saved_at=None).update(choices=upload.choices)


def preview(upload: Import, *, by: Actor) -> Planner:
    """What saving it would do. This only reads."""
    season = Season.objects.select_related("league").get(pk=upload.season_id)
    require_secretary(by, season.league)
    return Planner(season, read(upload.file, context_of(season), Choices.from_data(upload.choices)))


@transaction.atomic
def save_import(upload: Import, shown: Planner, version: str, *, by: Actor) -> None:
    """Do what the preview with this version showed. Pressing twice imports once."""
    planner = _locked(shown)
    require_secretary(by, upload.season.league)
    if Import.objects.filter(pk=upload.pk, saved_at=None).exists():
        if planner.plan.version != version or planner.plan.findings.is_blocked:
            raise Conflict("Nothing was imported, as something has changed. Check it again below.")
        _record(upload, planner, by)


# From the command


@dataclass(frozen=True)
class Job:
    """The league, season, division and teams are names or slugs, and are made if they are new."""

    file: File
    league: str
    season: str
    division: str | None = None
    choices: Choices = field(default_factory=Choices)
    adjustments: File | None = None
    withdrawn: Sequence[str] = ()
    # Changes to the rules. Whatever is left out stays as it is.
    card: Rulebook | None = None
    points: Mapping[str, int] = field(default_factory=dict)  # fields of a PointsScheme
    tie_breaks: tuple[str, ...] | None = None


def import_file(
    job: Job, progress: Progress | None = None, *, dry_run: bool = False, by: Actor
) -> Planner:
    """Bring a season into line with a file, or refuse it. A repeat changes nothing."""
    season, reading = _read_job(job, by)
    is_new, is_new_league = season.pk == UNSAVED, season.league.pk == UNSAVED
    said = [f"Started the league {season.league}."] * is_new_league
    rules, change = _rules_for(job, season, reading), None
    if is_new or rules != season.rulebook:
        change = None if is_new else RuleChange(Season.objects.get(pk=season.pk), rules)
        season.rulebook_data, season.rulebook = rules.to_data(), rules
        what = "Started the season" if is_new else "Changed the rules of"
        said.append(f"{what} {season}. Points: {rules.parts(rules.main_table)[0].scheme}.")
    planner = Planner(season, reading, job.withdrawn)
    planner.plan.findings.require_none()
    planner.plan.changes[:0] = said
    if not dry_run and (planner.plan or said or planner.has_new_answers):
        with transaction.atomic():
            if change:
                change.save(by=by)
            if is_new:
                _start(season, reading, by)
            if not is_new_league and (again := _locked(planner)) is not planner:
                planner, again.plan.changes[:0] = again, said
                planner.plan.findings.require_none()
            name = job.file.name[-FILE_NAME_LENGTH:]
            _record(Import(season=season, name=name, data=job.file.data), planner, by, progress)
    findings = planner.plan.findings.on(job.file.name)
    for code in job.choices.by_code.keys() - map(code_of, findings.asked):
        findings.warn(0, f"--answer {code} answers no question about this file.")
    return planner


def _read_job(job: Job, by: Actor) -> tuple[Season, Reading]:
    """A league or a season that is new is only a stand-in, until the plan is saved."""
    if league := find(League.objects.all(), job.league):
        require_secretary(by, league)
    league = league or League(pk=UNSAVED, name=checked_name(job.league, "league"))
    undecided = scores_only([]).to_data()
    season = find(league.seasons.all(), job.season) or Season(
        UNSAVED, league=league, name=checked_name(job.season, "season"), rulebook_data=undecided
    )
    division = job.division if job.division is None else checked_name(job.division, "division")
    context = replace(context_of(season), division=division)
    if job.card:
        context = replace(context, sections=job.card.format.sections, has_card=True)
    elif season.rulebook == scores_only([]) and not context.has_results:
        context = replace(context, sections=())  # as a fixture list leaves it
    choices = replace(job.choices, lasting=remembered(season) | job.choices.lasting)
    return season, read(job.file, context, choices, job.adjustments)


def _rules_for(job: Job, season: Season, reading: Reading) -> Rulebook:
    """The season's, or those that the file suggests if it has none yet, with the job's changes."""
    is_open = season.pk == UNSAVED or (not reading.words.sections and len(reading.games) > 1)
    rules, tables = job.card or (scores_only(reading.games) if is_open else season.rulebook), []
    for table in rules.tables:
        scheme = replace(table.scheme, **job.points) if table.sections else table.scheme
        tie_breaks = table.tie_breaks if job.tie_breaks is None else job.tie_breaks
        tables.append(replace(table, scheme=scheme, tie_breaks=tie_breaks))
    return replace(rules, tables=tuple(tables))


def scores_only(games: Sequence[str]) -> Rulebook:
    """For a new season whose sheet has scores for these games: a table for each, and their sum."""
    named = sorted(set(games) - {presets.WHOLE_MATCH}, key=lambda g: ([*GAMES, g].index(g), g))
    if len(named) < 2:
        return presets.one_table(named[0].title() if named else "Overall")
    sections = tuple(Section(game, game.title()) for game in named)
    tables = [Table(section.key, section.name, (section.key,)) for section in sections]
    return Rulebook(MatchFormat(sections), (*tables, Table(OVERALL, "Overall", adds=tuple(named))))


def _start(season: Season, reading: Reading, by: Actor) -> None:
    """Make the season, and its league if need be, and turn the stand-ins into them."""
    league, dates = season.league, [row.date for row in reading.matches if row.date]
    if league.pk == UNSAVED:
        details = {"match_night": mode(date.weekday() for date in dates)} if dates else {}
        league.pk = create_league(league.name, by=by, **details).pk
        league.refresh_from_db()
    first = min(dates, default=None)
    season.pk = create_season(league, season.name, season.rulebook, starts_on=first, by=by).pk
    season.refresh_from_db()


# From a list of teams and their pubs, when a league is set up or its fixtures are made


def read_teams(text: str | bytes) -> list[TeamRow]:
    """One team a row, or a refusal that names every bad one. Of a workbook, its Teams sheet."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    sheets = [sheet for sheet in read_sheets(File(TEAM_LIST, data)) if not sheet.hidden]
    sheet = next((sheet for sheet in sheets if "team" in sheet.name.casefold()), sheets[0])
    findings = Findings(Choices(Kind.TEAMS, {sheet.name: Kind.TEAMS}), TEAM_LIST)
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
    plan = Plan(season, Findings(source=TEAM_LIST))
    roster = Roster(plan)
    for row in rows:
        with plan.findings.at(row.line):
            roster.add_team(row, next(map(str, roster.divisions.values()), ""))
    plan.findings.require_none()
    save_plan(plan, by=by)
