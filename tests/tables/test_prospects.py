"""Champions, promoted and relegated, and what the others need."""

from dataclasses import replace

import pytest

from league.access.actors import HOST
from league.cards.models import CardStatus
from league.cards.operations import lock_card
from league.seasons.presets import one_table
from tests.builders import words
from tests.remembering import remembered
from tests.tables.leagues import Letters

pytestmark = pytest.mark.django_db


def fates(league):
    return {row.entrant.name: row.fate for row in league.standings().rows if row.fate}


def set_up(division, **settings):
    vars(division).update(settings)
    division.save()


@pytest.fixture
@remembered
def last_night(db):
    """A 10, B 6, C 4 and D 0, with one night left. Two go up and one goes down."""
    league = Letters()
    set_up(league.division, meetings=2, promoted=2, relegated=1)
    league.play("AB54 BA45 AC54 CA45 AD54 BC54 BD54 DB45 CD54")
    league.last_result = league.play("DC45")
    league.play("DA CB", week=1)
    return league


def test_only_what_is_certain_is_marked(last_night, client):
    assert fates(last_night) == {"A": "Champions", "D": "Relegated"}
    assert "The top 2 go up. The bottom team goes down." in words(client.get(last_night.address))
    assert not any(row.fate for row in last_night.standings(last_night.week(-1)).rows)


def test_each_team_is_told_what_would_make_sure(last_night, client):
    page = words(client.get(f"{last_night.address}divisions/division-1/what-we-need/"))
    assert (
        "B 6 points, with 1 match to play. They can reach 8. The title: out of reach "
        "Promotion: 1 more point makes sure Staying up: certain"
    ) in page
    assert "reach 6. The title: out of reach Promotion: rests on other results too" in page


def test_a_result_that_could_still_change_makes_nothing_certain(last_night, client):
    with lock_card(last_night.last_result, HOST) as card:
        card.status = CardStatus.DISPUTED
    assert fates(last_night) == {"A": "Champions"}
    assert [row.unconfirmed for row in last_night.standings().rows] == [False, False, True, True]
    page = words(client.get(f"{last_night.address}divisions/division-1/what-we-need/"))
    assert "Staying up: out of reach, as the results stand" in page


TWO_ROUNDS = "AB54 AC54 BC54 BA45 CA45 CB45"  # A 8, B 4 and C 0


def test_nobody_is_marked_while_the_seasons_length_is_not_known(client):
    league = Letters("ABC")
    league.play(TWO_ROUNDS)
    assert fates(league) == {}
    page = words(client.get(f"{league.address}divisions/division-1/what-we-need/"))
    assert "Nobody is marked as champions" in page
    assert "The title: certain, if teams meet twice" in page
    league.season.closed_on = league.league.today()
    assert fates(league) == {"A": "Champions"}


@pytest.mark.parametrize(("meetings", "marked"), [(2, True), (3, False)])
def test_rounds_that_are_not_in_the_fixtures_are_still_to_play(meetings, marked):
    league = Letters("ABC")
    set_up(league.division, meetings=meetings)
    league.play(TWO_ROUNDS)
    assert fates(league) == ({"A": "Champions"} if marked else {})


def test_a_single_round_keeps_its_marks_until_a_second_is_added():
    league = Letters("ABC")
    set_up(league.division, meetings=1)
    league.play("AB54 AC54 BC54")
    assert fates(league) == {"A": "Champions"}
    league.play("BA", week=1)
    assert fates(league) == {}


def test_a_title_waits_for_a_play_off_that_comes_before_other_tie_breaks():
    book = one_table("Doms")
    table = replace(book.tables[0], tie_breaks=("play-off", "difference"))
    league = Letters("AB", replace(book, tables=(table,)))
    set_up(league.division, meetings=2)
    league.play("AB90 BA54")
    assert (league.order(), fates(league)) == ("1A 2B", {})
    for place, letter in enumerate("BA", 1):
        league.entrants[letter].play_off_places.create(table="doms", place=place)
    assert fates(league) == {"B": "Champions"}


@pytest.mark.parametrize(("last", "expected"), [("CB45", {}), ("CB09", {"B": "Champions"})])
def test_at_the_end_the_tie_breaks_decide_and_a_shared_top_is_no_title(last, expected):
    league = Letters("ABC")
    set_up(league.division, meetings=2)
    league.play(f"AB54 BA54 AC54 CA45 BC54 {last}")
    assert fates(league) == expected


def test_a_match_with_only_its_darts_in_can_still_yield_its_doms(night):
    set_up(night.division, meetings=2)
    night.match.delete()
    for name in ("Red Lion A", "Crown B"):
        night.entrants[name].delete()
    night.result("Plough", "Swan", darts=(3, 2), doms=(2, 2))
    night.result("Swan", "Plough", darts=(2, 2))
    assert [row.fate for row in night.standings("darts").rows] == ["Champions", ""]
    assert [row.fate for row in night.standings().rows] == ["", ""]


def test_a_team_that_withdrew_takes_a_relegation_place_and_cannot_go_up(last_night):
    lines = [row.line_above for row in last_night.standings().rows]
    assert lines == ["", "", "promotion", "relegation"]
    last_night.entrants["B"].withdrawn_on = last_night.league.today()
    last_night.entrants["B"].save()
    assert fates(last_night) == {"A": "Champions", "C": "Promoted"}
    assert "A team that withdrew takes a relegation place." in last_night.standings().notes


def test_the_round_up_names_the_champions_and_who_go_down(last_night, client):
    page = words(client.get(f"{last_night.address}round-up/"))
    assert "A are champions with 10 points, 4 ahead of B." in page
    assert "4. D – 0 pts, played 5 – relegated" in page
