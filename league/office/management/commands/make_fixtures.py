"""The `make_fixtures` command, which makes a season's fixtures from a list of teams."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from django.core.management import CommandParser
from django.db import transaction

from league.access.actors import HOST, Actor
from league.clubs.models import League
from league.clubs.operations import create_league
from league.common.commands import ChipoutCommand
from league.common.names import find
from league.fixtures import preview
from league.fixtures.drafts import Draft, diary_nights, empty_draft, save_draft, scheduled
from league.fixtures.preview import nights
from league.fixtures.queries import board_matches
from league.fixtures.values import ROUNDS, Booking, Plan, day_and_year
from league.seasons.models import Season
from league.seasons.operations import create_season
from league.seasons.presets import PRESETS, WHOLE_MATCH
from league.seasons.rulebook import Rulebook
from league.sheets.management.arguments import day, read_file, text
from league.sheets.operations import add_teams, read_teams, scores_only
from league.sheets.parse.rows import TeamRow
from league.tables.exports import write_csv

COLUMNS = ("week", "date", "division", "home", "away", "venue")


def as_csv(draft: Draft) -> str:
    rows = [
        (*when, division, match.home.name, match.away.name, _pub(match))
        for night in nights(draft)
        for when in [(night.week, night.date.isoformat()) if night.date else ("", "")]
        for division, listing in night.divisions.items()
        for match in listing.matches
    ]
    return write_csv([COLUMNS, *rows])


def as_text(draft: Draft) -> str:
    return "\n".join(_lines(draft))


WRITERS = {"text": as_text, "csv": as_csv}


class Command(ChipoutCommand):
    help = "Make or remake a season's fixtures from a list of teams. Played matches never change."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="TEAMS_FILE", help="team,venue with optional boards and division")
        add("--league", required=True, type=text, help="a name or slug; made if it is new")
        add("--season", required=True, type=text, help="a name or slug; made if it is new")
        add("--start", required=True, type=day, metavar="DATE", help="the first match night")
        add("--rounds", type=int, choices=ROUNDS, default=2, help="default: 2, home and away")
        skip = "a match night to leave free; may be repeated"
        add("--skip", type=day, action="append", default=[], metavar="DATE", help=skip)
        add("--afresh", action="store_true", help="do not keep the order of existing fixtures")
        card = f"a new season's games, for captains to score: {', '.join(PRESETS)}"
        add("--card", choices=list(PRESETS), metavar="PRESET", help=card)
        add("--format", choices=list(WRITERS), default="text")
        add("--dry-run", action="store_true", help="print the fixtures, and save nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        start, card = options["start"], options["card"]
        draft = fixtures_for(
            read_teams(read_file(options["file"]).data),
            options["league"],
            options["season"],
            PRESETS[card].rulebook if card else scores_only([WHOLE_MATCH]),
            Plan(start, options["rounds"], frozenset(options["skip"]), options["afresh"]),
            dry_run=options["dry_run"],
            by=HOST,
        )
        self.stdout.write(WRITERS[options["format"]](draft))
        remarks = [preview.summary(draft), *preview.notes(draft)]
        remarks += [
            f"Warning: --skip {date} changes nothing. Matches are on {start:%A}s from {start}."
            for date in options["skip"]
            if date < start or date.weekday() != start.weekday()
        ]
        last = max((night.date for night in nights(draft) if night.date), default=start)
        remarks += [
            f"{day_and_year(date)} is left free for a date in the diary."
            for date in sorted(draft.plan.weeks_off - set(options["skip"]))
            if date < last
        ]
        if options["dry_run"]:
            remarks.append("That was a dry run: nothing was saved.")
        self.stderr.write("\n".join(remarks), str)


def fixtures_for(
    teams: Sequence[TeamRow],
    league_name: str,
    season_name: str,
    rulebook: Rulebook,
    plan: Plan,
    *,
    dry_run: bool = False,
    by: Actor,
) -> Draft:
    """Make whatever is missing, or nothing. The rulebook is for a season that is new."""

    def enter_teams() -> Season:
        league = find(League.objects.all(), league_name) or create_league(
            league_name, match_night=plan.start.weekday(), by=by
        )
        league.lock()
        season = find(league.seasons.all(), season_name) or create_season(
            league, season_name, rulebook, starts_on=plan.start, by=by
        )
        add_teams(season, teams, by=by)
        return season

    # The teams are entered twice, so that no lock is held during the search between.
    with transaction.atomic():
        season = enter_teams()
        draft = empty_draft(season, _around_the_diary(season, plan))
        transaction.set_rollback(True)
    draft = scheduled(draft)
    if not dry_run:
        with transaction.atomic():
            save_draft(enter_teams(), draft, by=by)
    return draft


def _around_the_diary(season: Season, plan: Plan) -> Plan:
    """Leave the diary's nights free, but for the first night and weeks that have matches."""
    matches = board_matches(season.league).filter(competition__in=season.divisions())
    dates = [plan.start, *(match.planned_for or match.date for match in matches)]
    busy = {date.isocalendar()[:2] for date in dates if date}
    off = {date for date in diary_nights(season, plan.start) if date.isocalendar()[:2] not in busy}
    return replace(plan, weeks_off=plan.weeks_off | off)


def _lines(draft: Draft) -> Iterator[str]:
    width = max(len(str(match)) for match in draft.matches)
    for night in nights(draft):
        yield f"Week {night.week}: {day_and_year(night.date)}" if night.date else "No date"
        for division, listing in night.divisions.items():
            if len(draft.programme.divisions) > 1:
                yield f"  {division}"
            for match in listing.matches:
                yield f"    {match!s:{width}}  {_pub(match)}".rstrip()
            yield from (f"    Bye: {side.name}" for side in listing.byes)
        yield ""


def _pub(match: Booking) -> str:
    return match.venue.name if match.venue else ""
