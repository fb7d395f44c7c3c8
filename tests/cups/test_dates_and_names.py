import datetime as dt

import pytest

from league.access.actors import HOST
from league.cards.operations import record_result
from league.common.errors import Refusal
from league.cups.draws import make_draw
from league.cups.entries import set_entrants
from league.cups.formats import formats_for
from league.cups.models import Round
from league.cups.operations import (
    Arrangement,
    Settings,
    arrange_rounds,
    create_cup,
    require_after_earlier_ties,
)
from league.seasons.operations import sign_player
from tests.builders import words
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


def test_a_tie_names_its_cup_and_round(night):
    knockout = TeamCup(night, plate_rounds=1)
    knockout.play(RED, CROWN)
    knockout.play(PLOUGH, SWAN)
    assert sorted(match.occasion for match in knockout.matches()) == [
        "Cup Plate, Final",
        "Cup, Final",
        "Cup, Semi-final",
        "Cup, Semi-final",
    ]


def test_two_entrants_of_one_name_are_told_apart_and_their_tie_is_shown_in_legs(night, client):
    smiths = [
        sign_player(night.season, night.entrants[team].team, "John Smith", by=HOST)
        for team in (PLOUGH, SWAN)
    ]
    _, card = formats_for(night.season, "singles")[0]
    cup = create_cup(night.season, "singles", Settings("Singles", card, 3), by=HOST)
    set_entrants(cup, smiths, by=HOST)
    make_draw(
        cup, list(cup.competition.entrants.order_by("player").values_list("pk", flat=True)), by=HOST
    )
    match = cup.competition.matches.get()
    assert str(match) == "John Smith (Plough) v John Smith (Swan)"
    record_result(match, {"match": match.rulebook.format.typed_score((1, 2))}, by=HOST)
    bracket = words(client.get(cup.get_absolute_url()))
    assert "John Smith (Plough) 1 v John Smith (Swan) ✓ 2" in bracket
