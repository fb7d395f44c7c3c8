"""One captain asks to move a match, and the other agrees or does not."""

import datetime as dt

from django.core.exceptions import PermissionDenied
from django.db import transaction

from league.access.actors import Actor
from league.cards.models import Card
from league.cards.permissions import require_card_signer
from league.clubs.models import Team
from league.clubs.permissions import may_act_for
from league.common.errors import Refusal
from league.cups.arranging import require_after_earlier_ties
from league.fixtures.checking import move_warnings
from league.fixtures.models import Match
from league.fixtures.operations import lock_fixture, reschedule
from league.fixtures.values import day, day_and_year
from league.office.scheduling.models import Proposal

FURTHEST = dt.timedelta(days=365)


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
    if not Match.objects.standing().filter(pk=match.pk).exists():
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
    if warnings := move_warnings(match, date):
        raise Refusal(" ".join([*warnings, "Choose another date, or ask the secretary."]))
