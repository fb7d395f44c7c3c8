"""The secretary's changes to one match. Each warns of a clash, and can be made all the same."""

import datetime as dt
from collections.abc import Collection

from django.db import transaction
from django.db.models import Q

from league.access.actors import Actor
from league.cards.models import Score
from league.cards.permissions import card_is_sent
from league.clubs.models import Pub
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.cups.arranging import require_after_earlier_ties
from league.fixtures.checking import move_warnings, warn
from league.fixtures.models import Match
from league.fixtures.operations import change_venue, lock_fixture, move_match, turn_round
from league.fixtures.reading import team_matches
from league.fixtures.values import day_and_year
from league.office.scheduling.cards import begun, discard_blank_cards
from league.office.scheduling.models import Proposal
from league.seasons.models import Competition, Season
from league.seasons.operations import begin_change


@transaction.atomic
def change_date(match: Match, date: dt.date | None, *, anyway: bool = False, by: Actor) -> None:
    lock_fixture(match)
    require_secretary(by, match.league)
    if date == match.date:
        return
    require_after_earlier_ties(match, date)
    move_match(match, date, by=by)
    Proposal.objects.filter(match=match).delete()
    warnings = move_warnings(match, date)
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
    matches = team_matches(season.league).filter(moved | rehoused, competition__season=season)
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
    returns = Match.objects.standing().with_league().filter(home=match.away, away=match.home)
    date = match.date or match.planned_for or dt.date.min
    return min(
        returns.exclude(pk__in=begun(returns)),
        key=lambda other: abs((other.date or dt.date.max) - date),
        default=None,
    )
