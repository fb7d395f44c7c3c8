"""Mexican Train and Chicken Foot. The hands are worked from the rules."""

import pytest

from scoring import (
    AmbiguousMoveError,
    HandResult,
    LegResult,
    MoveEntry,
    MoveLog,
    Peg,
    Penalty,
    Tile,
    leg_result_from_scores,
    round_sheet,
    score_game,
)
from tests.scoring.helpers import fault, log, referee, refusal, terms, tiles

TRAIN = "mexican-train"
DEAL = "N holds 6-5 5-5 2-1 0-0; S holds 6-4 5-3 4-1 3-2"
DOUBLE = f"{DEAL}; N 6-5 on own; S 6-4 on own; N 5-5"
LEFT_OPEN = f"{DOUBLE}; N draws 1-0; N knock"
MARKED = f"{LEFT_OPEN}; S 5-3; N draws 6-1; N 6-1 on mexican; S 3-2 on N"
WHOLE = f"{MARKED}; N 2-1 on own; S 4-1 on own"
THREE = ("Ann", "Bob", "Cy")


def test_a_round_goes_on_once_an_open_double_is_covered():
    leg = referee(TRAIN, WHOLE, set=6)
    assert (leg.scores, leg.hand.out, leg.finished) == ((1, 0), 1, False)  # N has 1-0 and 0-0


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (f"{DOUBLE}; S 5-3", "it is N’s turn"),
        (f"{DOUBLE}; N knock", "1 tile can still be drawn"),
        (f"{DOUBLE}; N draws 1-0 2-0", "only 1 draw"),
        (f"{DOUBLE}; N draws 6-1; N 6-1 on mexican", "5-5 on N’s train must be covered first"),
        (f"{LEFT_OPEN}; S 4-1", "5-5 on N’s train must be covered first"),
        (f"{LEFT_OPEN}; S draws", "S’s 5-3 can be played"),
        (f"{DEAL}; N 6-5 on own; S 5-3 on N", "N’s train is not marked"),
        (f"{MARKED}; N 2-1 on own; S 4-1 on N", "N’s train is not marked"),
        (f"{DEAL}; N 2-1", "N’s train needs a 6 and the Mexican train needs a 6"),
        (f"{DEAL}; N 6-5 on Sue", "not a tile, a number or a train"),
        (f"{DEAL}; N 6-5 on own; N 5-5", "it is S’s turn"),
        (f"{WHOLE}; hand; N 5-5", "played already"),
        (f"{DOUBLE}; N penalty 5", "no pegging back"),
    ],
)
def test_a_wrong_move_in_mexican_train_is_refused(moves, reason):
    assert reason in fault(TRAIN, moves, set=6).reason


def test_a_tile_that_fits_two_trains_must_say_which():
    error = fault(TRAIN, f"{MARKED}; N 2-1", set=6)
    assert isinstance(error, AmbiguousMoveError)
    assert '"on own" or "on mexican"' in error.reason


def test_a_double_that_nothing_can_cover_holds_nobody_up():
    moves = """N holds 3-1 1-0 0-0 2-1; S holds 3-0 2-0 3-2 1-1; N 3-1 on own; S 3-0 on own; N 1-0;
        S 2-0; N 0-0; N draws 2-2; N knock; S 3-2 on mexican; N 2-1; S 1-1"""
    assert referee(TRAIN, moves, set=3).scores == (4, 0)


def test_a_first_turn_may_be_a_chain_on_your_own_train():
    chain = "N 6-5 on own; N 5-5; N 5-1; N 1-0; S 6-4 on own; S 4-2; N 2-0"
    options = {"set": 6, "deal": 7, "first_turn": "chain"}
    assert len(referee(TRAIN, chain, **options).hand.played) == 7
    for moves in f"{chain}; N 2-1", "N 6-5 on own; N 6-1 on mexican", "N 6-5 on mexican; N 6-1":
        assert "it is S’s turn" in fault(TRAIN, moves, **options).reason


def test_a_knock_can_open_the_train_that_keeps_a_round_alive():
    moves = "N 3-1 on own; S 3-2 on own; N 3-0 on mexican; S draws; S knock; N knock"
    assert not referee(TRAIN, moves, set=3, deal=4).hand.over
    moves = "N 3-1 on own; S 3-2 on own; N 3-0 on mexican; S draws; S knock; N knock; S 1-1 on N"
    assert referee(TRAIN, moves, set=3, deal=4).hand.turn == 1


def test_in_one_round_the_first_out_beats_the_double_blank():
    leg = referee(TRAIN, "N holds 6-5; S holds 0-0; N 6-5 on own", set=6, rounds=1)
    assert (leg.scores, leg.winner) == ((0, 0), 0)


