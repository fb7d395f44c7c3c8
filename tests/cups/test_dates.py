import datetime as dt

import pytest

from league.access.actors import HOST
from league.common.errors import Refusal
from league.cups.models import Round
from league.cups.operations import (
    Arrangement,
    arrange_rounds,
    free_nights,
    require_after_earlier_ties,
)
from league.fixtures.operations import move_match
from tests.cups.knockouts import CROWN, FOUR, PLOUGH, RED, SWAN, TeamCup


def date_rounds(knockout, days_ahead):
    rounds = {str(each): each for each in Round.objects.all()}
    today = knockout.night.league.night()
    plans = {rounds[name]: Arrangement(today + dt.timedelta(n)) for name, n in days_ahead.items()}
    arrange_rounds(knockout.cup, plans, by=HOST)


def test_a_plate_round_cannot_come_before_the_round_that_feeds_it(night):
    knockout = TeamCup(night, plate_rounds=1)
    with pytest.raises(Refusal, match="Cup Plate, Final cannot be played before Cup, Semi-finals"):
        date_rounds(knockout, {"Cup, Semi-finals": 14, "Cup Plate, Final": 7})
    date_rounds(knockout, {"Cup, Semi-finals": 7, "Cup Plate, Final": 14, "Cup, Final": 21})
    assert not Round.objects.filter(date=None).exists()


def test_a_plate_that_is_yet_to_be_drawn_waits_for_its_feeders_too(night):
    knockout = TeamCup(night, plate_rounds=1, fresh_draw=True)
    with pytest.raises(Refusal, match="Cup Plate, Final cannot be played before Cup, Semi-finals"):
        date_rounds(knockout, {"Cup, Semi-finals": 14, "Cup Plate, Final": 7})


def test_a_plate_may_begin_before_the_round_whose_losers_have_byes(night):
    # Eight sides give four first-round losers, who play, and two more, who have the plate's byes.
    knockout = TeamCup(night, (*FOUR, "Bell", "Star", "Ship", "Fox"), plate_rounds=2)
    dates = {"Cup, Quarter-finals": 7, "Cup Plate, Round 1": 14, "Cup, Semi-finals": 21}
    date_rounds(knockout, dates)
    with pytest.raises(Refusal, match="Plate, Semi-finals cannot be played before Cup, Semi"):
        date_rounds(knockout, {"Cup Plate, Semi-finals": 15})


def test_a_tie_whose_night_passed_before_its_sides_were_known_waits_for_a_new_one(night):
    knockout = TeamCup(night, plate_rounds=1)
    date_rounds(knockout, {"Cup, Final": 7, "Cup Plate, Final": -7})
    knockout.play(RED, CROWN)
    knockout.play(PLOUGH, SWAN)
    today, plate = night.league.night(), knockout.match(CROWN, SWAN)
    assert (plate.date, plate.planned_for) == (None, today - dt.timedelta(7))
    assert knockout.match(RED, PLOUGH).date == today + dt.timedelta(7)
    with pytest.raises(Refusal, match="cannot be played before Red Lion A v Crown B"):
        require_after_earlier_ties(plate, today - dt.timedelta(1))
    date_rounds(knockout, {"Cup Plate, Final": 14})
    assert knockout.match(CROWN, SWAN).date == today + dt.timedelta(14)


def test_a_round_moves_all_but_the_ties_with_their_own_date(night):
    cup = TeamCup(night)
    first, final = cup.cup.competition.rounds.all()
    days = [night.league.today() + dt.timedelta(n) for n in (7, 8, 14)]
    arrange_rounds(cup.cup, {first: Arrangement(days[0])}, by=HOST)
    move_match(cup.match(RED, CROWN), days[1], by=HOST)
    arrange_rounds(cup.cup, {first: Arrangement(days[2])}, by=HOST)
    assert [cup.match(RED, CROWN).date, cup.match(PLOUGH, SWAN).date] == days[1:]
    with pytest.raises(Refusal, match="Final cannot be played before Semi-finals"):
        arrange_rounds(cup.cup, {final: Arrangement(days[0])}, by=HOST)


def test_a_night_in_the_diary_is_not_suggested_for_a_round(night):
    first, second, *_ = free_nights(night.season)
    night.league.meetings.create(title="AGM", date=first)
    assert free_nights(night.season)[0] == second
