"""A made-up cup, part played."""

import datetime as dt
from random import Random

from league.access.actors import HOST
from league.cards.operations import record_result
from league.cups.arranging import Arrangement, arrange_rounds
from league.cups.draws import make_draw
from league.cups.entries import set_entrants
from league.cups.models import Cup, Round
from league.cups.operations import Settings, create_cup
from league.fixtures.models import Match
from league.seasons.models import Season
from scoring.match import StatedScore

BETWEEN_ROUNDS = dt.timedelta(weeks=3)


def add_demo_cup(season: Season, rng: Random) -> Cup:
    """Every team is in it, and its first round is over. No tie falls on a league night."""
    league = season.league
    settings = Settings("Challenge Cup", plate_rounds=1, plate_name="Challenge Plate")
    cup = create_cup(season, Cup.Kind.TEAMS, settings, by=HOST)
    set_entrants(cup, list(league.teams.all()), by=HOST)
    hat = list(cup.competition.entrants.order_by("pk").values_list("pk", flat=True))
    make_draw(cup, rng.sample(hat, len(hat)), by=HOST)

    first_night, neutral = league.today() - dt.timedelta(days=12), league.pubs.first()
    plans = {
        each: Arrangement(
            first_night + BETWEEN_ROUNDS * (each.number - (each.competition == cup.competition)),
            neutral if each.name == "Final" else None,
        )
        for each in Round.objects.filter(competition__in=cup.competitions)
    }
    arrange_rounds(cup, plans, anyway=True, by=HOST)
    for match in Match.objects.with_league().filter(competition=cup.competition, date=first_night):
        card, scores = match.rulebook.format, {}
        for section in card.sections:
            games = sum(run.worth for run in card.card if run.section == section.key)
            home = rng.randint(1, games - 1)
            scores[section.key] = StatedScore((home, games - home))
        record_result(match, scores, by=HOST)
    return cup
