from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from scoring import (
    HandResult,
    MoveEntry,
    MoveLog,
    Peg,
    Penalty,
    Tile,
    read_log,
    score_game,
    write_log,
)
from tests.scoring.helpers import FOUR, log, refusal, seeded, taps, terms

FIVES = terms("fives-and-threes", deal=3, peg_back=8)
AWKWARD = "Jjo 1-6,#:([’'\n\t\0\u00a0\u0308\u200b\u2028\ufeffé①"  # what a log treats specially
BLOCK = terms("block", deal=2, lead="any")


def offered(turn):
    return {str(each.tile): each for each in turn.tiles}


def assert_reads_back(game):
    assert read_log(write_log(game.records[1])) == game.records[1]


def test_each_move_says_what_it_did_and_the_next_hand_starts_itself():
    game = score_game(FIVES, taps("0 6-6; 1 6-3; 0 3-0 on 3; 1 knock; 0 6-1; 1 5-5"))
    assert game.lines == (
        "Lion led 6-6. 6-6 makes 12: 4",
        "Crown played 6-3. 6-6 and 3 make 15: 8",
        "Lion played 3-0 on 3. 6-6 and 0 make 12: 4",
        "Crown knocked",
        "Lion played 6-1. 1 and 0 make 1: no score, but 1 for chipping out. Lion chipped out",
        "Crown led 5-5. 5-5 makes 10: 2",
    )
    assert (game.legs[0].scores, game.depth, game.offer.hand) == ((9, 10), "move", 2)


def test_anyone_may_lead_the_first_hand_but_only_one_the_next():
    assert [turn.seat for turn in score_game(FIVES, []).offer.turns] == [0, 1]
    offer = score_game(terms("fives-and-threes", deal=1), taps("0 6-6")).offer
    assert (offer.is_lead, [turn.seat for turn in offer.turns]) == (True, [1])


def test_a_tile_that_fits_two_ends_has_two_placings():
    (turn,) = score_game(FIVES, taps("0 6-6; 1 6-3; 0 6-0; 1 0-0")).offer.turns
    assert [(p.words, p.label, p.points, p.sum) for p in offered(turn)["3-0"].placings] == [
        ("3-0 on 3", "on 3", 1, "0-0 and 0 make 0: no score, but 1 for chipping out"),
        ("3-0 on 0", "on 0", 3, "3 and 3 make 6: 2, and 1 for chipping out"),
    ]


def test_an_overshoot_is_offered_for_nothing():
    (turn,) = score_game(terms("fives-and-threes", target=5), taps("0 6-6")).offer.turns
    (placing,) = offered(turn)["6-3"].placings
    assert (placing.points, placing.sum[-21:]) == (0, "with exactly 5 needed")


def test_a_false_knock_is_marked_flagged_and_pegged_back():
    events = taps("0 6-3; 1 3-3; 0 knock; 1 3-1")
    tiles = offered(score_game(FIVES, events).offer.turns[0])
    assert (tiles["6-5"].proves_false, tiles["5-1"].proves_false) == (True, False)
    game = score_game(FIVES, [*events, *taps("0 6-5")])
    assert "Lion knocked when able to go" in game.lines[-1]
    claim = game.offer.false_claim
    game = score_game(FIVES, [*events, *taps("0 6-5"), Penalty(1, claim.side, claim.peg_back)])
    assert (game.legs[0].scores, game.offer.false_claim, game.by_moves) == ((0, 4), None, True)
    assert "Lion knock misplay" in write_log(game.records[1])
    assert_reads_back(game)


def test_a_pasted_log_keeps_its_false_knock_as_an_error():
    text = log("fives-and-threes", "N 6-3; S 3-3; N knock; S 3-1; N 6-5")
    assert "they knocked on line 5" in refusal(FIVES, MoveLog(1, text, 0))


