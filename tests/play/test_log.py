"""One log gives history, undo, retries and conflicts."""

import uuid

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from league.common.errors import Refusal
from league.play import log
from league.play.log import UNDO, Conflict, Submission, correction
from league.play.models import Game, Hand
from league.play.operations import record_entries
from scoring import GameResult, HandResult, Peg, Rules, Terms, event_to_data


def new_game(game="fives-and-threes", legs=1, **options):
    made = Game.from_terms(Terms(Rules.of(game, options), ("North", "South"), legs=legs))
    made.save()
    return made


@pytest.fixture
def game(db):
    return new_game(target="12")


def peg(side, points, leg=1):
    return event_to_data(Peg(leg, side, points))


def enter(game, payload):
    submission = Submission(payload, game.head)
    record_entries(game, [submission], None)
    return submission.id


def pegs(game):
    return [leg.scores for leg in game.legs.all()]


def test_an_entry_sent_again_is_kept_once_however_late(game):
    first = Submission(peg(0, 4), None)
    record_entries(game, [first], None)
    enter(game, peg(1, 2))
    record_entries(game, [first], None)
    assert pegs(game) == [[4, 2]]


def test_two_phones_that_enter_the_same_thing_agree(game):
    for _ in range(2):
        record_entries(game, [Submission(peg(0, 4), None)], None)
    assert pegs(game) == [[4, 0]]


def test_two_phones_that_differ_conflict(game):
    enter(game, peg(0, 4))
    with pytest.raises(Conflict):
        record_entries(game, [Submission(peg(1, 4), None)], None)
    assert pegs(game) == [[4, 0]]


def test_agreeing_with_an_entry_since_undone_is_not_called_saved(game):
    enter(game, peg(0, 4))
    enter(game, UNDO)
    with pytest.raises(Conflict):
        record_entries(game, [Submission(peg(0, 4), None)], None)


def test_an_id_cannot_be_used_for_something_else(game):
    used = enter(game, peg(0, 4))
    with pytest.raises(Conflict, match="had gone through"):
        record_entries(game, [Submission(peg(0, 2), None, used)], None)
    with pytest.raises(Conflict, match="another game"):
        record_entries(new_game(), [Submission(peg(0, 4), None, used)], None)


def test_an_entry_must_follow_one_that_is_there(game):
    with pytest.raises(Conflict, match="out of date"):
        record_entries(game, [Submission(peg(0, 4), uuid.uuid4())], None)


def test_undo_goes_back_an_entry_at_a_time_and_deletes_nothing(game):
    first = enter(game, peg(0, 4))
    enter(game, peg(1, 8))
    enter(game, correction(first, peg(0, 6)))
    seen = [pegs(game)]
    for _ in range(3):
        enter(game, UNDO)
        seen.append(pegs(game))
    assert seen == [[[6, 8]], [[4, 8]], [[4, 0]], []]
    assert game.entries.count() == 6
    with pytest.raises(Refusal, match="nothing to undo"):
        enter(game, UNDO)


def test_a_corrected_winning_score_obeys_the_overshoot_rule(game):
    enter(game, peg(0, 8))
    winning = enter(game, peg(0, 4))
    assert (game.finished, game.winner) == (True, 0)
    enter(game, correction(winning, peg(0, 6)))
    assert (game.finished, pegs(game)) == (False, [[8, 0]])


def test_a_correction_never_moves_play_into_another_leg(db):
    game = new_game(target="8", legs=3)
    first = enter(game, peg(0, 8))
    enter(game, peg(0, 2, leg=2))
    enter(game, correction(first, peg(0, 6)))
    assert pegs(game) == [[6, 0], [2, 0]]


def test_a_correction_that_a_later_entry_contradicts_is_refused_whole(game):
    enter(game, peg(0, 8))
    second = enter(game, peg(0, 2))
    enter(game, peg(1, 3))
    with pytest.raises(Refusal, match="does not fit a later entry"):
        enter(game, correction(second, peg(0, 4)))
    assert (pegs(game), game.entries.count()) == ([[10, 3]], 3)


def test_hands_are_stored_for_averages(db):
    game = new_game("block")
    enter(game, event_to_data(HandResult(1, None, (14, 22))))
    hand = Hand.objects.get()
    assert (hand.ending, hand.winner, hand.points, hand.pips_left) == (
        "blocked",
        0,
        [22, 0],
        [14, 22],
    )


def test_a_stated_winner_counts_until_the_pegs_say_otherwise(game):
    enter(game, peg(0, 8))
    enter(game, event_to_data(GameResult(1)))
    assert (game.winner, game.contradictions) == (1, [])
    enter(game, peg(0, 4))
    assert game.winner == 0
    assert len(game.contradictions) == 1


def test_an_entry_past_the_logs_limit_is_refused(game, monkeypatch):
    monkeypatch.setattr(log, "LONGEST_LOG", 2)
    enter(game, peg(0, 1))
    enter(game, peg(0, 1))
    with pytest.raises(Refusal, match="2 entries is the limit"):
        enter(game, peg(0, 1))


@settings(
    derandomize=True,
    max_examples=25,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.none() | st.tuples(st.integers(0, 1), st.sampled_from([1, 2, 8])), max_size=7))
def test_the_stored_score_is_the_sum_of_the_pegs_not_undone(db, taps):
    game, kept = new_game(), []
    for tap in taps:
        if tap:
            enter(game, peg(*tap))
            kept.append(tap)
        elif kept:
            enter(game, UNDO)
            kept.pop()
    expected = [sum(points for side, points in kept if side == each) for each in (0, 1)]
    assert pegs(game) == ([expected] if kept else [])
