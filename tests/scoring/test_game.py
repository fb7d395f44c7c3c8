import pytest

from scoring import (
    EntryError,
    Feat,
    GameResult,
    HandResult,
    LegResult,
    MoveLog,
    Peg,
    game_result_from_legs,
    leg_result_from_scores,
    score_game,
    unplayed_result,
)
from tests.scoring.helpers import FOUR, log, refusal, terms

THREE_LEGS = terms("fives-and-threes", legs=3, target=8)
BEST_OF_3 = terms("darts", legs=3)
STRAIGHT = {"score": "hands", "target": 1, "tie": "drawn-leg"}


def summary(game_terms, *events):
    game = score_game(game_terms, events)
    return game.finished, game.winner, game.legs_won, game.open_leg, len(game.contradictions)


@pytest.mark.parametrize(
    ("game_terms", "scores", "can_draw"),
    [
        (terms("darts"), [(1, 0), (0, 1)], False),
        (terms("darts", legs=2), [(2, 0), (1, 1), (0, 2)], True),
        (terms("darts", legs=3), [(2, 0), (2, 1), (1, 2), (0, 2)], False),
        (terms("darts", legs=3, all_legs=True), [(3, 0), (2, 1), (1, 2), (0, 3)], False),
        (terms("darts", legs=4), [(3, 0), (3, 1), (2, 2), (1, 3), (0, 3)], True),
        (terms("block", **STRAIGHT), [(1, 0), (0, 0), (0, 1)], True),
        (
            terms("block", legs=2, **STRAIGHT),
            [(2, 0), (1, 0), (1, 1), (0, 0), (0, 1), (0, 2)],
            True,
        ),
    ],
)
def test_a_game_can_end_only_on_the_scores_that_its_legs_allow(game_terms, scores, can_draw):
    """They run from the first side's best to its worst."""
    assert (list(game_terms.leg_scores), game_terms.can_draw_game) == (scores, can_draw)


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([], (False, None, (0, 0), 1, 0)),
        ([GameResult(0)], (True, 0, None, 1, 0)),
        ([GameResult(0), GameResult(1, (1, 2))], (True, 1, (1, 2), 1, 0)),
        ([LegResult(1, 0)], (False, None, (1, 0), 2, 0)),
        ([LegResult(1, 0), LegResult(1, 1)], (False, None, (0, 1), 2, 0)),
        ([LegResult(1, 0), Peg(2, 0, 8)], (True, 0, (2, 0), None, 0)),
        ([Peg(1, 0, 2), LegResult(2, 1)], (False, None, (0, 1), 1, 0)),
        ([GameResult(0), LegResult(1, 1)], (True, 0, (2, 1), 2, 0)),
        ([GameResult(0, (2, 1)), LegResult(2, 0), LegResult(3, 0)], (True, 0, (2, 1), None, 0)),
        # Complete detail overrules what was stated.
        ([GameResult(1), LegResult(1, 0), LegResult(2, 0)], (True, 0, (2, 0), None, 1)),
        ([GameResult(0, (2, 1)), LegResult(1, 0), LegResult(2, 0)], (True, 0, (2, 0), None, 1)),
        ([LegResult(1, 1), Peg(1, 0, 8)], (False, None, (1, 0), 2, 1)),
        ([LegResult(1, 0, (8, 3)), Peg(1, 0, 8)], (False, None, (1, 0), 2, 1)),
        # Incomplete detail does not, but is reported if it cannot lead there.
        ([GameResult(0, (2, 0)), LegResult(1, 1)], (True, 0, (2, 0), 2, 1)),
        ([GameResult(0, (2, 0)), Peg(3, 1, 2)], (True, 0, (2, 0), 1, 1)),
        ([Peg(1, 1, 4), LegResult(1, 0, (8, 3))], (False, None, (1, 0), 2, 1)),
        ([Peg(1, 1, 4), LegResult(1, 0, (8, 4))], (False, None, (1, 0), 2, 0)),
    ],
)
def test_the_deepest_complete_record_decides(events, expected):
    assert summary(THREE_LEGS, *events) == expected


def test_a_contradiction_is_a_sentence():
    game = score_game(THREE_LEGS, [GameResult(1), LegResult(1, 0), LegResult(2, 0)])
    assert game.contradictions == (
        '"Crown won the game" was entered, but the legs make it 2–0 to Lion',
    )


def test_a_stated_leg_keeps_its_unfinished_hands():
    (leg,) = score_game(THREE_LEGS, [Peg(1, 1, 4), LegResult(1, 0)]).legs
    assert (leg.winner, leg.scores, leg.running) == (0, None, (0, 4))
    assert leg.hands[0].pegs == ((1, 4),)


def test_the_winner_of_one_leg_won_it_one_nil():
    assert summary(terms("darts"), GameResult(1)) == (True, 1, (0, 1), 1, 0)


def test_all_legs_are_played_even_when_the_lead_cannot_be_caught():
    every_leg = terms("darts", legs=3, all_legs=True)
    assert summary(every_leg, LegResult(1, 0), LegResult(2, 0)) == (False, None, (2, 0), 3, 0)


def test_drawn_legs_can_draw_the_game():
    events = HandResult(1, 0), HandResult(2, None, (9, 9)), HandResult(3, 1)
    assert summary(terms("block", legs=3, **STRAIGHT), *events) == (True, None, (1, 1), None, 0)


