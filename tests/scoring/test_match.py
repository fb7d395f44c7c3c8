import pytest

from scoring import EntryError
from scoring.match import CardedGame, StatedScore, check_stated, score_match, score_walkover

HOME = CardedGame(finished=True, winner=0, legs_won=(1, 0))
AWAY = CardedGame(finished=True, winner=1, legs_won=(0, 1))
UNPLAYED = CardedGame()


def test_games_are_added_by_their_worth_and_a_drawn_one_goes_to_nobody():
    games = [HOME, CardedGame(3, 1, True, 1, (0, 1)), CardedGame(2, 1, True, None, (0, 0))]
    score = score_match(games)
    assert (score.games, score.legs, score.finished) == ((1, 3), (1, 1), True)


def test_a_match_is_not_finished_until_every_game_is():
    score = score_match([HOME, HOME, UNPLAYED])
    assert (score.games, score.finished) == ((2, 0), False)
    assert not score_match([]).finished


def test_a_stated_score_counts_where_games_are_missing():
    score = score_match([HOME, UNPLAYED, UNPLAYED], StatedScore((1, 2)))
    assert (score.games, score.legs, score.contradiction) == ((1, 2), (1, 2), None)


@pytest.mark.parametrize("stated", [(1, 2), (3, 1)])
def test_games_that_cannot_lead_to_the_stated_score_are_flagged(stated):
    score = score_match([HOME, HOME, UNPLAYED], StatedScore(stated))
    assert score.games == stated
    assert "cannot lead to" in score.contradiction


def test_a_full_set_of_games_overrules_the_stated_score_and_says_so():
    score = score_match([HOME, AWAY, AWAY], StatedScore((2, 1)))
    assert score.games == (1, 2)
    assert "add up to 1–2, but 2–1 was typed" in score.contradiction


def test_legs_are_unknown_while_one_games_are_unless_they_were_stated():
    games = [HOME, CardedGame(1, 3, True, 1, None)]
    assert score_match(games).legs is None
    assert score_match(games, StatedScore((1, 1), (2, 2))).legs == (2, 2)


@pytest.mark.parametrize(
    ("stated", "reason"),
    [
        (StatedScore((2, 2)), "only 3 are played for"),
        (StatedScore((0, 0)), "nothing was played"),
        (StatedScore((-1, 2)), "cannot be -1"),
        (StatedScore((2, 1), (3, 1)), "only 3 are played"),
        (StatedScore((2, 1), (1, 2)), "too few"),
    ],
)
def test_an_impossible_score_is_refused(stated, reason):
    with pytest.raises(EntryError, match=reason):
        check_stated([UNPLAYED] * 3, stated)


def test_a_walkover_gives_the_first_games_to_the_winners_and_the_next_to_the_losers():
    games = [CardedGame(legs=5), CardedGame(legs=3), CardedGame(legs=1)]
    score = score_walkover(games, winner=1, set_score=(2, 1))
    assert (score.games, score.legs) == ((1, 2), (1, 3 + 2))
