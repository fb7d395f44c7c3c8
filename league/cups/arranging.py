"""When and where a cup's ties are played."""

import datetime as dt
from collections.abc import Iterator, Mapping
from itertools import combinations, count, islice
from typing import NamedTuple

from django.db.models import Q
from django.utils.formats import date_format

from league.access.actors import Actor
from league.clubs.models import Pub
from league.common.errors import Refusal
from league.cups import bracket
from league.cups.advancing import changing
from league.cups.models import Cup, Round
from league.cups.reading import feeders, read_cup, stages_of
from league.fixtures.checking import no_new_clashes
from league.fixtures.models import Match
from league.seasons.models import Competition, Season

NIGHTS_SUGGESTED = 6


class Arrangement(NamedTuple):
    date: dt.date | None
    venue: Pub | None = None  # None: at the home side's pub


def arrange_rounds(
    cup: Cup, plans: Mapping[Round, Arrangement], *, anyway: bool = False, by: Actor
) -> None:
    """A round's ties go with it, but for those that have begun or have their own arrangement.

    A team booked twice or a pub overfilled raises a `Clash`, unless it is wanted `anyway`.
    """
    with changing(cup, by), no_new_clashes(cup.season, anyway):
        rounds = list(Round.objects.filter(competition__in=cup.competitions))
        if not set(plans) <= set(rounds):
            raise Refusal("The draw has changed. Reload the page, and try again.")
        for each in rounds:
            if each in plans:
                _arrange(cup, each, plans[each])
        for earlier, later in _in_order(cup):
            if earlier.date and later.date and later.date < earlier.date:
                name = earlier.name if earlier.competition_id == later.competition_id else earlier
                raise Refusal(f"{later} cannot be played before {name}.")


def require_after_earlier_ties(match: Match, date: dt.date | None) -> None:
    """Refuse a night before the tie that sent either side to this one."""
    is_tie = match.competition.kind == Competition.Kind.CUP
    if not (date and is_tie and (cup := Cup.of(match.competition))):
        return
    stages = list(stages_of(cup))
    fed_by = feeders(stages)
    for stage in stages:
        for number, result in stage.results.items():
            feeder = fed_by.get((stage.round, number))
            if result.match == match and feeder and feeder.date and date < feeder.date:
                raise Refusal(
                    f"{match} cannot be played before {feeder}, on {date_format(feeder.date)}."
                )


def _in_order(cup: Cup) -> Iterator[tuple[Round, Round]]:
    """Pairs of rounds of which the second waits for the first, in the cup and its plate."""
    knockouts = read_cup(cup)
    for knockout in knockouts:
        yield from combinations((stage.round for stage in knockout.stages), 2)
    if cup.plate and (plate := knockouts[1].stages):
        first = plate[0].round
        lines = bracket.pair_off(first.draw) if first.draw else []
        byes = {line[0] for line in lines if len(line) == 1}
        for position, stage in enumerate(knockouts[0].stages[: cup.plate_rounds], 1):
            # Losers who all have byes are not needed until the plate's second round.
            rest = {tie.number for tie in stage.pairings if tie.number} <= byes
            for fed in plate[rest:]:
                yield from ((each.round, fed.round) for each in knockouts[0].stages[:position])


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
    if plan.date != cup_round.date:
        with_it = Q(date=cup_round.date, planned_for=None)
        if plan.date:
            with_it |= Q(date=None)
        waiting.filter(with_it).revise(date=plan.date, planned_for=None)
    if plan.venue != cup_round.venue:
        waiting.filter(venue=cup_round.venue).revise(venue=plan.venue)
    cup_round.date, cup_round.venue = plan
    cup_round.save(update_fields=["date", "venue"])
