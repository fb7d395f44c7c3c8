"""Moves a match: the secretary changes its date, pub or sides, or two captains agree a date."""

import datetime as dt
from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q

from league.access.actors import Actor
from league.cards.models import Card, Score
from league.cards.operations import discard_blank_cards
from league.cards.permissions import card_is_sent, require_card_signer
from league.clubs.models import Pub, Team
from league.clubs.permissions import may_act_for, require_secretary
from league.common.errors import Refusal
from league.cups.operations import require_after_earlier_ties
from league.fixtures.clashes import move_warnings, new_date_warnings, warn
from league.fixtures.models import Match, Proposal
from league.fixtures.operations import (
    change_venue,
    lock_fixture,
    move_match,
    reschedule,
    turn_round,
)
from league.fixtures.queries import begun, board_matches
from league.fixtures.values import day, day_and_year
from league.seasons.models import Competition, Season
from league.seasons.operations import begin_change

FURTHEST = dt.timedelta(days=365)


@transaction.atomic
def change_date(match: Match, date: dt.date | None, *, anyway: bool = False, by: Actor) -> None:
    lock_fixture(match)
    require_secretary(by, match.league)
    if date == match.date:
        return
    require_after_earlier_ties(match, date)
    move_match(match, date, by=by)
    Proposal.objects.filter(match=match).delete()
    warnings = new_date_warnings(match, date)
    if date and date < match.league.night() and not card_is_sent(match):
        warnings.append(f"{day_and_year(date)} has already gone.")
    played = Score.objects.filter(card=match.pk, absent="")
    if date and date > match.league.today() and played.exists():
        warnings.append(f"This match has been played, and {day_and_year(date)} has not come yet.")
    warn(warnings, anyway)


@transaction.atomic
def change_pub(match: Match, pub: Pub | None, *, anyway: bool = False, by: Actor) -> None:
    change_venue(match, pub, by=by)
    warn(move_warnings(match, match.date), anyway)


@transaction.atomic
def swap_sides(match: Match, *, with_return: bool, anyway: bool = False, by: Actor) -> None:
    lock_fixture(match)
    require_secretary(by, match.league)
    if reason := why_not_swap(match):
        raise Refusal(reason)
    other = return_match(match) if with_return else None
    if with_return and other is None:
        raise Refusal("The return match has begun, so it cannot be swapped as well.")
    matches = [match, other] if other else [match]
    discard_blank_cards(matches)
    for each in matches:
        request = Proposal.objects.filter(match=each).first()
        turn_round(each, by=by)
        if request:  # it went with the match's old id
            request.match = each
            request.save(force_insert=True)
    warn((warning for each in matches for warning in move_warnings(each, each.date)), anyway)


def displaced(season: Season, pub: Pub, first: dt.date, last: dt.date) -> list[Match]:
    """The pub's matches that were due on these days, and are now on another night or elsewhere."""
    days = (max(first, season.league.night()), last)
    moved = Q(planned_for__range=days) & (Q(venue=pub) | Q(venue=None, home__team__pub=pub))
    rehoused = Q(planned_for__range=days) | Q(planned_for=None, date__range=days)
    # A cup round may have a venue of its own.
    rehoused &= Q(home__team__pub=pub, venue__isnull=False, competition__in=season.divisions())
    matches = board_matches(season.league).filter(moved | rehoused, competition__season=season)
    return list(matches.exclude(pk__in=begun(matches)).with_league().order_by("planned_for", "pk"))


def night_taken(match: Match, pub: Pub) -> list[str]:
    """Why a `displaced` match cannot go back."""
    there = Match(pk=match.pk, home=match.home, away=match.away, venue=pub)
    there.competition = match.competition
    return move_warnings(there, match.planned_for or match.date)


@transaction.atomic
def put_back(season: Season, matches: Collection[Match], pub: Pub, *, by: Actor) -> None:
    """Return `displaced` matches to their own nights at this pub: all of them, or none."""
    begin_change(season, by)
    for match in matches:
        change_venue(match, pub, by=by)
        if begun([match]):
            raise Refusal(f"{match} has been begun, so it stays where it is.")
        change_date(match, match.planned_for or match.date, anyway=True, by=by)
    warn((warning for match in matches for warning in move_warnings(match, match.date)), False)


