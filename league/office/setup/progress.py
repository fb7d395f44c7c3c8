"""Where a league's set-up has got to."""

from django.db import transaction

from league.access.actors import Actor
from league.clubs.models import League
from league.clubs.permissions import lock_as_secretary
from league.fixtures.models import Match
from league.office.setup.models import SetUp
from league.seasons.models import Entrant, Season


def is_setting_up(league: League) -> bool:
    return SetUp.objects.filter(league=league).exists()


def has_fixtures(season: Season) -> bool:
    return Match.objects.filter(competition__in=season.divisions()).exists()


def next_step(season: Season) -> str:
    """The name of the route to carry on at."""
    if has_fixtures(season):
        return "recovery-code" if is_setting_up(season.league) else "office"
    if SetUp.objects.filter(league=season.league, format_chosen=False).exists():
        return "choose-format"
    if Entrant.objects.filter(competition__in=season.divisions()).count() < 2:
        return "paste-teams"
    return "make-fixtures"


@transaction.atomic
def finish(season: Season, *, by: Actor) -> bool:
    """End the set-up, if it has got as far as fixtures."""
    lock_as_secretary(by, season.league)
    if done := has_fixtures(season):
        SetUp.objects.filter(league=season.league).delete()
    return done
