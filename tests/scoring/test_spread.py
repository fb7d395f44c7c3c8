from random import Random

import pytest

from scoring import Rules, read_log, replay
from scoring.simulate import random_leg


def drawn(log):
    runs = replay(read_log(log))[-1].spread.runs
    return [(run.label, " ".join(f"{t.first}-{t.second}" for t in run.tiles)) for run in runs]


def test_each_train_runs_out_from_the_engine():
    log = """game: mexican-train\nplayers: Ann, Bob
    Ann 12-3 on own\nBob 12-5 on mexican\nAnn 3-7 on own\nBob draws\nBob knock"""
    assert drawn(log) == [
        ("Ann’s train", "12-12 12-3 3-7"),
        ("Bob’s train (marked)", "12-12"),
        ("Mexican train", "12-12 12-5"),
    ]


def test_each_toe_runs_out_from_its_double():
    log = """game: chicken-foot\nplayers: Ann, Bob
    Ann 9-9\nBob 9-1\nAnn 9-2\nBob 9-3\nAnn 9-4\nBob 2-2\nAnn 2-5"""
    tiles = [run for _, run in drawn(log)]
    assert tiles == ["9-9", "9-9 9-1", "9-9 9-2 2-2", "9-9 9-3", "9-9 9-4", "2-2 2-5"]


def test_pairs_lie_with_whoever_took_them():
    log = "game: concentration\nplayers: Ann, Bob\nAnn turns 4-3 3-2\nBob turns 6-6 1-0"
    assert drawn(log) == [("Ann’s pairs", "4-3 3-2")]


@pytest.mark.parametrize("game", ["mexican-train", "chicken-foot", "triominoes"])
@pytest.mark.parametrize("seed", range(3))
def test_every_tile_played_is_drawn_once_against_its_match(game, seed):
    rules = Rules.of(game, {"target": "50"} if game == "triominoes" else {"rounds": "1"})
    leg = random_leg(rules, ["Ann", "Bob", "Cy"], Random(seed))
    table = replay(leg)[-1].spread
    laid = [tile for run in table.runs for tile in run.tiles[run.from_double :]]
    assert len(laid) + len(table.triangles) == len(leg.hand.played)
    for run in table.runs:
        assert [tile.first for tile in run.tiles[1:]] == [tile.second for tile in run.tiles[:-1]]
    corners = {corner for triangle in table.triangles for corner in triangle.corners}
    assert len(corners) == len(dict(corners))