def test_over_more_rounds_the_lowest_total_beats_the_last_out():
    rounds = [HandResult(1, out=1, left=(30,)), HandResult(1, out=0, left=(5,))]
    game = score_game(terms(TRAIN, rounds=2), rounds)
    assert (game.legs[0].scores, game.winner) == ((30, 5), 1)


FOOT = "N 9-9; S 9-1; N 9-2; S 9-3; N 9-4; S 1-1"


def test_chicken_foot_draws_in_turn_for_the_opening_double():
    moves = "N holds 0-0; S holds 9-1; N draws 2-1; S draws 3-1; S knock; N draws 9-9; N 9-9; S 9-1"
    leg = referee("chicken-foot", f"{moves}; N draws 9-2; N 9-2; S draws 9-3; S 9-3")
    assert (len(leg.hand.played), leg.hand.turn) == (4, 0)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("N 8-8", "round 1 opens with 9-9"),
        ("N 9-9; S 9-1; N 1-2", "the 9-9 needs 3 more tiles first"),
        (f"{FOOT}; N 1-5; S 2-6", "the 1-1 needs 2 more tiles first"),
        ("S holds 9-9 1-0; N draws", "S’s 9-9 can be played"),
        ("N draws; N knock; S 9-9", "N drew on line 3"),
    ],
)
def test_a_wrong_move_in_chicken_foot_is_refused(moves, reason):
    assert reason in fault("chicken-foot", moves).reason


@pytest.mark.parametrize("left", ["0-0", "50"])
def test_the_double_blank_counts_fifty(left):
    assert referee("chicken-foot", f"N 9-9; S left {left}", deal=1).scores == (0, 50)


def test_a_score_sheet_runs_to_the_lowest_total():
    family = terms("chicken-foot", sides=THREE, rounds=3)
    events = [HandResult(1, 0, (12, tiles("0-0 6-1"))), HandResult(1, None, (30, 4, 0), None, 2)]
    game = score_game(family, events)
    assert game.lines == (
        "Round 1, Ann chipped out: Bob 12, Cy 57",
        "Round 2, blocked: Ann 30, Bob 4, Cy 50",
    )
    assert [
        (r.engine, r.totals, r.ahead, r.is_next) for r in round_sheet(family.rules, game.legs[0])
    ] == [
        (Tile(9, 9), (0, 12, 57), 0, False),
        (Tile(8, 8), (30, 16, 107), 1, False),
        (Tile(7, 7), None, None, True),
    ]
    assert score_game(family, [*events, HandResult(1, 2, (5, 6))]).winner == 1
    drawn = score_game(family, [*events, HandResult(1, 2, (5, 19))])
    assert (drawn.finished, drawn.winner) == (True, None)


def test_a_sheet_carries_on_from_a_log():
    train = terms(TRAIN, set=6, deal=4)
    game = score_game(train, [MoveLog(1, log(TRAIN, WHOLE), 1), HandResult(1, 1, (20,))])
    assert (game.legs[0].scores, game.offer) == ((20, 1), None)
    assert round_sheet(train.rules, None)[0].is_next


@pytest.mark.parametrize(
    ("game", "event", "reason"),
    [
        (TRAIN, HandResult(1, 0, (tiles("12-12"), 4)), "this round starts from it"),
        (TRAIN, HandResult(1, 0, (0, 0)), "cannot leave 0 and 0"),
        (TRAIN, HandResult(1, 0, (2000, 4)), "cannot hold 2000"),
        (TRAIN, HandResult(1, 0, (4,)), "needs 2 counts"),
        (TRAIN, HandResult(1, 0, (4, 5), None, 1), "counts nothing extra"),
        (TRAIN, Peg(1, 0, 5), "Nothing is pegged"),
        (TRAIN, Penalty(1, 0, 5), "no pegging back"),
        (TRAIN, MoveEntry(1, 0, "12-1"), "only be pasted"),
        (TRAIN, LegResult(1, 0, (90, 80, 70)), "but the scores are 90–80–70"),
        ("chicken-foot", HandResult(1, 0, (0, 4)), "cannot hold 0"),
        ("chicken-foot", HandResult(1, 0, (4, 5), None, 0), "Ann is out"),
        ("chicken-foot", HandResult(1, 0, (tiles("0-0"), 5), None, 2), "counted twice"),
        ("chicken-foot", HandResult(1, 0, (tiles("1-0"), 5), None, 1), "not among Bob’s tiles"),
    ],
)
def test_an_impossible_round_is_refused(game, event, reason):
    assert reason in refusal(terms(game, sides=THREE), event)


def test_final_totals_give_the_lowest_the_leg():
    assert leg_result_from_scores(terms(TRAIN, sides=THREE), 1, (90, 70, 80)).winner == 1
