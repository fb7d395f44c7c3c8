"""What the lists of cups say of how far each has got."""

import pytest

from league.access.actors import HOST
from league.cards.operations import record_walkover, take_back_result
from league.cups.operations import Settings, create_cup, decide_tie
from league.cups.queries import cups_of, progress_of
from tests.builders import usual_night
from tests.cups.knockouts import AWAY_WIN, CROWN, FOUR, LEVEL, PLOUGH, RED, SWAN, TeamCup

pytestmark = pytest.mark.django_db


def progress(cup):
    found = progress_of(cups_of(cup.night.season), with_plates=True)
    return [each.winner.name if each.winner else each.round.name for each in found]


def test_a_cup_and_its_plate_go_round_by_round_to_their_winners():
    cup = TeamCup(usual_night(), plate_rounds=1)
    assert progress(cup) == ["Semi-finals", "Final"]
    cup.play(RED, CROWN)
    cup.play(PLOUGH, SWAN, AWAY_WIN)
    assert progress(cup) == ["Final", "Final"]
    cup.play(RED, SWAN, LEVEL)
    cup.play(CROWN, PLOUGH, AWAY_WIN)
    assert progress(cup) == ["Final", PLOUGH]
    decide_tie(cup.match(RED, SWAN), 1, by=HOST)
    assert progress(cup) == [SWAN, PLOUGH]
    take_back_result(cup.match(RED, SWAN), by=HOST)
    assert progress(cup) == ["Final", PLOUGH]


def test_a_level_tie_holds_its_round_open_though_the_next_has_a_tie_waiting():
    cup = TeamCup(usual_night(), [*FOUR, "Anchor", "Bell", "Cock", "Duke"])
    for sides in ((RED, CROWN), (PLOUGH, SWAN), ("Anchor", "Bell")):
        cup.play(*sides)
    cup.play("Cock", "Duke", LEVEL)
    assert progress(cup) == ["Quarter-finals"]
    decide_tie(cup.match("Cock", "Duke"), 0, by=HOST)
    assert progress(cup) == ["Semi-finals"]


def test_a_final_over_two_legs_is_won_on_aggregate_and_not_by_the_second_leg():
    cup = TeamCup(usual_night(), [RED, CROWN], two_legs="always")
    cup.play(CROWN, RED, ((3, 2), (2, 2)))
    assert progress(cup) == ["Final, first leg"]
    cup.play(RED, CROWN, ((5, 0), (4, 0)))
    assert progress(cup) == [RED]


def test_a_cup_that_nobody_won_is_told_from_one_that_is_not_drawn():
    cup = TeamCup(usual_night(), [RED, CROWN])
    record_walkover(cup.match(RED, CROWN), "both", by=HOST)
    create_cup(cup.night.season, "teams", Settings("Shield"), by=HOST)
    found = progress_of(cups_of(cup.night.season), with_plates=False)
    assert [each[2:] for each in found] == [(None, None, True), (None, None, False)]
