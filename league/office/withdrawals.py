"""Withdraws a team from its division part-way through the season, or brings it back.

A withdrawal lists the matches that it strikes out or concedes. Two may list the same match, so a
match follows from all that list it, and they can be reversed in any order.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Coalesce

from league.access.actors import Actor
from league.cards import match_score, totals
from league.cards.models import Absent, CardEntry, Score
from league.cards.operations import lock_card, record_walkover, take_back_walkover
from league.cards.queries import lines_by_match
from league.common.errors import Refusal
from league.fixtures.clashes import no_new_clashes
from league.fixtures.halves import Meeting, Pairing, Timetable, in_unfinished_halves
from league.fixtures.models import Match, MatchQuerySet, no_result
from league.office.models import Treatment, Withdrawal
from league.seasons.models import Competition, Entrant
from league.seasons.operations import begin_change, reread
from league.tables.results import read_season
from league.tables.standings import Standings, standings

ABSENT = {(True, False): Absent.HOME, (False, True): Absent.AWAY, (True, True): Absent.BOTH}


@dataclass(frozen=True)
class Outcome:
    """What a withdrawal would do. Working it out saves nothing."""

    entrant: Entrant
    treatment: Treatment
    on: dt.date
    conceded: list[Match]
    struck_out: list[Match]

    @property
    def overdue(self) -> list[Match]:
        """The matches that it treats as unplayed, though their night has gone."""
        ids = [match.pk for match in (*self.conceded, *self.struck_out)]
        night = self.entrant.competition.season.league.night()
        return list(_matches_of(self.entrant).filter(no_result(), pk__in=ids, date__lt=night))

    def table(self) -> Standings:
        division, season = self.entrant.competition, self.entrant.competition.season
        results = read_season(season, self._walkovers())
        for entrant in results.entrants:
            if entrant == self.entrant:
                _mark_withdrawn(entrant, self.treatment, self.on)
        gone = {match.pk for match in self.struck_out}
        results = replace(
            results,
            fixtures=[each for each in results.fixtures if each.id not in gone],
            struck_out=results.struck_out + [each for each in results.fixtures if each.id in gone],
        )
        return standings(results, division, division.rulebook.main_table)

    def _walkovers(self) -> dict[int, list[dict[str, Any]]]:
        """The scores that the conceded matches would have."""
        games = lines_by_match(self.conceded)
        given = dict(
            Score.objects.filter(card__match__in=self.conceded).values_list("card", "absent")
        )
        scores = {}
        for match, gone in _conceders(self.conceded).items():
            if match.pk not in given or given[match.pk] == _absent(match, gone):
                absent = _absent(match, gone | {self.entrant.pk})
                entry = CardEntry(id=uuid4(), payload=match_score.walkover(absent))
                sections = totals.add_up(match.rulebook, games[match.pk], [entry])
                scores[match.pk] = [section.stored_form() for section in sections]
        return scores


def outcome_of(entrant: Entrant, treatment: Treatment, on: dt.date) -> Outcome:
    entrant.competition.season.require_open()
    _require_division(entrant)
    if entrant.has_withdrawn:
        raise Refusal(f"{entrant} have withdrawn already.")
    conceded = list(_still_to_play(entrant, on)) if treatment == Treatment.WALKOVERS else []
    unfinished = _unfinished(entrant) if treatment == Treatment.HALVES else ()
    struck_out = list(_matches_of(entrant).filter(pk__in=unfinished))
    return Outcome(entrant, treatment, on, conceded, struck_out)


@transaction.atomic
def withdraw_team(entrant: Entrant, treatment: Treatment, on: dt.date, *, by: Actor) -> Withdrawal:
    _begin(entrant, by)
    outcome = outcome_of(entrant, treatment, on)
    _mark_withdrawn(entrant, treatment, on)
    entrant.save(update_fields=["withdrawn_on", "expunged"])
    withdrawal = Withdrawal.objects.create(entrant=entrant, treatment=treatment)
    withdrawal.struck_out.set(outcome.struck_out)
    withdrawal.struck_out.update(struck_out=True)
    with _conceding(outcome.conceded, by):
        withdrawal.conceded.set(outcome.conceded)
    _matches_of(entrant).revise()
    return withdrawal


@transaction.atomic
def reinstate_team(entrant: Entrant, *, anyway: bool = False, by: Actor) -> None:
    """Undo a withdrawal. It raises a `Clash` if other matches now have the team's nights."""
    _begin(entrant, by)
    _require_division(entrant)
    matches = _matches_of(entrant)
    struck_out = list(matches.filter(struck_out_by__entrant=entrant).values_list("pk", flat=True))
    with no_new_clashes(entrant.competition.season, anyway):
        entrant.withdrawn_on, entrant.expunged = None, False
        entrant.save(update_fields=["withdrawn_on", "expunged"])
        with _conceding(list(matches.filter(conceded_by__entrant=entrant)), by):
            Withdrawal.objects.filter(entrant=entrant).delete()
        matches.filter(pk__in=struck_out, struck_out_by=None).update(struck_out=False)
    matches.revise()


