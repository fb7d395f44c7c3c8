"""Line games that no outside engine plays. The sums in the comments are worked from the rules."""

from scoring import Play
from tests.scoring.helpers import FOUR, fault, referee

PAIRS = """N holds 6-6 3-3 1-0; E holds 6-3 5-5 4-0; S holds 3-0 5-4 2-2; W holds 6-2 5-0 4-4;
    N 6-6  # 12;  E 6-3  # 15;  S 3-0  # 12;  W 5-0  # 17;  N knock;  E 5-5  # 22;
    S 5-4  # 16;  W 6-2  # 6;  N knock;  E 4-0  # 2, and E is out"""
FIVE_UP = """N holds 5-5 5-2 3-2 6-2; S holds 5-0 2-2 6-5 4-4;
    N 5-5  # 10;  S 5-0  # 10 + 0;  N 5-2  # 0 + 2, as the 5-5 drops out;  S 2-2  # 0 + 4;
    N 3-2  # 0 + 3;  S 6-5  # 0 + 3 + 6, from a tip;  N 6-2 on 2-2  # 0 + 3 + 6 + 6"""


def pegged(leg):
    return [step.points for step in leg.steps if isinstance(step.move, Play)]


def test_a_pairs_hand_ends_at_the_first_player_out():
    leg = referee("fives-and-threes", PAIRS, FOUR, partners="yes")
    assert (pegged(leg), leg.scores, leg.hand.ending) == ([4, 8, 4, 0, 0, 0, 2, 1], (8, 11), "out")


def test_a_pairs_hand_may_go_on_until_a_side_is_out():
    moves = f"{PAIRS}; S 2-2  # 4, and S is out; W knock; N 1-0  # 5, leaving 3-3 and 4-4 stuck"
    leg = referee("fives-and-threes", moves, FOUR, partners="yes", out="side")
    assert (pegged(leg)[-3:], leg.scores, leg.hand.ending) == ([0, 0, 1], (9, 10), "blocked")


def test_five_up_counts_the_arms_of_every_spinner():
    leg = referee("all-fives", FIVE_UP, spinner="every")
    assert (pegged(leg), leg.scores) == ([10, 10, 0, 0, 0, 0, 15], (35, 10))  # S's 8 makes 10


def test_only_five_up_has_a_second_spinner():
    assert "2-2 is not at an open end" in fault("all-fives", FIVE_UP).reason
