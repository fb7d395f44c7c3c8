from itertools import combinations, product

import pytest

from scoring import (
    HandResult,
    Holder,
    Peg,
    Penalty,
    TieNeedsTiles,
    full_set,
    holders_to_count,
    score_game,
)
from scoring.pips import Holding, can_be_held
from scoring.tiles import total_pips
from tests.scoring.helpers import refusal, terms, tiles

BOTH = (Holder(0), Holder(1))


@pytest.mark.parametrize(
    ("game_terms", "out", "holders"),
    [
        (terms("block"), 0, (Holder(1),)),
        (terms("block"), None, BOTH),
        (terms("block", score="hands"), 0, ()),
        (terms("block", score="hands"), None, BOTH),
        (terms("block", score="all"), 1, (Holder(0),)),
        (terms("block", 2, score="all"), 1, BOTH),
        (terms("block", lightest="player"), None, BOTH),
        (terms("block", 2, lightest="player"), 0, (Holder(1),)),
        (terms("block", 2, lightest="player"), None, ((0, 0), (0, 1), (1, 0), (1, 1))),
        (terms("fives-and-threes"), None, ()),
    ],
)
def test_only_the_counts_that_matter_are_asked_for(game_terms, out, holders):
    assert holders_to_count(game_terms, out) == holders


@pytest.mark.parametrize(
    ("game_terms", "out", "left", "reason"),
    [
        (terms("block"), 0, (169,), "the set has 168 pips"),
        (terms("block"), 0, (62,), "the most on 6 tiles is 61"),  # 12 11 10 10 9 9
        (terms("block"), 0, (-1,), "cannot hold -1"),
        (terms("block", 2), 0, (0,), "at least 2 tiles"),
        (terms("block"), None, (0, 0), "cannot leave 0 and 0"),
        (terms("block"), None, (55, 55), "cannot leave 55 and 55"),
        (terms("block"), None, (tiles("0-0"), 0), "cannot leave 0 and 0"),
        (terms("block"), None, (tiles("6-3"), tiles("3-6")), "6-3 is counted twice"),
        (terms("block"), 0, (tiles("7-3"),), "no 7-3"),
        (terms("block"), 0, ((),), "at least 1"),
        (terms("block"), 0, (full_set(3),), "at most 6"),
        (terms("block", deal=2), None, (tiles("1-1 2-2"), tiles("3-3 4-4")), "too many tiles"),
        (terms("block"), 0, (None,), "Count the pips that Crown has left"),
        (terms("block"), 0, (), "needs 1 count"),
        (terms("block", score="hands"), 0, (5,), "needs no count"),
        (terms("block"), 2, (5,), "not one of the 2"),
        (terms("darts"), 0, (), "Darts has no hands"),
    ],
)
def test_an_impossible_count_is_refused(game_terms, out, left, reason):
    assert reason in refusal(game_terms, HandResult(1, out, left))


@pytest.mark.parametrize(
    ("game", "left"), [("block", 0), ("block", 61), ("draw", 120)], ids=["0-0", "heaviest", "drawn"]
)
def test_the_least_and_the_most_that_can_be_left_are_accepted(game, left):
    assert score_game(terms(game), [HandResult(1, 0, (left,))]).legs[0].scores == (left, 0)


def test_possible_counts_agree_with_trying_every_deal():
    small_set = full_set(3)
    hands = [set(hand) for size in (1, 2, 3) for hand in combinations(small_set, size)]
    real = {(total_pips(a), total_pips(b)) for a, b in product(hands, hands) if not a & b}
    for pips in product(range(18), repeat=2):
        assert can_be_held([Holding(each, 1, 3) for each in pips], map(sum, small_set)) == (
            pips in real
        )


def test_a_tie_asks_for_the_lightest_tiles_of_the_level_sides():
    three = terms("block", sides=("A", "B", "C"), tie="lightest-tile")
    with pytest.raises(TieNeedsTiles) as caught:
        score_game(three, [HandResult(1, None, (7, 20, 7))])
    assert (caught.value.sides, caught.value.index) == ((0, 2), 0)
    settled = score_game(three, [HandResult(1, None, (7, 20, 7), (3, None, 2))])
    assert settled.legs[0].scores == (0, 0, 27)


@pytest.mark.parametrize(
    ("left", "lightest", "reason"),
    [
        ((7, 7), (8, 1), "do not fit"),
        ((7, 7), (4, 1), "do not fit"),  # the other 3 pips would be a lighter tile
        ((7, 7), (0, 0), "do not fit"),
        ((tiles("2-2 2-1"), 7), (1, 2), "has 3 pips, not 1"),
        ((7, 7), (1,), "each of the 2 sides"),
    ],
)
def test_lightest_tiles_must_fit_the_counts(left, lightest, reason):
    hand = HandResult(1, None, left, lightest)
    assert reason in refusal(terms("block", tie="lightest-tile"), hand)


@pytest.mark.parametrize(
    ("game", "event", "reason"),
    [
        ("fives-and-threes", Peg(1, 0, 10), "cannot score 10, only 1, 2, 3, 4, 6 or 8"),
        ("fives-and-threes", Peg(1, 0, 5, out=True), "cannot score 5"),
        ("fives-and-threes", Peg(1, 0, 0), "cannot score 0"),
        ("fives-and-threes", Peg(1, -1, 2), "not one of the 2"),
        ("fives-and-threes", Peg(2, 0, 2), "no leg 2"),
        ("fives-and-threes", Penalty(1, 0, -8), "at least 1"),
        ("block", Peg(1, 0, 2), "Nothing is pegged"),
    ],
)
def test_an_impossible_peg_is_refused(game, event, reason):
    assert reason in refusal(terms(game), event)


def test_nothing_can_be_played_after_the_leg_is_won():
    hand = HandResult(1, 1, (30,))
    assert refusal(terms("block", target=30), hand, hand) == "Leg 1 is won by Crown already"


def test_a_whole_leg_may_be_pegged_without_marking_hands():
    pegs = [Peg(1, 1, 8)] * 7 + [Peg(1, 1, 3), Peg(1, 1, 4), Peg(1, 1, 2, out=True), Peg(1, 1, 2)]
    game = score_game(terms("fives-and-threes"), pegs)
    assert game.lines[-4:] == (
        "Crown pegged 3, now on 59",
        "Crown scored 4 but needs exactly 2: stays on 59",
        "Crown chipped out and scored 3 but needs exactly 2: stays on 59",
        "Crown pegged 2, now on 61. Crown won the game",
    )
    assert [(hand.ending, hand.points) for hand in game.legs[0].hands] == [
        ("out", (0, 59)),
        ("target", (0, 2)),
    ]


def test_each_hand_is_told_in_words():
    hands = [HandResult(1, None, (14, 22)), HandResult(1, None, (9, 9)), HandResult(1, 1, (12,))]
    assert score_game(terms("block"), hands).lines == (
        "Blocked, 14 against 22: Lion won the hand and scored 22",
        "Blocked, 9 against 9: nobody won the hand",
        "Crown chipped out, won the hand and scored 12",
    )


def test_all_fives_waits_for_the_count_after_a_last_tile():
    fives, last_tile = terms("all-fives"), Peg(1, 0, 5, out=True)
    (hand,) = score_game(fives, [last_tile]).legs[0].hands
    assert (hand.ending, hand.out, hand.awaiting_count) == ("unfinished", 0, True)
    assert "Count the pips" in refusal(fives, last_tile, Peg(1, 1, 5))
    assert "ended with Lion out" in refusal(fives, last_tile, HandResult(1, 1, (9,)))
