"""What is called certain is checked against every way that a small league can end."""

from itertools import product
from random import Random

import pytest

from league.seasons.points import PointsScheme
from league.tables.prospects import Contest, Race, stakes

GAMES = 3
SCHEMES = [
    PointsScheme(),
    PointsScheme(win=3, close_loss=1),
    PointsScheme(per_game=1),
    PointsScheme(win=0, draw=0, per_leg=1),
    PointsScheme(win=3, draw=2, loss=1),
    PointsScheme(win=1, draw=0, loss=-1, close_loss=2, per_game=-1),
]


def outcomes(scheme):
    """Both sides' points from every score, void games included, and from every kind of absence."""
    each = scheme.per_game + scheme.per_leg
    found = {(0, 0)}
    for won, lost in product(range(GAMES + 1), repeat=2):
        if won + lost <= GAMES:
            found.add((scheme.points(won, lost, won), scheme.points(lost, won, lost)))
            found.add((scheme.win + each * won, scheme.loss + each * lost))
    return found | {pair[::-1] for pair in found}


def endings(points, fixtures, scheme):
    tables = {tuple(points)}
    for home, away in fixtures:
        tables = {
            tuple(had + ours * (t == home) + theirs * (t == away) for t, had in enumerate(table))
            for table in tables
            for ours, theirs in outcomes(scheme)
        }
    return tables


def race_of(points, fixtures, scheme):
    at_stake = stakes(scheme, GAMES, GAMES)
    return Race(dict(enumerate(points)), [Contest(*pair, at_stake) for pair in fixtures])


@pytest.mark.parametrize("scheme", SCHEMES, ids=str)
def test_no_ending_contradicts_a_bound(scheme):
    rng, claims = Random(6), {"sure": 0, "out of reach": 0, "target": 0}
    for _ in range(40):
        teams = range(rng.randint(3, 5))
        points = [rng.randint(0, 9) for _ in teams]
        fixtures = [rng.sample(teams, 2) for _ in range(rng.randint(1, 3))]
        race, tables = race_of(points, fixtures, scheme), endings(points, fixtures, scheme)
        for team, places in product(teams, teams[1:]):
            lowest = {table: sum(other >= table[team] for other in table) for table in tables}
            if race.is_sure(team, places):
                claims["sure"] += 1
                assert max(lowest.values()) <= places
            elif (target := race.target(team, places)) is not None:
                claims["target"] += 1
                assert all(lowest[table] <= places for table in tables if table[team] >= target)
            if race.is_out_of_reach(team, places):
                claims["out of reach"] += 1
                assert all(sum(other > t[team] for other in t) >= places for t in tables)
    assert min(claims.values()) >= 20


def test_beating_a_rival_also_denies_them_the_points():
    # On 10 and 10, with only each other to play: a win settles it, and a draw does not.
    assert race_of([10, 10, 2], [(0, 1)], PointsScheme()).target(0, 1) == 12
    # With other opponents, both could win, so it is in neither's hands.
    assert race_of([10, 10, 2], [(0, 2), (1, 2)], PointsScheme()).target(0, 1) is None


def test_being_caught_on_points_is_not_safe():
    assert race_of([11, 8, 0], [(1, 2)], PointsScheme()).is_sure(0, 1)
    assert not race_of([10, 8, 0], [(1, 2)], PointsScheme()).is_sure(0, 1)


def test_no_lead_is_safe_from_a_team_that_can_still_earn_bonuses():
    assert not race_of([500, 0, 0], [(1, 2)], PointsScheme(per_feat=1)).is_sure(0, 1)
