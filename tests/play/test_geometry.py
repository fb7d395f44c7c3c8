import pytest

from league.play.geometry import pips, track


def count(path):
    return path.count("M")


def test_a_half_tile_has_its_pips_up_to_nine_and_then_a_numeral():
    assert [count(pips(number)) for number in range(10)] == list(range(10))
    assert pips(10) is None


@pytest.mark.parametrize("target", [1, 5, 16, 31, 61, 100, 121, 251])
def test_a_track_has_one_hole_for_each_point(target):
    for score in (0, 1, target, target + 20):
        drawn = track(score, target)
        holes = (drawn.passed + drawn.peg + drawn.ahead).split("M")[1:]
        assert len(set(holes)) == target
        assert count(drawn.passed + drawn.peg) == min(score, target)