def test_a_false_draw_stands_too():
    game = score_game(terms("draw"), taps("0 6-6; 1 draws; 1 6-1; 0 1-0; 1 6-2"))
    assert game.offer.false_claim.words == "Crown drew when able to go"
    assert_reads_back(game)


def test_a_false_knock_found_in_the_count_leaves_the_hand_blocked():
    game = score_game(BLOCK, taps("0 6-6; 1 knock; 0 knock; 0 left 3; 1 left 6-1 2-0"))
    assert "Crown knocked when able to go" in game.lines[-1]
    assert (game.legs[0].scores, game.legs[0].hands[0].ending) == ((9, 0), "blocked")
    assert_reads_back(game)


def test_a_level_count_asks_for_the_tiles():
    level = terms("block", deal=3, lead="any", tie="lightest-tile")
    events = taps("0 6-6; 1 6-5; 0 blocked")
    assert [each.player for each in score_game(level, events).offer.to_count] == ["Lion", "Crown"]
    assert "Count the pips" in refusal(level, *events, *taps("0 1-1"))
    events += taps("0 left 7; 1 left 7")
    lion, crown = score_game(level, events).offer.to_count
    assert (lion.needs_tiles, lion.held) == (True, 2)
    events += [
        MoveEntry(1, 0, lion.words([Tile(2, 2), Tile(2, 1)])),
        MoveEntry(1, 1, crown.words([Tile(3, 3), Tile(1, 0)])),
    ]
    assert score_game(level, events).legs[0].scores == (0, 7)


def test_only_the_latest_move_can_be_taken_back():
    events = taps("0 6-6; 1 6-3; 1 takes back")
    game = score_game(FIVES, events)
    assert (game.legs[0].scores, game.offer.take_back) == ((4, 0), None)
    assert "cannot take back" in refusal(FIVES, *events, *taps("0 takes back"))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("2 6-6", "not one of the 2"),
        ("0 holds 6-6 1-1 2-2", "cannot be entered as a move"),
        ("0 six", "is not a move"),
        ("0 6-6; 0 6-1", "it is Crown’s turn"),
        ("0 6-6; 1 5-5", "the open ends are 6 and 6"),
    ],
)
def test_wrong_moves_are_refused(text, reason):
    assert reason in refusal(FIVES, *taps(text))


def test_moves_and_quick_entry_take_turns():
    events = [*taps("0 6-6; 1 6-3"), Peg(1, 0, 2)]
    assert score_game(FIVES, events).offer is None
    assert "how it ended first" in refusal(FIVES, *events, *taps("1 3-1"))
    game = score_game(FIVES, [*events, HandResult(1, None), Peg(1, 1, 1, True), *taps("0 5-4")])
    assert [hand.points for hand in game.legs[0].hands] == [(6, 8), (0, 2), (3, 0)]
    assert "hand 3 from 6, 10" in write_log(game.records[1])
    assert_reads_back(game)


def test_moves_carry_on_from_a_log_that_starts_with_the_other_side():
    pasted = MoveLog(1, log("fives-and-threes", "hand 2 from 7 1; N 6-6; E 6-3", FOUR), 1)
    game = score_game(terms("fives-and-threes", 2), [pasted, *taps("3 3-0")])
    assert (game.legs[0].scores, game.offer.players) == ((9, 15), ("W", "N", "E", "S"))


@seeded
@given(st.lists(st.text(AWKWARD) | st.sampled_from(["Jo", "jo", "Jo (1)"]), min_size=4, max_size=4))
@example(["Jo", "Jo left", "Jo 6-6 on", "game: block # 1, 2"])
@example(["hand", "blocked", "x" * 300, "x" * 301])
def test_any_names_give_a_log_that_reads_back(names):
    pairs = replace(terms("block", 2, deal=1, lead="any"), names=names)
    assert_reads_back(score_game(pairs, taps("0 6-6; 1 left 6-1; 3 left 4; 2 6-6")))
