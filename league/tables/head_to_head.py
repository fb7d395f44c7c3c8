"""How two teams have fared against each other, in every season and competition."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from league.cards.models import Score
from league.clubs.models import Team
from league.fixtures.models import Match
from league.seasons.tie_breaks import Showing

SHOWN = 4


class Met(NamedTuple):
    match: Match
    at_home: bool
    scores: list[tuple[str, int, int]]  # the section's name, then our games first
    walkover: bool


@dataclass(frozen=True)
class HeadToHead:
    tallies: list[tuple[str, Counter[str]]]  # W, D and L in each section
    latest: list[Met]


def head_to_head(team: Team, opponent: Team) -> HeadToHead:
    matches = Match.objects.standing().of_team(team).of_team(opponent)
    scores = (
        Score.objects.filter(card__match__in=matches)
        .select_related("card__match__home", "card__match__competition__season__league")
        .order_by("card__match__competition__season__starts_on", "card__match__date", "card", "pk")
    )
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    met = []
    for match, sections in groupby(scores, lambda score: score.card.match):
        at_home, figures, walkover = match.home.team_id == team.pk, [], False
        names = {section.key: section.name for section in match.rulebook.format.sections}
        for score in sections:
            home = Showing(score.home, 0, absent=score.absent in ("home", "both"))
            away = Showing(score.away, 0, absent=score.absent in ("away", "both"))
            ours, theirs = (home, away) if at_home else (away, home)
            name = names.get(score.section, score.section)
            tallies[name][ours.against(theirs)] += 1
            shown = match.rulebook.format.shown_score((score.home, score.away), score.legs)
            figures.append((name, shown[not at_home], shown[at_home]))
            walkover |= bool(score.absent)
        met.append(Met(match, at_home, figures, walkover))
    return HeadToHead(list(tallies.items()), met[::-1][:SHOWN])
