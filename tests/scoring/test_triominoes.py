"""The hands are worked from the rules, with the tiles laid out on paper."""

import pytest

from scoring import EntryError, HandResult, Peg, Penalty, Tile, leg_result_from_scores, score_game
from scoring.games.triominoes import HEXAGONS, turn_score
from scoring.tiles import TRIANGLES
from tests.scoring.helpers import fault, referee, refusal, terms, tiles

GAME = "triominoes"
# Round a 4, with 4, 4, 5, 1, 2 and 3 on the rim.
FIVE_OF_SIX = "N 4-4-4; S 4-4-5; N 1-4-5; S 1-2-4; N 2-3-4"
# Four tiles round a 4, and on round the 2 at their end, until it curls back towards the first.
CURL = """N 4-4-4; S 0-4-4; N 0-1-4; S 1-2-4; N 1-1-2 on 1-2-4; S 1-2-2 on 1-1-2;
    N 2-2-3 on 1-2-2"""


def last_points(moves):
    return referee(GAME, moves).points


def test_the_set_has_56_different_triangles():
    assert len(set(TRIANGLES)) == 56
    assert str(Tile.parse("2-0-1")) == "0-1-2"


@pytest.mark.parametrize(("tile", "points"), [("5-5-5", 25), ("0-0-0", 40), ("4-5-5", 14)])
def test_an_opening_triple_earns_its_bonus(tile, points):
    assert last_points(f"N {tile}") == points


def test_a_whole_hand_adds_up_its_hexagon_draws_and_going_out():
    deal = "N holds 4-4-4 1-4-5 2-3-4 0-0-1; S holds 4-4-5 1-2-4 3-4-4 3-3-4"
    moves = f"{deal}; {FIVE_OF_SIX}; S 3-4-4 on 2-3-4; N draws 0-0-0 0-0-2 0-0-3; N knock"
    leg = referee(GAME, f"{moves}; S 3-3-4 on 3-4-4", target=100)
    assert [points for _, points in leg.hands[0].pegs] == [22, 13, 10, 7, 9, 61, -15, -10, 10]
    # S adds 25, and N's 1 + 0 + 2 + 3.
    assert (leg.scores, leg.winner, leg.hand.ending) == ((16, 122), 1, "out")


def test_a_bridge_adds_forty():
    assert last_points(f"{CURL}; S 2-3-5 on 2-2-3; N 4-4-5 on 4-4-4 side 2") == 53
    assert last_points(f"{CURL}; S 2-3-5 on 2-2-3; N 4-4-5 on 4-4-4 side 3") == 13


def test_two_hexagons_at_once_add_sixty():
    bridged = f"{CURL}; S 2-3-3 on 2-2-3 side 3; N 3-4-4 on 4-4-4 side 2"
    assert (last_points(bridged), last_points(f"{bridged}; S 2-3-4 on 1-2-4")) == (51, 69)


def test_a_draw_costs_five():
    assert referee(GAME, "N 3-3-4; S draws; S 2-3-4").scores == (10, 4)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("N 0-2-1", "that tile is 0-1-2"),
        ("N 6-6", "not in this set"),
        ("N holds 1-1-1; S holds 2-2-2; N 1-1-1", "the highest triple leads"),
        ("N 1-2-3; S 1-2-4", "corners do not match"),
        ("N 1-2-3; S 1-1-2 on 4-4-4", "on the table"),
        (f"{FIVE_OF_SIX}; S 3-3-4 on 2-3-4 side 2", "corners do not match"),
        (f"{FIVE_OF_SIX}; S 3-4-4", '"on 4-4-4 side 2" or "on 4-4-4 side 3"'),
        ("N 1-2-3; S draws; S knock", "2 tiles can still be drawn"),
        ("N 1-2-3; S draws 5-5-5 4-4-4 0-0-0 0-0-5", "only 3 draws"),
        ("N 1-2-3; S 1-2-4 on 1-2-3 misplay", "must be taken back"),
    ],
)
def test_a_wrong_move_is_refused(moves, reason):
    assert reason in fault(GAME, moves).reason


def test_entered_turns_play_the_last_hand_out():
    three = terms(GAME, sides=("Ann", "Bob", "Cy"), target=50)
    turns = [Peg(1, 0, 25), Peg(1, 1, -25), Peg(1, 2, 53), Penalty(1, 1, 5)]
    assert not score_game(three, turns).finished
    game = score_game(three, [*turns, HandResult(1, None, (tiles("0-1-2"), 20, 30))])
    assert (game.legs[0].scores, game.winner) == ((72, -25, 53), 0)  # 20 + 30 - 3
    game = score_game(three, [*turns, HandResult(1, None, (9, 9, 30))])
    assert (game.legs[0].scores, game.winner) == ((25, -25, 53), 2)


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        ([Peg(1, 0, 53)], "first tile of a hand cannot score 53"),
        ([Peg(1, 0, 25), Peg(1, 1, 86)], "cannot score 86"),
        ([Peg(1, 0, 25), Peg(1, 1, 22)], "cannot score 22"),
        ([Peg(1, 0, 25), Peg(1, 1, -5, out=True)], "last tile cannot score -5"),
        ([Peg(1, 0, 25), Peg(1, 1, 5, out=True), Peg(1, 0, 25)], "Count the pips"),
        ([HandResult(1, 0, (tiles("6-3"),))], "no 6-3 in this set"),
    ],
)
def test_an_impossible_entry_is_refused(events, reason):
    assert reason in refusal(terms(GAME), *events)


def test_a_turn_is_worked_out_or_refused():
    assert (turn_score(11, 2, HEXAGONS[2]), turn_score(None, 2)) == (71, -10)
    with pytest.raises(EntryError, match="No tile adds up to 16"):
        turn_score(16)


def test_a_final_score_may_be_below_nothing():
    assert leg_result_from_scores(terms(GAME), 1, (-10, 412)).winner == 1
