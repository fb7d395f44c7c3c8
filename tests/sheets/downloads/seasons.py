"""Random seasons, for the round trips."""

import datetime as dt
from contextlib import contextmanager

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from league.access.actors import HOST
from league.cards.models import Absent
from league.cards.operations import record_result, record_walkover
from league.clubs.operations import add_team, create_league
from league.fixtures.operations import add_match
from league.seasons.operations import add_division, create_season, enter_team
from league.seasons.presets import PRESETS
from league.tables.exports import table_rows
from league.tables.results import read_season
from league.tables.standings import standings
from scoring.match import StatedScore
from tests.tables.sharing.leagues import HOSTILE, PLAYED_ON

NAMES = [HOSTILE, "=SUM(A1)", "'+44 Club", "Tŷ Coch"]
QUICK = settings(
    max_examples=5,
    phases=[Phase.generate],
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
RULEBOOKS = ["darts-and-doms", "fives-close-loss", "darts-point-a-leg", "darts-with-beer-leg"]

matches = st.tuples(
    st.permutations(NAMES).map(lambda names: names[:2]),
    st.none() | st.integers(0, 30).map(lambda weeks: PLAYED_ON + dt.timedelta(weeks=weeks)),
    st.randoms(use_true_random=False) | st.sampled_from(Absent),
)
seasons = st.tuples(st.sampled_from(RULEBOOKS), st.lists(matches, min_size=3, max_size=8))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def empty_season(league, rulebook):
    return create_season(create_league(league, by=HOST), "2025-26", rulebook, by=HOST)


def played_season(preset, matches):
    season = empty_season("Old League", PRESETS[preset].rulebook)
    division = add_division(season, by=HOST)
    teams = {n: enter_team(division, add_team(season.league, n, by=HOST), by=HOST) for n in NAMES}
    for (home, away), date, outcome in matches:
        match = add_match(teams[home], teams[away], date, by=HOST)
        if isinstance(outcome, Absent):
            record_walkover(match, outcome, by=HOST)
        else:
            scores = dict(_scores(season.rulebook.format, outcome))
            record_result(match, scores, played_on=date or PLAYED_ON, by=HOST)
    return season


def _scores(card, rng):
    for section in card.sections:
        games, legs = [0, 0], [0, 0]
        for game in (game for game in card.card if game.section == section.key):
            winner = rng.randrange(2)
            games[winner] += game.worth
            legs[winner] += game.legs // 2 + 1
            legs[1 - winner] += rng.randint(0, game.legs // 2)
        yield section.key, StatedScore(tuple(games), tuple(legs))


def every_table(season):
    results = read_season(season)
    return {
        (division.name, table.key): table_rows(standings(results, division, table))
        for division in results.divisions
        for table in season.rulebook.tables
    }
