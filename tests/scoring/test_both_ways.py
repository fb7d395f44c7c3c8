"""Each house rule, as a logged hand and as the same hand entered. The sums are in the comments."""

import pytest

from scoring import HandResult, MoveLog, Peg, Penalty, score_game
from tests.scoring.helpers import FOUR, log, terms, tiles

# N chips out, and S is left with 4-4.
OUT = "N holds 6-6 5-1; S holds 6-5 4-4; N 6-6; S 6-5; N 5-1"
# The ends are 6 and 5. N has 3 and S has 8.
BLOCKED = "N holds 6-6 2-1; S holds 6-5 4-4; N 6-6; S 6-5"
# Both have 7: N's lightest tile is 3, and S's is 1.
LEVEL = "N holds 6-6 2-2 2-1; S holds 6-5 3-3 1-0; N 6-6; S 6-5"
# Both have 6, and both have a lightest tile of 2.
LEVEL_TWICE = "N holds 6-6 1-1 2-2; S holds 6-5 2-0 3-1; N 6-6; S 6-5"
# N chips out. S has 4; E and W have 8 and 3.
PAIRS_OUT = (
    "N holds 6-6 3-2; E holds 6-5 4-4; S holds 5-4 2-2; W holds 4-3 2-1;"
    "N 6-6; E 6-5; S 5-4; W 4-3; N 3-2"
)
ROUND = "N 6-6; E 6-5; S 5-4; W 6-4 on 4"  # leaves a 6 at each end
# N 1 and S 10 make 11. E 3 and W 4 make 7.
PAIRS_BLOCKED = f"N holds 6-6 1-0; E holds 6-5 2-1; S holds 5-4 5-5; W holds 6-4 2-2; {ROUND}"
# N and S have 2 each. E 3 and W 4 make 7.
PARTNERS_LEVEL = f"N holds 6-6 1-1; E holds 6-5 2-1; S holds 5-4 2-0; W holds 6-4 2-2; {ROUND}"
# N and E have 2 each.
RIVALS_LEVEL = f"N holds 6-6 1-1; E holds 6-5 2-0; S holds 5-4 5-5; W holds 6-4 2-2; {ROUND}"
# The ends make 12, 15 and 12, and N is out.
PEGGED = "N holds 6-6 3-0; S holds 6-3 5-5; N 6-6; S 6-3; N 3-0"
PEGS = [Peg(1, 0, 4), Peg(1, 1, 8), Peg(1, 0, 4, out=True)]
# The ends make 12, 15, 12, 13, 14, then 16 when S follows N out.
PAIRS_PEGGED = (
    "N holds 6-6 2-1; E holds 6-3 5-5; S holds 3-0 4-2; W holds 1-0 4-4;"
    "N 6-6; E 6-3; S 3-0; W 1-0; N 2-1"
)
# The ends make 10, 10 and 13, and N is out. S has 8.
FIVES = "N holds 5-5 3-0; S holds 5-0 4-4; N 5-5; S 5-0; N 3-0"
FIVES_PEGS = [Peg(1, 0, 10), Peg(1, 1, 10), Peg(1, 0, 0, out=True)]


def blocked(*left, lightest=None):
    return [HandResult(1, None, left, lightest)]


def out(*left):
    return [HandResult(1, 0, left)]


def case(name, game, moves, events, scores, winner, ending, finished=False, **options):
    expected = (scores, winner, ending, finished)
    return pytest.param(game, options, moves, events, expected, id=name)


