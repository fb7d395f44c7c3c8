"""League rules on the down, penalties, wrong tiles and level blocks, worked by hand."""

import pytest

from scoring import (
    HandResult,
    MoveEntry,
    MoveLog,
    OptionError,
    Peg,
    Penalty,
    holders_to_count,
    replay,
    score_game,
)
from scoring.cli import verdict
from tests.scoring.helpers import FOUR, fault, log, referee, refusal, taps, terms

FIVES = "fives-and-threes"


def three_ways(game, moves, entered, players="N, S", **options):
    """The games that a log, the same moves tapped in, and quick entry give."""
    seats = [name.strip() for name in players.split(",")]
    said = (move.split(maxsplit=1) for move in moves.split(";"))
    tapped = [MoveEntry(1, seats.index(name), words) for name, words in said]
    game_terms = terms(game, len(seats) // 2, **options)
    ways = [MoveLog(1, log(game, moves, players), 0)], tapped, entered
    return [score_game(game_terms, events) for events in ways]


@pytest.mark.parametrize(
    ("options", "scores", "winner"),
    [
        ({"target": 4}, (4, 0), 0),
        ({"target": 4, "out_on_down": "no"}, (0, 0), None),
        ({"target": 3, "out_on_down": "no", "finish": "reach"}, (0, 0), None),
        ({"target": 5, "out_on_down": "no"}, (4, 0), None),
    ],
)
def test_the_down_scores_unless_it_would_win_where_that_is_barred(options, scores, winner):
    for game in three_ways(FIVES, "N 6-6", [Peg(1, 0, 4, down=True)], **options):
        assert (game.legs[0].scores, game.winner) == (scores, winner)


def test_the_tile_after_a_barred_down_can_win():
    pegs = [Peg(1, 0, 4, down=True), Peg(1, 1, 4)]  # 12, then 12 and 0
    for game in three_ways(FIVES, "N 6-6; S 6-0", pegs, target=4, out_on_down="no"):
        assert (game.legs[0].scores, game.winner) == ((0, 4), 1)
        assert "go out on the down" in game.lines[0] or game.lines[0].startswith("Move log")


def test_the_down_is_barred_in_a_later_hand_too():
    moves = "N 6-0; S 6-6; N knock; S knock; hand; S 5-4"  # 2, 4, and then 3 for 7
    assert referee(FIVES, moves, target=7).winner == 1
    assert referee(FIVES, moves, target=7, out_on_down="no").scores == (2, 4)


@pytest.mark.parametrize(
    ("short", "target", "penalty", "scores"),
    [
        ("zero", 61, 8, (0, 8)),
        ("opponent", 61, 8, (4, 16)),
        ("opponent", 61, 4, (0, 8)),  # just enough to peg back
        ("opponent", 16, 8, (4, 15)),
        ("opponent", 12, 8, (4, 11)),
    ],
)
def test_a_side_short_of_pegs_may_pass_its_penalty_on_but_never_out(short, target, penalty, scores):
    game_terms = terms(FIVES, target=target, peg_back_short=short)
    pegged_back = Penalty(1, 0, penalty)
    for events in (
        [MoveLog(1, log(FIVES, f"N 6-6; S 6-3; N penalty {penalty}"), 0)],
        [*taps("0 6-6; 1 6-3"), pegged_back],
        [Peg(1, 0, 4), Peg(1, 1, 8), pegged_back],
    ):
        game = score_game(game_terms, events)
        assert (game.legs[0].scores, game.finished) == (scores, False)


def test_a_penalty_that_is_passed_on_says_so():
    game = score_game(terms(FIVES, peg_back_short="opponent"), [*taps("0 6-6"), Penalty(1, 0, 8)])
    words = "Lion could not peg back 8, so the other side pegged on: 4–8"
    assert game.lines[-1] == replay(game.records[1])[-1].words == words


WRONG = "N 6-6; S 5-4 on 6 misplay"


@pytest.mark.parametrize(
    ("score", "counts", "left", "points"),
    [
        ("hands", "", (), 1),
        ("opponents", "; S left 9", (9,), 9),
        ("excess", "; S left 9", (9,), 9),
        ("all", "; N left 3; S left 9", (3, 9), 12),
    ],
)
def test_a_wrong_tile_gives_the_hand_to_the_other_side(score, counts, left, points):
    entered = [HandResult(1, None, left, misplayed_by=1)]
    for game in three_ways(
        "block", WRONG + counts, entered, misplay="loses-hand", score=score, deal=2
    ):
        (hand,) = game.legs[0].hands
        assert (hand.ending, hand.winner, hand.out, hand.points) == (
            "misplay",
            0,
            None,
            (points, 0),
        )


def test_a_partners_wrong_tile_loses_the_hand_for_the_pair():
    moves, entered = "N 6-6; E 6-5; S 4-3 on 5 misplay", [HandResult(1, None, misplayed_by=0)]
    for game in three_ways("block", moves, entered, FOUR, misplay="loses-hand", score="hands"):
        assert game.legs[0].scores == (0, 1)


def test_a_wrong_last_tile_does_not_chip_out():
    moves, entered = "N 6-6; S 6-5; N 4-3 on 5 misplay", [HandResult(1, None, (0,), misplayed_by=0)]
    for game in three_ways("block", moves, entered, misplay="loses-hand", deal=2):
        assert [(hand.winner, hand.out) for hand in game.legs[0].hands] == [(1, None)]


def test_a_wrong_tile_taken_back_in_time_costs_nothing():
    options = {"misplay": "loses-hand", "score": "hands"}
    for game in three_ways("block", f"{WRONG}; S takes back; S 6-4", [], **options)[:2]:
        assert (game.legs[0].scores, game.offer.ends) == ((0, 0), (6, 4))


def test_play_stops_at_a_wrong_tile_and_the_winner_leads_next():
    options = {"misplay": "loses-hand", "score": "hands"}
    assert "S gave the hand away" in fault("block", f"{WRONG}; N 4-1", **options).reason
    assert "for N to lead" in fault("block", f"{WRONG}; hand; S 1-0", **options).reason
    assert verdict(referee("block", WRONG, **options))["hands"][0]["winner"] == "N"


def test_the_count_after_a_tapped_wrong_tile_can_be_typed():
    block, tapped = terms("block", misplay="loses-hand"), taps("0 6-6; 1 5-4 on 6 misplay")
    assert "given away by Crown" in refusal(block, *tapped, HandResult(1, 0, (20,)))
    game = score_game(block, [*tapped, HandResult(1, None, (20,), misplayed_by=1)])
    assert game.lines[-1] == "Crown played a wrong tile: Lion won the hand and scored 20"
    assert holders_to_count(block, None, misplayed_by=1) == ((1, None),)


def test_a_wrong_tile_loses_the_hand_only_where_the_rules_say_so():
    assert "does not lose" in refusal(terms("block"), HandResult(1, None, (9,), misplayed_by=1))
    both = HandResult(1, 0, (9,), misplayed_by=1)
    assert "Nobody chips out" in refusal(terms("block", misplay="loses-hand"), both)
    with pytest.raises(OptionError, match="only with two sides"):
        terms("block", sides=("A", "B", "C"), misplay="loses-hand")


@pytest.mark.parametrize("next_lead", ["winner", "rotate", "same"])
def test_a_level_block_is_played_again_with_the_same_player_dropping(next_lead):
    level = "S 6-6; N 6-5; blocked; N left 4; S left 4; hand"
    leg = referee("block", level, deal=2, tie="replay", next_lead=next_lead)
    assert ({play.player for play in leg.legal_plays()}, leg.scores) == ({"S"}, (0, 0))
