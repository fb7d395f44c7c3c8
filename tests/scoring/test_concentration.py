import pytest

from scoring import HandResult, LegResult, Peg, score_game
from tests.scoring.helpers import fault, referee, refusal, terms

GAME = "concentration"


def test_the_player_with_the_most_tiles_wins():
    # Pairs make 6. N takes three of the five.
    moves = """N turns 3-3 0-0; S turns 3-2 1-1; N turns 3-2 1-0; S turns 2-2 1-1; N turns 3-0 2-1;
        S turns 3-1 2-0"""
    leg = referee(GAME, moves, set=3)
    assert (leg.scores, leg.finished, leg.winner) == ((6, 4), True, 0)


def test_a_pair_may_earn_another_turn_and_a_tile_may_be_left_over():
    # Pairs make 8, and three tiles have 4 pips.
    pairs = ["4-4 0-0", "4-3 1-0", "4-2 2-0", "3-3 1-1", "4-1 3-0", "3-2 2-1", "4-0 2-2"]
    leg = referee(GAME, ";".join(f"S turns {pair}" for pair in pairs), set=4, again="yes")
    assert (leg.scores, leg.winner, len(leg.hand.unseen)) == ((0, 14), 1, 1)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("N turns 6-6 0-0; N turns 5-5 1-1", "it is S’s turn"),
        ("N turns 6-6 0-0; S turns 6-6 1-1", "it has been taken"),
        ("N turns 3-3 3-3", "two different tiles"),
        ("N turns 3-3", "two different tiles"),
        ("N turns 7-5 0-0", "the set stops at 6-6"),
        ("N 6-6", "not a move in Concentration"),
        ("N holds 6-6", "not a move in Concentration"),
    ],
)
def test_a_wrong_move_is_refused(moves, reason):
    assert reason in fault(GAME, moves).reason


def test_pairs_are_entered_until_none_is_left():
    pairs = [Peg(1, turn % 2, 2) for turn in range(14)]
    game = score_game(terms(GAME), pairs)
    assert (game.legs[0].scores, game.finished, game.winner) == ((14, 14), True, None)
    assert "drawn already" in refusal(terms(GAME), *pairs, pairs[0])


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (Peg(1, 0, 3), "cannot score 3"),
        (Peg(1, 0, 2, out=True), "Nobody chips out"),
        (HandResult(1, None), "no hands"),
        (LegResult(1, 0, (15, 13)), "nobody can have 15"),
        (LegResult(1, 0, (16, 10)), "there are 28 to take"),
    ],
)
def test_an_impossible_entry_is_refused(event, reason):
    assert reason in refusal(terms(GAME), event)