CASES = [
    case("opponents", "block", OUT, out(8), (8, 0), 0, "out"),
    case("by tiles", "block", OUT, out(tiles("4-4")), (8, 0), 0, "out"),
    case("excess when out", "block", OUT, out(8), (8, 0), 0, "out", score="excess"),
    case("all in singles", "block", OUT, out(8), (8, 0), 0, "out", score="all"),
    case("chalk", "block", OUT, out(), (1, 0), 0, "out", score="hands", target=5),
    case("target passed", "block", OUT, out(8), (8, 0), 0, "out", True, target=5),
    case("blocked", "block", BLOCKED, blocked(3, 8), (8, 0), 0, "blocked"),
    case("excess", "block", BLOCKED, blocked(3, 8), (5, 0), 0, "blocked", score="excess"),
    case("all", "block", BLOCKED, blocked(3, 8), (11, 0), 0, "blocked", score="all"),
    case("blocked chalk", "block", BLOCKED, blocked(3, 8), (1, 0), 0, "blocked", score="hands"),
    case("tie", "block", LEVEL, blocked(7, 7), (0, 0), None, "blocked"),
    case("drawn leg", "block", LEVEL, blocked(7, 7), (0, 0), None, "blocked", True,
         tie="drawn-leg"),
    case("lightest tile", "block", LEVEL, blocked(7, 7, lightest=(3, 1)), (0, 7), 1, "blocked",
         tie="lightest-tile"),
    case("lightest tile seen", "block", LEVEL, blocked(tiles("2-2 2-1"), tiles("3-3 1-0")),
         (0, 7), 1, "blocked", tie="lightest-tile"),
    case("lightest tiles level", "block", LEVEL_TWICE, blocked(6, 6, lightest=(2, 2)), (0, 0),
         None, "blocked", tie="lightest-tile"),
    case("pairs out", "block", PAIRS_OUT, out(11), (11, 0), 0, "out"),
    case("pairs all", "block", PAIRS_OUT, out(4, 11), (15, 0), 0, "out", score="all"),
    case("lightest side", "block", PAIRS_BLOCKED, blocked(11, 7), (0, 11), 1, "blocked"),
    case("lightest player", "block", PAIRS_BLOCKED, blocked(1, 10, 3, 4), (7, 0), 0, "blocked",
         lightest="player"),
    case("excess stops at 0", "block", PAIRS_BLOCKED, blocked(1, 10, 3, 4), (0, 0), 0, "blocked",
         lightest="player", score="excess"),
    case("level partners win", "block", PARTNERS_LEVEL, blocked(2, 2, 3, 4), (7, 0), 0, "blocked",
         lightest="player"),
    case("level rivals tie", "block", RIVALS_LEVEL, blocked(2, 10, 2, 4), (0, 0), None, "blocked",
         lightest="player"),
    case("double nine", "block", "N holds 9-9 8-1; S holds 9-8 7-7; N 9-9; S 9-8; N 8-1", out(14),
         (14, 0), 0, "out", set=9),
    # S draws the two tiles that the reserve allows, and is left with 8 + 3 + 1 + 2.
    case("reserve", "draw", "N holds 6-6 6-1; S holds 4-4 3-0; N 6-6; S draws 1-0 2-0; S knock;"
         "N 6-1", out(14), (14, 0), 0, "out", reserve=22),
    case("chip point", "fives-and-threes", PEGGED, PEGS, (9, 8), 0, "out"),
    case("no chip point", "fives-and-threes", PEGGED, PEGS, (8, 8), 0, "out", chip_point="no"),
    case("chip point wins", "fives-and-threes", PEGGED, PEGS, (9, 8), 0, "target", True, target=9),
    case("overshoots", "fives-and-threes", PEGGED, PEGS, (4, 0), 0, "out", target=7),
    case("reach", "fives-and-threes", "N 6-6; S 6-3", PEGS[:2], (4, 8), 1, "target", True,
         target=7, finish="reach"),
    case("chip point overshoots", "fives-and-threes",
         "N holds 6-6 2-0; S holds 6-2 5-5; N 6-6; S 6-2; N 2-0", [PEGS[0], PEGS[2]], (4, 0), 0,
         "out", target=8),
    case("pips count", "fives-and-threes", PEGGED,
         [Peg(1, 0, 12), Peg(1, 1, 15), Peg(1, 0, 12, out=True)], (25, 15), 0, "out", count="pips"),
    case("blocked fives and threes", "fives-and-threes", BLOCKED, [PEGS[0], *blocked()], (4, 0),
         None, "blocked"),
    case("peg back", "fives-and-threes", "N 6-6; S 6-3; N penalty 8; S penalty 3",
         [*PEGS[:2], Penalty(1, 0, 8), Penalty(1, 1, 3)], (0, 5), None, "unfinished", peg_back=8),
    case("one partner out", "fives-and-threes", PAIRS_PEGGED,
         [*PEGS[:2], Peg(1, 0, 4), *out()], (9, 8), 0, "out"),
    case("both partners out", "fives-and-threes", f"{PAIRS_PEGGED}; E knock; S 4-2",
         [*PEGS[:2], Peg(1, 0, 4), *out()], (9, 8), 0, "out", out="side"),
    case("first partner earns nothing", "fives-and-threes", PAIRS_PEGGED,
         [*PEGS[:2], Peg(1, 0, 4)], (8, 8), None, "unfinished", out="side"),
    case("8 rounds up", "all-fives", FIVES, [*FIVES_PEGS, *out(8)], (20, 10), 0, "out"),
    case("7 rounds down", "all-fives", FIVES.replace("4-4", "6-1"), [*FIVES_PEGS, *out(7)],
         (15, 10), 0, "out"),
    case("a chalk is not rounded", "all-fives", FIVES, FIVES_PEGS, (11, 10), 0, "out",
         score="hands"),
    # The last tile makes 10 + 0, and S's 8 pips are not added.
    case("won by the last tile", "all-fives", "N holds 5-5 2-0; S holds 5-2 4-4; N 5-5; S 5-2;"
         "N 2-0", [Peg(1, 0, 10), Peg(1, 0, 10, out=True)], (20, 0), 0, "target", True, target=20),
]  # fmt: skip


@pytest.mark.parametrize("way", ["logged", "entered"])
@pytest.mark.parametrize(("game", "options", "moves", "events", "expected"), CASES)
def test_a_hand_scores_the_same_logged_or_entered(way, game, options, moves, events, expected):
    pairs = "E " in moves
    if way == "logged":
        events = [MoveLog(1, log(game, moves, FOUR if pairs else "N, S"), 0)]
    if game == "draw":
        options = {**options, "deal": 2}
    (leg,) = score_game(terms(game, 2 if pairs else 1, **options), events).legs
    (hand,) = leg.hands
    assert (leg.scores, hand.winner, hand.ending, leg.finished) == expected
