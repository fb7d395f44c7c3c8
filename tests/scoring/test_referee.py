import pytest

from scoring import AmbiguousMoveError, IllegalMoveError, Leg, Play, Rules, Tile
from scoring.cli import verdict
from tests.scoring.helpers import FOUR, fault, referee

DEALT = "N holds 6-6 3-0 2-1; S holds 6-3 5-5 4-4"
SMALL = {"set": 3, "deal": 3}  # four tiles in the boneyard


def pegged(leg):
    return verdict(leg)["hands"][-1]["pegged"]


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("N 6-0; S 5-5", "S cannot play 5-5: the open ends are 6 and 0"),
        ("N 6-0; N 6-1", "it is S’s turn"),
        ("N 6-0; S 0-6", "played already"),
        ("N 6-0; S 7-6", "the set stops at 6-6"),
        ("N 6-0; S 6-1 on 0", "does not match"),
        ("N 6-0; S 6-1 on 5", "the open ends are 6 and 0"),
        ("N 6-0; S 6-1 on 6-6", "the 6-6 is not at an open end"),
        ("N 6-0 on 6", "no tile on the table"),
        ("N knock", "no tile has been led"),
        ("blocked", "no tile has been led"),
        ("N 6-0; S draws", "no drawing in block"),
        ("N 6-0; hand", "Hand 1 is not finished"),
        ("N 6-0; S left 14", "not over"),
        ("N 6-0; S holds 1-1 2-2", "before the lead"),
        ("N 6-0; S penalty 0", "at least 1"),
        ("N 4-4; S knock; N 4-2; S 4-1", "they knocked on line 4"),
        ("N 4-4; S knock; N knock; S 4-1", "they knocked on line 4"),
        ("N holds 6-6 6-6", "twice"),
        ("N holds 6-6 1-0; S holds 6-6 2-0", "N holds it"),
        ("N holds 6-6 1-0; S holds 2-0", "the deal is 2"),
        ("N holds 6-6 1-0; N holds 5-5 2-0", "dealt tiles already"),
        ("N holds 6-6 1-0; N 6-6; S 6-1; N 1-1", "not one of their tiles"),
        (f"{DEALT}; N 6-6; S knock", "S’s 6-3 can be played"),
        (f"{DEALT}; N 6-6; blocked", "S’s 6-3 can be played"),
        (f"{DEALT}; N 6-6; S 6-3; N 3-0; S 5-5", "the hand is blocked"),
        (f"{DEALT}; N 6-6; S 6-3; N 3-0; N left 4", "N has 3 pips left, not 4"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(moves, reason):
    error = fault("block", moves)
    assert isinstance(error, IllegalMoveError)
    assert reason in error.reason


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("N 5-1; S 1-0", "N chipped out"),
        ("N 5-1; S knock", "N chipped out"),
        ("N 5-1; blocked", "N chipped out"),
        ("N 5-1; hand", "give the pips left by S"),
        ("N 5-1; S left 4-4 3-3", "1 tile left, not 2"),
        ("N 5-1; S left 5-1", "played already"),
        ("N 5-1; S left 12", "cannot have 12 left on 1 tile"),
        ("N 5-1; S left 8; hand 3", "This is hand 2"),
        ("blocked; N left 5-1", "called blocked on line 6"),
        ("blocked; N left 9", "cannot have 9 left"),  # 6-3 and 5-4 would both have gone
        ("blocked; N left 0; S left 0", "cannot have 0 left"),
    ],
)
def test_an_impossible_ending_is_refused_without_the_deal(moves, reason):
    assert reason in fault("block", f"N 6-6; S 6-5; {moves}", deal=2).reason


def test_a_hand_waits_for_the_pips_that_its_score_needs():
    leg = referee("block", "N 6-6; S 6-5; N 5-1", deal=2)
    assert (leg.hands[0].ending, leg.scores) == ("unfinished", (0, 0))
    assert "pips left by S" in verdict(leg)["waiting_for"]


def test_a_tie_on_unseen_tiles_waits_for_them():
    level, options = (
        "N 6-6; S 6-5; blocked; N left 7; S left 7",
        {"tie": "lightest-tile", "deal": 3},
    )
    assert "level on pips" in referee("block", level, **options).waiting_for
    shown = f"{level}; N left 2-2 2-1; S left 3-3 1-0"
    assert referee("block", shown, **options).scores == (0, 7)


def test_knocking_in_turn_blocks_the_hand_and_more_knocks_are_harmless():
    leg = referee("fives-and-threes", "N 6-6; S knock; N knock; S knock; blocked")
    assert leg.hands[0].ending == "blocked"


def test_a_line_is_blocked_when_no_tile_in_the_set_can_go():
    moves = "N 3-3; S 3-2; N 2-1; S 3-1 on 1; N 3-0 on 3-3; S 0-0; N 1-0; S 1-1"
    assert referee("fives-and-threes", moves, set=3, deal=5).hands[0].ending == "blocked"


def test_nothing_follows_the_winning_tile():
    assert "S won" in fault("fives-and-threes", "N 6-6; S 6-3; N 3-0", target=8).reason


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("N 3-3; S knock", "2 tiles can still be drawn"),
        ("N 3-3; blocked", "2 tiles can still be drawn"),
        ("N 3-3; S draws; S draws; S draws", "must stay in the boneyard"),
        ("N 3-3; S draws 3-1 2-2", "S’s 3-1 can be played"),
        ("N 3-3; S draws 3-3", "played already"),
        ("N 3-3; S draws 2-2; S 3-1", "they drew on line 6"),
        ("N 3-3; S draws; S 3-1; N 1-1; S 3-2", "they drew on line 6"),
    ],
)
def test_a_wrong_draw_or_an_early_knock_is_refused(moves, reason):
    assert reason in fault("draw", moves, **SMALL).reason


