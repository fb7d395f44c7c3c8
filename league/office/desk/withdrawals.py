"""A team leaves its division part-way through, or comes back.

A withdrawal lists the matches that it strikes out or concedes. Two may list the same match, so a
match follows from all that list it, and they can be reversed in any order.
"""

import datetime as dt
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet

from league.access.actors import Actor
from league.cards.models import Absent, Score
from league.cards.operations import changing
from league.cards.walkovers import record_walkover, take_back_walkover
from league.common.errors import Refusal
from league.fixtures.models import Match, no_result
from league.office.desk.halves import Meeting, in_unfinished_halves
from league.office.desk.models import Treatment, Withdrawal
from league.seasons.models import Competition, Entrant
from league.seasons.operations import begin_change

ABSENT = {(True, False): Absent.HOME, (False, True): Absent.AWAY, (True, True): Absent.BOTH}


@transaction.atomic
def withdraw_team(entrant: Entrant, treatment: Treatment, on: dt.date, *, by: Actor) -> Withdrawal:
    _begin(entrant, by)
    if entrant.withdrawn_on or entrant.expunged:
        raise Refusal(f"{entrant} have withdrawn already.")
    entrant.withdrawn_on, entrant.expunged = on, treatment == Treatment.EXPUNGE
    entrant.save(update_fields=["withdrawn_on", "expunged"])
    withdrawal = Withdrawal.objects.create(entrant=entrant, treatment=treatment)
    if treatment == Treatment.HALVES:
        withdrawal.struck_out.set(_unfinished(entrant))
        withdrawal.struck_out.update(struck_out=True)
    if treatment == Treatment.WALKOVERS:
        rest = list(_still_to_play(entrant, on))
        with _conceding(rest, by):
            withdrawal.conceded.set(rest)
    return withdrawal


@transaction.atomic
def reinstate_team(entrant: Entrant, *, by: Actor) -> None:
    _begin(entrant, by)
    entrant.withdrawn_on, entrant.expunged = None, False
    entrant.save(update_fields=["withdrawn_on", "expunged"])
    matches = _matches_of(entrant)
    struck_out = list(matches.filter(struck_out_by__entrant=entrant).values_list("pk", flat=True))
    with _conceding(matches.filter(conceded_by__entrant=entrant), by):
        Withdrawal.objects.filter(entrant=entrant).delete()
    matches.filter(pk__in=struck_out, struck_out_by=None).update(struck_out=False)


def _begin(entrant: Entrant, by: Actor) -> None:
    begin_change(entrant.competition.season, by)
    if entrant.competition.kind != Competition.Kind.DIVISION:
        raise Refusal("A team leaves a cup by giving a walkover.")
    entrant.refresh_from_db(fields=["withdrawn_on", "expunged"])


def _matches_of(entrant: Entrant) -> QuerySet[Match]:
    return Match.objects.with_league().filter(Q(home=entrant) | Q(away=entrant))


def _still_to_play(entrant: Entrant, on: dt.date) -> QuerySet[Match]:
    """With those that an earlier leaver has conceded to them: now neither side will turn up."""
    given_ahead = Q(conceded_by__isnull=False) & (Q(date__gte=on) | Q(date=None))
    return _matches_of(entrant).filter(no_result() | given_ahead)


def _unfinished(entrant: Entrant) -> set[int]:
    matches = _matches_of(entrant)
    unplayed = set(matches.filter(no_result()).values_list("pk", flat=True))
    rows = matches.values_list("pk", "home", "away", "planned_for", "date")
    meetings = [
        Meeting(pk, away if home == entrant.pk else home, planned_for or date, pk not in unplayed)
        for pk, home, away, planned_for, date in rows
    ]
    rivals = entrant.competition.entrants.filter(withdrawn_on=None, expunged=False).exclude(
        home_matches=None, away_matches=None
    )
    return in_unfinished_halves(meetings, set(rivals.values_list("pk", flat=True)))


@contextmanager
def _conceding(matches: Iterable[Match], by: Actor) -> Iterator[None]:
    """Bring walkovers into line with a change in who concedes. A result given since is kept."""
    before = {match: _conceded_by(match) for match in matches}
    yield
    for match, was in before.items():
        score = Score.objects.filter(card=match.pk).first()
        if score and score.absent != was:
            continue
        if score:
            take_back_walkover(match, by=by)
            with changing(match, by) as card:
                card.unsend()  # a score that a captain had typed is still theirs to send
        if absent := _conceded_by(match):
            record_walkover(match, absent, by=by)


def _conceded_by(match: Match) -> Absent | None:
    gone = set(match.conceded_by.values_list("entrant", flat=True))
    return ABSENT.get((match.home_id in gone, match.away_id in gone))
