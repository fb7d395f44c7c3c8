"""Fixtures straight from a list of teams, for the command line."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from league.access.actors import Actor
from league.clubs.models import League
from league.clubs.operations import create_league
from league.common.names import find
from league.fixtures.values import Booking, Plan, day_and_year
from league.office.scheduling.describing import nights
from league.office.scheduling.drafting import Draft, empty_draft, scheduled
from league.office.scheduling.publishing import save_draft
from league.seasons.models import Season
from league.seasons.operations import create_season
from league.seasons.rulebook import Rulebook
from league.sheets.teams import TeamRow, add_teams
from league.tables.exports import write_csv

COLUMNS = ("week", "date", "division", "home", "away", "venue")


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
        draft = empty_draft(enter_teams(), plan)
        transaction.set_rollback(True)
    draft = scheduled(draft)
    if not dry_run:
        with transaction.atomic():
            save_draft(enter_teams(), draft, by=by)
    return draft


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