def test_an_unseen_draw_may_be_the_tile_played():
    leg = referee("draw", "N 3-3; S draws; S draws; S 3-1", **SMALL)
    assert [rack.size for rack in leg.hand.racks] == [2, 4]


@pytest.mark.parametrize(
    ("moves", "totals"),
    [
        ("N 4-5; S 4-6", [9, 11]),
        ("N 6-6; S 6-3; N 6-2", [12, 15, 5]),
        ("N 6-3; S 3-3; N 6-6", [9, 12, 18]),
    ],
)
def test_the_ends_add_up(moves, totals):
    assert [step.hand.layout.total for step in referee("block", moves).steps] == totals


# 10; 10+1; 1+2; 1+2+3 with the first tip; 2+2+3 with 1-1; 4+2+3 once 1-1 is covered.
SPUN = "N 5-5; S 5-1; N 5-2; S 5-3; N 1-1; S 4-1"


def test_a_spinner_opens_its_tips_once_both_sides_are_covered():
    assert [step.hand.layout.total for step in referee("all-fives", SPUN).steps] == [
        *(10, 11, 3, 6, 7, 9)
    ]
    assert "4, 3 and 2" in fault("all-fives", f"{SPUN}; N 6-1").reason
    assert "2 and 1" in fault("all-fives", "N 5-5; S 5-1; N 5-2; S 5-3", spinner="none").reason


def test_a_spinner_may_come_after_the_lead():
    # 3; 4+1; 1+4 with the spinner covered; then its tip adds 5.
    assert pegged(referee("all-fives", "N 2-1; S 2-2; N 4-2; S 5-2")) == [0, 5, 5, 10]


def test_a_tile_that_fits_two_numbers_must_say_which():
    error = fault("block", "N 6-1; S 1-2; N 6-2")
    assert isinstance(error, AmbiguousMoveError)
    assert '"on 6" or "on 2"' in error.reason


def test_a_double_and_a_plain_end_differ_only_where_ends_are_counted():
    moves = "N 6-6; S 6-2; N 2-1; S 1-6 on 1; N 6-3 on 6"
    assert '"on 6-6" or "on 6-1"' in fault("fives-and-threes", moves).reason
    assert referee("block", moves).hand.layout.shown == (6, 3)


@pytest.mark.parametrize("tile", ["6-1", "6-2"])
def test_either_of_two_like_ends_may_be_named_later(tile):
    leg = referee("block", f"N 6-1; S 1-2; N 6-2 on 2; S 6-3; N 6-4 on {tile}")
    assert leg.hand.layout.shown == (4, 3)


def test_a_misplay_that_stands_scores_like_any_tile():
    leg = referee("fives-and-threes", "N 4-4; S 3-2 on 4 misplay; N 2-1")
    assert pegged(leg) == [0, 2, 3]  # 8, 8+2, 8+1


def test_a_false_knock_that_stands_proves_nothing():
    assert referee("block", "N 4-4; S knock misplay; N 4-2; S 4-1").hand.layout.shown == (2, 1)
    leg = referee("block", f"{DEALT}; N 6-6; S knock misplay; N knock; blocked")
    assert leg.scores == (27, 0)


@pytest.mark.parametrize("slip", ["S 3-2", "S 4-1", "S knock", "S 3-2 on 4 misplay"])
def test_a_move_taken_back_leaves_no_trace(slip):
    taken_back = referee("fives-and-threes", f"N 4-4; {slip}; S takes back; S 4-2")
    assert taken_back == referee("fives-and-threes", "N 4-4; S 4-2")


@pytest.mark.parametrize("moves", ["N", "N 4-4; S 4-1; N", "N 4-4; S 4-1; S takes back; N"])
def test_only_the_latest_move_can_be_taken_back_and_only_once(moves):
    assert "cannot take back" in fault("block", f"{moves} takes back").reason


def test_the_partner_who_is_out_is_passed_over():
    moves = "N 6-6; E 6-3; S knock; W knock; N 3-1; E knock; S 1-0; W knock; N knock"
    error = fault("fives-and-threes", moves, FOUR, partners="yes", out="side", deal=2)
    assert "E’s turn" in error.reason


def test_legal_plays_leave_out_tiles_that_a_knock_denied():
    leg = referee("block", "N 3-3; S knock; N 3-2", **SMALL)
    assert [str(play.tile) for play in leg.legal_plays()] == ["2-0", "2-1", "2-2"]


def test_a_leg_can_be_played_without_a_log():
    start = Leg.start(Rules.of("fives-and-threes"), ["Ann", "Bob"])
    led = start.play(Play("Ann", Tile(6, 6)))
    assert (led.scores, start.scores, led.take_back()) == ((4, 0), (0, 0), start)
    with pytest.raises(IllegalMoveError, match="not playing"):
        led.play(Play("Cy", Tile(6, 3)))
    with pytest.raises(IllegalMoveError, match="nothing to take back"):
        start.take_back()


def test_knocking_again_at_the_same_ends_stores_nothing_more():
    moves = "N 6-6" + "; S knock; N knock misplay" * 50
    assert len(referee("block", moves).hand.racks[1].denials) == 1
    assert "knocked on line 4" in fault("block", f"{moves}; S 6-1").reason
