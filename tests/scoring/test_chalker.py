from dataclasses import replace
from random import Random

import pytest

from scoring import (
    Feat,
    LegResult,
    Peg,
    Visit,
    checkout,
    score_game,
)
from scoring.dartboard import FINISHES, VISITS
from scoring.simulate import random_visits
from tests.scoring.helpers import refusal, terms

SINGLES = terms("darts", start=301)


def visits(*scores, leg=1, first=0):
    return [Visit(leg, (first + turn) % 2, score) for turn, score in enumerate(scores)]


def on(left):
    """Lion is to throw, with that much left."""
    return visits(100, 0, 100, 0, 101 - left, 0) if left < 101 else visits(301 - left, 0)


@pytest.mark.parametrize(
    ("left", "visit", "after", "line"),
    [
        (40, Visit(1, 0, 38), 2, "Lion scored 38: 2 left"),
        (40, Visit(1, 0, 39), 40, "Lion bust: stays on 40"),
        (40, Visit(1, 0, 41), 40, "Lion bust: stays on 40"),
        (40, Visit(1, 0, 40, bust=True), 40, "Lion bust: stays on 40"),
        (40, Visit(1, 0, 0, bust=True), 40, "Lion bust: stays on 40"),
        (159, Visit(1, 0, 159), 159, "Lion bust, as 159 cannot end on a double: stays on 159"),
        (40, Visit(1, 0, 40, 1), 0, "Lion checked out 40. Lion won the game"),
        (170, Visit(1, 0, 170), 0, "Lion checked out 170. Lion won the game"),
    ],
)
def test_a_visit_scores_busts_or_finishes_by_what_is_left(left, visit, after, line):
    game = score_game(SINGLES, [*on(left), visit])
    assert (game.chalkboards[1].left[0], game.lines[-1]) == (after, line)
    assert (game.finished, game.depth) == (after == 0, "hand")


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        (visits(179), "179 is not a possible score"),
        (visits(-1), "not a possible score"),
        ([*visits(60), Visit(1, 0, 60)], "It is Crown’s throw"),
        ([Visit(1, 2, 60)], "not one of the 2"),
        ([*on(40), Visit(1, 0, 20, bust=True)], "20 cannot be bust"),
        ([*on(40), Visit(1, 0, 20, 2)], "only for a finish"),
        ([*on(40), Visit(1, 0, 40, 4)], "1, 2 or 3 darts"),
        ([*on(99), Visit(1, 0, 99, 2)], "not a possible finish with 2 darts"),
        ([*on(159), Visit(1, 0, 159, 3)], "not a possible finish with 3 darts"),
        ([*on(40), Visit(1, 0, 40), Visit(1, 1, 5)], "won by Lion already"),
        ([Peg(1, 0, 4)], "no hands, pegs or moves"),
    ],
)
def test_an_impossible_visit_is_refused(events, reason):
    assert reason in refusal(SINGLES, *events)


def test_dominoes_is_not_chalked():
    assert "no darts" in refusal(terms("block"), Visit(1, 0, 60))


def test_a_double_start_limits_the_first_score():
    double_in = terms("darts", double_in="yes")
    assert "starting on a double" in refusal(double_in, *visits(0, 0, 180))
    assert "starting on a double" in refusal(double_in, *visits(1))
    assert score_game(double_in, visits(2, 0, 180)).chalkboard.left == (319, 501)


def test_partners_take_turns_from_whoever_starts():
    pairs = replace(terms("darts", 2), names=("Ann", "Bob", "Cy", "Di"))
    events = [Visit(1, 1, 100, player=1), *visits(140, 180, 26)]
    game = score_game(pairs, events)
    assert [line.split()[0] for line in game.lines] == ["Di", "Ann", "Bob", "Cy"]
    assert [(feat.side, feat.player) for feat in game.feats] == [(1, 1), (0, 0), (1, 0)]
    assert "It is Di’s throw" in refusal(pairs, *events, Visit(1, 1, 5, player=0))


def test_averages_count_a_bust_as_three_darts_for_nothing():
    first = [*visits(180, 60, 81, 30, 60, 0), Visit(1, 0, 40, 1)]
    game = score_game(terms("darts", legs=3, start=301), [*first, *visits(90, leg=2, first=1)])
    assert game.chalkboards[1].averages == (90.3, 30)
    assert (game.chalkboard.averages, game.averages) == ((None, 90), (90.3, 45))


