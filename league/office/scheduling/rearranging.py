"""The secretary's changes to one match. Each warns of a clash, and can be made all the same."""

import datetime as dt
from collections.abc import Iterable

from django.db import transaction

from league.access.actors import Actor
from league.cards.permissions import card_is_sent
from league.clubs.models import Pub
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.fixtures.checking import move_warnings
from league.fixtures.models import Match
from league.fixtures.operations import change_venue, move_match, turn_round
from league.fixtures.values import day_and_year
from league.office.scheduling.cards import begun, discard_blank_cards
from league.seasons.models import Competition


class Clash(Refusal):
    """Nothing was saved, but the secretary may overrule this."""


@transaction.atomic
def change_date(match: Match, date: dt.date | None, *, anyway: bool = False, by: Actor) -> None:
    move_match(match, date, by=by)
    played = card_is_sent(match)
    if played and date is None:
        raise Refusal("This match has a result, so it cannot be postponed.")
    warnings = move_warnings(match, date)
    if date and date < match.league.night() and not played:
        warnings.append(f"{day_and_year(date)} has already gone.")
    _warn(warnings, anyway)


@transaction.atomic
def change_pub(match: Match, pub: Pub | None, *, anyway: bool = False, by: Actor) -> None:
    change_venue(match, pub, by=by)
    _warn(move_warnings(match, match.date), anyway)


@transaction.atomic
def swap_sides(match: Match, *, with_return: bool, anyway: bool = False, by: Actor) -> None:
    require_secretary(by, match.league)
    if reason := why_not_swap(match):
        raise Refusal(reason)
    other = return_match(match) if with_return else None
    if with_return and other is None:
        raise Refusal("The return match has begun, so it cannot be swapped as well.")
    matches = [match, other] if other else [match]
    discard_blank_cards(matches)
    for each in matches:
        turn_round(each, by=by)
    _warn((warning for each in matches for warning in move_warnings(each, each.date)), anyway)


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


def _warn(warnings: Iterable[str], anyway: bool) -> None:
    if not anyway and (text := "\n".join(warnings)):
        raise Clash(text)
