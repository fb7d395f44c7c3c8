import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.seasons.points import PointsScheme
from league.seasons.ranking import Meeting, rank, records
from league.seasons.tie_breaks import DEFAULT_TIE_BREAKS, TIE_BREAKS, Showing


def meeting(home, away, won, lost, legs=(None, None)):
    points = PointsScheme().points
    sides = Showing(won, points(won, lost), legs[0]), Showing(lost, points(lost, won), legs[1])
    return home, away, Meeting.of(*sides)


def places(teams, meetings, rules, **adjustments):
    totals = records(teams, meetings)
    for team, points in adjustments.items():
        totals[team] = totals[team]._replace(points=totals[team].points + points)
    return rank(totals, meetings, rules)


def order(results, rules=DEFAULT_TIE_BREAKS, **adjustments):
    """`results` is like "AB54 BC90": home, away and their games. Gives "1A 1B 3C"."""
    meetings = [meeting(r[0], r[1], int(r[2]), int(r[3])) for r in results.split()]
    teams = sorted({team for met in meetings for team in met[:2]})
    return " ".join(f"{p.position}{p.team}" for p in places(teams, meetings, rules, **adjustments))


@pytest.mark.parametrize(
    ("results", "rule", "expected"),
    [
        ("AB54 BC90 DA90 DC90", "head-to-head", "1D 2A 3B 4C"),
        ("AB54 BC90 DA90 DC90", "difference", "1D 2B 3A 4C"),
        ("AC30 BD54", "for", "1B 2A 3D 4C"),
        ("AC54 BD30", "against", "1B 2A 3D 4C"),
        ("AC63 BD31", "ratio", "1B 2A 3C 4D"),
        ("AC91 BD10", "ratio", "1B 2A 3C 4D"),  # nothing against beats any ratio
        ("AC44 AC44 BD54", "wins", "1B 2A 2C 4D"),
        ("AC54 DB45", "away-wins", "1B 2A 3C 3D"),
        ("AB54 BA72 AC90 BC54", "head-to-head-difference", "1B 2A 3C"),
    ],
)
def test_each_rule_splits_level_teams_and_those_it_cannot_share_a_place(results, rule, expected):
    assert order(results, [rule]) == expected


def test_legs_split_level_teams():
    meetings = [meeting("A", "C", 2, 1, (4, 2)), meeting("B", "C", 2, 1, (5, 3))]
    assert [place.team for place in places("ABC", meetings, ["legs"])] == ["B", "A", "C"]


def test_the_small_table_is_made_once_from_all_who_are_level():
    # A, B and C finish on 4. Among them A has 4 points, and B and C 2 each. B beat C,
    # but over all three C's difference (+6) is better than B's (-9).
    results = "AB90 AB54 CA81 BC54 BD54 CD54"
    assert order(results, ["head-to-head", "head-to-head-difference"]) == "1A 2C 3B 4D"


def test_the_small_table_leaves_out_teams_that_an_earlier_rule_has_split():
    # All have 2 points. C is split off on difference; of A and B, level on -1, B beat A.
    assert order("BA63 AC53 CB51", ["head-to-head"]) == "1A 1B 1C"
    assert order("BA63 AC53 CB51", ["difference", "head-to-head"]) == "1C 2B 3A"


def test_an_adjustment_moves_a_team_but_not_its_head_to_head():
    assert order("AB54 AC54 BC90", ["head-to-head"], A=-2) == "1A 2B 3C"
    assert order("AB54 AC54 BC90", ["head-to-head"], A=-3) == "1B 2A 3C"


RESULTS = st.lists(
    st.tuples(st.permutations("ABCDE"), st.integers(0, 3), st.integers(0, 3)), max_size=14
)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(RESULTS, st.lists(st.sampled_from(list(TIE_BREAKS)), max_size=4), st.randoms())
def test_neither_the_order_of_results_nor_of_teams_changes_a_position(results, rules, rng):
    meetings = [meeting(teams[0], teams[1], won, lost) for teams, won, lost in results]
    before = {place.team: place.position for place in places("ABCDE", meetings, rules)}
    rng.shuffle(meetings)
    assert {place.team: place.position for place in places("EDCBA", meetings, rules)} == before
    for position in before.values():
        assert position == 1 + sum(other < position for other in before.values())
