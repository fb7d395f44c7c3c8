import datetime as dt

import pytest

from league.access.actors import HOST
from league.clubs.operations import add_team
from league.common.errors import Refusal
from league.cups.entries import set_entrants
from league.cups.models import Round
from league.cups.operations import Arrangement, arrange_rounds
from tests.cups.knockouts import CROWN, FOUR, PLOUGH, RED, SWAN, TeamCup

SEVEN = (*FOUR, "E", "F", "G")  # G has the bye, and then meets the winner of the first tie
NIGHT = dt.date(2026, 11, 3)


def enter_late(cup, name="Late"):
    teams = [entrant.team for entrant in cup.cup.competition.entrants.all()]
    set_entrants(cup.cup, [*teams, add_team(cup.night.league, name, by=HOST)], by=HOST)


def test_a_late_team_plays_the_side_with_a_bye_and_results_stand(night):
    cup = TeamCup(night, SEVEN)
    cup.play(RED, CROWN)
    enter_late(cup)
    assert cup.ties("Cup, Quarter-finals") == [
        f"{RED} v {CROWN}",
        f"{PLOUGH} v {SWAN}",
        "E v F",
        "G v Late",
    ]
    for home, away in [(PLOUGH, SWAN), ("E", "F"), ("G", "Late")]:
        cup.play(home, away)
    assert sorted(cup.ties("Cup, Semi-finals")) == [f"{PLOUGH} v E", f"{RED} v G"]


def test_the_later_rounds_pair_as_they_were_drawn(night):
    cup = TeamCup(night, (*FOUR, "E", "F"))  # the winner of the first tie meets E, the second's F
    enter_late(cup)
    [rival] = cup.matches().filter(away__team__name="Late").values_list("home__team__name")
    for home, away in [(RED, CROWN), (PLOUGH, SWAN), (*rival, "Late")]:
        cup.play(home, away)
    assert sorted(cup.ties("Cup, Semi-finals")) == [f"{PLOUGH} v F", f"{RED} v E"]


def test_the_plate_takes_the_extra_loser_and_keeps_its_dates(night):
    cup = TeamCup(night, SEVEN, plate_rounds=1)
    arrange_rounds(cup.cup, {each: Arrangement(NIGHT) for each in Round.objects.all()}, by=HOST)
    enter_late(cup)
    for home, away in [(RED, CROWN), (PLOUGH, SWAN), ("E", "F"), ("G", "Late")]:
        cup.play(home, away)
    assert cup.ties("Cup Plate, Semi-finals") == [f"{CROWN} v {SWAN}", "F v Late"]
    assert {match.date for match in cup.matches()} == {NIGHT}


@pytest.mark.parametrize("names", [FOUR, FOUR[:3]])
def test_a_late_team_is_refused_with_no_bye_or_once_that_side_has_played(night, names):
    cup = TeamCup(night, names)
    cup.play(RED, CROWN)
    cup.play(*((PLOUGH, SWAN) if SWAN in names else (RED, PLOUGH)))
    with pytest.raises(Refusal, match="no bye left for Late"):
        enter_late(cup)
    assert cup.cup.competition.entrants.count() == len(names)
