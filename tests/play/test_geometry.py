from itertools import combinations
from random import Random

import pytest

from league.play.geometry import HALF, pips, snakes, track
from scoring import Rules, replay
from scoring.simulate import random_leg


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


def box(placed):
    wide, tall = (HALF // 2, HALF) if placed.turn == 90 else (HALF, HALF // 2)
    return placed.x - wide, placed.y - tall, placed.x + wide, placed.y + tall


def overlap(a, b):
    """Across and down; 0 where the edges meet, and below 0 where there is a gap."""
    return min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])


@pytest.mark.parametrize("spinner", ["none", "every"])
def test_tiles_fit_the_table_touch_the_next_and_cover_no_other(spinner):
    rules = Rules.of("draw", {"set": "9", "deal": "20", "spinner": spinner, "target": "150"})
    steps = replay(random_leg(rules, ["Ann", "Bob"], Random(1)))
    lines = [snake for step in steps for snake in snakes(step.picture)]
    assert max(len(snake.tiles) for snake in lines) > 12
    for snake in lines:
        boxes = [box(placed) for placed in snake.tiles]
        assert all(b[0] >= 0 and b[1] >= 0 and b[2] <= snake.width for b in boxes)
        assert all(b[3] <= snake.height for b in boxes)
        for (first, a), (second, b) in combinations(enumerate(boxes), 2):
            assert min(overlap(a, b)) <= 0
            assert second != first + 1 or min(overlap(a, b)) == 0