def _begin(entrant: Entrant, by: Actor) -> None:
    begin_change(entrant.competition.season, by)
    reread(entrant, "withdrawn_on", "expunged")


def _require_division(entrant: Entrant) -> None:
    if entrant.competition.kind != Competition.Kind.DIVISION:
        raise Refusal("A team leaves a cup by giving a walkover.")


def _mark_withdrawn(entrant: Entrant, treatment: Treatment, on: dt.date) -> None:
    entrant.withdrawn_on, entrant.expunged = on, treatment == Treatment.EXPUNGE


def _matches_of(entrant: Entrant) -> MatchQuerySet:
    return Match.objects.with_league().filter(Q(home=entrant) | Q(away=entrant))


def _still_to_play(entrant: Entrant, on: dt.date) -> MatchQuerySet:
    """The team's unplayed matches, and any that a team which left earlier conceded to it."""
    given_ahead = Q(conceded_by__isnull=False) & (Q(date__gte=on) | Q(date=None))
    return _matches_of(entrant).filter(no_result() | given_ahead).distinct()


def _unfinished(entrant: Entrant) -> set[int]:
    matches = _matches_of(entrant)
    unplayed = set(matches.filter(no_result()).values_list("pk", flat=True))
    rows = matches.values_list("pk", "home", "away", "planned_for", "date")
    meetings = [
        Meeting(pk, away if home == entrant.pk else home, planned_for or date, pk not in unplayed)
        for pk, home, away, planned_for, date in rows
    ]
    still_in = entrant.competition.entrants.filter(withdrawn_on=None, expunged=False)
    rivals = still_in.exclude(pk=entrant.pk).exclude(home_matches=None, away_matches=None)
    dates = entrant.competition.matches.values_list(Coalesce("planned_for", "date"), "home", "away")
    division = Timetable([Pairing(due, frozenset(teams)) for due, *teams in dates if due])
    waited_for = set(rivals.values_list("pk", flat=True))
    return in_unfinished_halves(
        meetings, waited_for, division.late_for(entrant.pk), division.ends()
    )


@contextmanager
def _conceding(matches: Collection[Match], by: Actor) -> Iterator[None]:
    """Bring walkovers into line with a change in who concedes. A result given since is kept."""
    before = _conceders(matches)
    yield
    given = dict(Score.objects.filter(card__match__in=matches).values_list("card", "absent"))
    for match, gone in _conceders(matches).items():
        if match.pk in given:
            if not given[match.pk] or given[match.pk] != _absent(match, before[match]):
                continue
            take_back_walkover(match, by=by)
            with lock_card(match, by) as card:
                card.unsend()  # a score that a captain had typed is still theirs to send
        if absent := _absent(match, gone):
            record_walkover(match, Absent(absent), by=by)


def _conceders(matches: Collection[Match]) -> dict[Match, set[int]]:
    """The withdrawn entrants that concede each match."""
    gone = defaultdict(set)
    withdrawals = Withdrawal.objects.filter(conceded__in=matches)
    for match, entrant in withdrawals.values_list("conceded", "entrant"):
        gone[match].add(entrant)
    return {match: gone[match.pk] for match in matches}


def _absent(match: Match, gone: set[int]) -> str:
    return ABSENT.get((match.home_id in gone, match.away_id in gone), "")