def why_not_swap(match: Match) -> str | None:
    if match.competition.kind == Competition.Kind.CUP:
        return "The draw decides who is at home in a cup. Change the pub instead."
    if match.struck_out or any(side.has_withdrawn for side in match.sides):
        return "One of these teams has withdrawn."
    if begun([match]):
        return "This match’s card has been begun, so its sides cannot be swapped."
    return None


def return_match(match: Match) -> Match | None:
    """Of their meetings the other way round that are not begun, the nearest in date."""
    returns = Match.objects.not_struck_out().with_league().filter(home=match.away, away=match.home)
    date = match.date or match.planned_for or dt.date.min
    return min(
        returns.exclude(pk__in=begun(returns)),
        key=lambda other: abs((other.date or dt.date.max) - date),
        default=None,
    )


# One captain asks to move a match, and the other agrees or does not.


def team_of(actor: Actor, match: Match) -> Team | None:
    """The side that this captain speaks for. The secretary speaks for neither."""
    if may_act_for(actor, match.league):
        return None
    return next((team for team in match.teams if may_act_for(actor, match.league, [team])), None)


def why_not_propose(match: Match) -> str | None:
    if not match.home.team_id:
        return "Agree a date with your opponent, and ask the secretary to move this tie."
    if Card.objects.filter(match=match, started=True).exists():
        return "This match has been started or played. Only the secretary can move it now."
    if not Match.objects.not_struck_out().filter(pk=match.pk).exists():
        return "This match has been taken out of the season."
    return None


@transaction.atomic
def propose_date(match: Match, date: dt.date | None, *, by: Actor) -> Proposal:
    """Ask for that date or, with none, to postpone for now. It replaces any earlier proposal."""
    lock_fixture(match)
    if (team := team_of(by, match)) is None:
        raise PermissionDenied(f"Only the captains of {match.home} and {match.away} can ask this.")
    if date == match.date:
        raise Refusal(f"It is already on {day(date)}." if date else "It is already postponed.")
    _check(match, date)
    waiting = Proposal.objects.current().filter(match=match, team=team, date=date, declined=False)
    if repeat := waiting.first():
        return repeat
    Proposal.objects.filter(match=match).delete()
    return Proposal.objects.create(match=match, team=team, date=date, instead_of=match.date)


@transaction.atomic
def answer_proposal(match: Match, proposal_id: int, *, accept: bool, by: Actor) -> None:
    """For the other captain, or the secretary on their behalf. The id is of the one they saw."""
    proposal = _still_open(match, proposal_id, by)
    if team_of(by, match) == proposal.team:
        raise Refusal(f"It is for {proposal.asked} to answer.")
    if proposal.declined and accept:
        raise Refusal(f"{proposal.asked} have said no to that date. It can be asked for again.")
    if accept:
        _check(match, proposal.date)
        reschedule(match, proposal.date)
        proposal.delete()
    else:
        proposal.declined = True
        proposal.save(update_fields=["declined"])


@transaction.atomic
def drop_proposal(match: Match, proposal_id: int, *, by: Actor) -> None:
    """Take back a proposal, or put away one that was declined."""
    proposal = _still_open(match, proposal_id, by)
    if team_of(by, match) == proposal.asked:
        raise Refusal(f"Only {proposal.team} can cancel what they asked.")
    proposal.delete()


def _still_open(match: Match, proposal_id: int, by: Actor) -> Proposal:
    lock_fixture(match)
    require_card_signer(by, match)
    if proposal := Proposal.objects.current().filter(match=match, pk=proposal_id).first():
        return proposal
    raise Refusal("That request has been answered, changed or cancelled. This is how it stands.")


def _check(match: Match, date: dt.date | None) -> None:
    if reason := why_not_propose(match):
        raise Refusal(reason)
    night = match.league.night()
    if date and date < night:
        raise Refusal(f"{day_and_year(date)} has already gone. Choose a later date.")
    if date and date > night + FURTHEST:
        raise Refusal(f"{day_and_year(date)} is more than a year away. Check the year.")
    require_after_earlier_ties(match, date)
    if warnings := new_date_warnings(match, date):
        raise Refusal(" ".join([*warnings, "Choose another date, or ask the secretary."]))
