from random import Random

import pytest

from scoring import Play, Rules, Tile, replay
from scoring.replays import replay_step
from scoring.simulate import random_leg
from tests.scoring.helpers import referee


def drawn(line):
    """Each tile as it lies, with a spinner's arms in brackets."""
    return " ".join(
        f"{laid.first}{laid.second}" + "".join(f"({drawn(arm)})" for arm in laid.arms)
        for laid in line
    )


def test_the_line_grows_both_ways_from_the_lead():
    steps = replay(referee("fives-and-threes", "N 6-3; S 3-3; N 6-1; S 2-5 on 1 misplay"))
    assert [drawn(step.picture) for step in steps] == ["63", "63 33", "16 63 33", "52 16 63 33"]
    assert [(laid.crosswise, laid.misplay, laid.latest) for laid in steps[-1].picture] == [
        (False, True, True),
        (False, False, False),
        (False, False, False),
        (True, False, False),
    ]


def test_spinners_carry_arms_that_carry_spinners():
    moves = "N 5-5; S 5-0; N 5-1; S 5-2; N 2-2; S 2-3; N 2-4; S 5-6"
    last = replay(referee("all-fives", moves, spinner="every"))[-1]
    assert drawn(last.picture) == "15 55(52 22(24) 23)(56) 50"
    assert (last.sum, last.ends) == ("6, 4, 3, 1 and 0 make 14: no score", (6, 4, 3, 2, 1, 0))


def test_a_later_tile_shows_which_of_two_like_ends_was_covered():
    start = "N 6-3; S 3-1; N 6-2; S 2-1 on 2; N 1-4"
    assert drawn(replay(referee("block", f"{start}; S 1-5 on 3-1"))[-2].picture) == "41 12 26 63 31"
    assert drawn(replay(referee("block", f"{start}; S 1-5 on 2-1"))[-2].picture) == "12 26 63 31 14"


def test_missed_points_are_shown_only_for_a_known_deal():
    *_, lead, reply = replay(referee("fives-and-threes", "N holds 6-6 5-4; N 5-4; S 4-1"))
    assert (lead.points, lead.missed, lead.best) == (3, 1, Play("N", Tile(6, 6)))
    assert (reply.missed, reply.best) == (None, None)


def test_the_steps_tell_how_the_hand_and_the_leg_ended():
    steps = replay(referee("block", "N 6-6; blocked; N left 3; S left 9", deal=2, target=5))
    assert [(step.words, step.ending, step.scores) for step in steps[1:]] == [
        ("The hand is blocked", "", (0, 0)),
        ("N had 3 pips left", "", (0, 0)),
        ("S had 9 pips left", "N won the hand and scored 9. The leg is over: N won", (9, 0)),
    ]


@pytest.mark.parametrize("game", ["block", "fives-and-threes", "all-fives", "mexican-train"])
def test_one_step_is_the_same_as_in_the_whole_replay(game):
    leg = random_leg(Rules.of(game), ["Ann", "Bob"], Random(1))
    history = leg.history
    assert tuple(replay_step(history, n) for n in range(len(history))) == replay(leg)
