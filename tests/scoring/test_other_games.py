import pytest

from scoring import (
    Feat,
    GameResult,
    HandResult,
    LegResult,
    MoveEntry,
    MoveLog,
    OptionError,
    Peg,
    Penalty,
    Rules,
    Visit,
    score_game,
)
from tests.scoring.helpers import refusal, terms

CRIB = terms("other", 2, legs=3, name="Crib")


def test_another_game_goes_by_the_leagues_own_name():
    rules = Rules.of("other", {"name": "  Bar  Billiards "})
    assert (rules.title, rules.summary) == ("Bar Billiards", "Bar Billiards")
    assert rules.discipline == "bar billiards"


@pytest.mark.parametrize("name", ["", " ", "x" * 31, "Crib\0"])
def test_a_name_must_be_short_and_printable(name):
    with pytest.raises(OptionError, match="from 1 to 30 letters"):
        Rules.of("other", {"name": name})


def test_another_game_is_scored_from_the_winners_of_legs_or_of_the_game():
    game = score_game(CRIB, [LegResult(1, 1), LegResult(2, 0), LegResult(3, 1)])
    assert (game.winner, game.legs_won) == (1, (1, 2))
    stated = score_game(CRIB, [GameResult(0, (2, 0))])
    assert (stated.winner, stated.chalkboard, stated.offer) == (0, None, None)


def test_a_leg_is_drawn_only_where_the_league_allows_it():
    assert "cannot be drawn" in refusal(CRIB, LegResult(1, None))
    game = score_game(terms("other", 8, name="Skittles", drawn_legs="yes"), [LegResult(1, None)])
    assert (game.finished, game.winner) == (True, None)


@pytest.mark.parametrize(
    "event",
    [
        Visit(1, 0, 60),
        Peg(1, 0, 2),
        Penalty(1, 0, 2),
        HandResult(1, 0),
        MoveEntry(1, 0, "6-6"),
        MoveLog(1, "game: block", 0),
        Feat(0, "visit", 180),
        LegResult(1, 0, (121, 90)),
    ],
)
def test_any_other_entry_is_refused_in_its_own_name(event):
    words = refusal(CRIB, event).casefold()
    assert ("crib" in words, "dart" in words, "dom" in words) == (True, False, False)
