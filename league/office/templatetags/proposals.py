from typing import Any

from django import template

from league.clubs.models import Team
from league.fixtures.models import Match
from league.office.scheduling.models import Proposal

register = template.Library()


@register.inclusion_tag("office/scheduling/proposals.html")
def date_proposals(team: Team | None) -> dict[str, Any]:
    """The new dates that await this team's answer, and how its own have fared."""
    if not team:
        return {"to_answer": [], "sent": []}
    proposals = Proposal.objects.current().filter(match__in=Match.objects.of_team(team))
    proposals = proposals.select_related("team", "match__home__team", "match__away__team")
    return {
        "team": team,
        "to_answer": [each for each in proposals if each.team != team and not each.declined],
        "sent": [each for each in proposals if each.team == team],
    }