def test_a_typed_feat_is_not_counted_beside_its_chalked_twin():
    typed = Feat(0, "visit", 180)
    game = score_game(SINGLES, [typed, *visits(180), typed, Feat(1, "visit", 180)])
    assert game.feats == (Feat(0, "visit", 180, 0), typed, Feat(1, "visit", 180))


def test_a_chalked_leg_outranks_a_stated_one():
    game = score_game(SINGLES, [*visits(180, 0, 121), LegResult(1, 1)])
    assert (game.winner, len(game.contradictions)) == (0, 1)


@pytest.mark.parametrize(
    ("left", "route"),
    [
        (170, "T20 T20 Bull"),
        (167, "T20 T19 Bull"),
        (160, "T20 T20 D20"),
        (120, "T20 20 D20"),
        (100, "T20 D20"),
        (96, "T20 D18"),
        (60, "20 D20"),
        (32, "D16"),
        (3, "1 D1"),
        (169, ""),
    ],
)
def test_checkouts_are_the_known_ones(left, route):
    assert " ".join(checkout(left)) == route


def test_every_finish_has_a_checkout_that_adds_up():
    def worth(dart):
        times = {"T": 3, "D": 2}.get(dart[0])
        return 50 if dart == "Bull" else times * int(dart[1:]) if times else int(dart)

    for left in FINISHES:
        assert sum(map(worth, checkout(left))) == left
        assert checkout(left)[-1][0] in "DB"


@pytest.mark.parametrize("options", [{}, {"double_in": "yes"}, {"bust": "no"}])
def test_random_legs_are_legal_and_of_a_pub_standard(options):
    pairs = terms("darts", 2, legs=41, all_legs=True, **options)
    rng = Random(1)
    game = score_game(pairs, [v for leg in range(1, 42) for v in random_visits(pairs, leg, rng)])
    assert game.finished
    assert all(28 < average < 60 for average in game.averages)


def test_181_is_the_most_that_can_be_bust():
    def bust_with(left):
        return [Visit(1, 0, 301 - left), Visit(1, 1, 0), Visit(1, 0, 0, bust=True)]

    game = terms("darts", start=301)
    assert score_game(game, bust_with(181)).lines[-1] == "Lion bust: stays on 181"
    assert "cannot be bust with 182 left" in refusal(game, *bust_with(182))


@pytest.mark.parametrize(("start", "first", "finish"), [(101, 61, 40), (401, 180, 41)])
def test_a_leg_counts_down_from_any_start(start, first, finish):
    rest = [180, 0] * (start > 300)
    game = score_game(terms("darts", start=start), visits(first, 0, *rest, finish))
    assert (game.winner, game.chalkboards[1].left) == (0, (0, start))


NO_BUST = terms("darts", start=301, bust="no")


@pytest.mark.parametrize(
    ("visit", "left"),
    [(Visit(1, 0, 20), 20), (Visit(1, 0, 20, bust=True), 20), (Visit(1, 0, 0, bust=True), 40)],
)
def test_with_no_bust_the_darts_before_the_one_too_many_count(visit, left):
    board = score_game(NO_BUST, [*on(40), visit]).chalkboard
    assert (board.left[0], board.to_throw) == (left, (1,))


@pytest.mark.parametrize(("left", "score"), [(40, 39), (40, 41), (159, 159)])
def test_with_no_bust_a_total_that_goes_too_far_is_asked_for_again(left, score):
    assert "before the dart" in refusal(NO_BUST, *on(left), Visit(1, 0, score))


def test_with_no_bust_one_dart_must_be_able_to_go_too_far():
    assert score_game(NO_BUST, [*on(81), Visit(1, 0, 20, bust=True)]).chalkboard.left[0] == 61
    assert "cannot be bust" in refusal(NO_BUST, *on(82), Visit(1, 0, 20, bust=True))


def test_the_board_gives_the_known_impossible_scores_and_finishes():
    assert set(range(181)) - VISITS == {163, 166, 169, 172, 173, 175, 176, 178, 179}
    assert set(range(2, 171)) - FINISHES == {159, 162, 163, 165, 166, 168, 169}
    assert (min(FINISHES), max(FINISHES)) == (2, 170)
