from django.core.exceptions import PermissionDenied

from league.access.actors import Actor
from league.clubs.permissions import may_act_for
from league.fixtures.models import Match


def may_write_card(actor: Actor, match: Match) -> bool:
    return may_act_for(actor, match.league, match.teams)


def require_card_writer(actor: Actor, match: Match) -> None:
    if not may_write_card(actor, match):
        raise PermissionDenied(
            f"Only the secretary and the captains of {match.home} and {match.away} "
            "can fill in this card."
        )
