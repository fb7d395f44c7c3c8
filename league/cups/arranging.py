"""When and where a cup's ties are played."""

import datetime as dt
from collections.abc import Mapping
from itertools import count, islice, pairwise
from typing import NamedTuple

from django.db.models import F

from league.access.actors import Actor
from league.clubs.models import Pub
from league.common.errors import Refusal
from league.cups.advancing import changing
from league.cups.models import Cup, Round
from league.fixtures.models import Match
from league.seasons.models import Season

NIGHTS_SUGGESTED = 6


class Arrangement(NamedTuple):
    date: dt.date | None
    venue: Pub | None = None  # None: at the home side's pub


def arrange_rounds(cup: Cup, plans: Mapping[Round, Arrangement], *, by: Actor) -> None:
    """A round's ties go with it, but for those that have begun or have their own arrangement."""
    with changing(cup, by):
        rounds = list(Round.objects.filter(competition__in=cup.competitions))
        if not set(plans) <= set(rounds):
            raise Refusal("The draw has changed. Reload the page, and try again.")
        for each in rounds:
            if each in plans:
                _arrange(cup, each, plans[each])
        for earlier, later in pairwise(each for each in rounds if each.date):
            in_order = earlier.date and later.date and earlier.date <= later.date
            if earlier.competition_id == later.competition_id and not in_order:
                raise Refusal(f"{later} cannot be played before {earlier.name}.")


def free_nights(season: Season) -> list[dt.date]:
    """The coming match nights on which no division plays."""
    league, today = season.league, season.league.today()
    matches = Match.objects.standing().filter(competition__in=season.divisions())
    busy = {date for date in matches.values_list("date", flat=True) if date}
    first = max(today, min(busy, default=today))
    first += dt.timedelta((league.match_night - first.weekday()) % 7)
    nights = (first + dt.timedelta(weeks=week) for week in count())
    return list(islice((night for night in nights if night not in busy), NIGHTS_SUGGESTED))


def _arrange(cup: Cup, cup_round: Round, plan: Arrangement) -> None:
    if plan.venue and plan.venue.league_id != cup.season.league_id:
        raise Refusal(f"{plan.venue} is not one of this league’s pubs.")
    waiting = Match.objects.filter(tie__round=cup_round).exclude(card__started=True)
    revised = {"revision": F("revision") + 1}
    if plan.date != cup_round.date:
        waiting.filter(date=cup_round.date, planned_for=None).update(date=plan.date, **revised)
    if plan.venue != cup_round.venue:
        waiting.filter(venue=cup_round.venue).update(venue=plan.venue, **revised)
    cup_round.date, cup_round.venue = plan
    cup_round.save(update_fields=["date", "venue"])