@pytest.mark.parametrize(
    ("events", "depth"),
    [
        ([], ""),
        ([GameResult(0)], "game"),
        ([GameResult(0, (2, 1))], "leg"),
        ([LegResult(1, 0)], "leg"),
        ([Peg(1, 0, 2), GameResult(0)], "hand"),
        ([MoveLog(1, log("fives-and-threes", "N 6-6"), 0), Peg(2, 0, 2)], "move"),
    ],
)
def test_a_games_depth_is_that_of_its_deepest_entry(events, depth):
    assert score_game(THREE_LEGS, events).depth == depth


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        ([GameResult(None, (2, 2))], "cannot end 2–2"),
        ([GameResult(0, (3, 0))], "cannot end 3–0"),
        ([GameResult(0, (1, 2))], "the legs are 1–2"),
        ([GameResult(None)], "cannot be drawn"),
        ([GameResult(2)], "not one of the 2"),
        ([LegResult(1, None)], "cannot be drawn"),
        ([LegResult(4, 0)], "no leg 4"),
        ([LegResult(1, 0, (9, 3))], "exactly 8"),
        ([LegResult(1, 0, (7, 3))], "Nobody has reached 8"),
        ([LegResult(1, 0, (8, 8))], "Only one side"),
        ([LegResult(1, 0, (3, 8))], "it is Crown that reached 8"),
        ([LegResult(1, 0, (8, -1))], "less than 0"),
        ([LegResult(1, 0), LegResult(2, 0), Peg(3, 1, 2)], "decided before leg 3"),
        ([Feat(0, "visit", 180)], "no visit to record"),
    ],
)
def test_an_impossible_result_is_refused(events, reason):
    assert reason in refusal(THREE_LEGS, *events)


def test_winners_are_worked_out_from_scores():
    assert game_result_from_legs(THREE_LEGS, (1, 2)) == GameResult(1, (1, 2))
    assert leg_result_from_scores(terms("block"), 1, (99, 131)) == LegResult(1, 1, (99, 131))
    assert leg_result_from_scores(terms("block", **STRAIGHT), 1, (0, 0)).winner is None
    with pytest.raises(EntryError, match="exactly 5"):
        leg_result_from_scores(terms("block", score="hands", target=5), 1, (6, 2))


def test_darts_takes_winners_and_feats():
    pairs, feat = terms("darts", 2), Feat(1, "finish", 170, player=1)
    assert score_game(pairs, [feat]).feats == (feat,)
    assert "179 is not a possible visit" in refusal(pairs, Feat(0, "visit", 179))
    assert "169 is not a possible finish" in refusal(pairs, Feat(0, "finish", 169))
    assert "not playing" in refusal(pairs, Feat(0, "visit", 180, player=2))
    assert "only its winner" in refusal(pairs, LegResult(1, 0, (501, 0)))


def test_a_log_is_turned_to_face_the_sides_and_pegs_carry_on():
    pasted = MoveLog(1, log("fives-and-threes", "N 6-6; S 6-3; N knock"), first_side=1)
    (leg,) = score_game(terms("fives-and-threes"), [pasted, Peg(1, 0, 2)]).legs
    (hand,) = leg.hands
    assert (leg.scores, hand.pegs) == ((10, 4), ((1, 4), (0, 8), (0, 2)))
    assert [(m.player, m.side, m.words, m.points) for m in hand.moves] == [
        ("N", 1, "plays", 4),
        ("S", 0, "plays", 8),
        ("N", 1, "knocks", 0),
    ]


def test_the_count_that_a_log_lacks_can_be_entered():
    pasted = MoveLog(1, log("block", "N 6-6; S 6-5; N 5-1", deal=2), 0)
    (leg,) = score_game(terms("block"), [pasted, HandResult(1, 0, (8,))]).legs
    assert (leg.scores, len(leg.hands)) == ((8, 0), 1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (log("block", "N 6-6"), "Line 1: This is a log of block"),
        (log("fives-and-threes", "N 6-6", FOUR), "Line 2: This game has 2 players, not 4"),
        (log("fives-and-threes", "N 6-6", target=121), 'Line 3: The log says "target: 121"'),
        (log("fives-and-threes", "N 6-6", deal=9), 'Line 3: The log says "deal: 9"'),
        (log("fives-and-threes", "N holds 6-6"), "Line 3: N holds 1 tile, but the deal is 7"),
        (log("fives-and-threes", "N 6-6; S 5-5"), "Line 4: S cannot play 5-5"),
        (log("fives-and-threes", ""), "This log has no tiles played"),
    ],
)
def test_a_log_must_be_of_this_game(text, reason):
    assert refusal(terms("fives-and-threes", deal=7), MoveLog(1, text, 0)).startswith(reason)


def test_a_log_cannot_follow_other_play():
    pasted = MoveLog(1, log("fives-and-threes", "N 6-6"), 0)
    assert "already has play" in refusal(THREE_LEGS, Peg(1, 0, 2), pasted)
    assert "already has play" in refusal(THREE_LEGS, pasted, pasted)


def test_a_conceded_game_is_won_in_straight_legs_even_when_begun():
    score = score_game(BEST_OF_3, [LegResult(1, 0), unplayed_result(BEST_OF_3, 1)])
    assert (score.winner, score.legs_won, score.unplayed, score.contradictions) == (
        1,
        (0, 2),
        True,
        (),
    )


def test_a_game_that_was_played_out_cannot_be_void():
    events = [LegResult(1, 0), LegResult(2, 0), unplayed_result(BEST_OF_3, None)]
    score = score_game(BEST_OF_3, events)
    assert (score.winner, score.unplayed, len(score.contradictions)) == (0, False, 1)
    with pytest.raises(EntryError):
        score_game(BEST_OF_3, [GameResult(0, (2, 1), unplayed=True)])
