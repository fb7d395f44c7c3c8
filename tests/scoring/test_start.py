"""A fixed first throw or drop, and handicaps, at every depth."""

import json
from dataclasses import replace
from random import Random

import pytest

from scoring import (
    GameResult,
    HandResult,
    LegResult,
    LogError,
    MoveLog,
    OptionError,
    Peg,
    Start,
    Visit,
    read_log,
    score_game,
    unplayed_result,
    write_log,
)
from scoring.simulate import random_visits
from tests.scoring.helpers import FOUR, log, referee, refusal, taps, terms

FIVES = "fives-and-threes"


@pytest.mark.parametrize(
    ("later_legs", "starters"),
    [("alternate", [1, 0, 1]), ("same", [1, 1, 1])],
)
def test_later_legs_are_started_as_the_league_says(later_legs, starters):
    darts = terms("darts", legs=3, start_with=Start(1, later_legs))
    assert [darts.starter(leg) for leg in (1, 2, 3)] == starters


def test_only_the_fixed_side_may_throw_first():
    darts = terms("darts", legs=3, start_with=Start(first_side=1))
    assert refusal(darts, Visit(1, 0, 60)) == "It is Crown’s throw"
    assert score_game(darts, [LegResult(1, 1)]).chalkboard.to_throw == (0,)


def test_either_partner_of_the_fixed_side_drops_any_tile():
    pairs = terms("block", 2, start_with=Start(first_side=1))
    assert [turn.seat for turn in score_game(pairs, []).offer.turns] == [1, 3]
    assert "for Crown 1 or Crown 2 to lead" in refusal(pairs, *taps("0 6-6"))
    dealt = log("block", "N holds 6-6 5-5; E holds 1-0 2-0; E 1-0", FOUR)
    assert score_game(pairs, [MoveLog(1, dealt, 0)]).offer.ends == (1, 0)
    assert "for N or S to lead" in refusal(pairs, MoveLog(1, dealt, 1))


def test_a_start_in_pegs_counts_from_pads_moves_and_logs():
    fives = terms(FIVES, start_with=Start(points=(0, 53)))
    for events in (
        [Peg(1, 0, 4), Peg(1, 1, 8)],
        taps("0 6-6; 1 6-3"),
        [MoveLog(1, log(FIVES, "N 6-6; S 6-3"), 0)],
        [MoveLog(1, log(FIVES, "N 6-6; S 6-3", "S, N"), 1)],
        [MoveLog(1, log(FIVES, "N 6-6; S 6-3", "S, N", head_start="53, 0"), 1)],
    ):
        game = score_game(fives, events)
        assert (game.legs[0].scores, game.winner) == ((4, 61), 1)


def test_a_start_in_chalks_is_given_in_every_leg():
    block = terms("block", legs=3, score="hands", target=3, start_with=Start(points=(2, 0)))
    game = score_game(block, [HandResult(1, 0), HandResult(2, 1), HandResult(2, 0)])
    assert ([leg.scores for leg in game.legs], game.winner) == ([(3, 0), (3, 1)], 0)
    assert refusal(block, LegResult(1, 1, (1, 3))) == "Lion started on 2, so cannot end on 1"


def test_a_start_at_darts_shortens_the_leg_but_not_the_double_in_or_the_average():
    darts = terms("darts", double_in="yes", start_with=Start(points=(100, 0)))
    assert "starting on a double" in refusal(darts, Visit(1, 0, 180))
    game = score_game(darts, [Visit(1, 0, 40), Visit(1, 1, 60)])
    assert (game.chalkboard.left, game.averages) == ((361, 441), (40, 60))


def test_legs_that_are_given_count_towards_the_best_of():
    darts = terms("darts", legs=5, start_with=Start(legs=(1, 0)))
    assert darts.leg_scores == ((3, 0), (3, 1), (3, 2), (2, 3), (1, 3))
    assert score_game(darts, []).legs_won == (1, 0)
    game = score_game(darts, [LegResult(1, 0), LegResult(2, 1), LegResult(3, 0)])
    assert (game.winner, game.legs_won, game.open_leg) == (0, (3, 1), None)
    assert "from a start of 1–0 cannot end 0–3" in refusal(darts, GameResult(1, (0, 3)))
    assert "no leg 5" in refusal(darts, LegResult(5, 0))
    assert score_game(darts, [unplayed_result(darts, 1)]).legs_won == (0, 3)


@pytest.mark.parametrize("points", [(497, 0), (461, 496)])
def test_random_legs_can_be_finished_from_any_start(points):
    darts = terms(
        "darts", legs=3, all_legs=True, double_in="yes", start_with=Start(1, points=points)
    )
    visits = [visit for leg in (1, 2, 3) for visit in random_visits(darts, leg, Random(leg))]
    assert score_game(darts, visits).finished


@pytest.mark.parametrize(
    ("game", "start", "key"),
    [
        (FIVES, Start(points=(61, 0)), "points"),
        (FIVES, Start(points=(-1, 0)), "points"),
        (FIVES, Start(points=(5,)), "points"),
        ("darts", Start(points=(498, 0)), "points"),
        ("other", Start(points=(5, 0)), "points"),
        ("mexican-train", Start(points=(5, 0)), "points"),
        ("darts", Start(legs=(2, 0)), "legs"),
        ("darts", Start(first_side=2), "first_side"),
        ("chicken-foot", Start(first_side=0), "first_side"),
    ],
)
def test_a_start_that_cannot_be_played_is_refused(game, start, key):
    with pytest.raises(OptionError) as caught:
        terms(game, legs=3, start_with=start)
    assert caught.value.key == key


def test_a_start_is_put_in_words():
    start = Start(first_side=1, points=(0, 100), legs=(1, 0))
    assert terms("darts", legs=5, start_with=start).start_words == (
        "Crown to throw first",
        "Start for Lion: 1 leg",
        "Start for Crown: 100 points a leg",
    )
    pegs = terms(FIVES, start_with=Start(0, points=(10, 0)))
    assert pegs.start_words == ("Lion to drop first", "Start for Lion: 10 pegs")
    assert terms(FIVES).start_words == ()


def test_a_start_is_stored_as_only_what_it_changes():
    start, data = Start(0, points=(0, 10), legs=(0, 0)), {"first_side": 0, "points": [0, 10]}
    assert (json.loads(json.dumps(start.to_data())), Start().to_data()) == (data, {})
    assert Start.from_data(data) == start


def test_a_log_carries_its_own_start():
    leg = referee("block", "S 1-0", first_lead="s", head_start="0 20")
    assert (leg.scores, read_log(write_log(leg))) == ((0, 20), leg)
    assert "first-lead: S\nhead-start: 0, 20\n" in write_log(leg)


@pytest.mark.parametrize(
    ("header", "reason"),
    [
        ({"first_lead": "Bob"}, "is not playing"),
        ({"head_start": "ten"}, "each side’s start"),
        ({"head_start": "10"}, "each of the 2 sides"),
        ({"head_start": "0, 100"}, "99 points at the most"),
    ],
)
def test_a_wrong_start_in_a_log_names_its_line(header, reason):
    with pytest.raises(LogError, match=f"^Line 3: .*{reason}"):
        referee("block", "N 6-6", **header)


def test_a_pasted_log_cannot_change_the_games_start():
    block = terms("block")
    given, led = ({"head_start": "5, 0"}, {"first_lead": "N"})
    assert "this game is none" in refusal(block, MoveLog(1, log("block", "N 6-6", **given), 0))
    fixed = replace(block, start=Start(first_side=1))
    assert "lead goes to S" in refusal(fixed, MoveLog(1, log("block", "N 6-6", **led), 0))
