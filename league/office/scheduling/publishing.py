from collections import Counter, defaultdict
from contextlib import suppress

from django.db import transaction

from league.access.actors import Actor
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.fixtures.operations import renumber
from league.fixtures.values import Booking, Plan
from league.office.scheduling.cards import discard_blank_cards
from league.office.scheduling.drafting import Draft, draft_fixtures, empty_draft
from league.seasons.models import Season
from league.seasons.operations import begin_change

TRIES = 3


class OutOfDate(Refusal):
    """The league has changed since the draft was made."""


def publish_fixtures(season: Season, plan: Plan, *, seen: str | None = None, by: Actor) -> Draft:
    """Make or remake the fixtures, if they are those previewed. No begun match is touched.

    The search runs before the lock is taken, and again if the league changes meanwhile.
    """
    require_secretary(by, season.league)
    for _ in range(TRIES):
        draft = draft_fixtures(season, plan)
        if seen not in (None, draft.digest):
            break
        with suppress(OutOfDate):
            save_draft(season, draft, by=by)
            return draft
    raise Refusal("Not published: the league changed after that preview. Check this new one.")


@transaction.atomic
def save_draft(season: Season, draft: Draft, *, by: Actor) -> None:
    begin_change(season, by)
    now = empty_draft(season, draft.plan)
    if not now.has_same_start(draft):
        raise OutOfDate("Nothing was saved: the league changed during the draw. Try again.")
    entrants = dict(zip(draft.entrants, now.entrants.values(), strict=True))

    spare: defaultdict[tuple[int, int], list[Match]] = defaultdict(list)
    for match in now.replaced:
        spare[match.home_id, match.away_id].append(match)
    moved, added = [], []
    for booking in draft.bookings:
        home, away = entrants[booking.home], entrants[booking.away]
        if not (same_sides := spare[home.pk, away.pk]):
            added.append(
                Match(
                    competition_id=home.competition_id,
                    home=home,
                    away=away,
                    date=booking.date,
                    planned_for=booking.planned_for,
                )
            )
        elif _rebook(match := same_sides.pop(0), booking):
            moved.append(match)

    changed = ["date", "planned_for", "venue", "at_former_home", "revision"]
    Match.objects.bulk_update(moved, changed, batch_size=200)
    _remove([match for matches in spare.values() for match in matches])
    _add(season, added)
    season.divisions().update(meetings=draft.plan.rounds)


def _rebook(match: Match, booking: Booking) -> bool:
    """It is still the same meeting, so calendars that have it will move it."""
    if (match.date, match.planned_for, match.venue_id) == (booking.date, booking.planned_for, None):
        return False
    match.date, match.planned_for, match.venue = booking.date, booking.planned_for, None
    match.at_former_home = False
    match.revision += 1
    return True


def _remove(matches: list[Match]) -> None:
    discard_blank_cards(matches)
    Match.objects.filter(pk__in=[match.pk for match in matches]).delete()
    for home, away in {match.sides for match in matches}:
        renumber(home, away)


def _add(season: Season, matches: list[Match]) -> None:
    meetings = Counter(Match.objects.filter(competition__season=season).values_list("home", "away"))
    for match in matches:
        meetings[match.home_id, match.away_id] += 1
        match.meeting = meetings[match.home_id, match.away_id]
    Match.objects.bulk_create(matches)
