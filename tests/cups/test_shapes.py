"""Groups before a knockout, ties over two legs, rounds' own lengths, and teams from a table."""

import datetime as dt
from collections import Counter

import pytest

from league.access.actors import HOST
from league.cards.operations import record_walkover, take_back_result
from league.clubs.operations import add_team
from league.common.errors import Refusal
from league.cups.entries import enter_from_table, set_entrants, set_table_places
from league.cups.models import TablePlaces
from league.cups.operations import Settings, create_cup, decide_tie
from league.cups.queries import cups_of, entrants_of, level_ties, read_cup
from league.nights.door import draw
from league.transfer.league_file import load_league
from tests.builders import signed_in, usual_night
from tests.cups.knockouts import CROWN, FOUR, PLOUGH, RED, SWAN, TeamCup
from tests.nights.evenings import evening, on_boards, start_night, tap
from tests.transfer.files import file_of
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


def beat(cup, winner, loser, darts=(3, 2), doms=(3, 1)):
    """In their first unplayed match, whichever is at home."""
    waiting = cup.matches().filter(card__sent_at=None)
    match = next(m for m in waiting if {m.home.name, m.away.name} == {winner, loser})
    turn = 1 if match.home.name == winner else -1
    cup.play(match.home.name, match.away.name, (darts[::turn], doms[::turn]), match)


def tables(cup):
    groups = read_cup(cup.cup)[0].groups
    return [[(line.position, line.entrant.name) for line in group.lines] for group in groups]


def test_group_winners_meet_runners_up_and_the_leagues_tie_breaks_split_level_teams():
    # Dealt in turn: Red Lion, Plough and Anchor are group A.
    cup = TeamCup(usual_night(), [*FOUR, "Anchor", "Bell"], groups=2)
    assert cup.matches().count() == 6
    # Each wins once. Games: Plough 12-6, Red Lion 9-9, Anchor 6-12.
    beat(cup, RED, PLOUGH)
    beat(cup, PLOUGH, "Anchor", (5, 0), (4, 0))
    beat(cup, "Anchor", RED)
    beat(cup, CROWN, SWAN)
    beat(cup, CROWN, "Bell")
    assert cup.ties("Cup, Semi-finals") == []
    beat(cup, SWAN, "Bell")
    assert tables(cup)[0] == [(1, PLOUGH), (2, RED), (3, "Anchor")]
    assert cup.ties("Cup, Semi-finals") == [f"{PLOUGH} v {SWAN}", f"{CROWN} v {RED}"]
    beat(cup, PLOUGH, SWAN)
    beat(cup, RED, CROWN)
    beat(cup, RED, PLOUGH)  # their second meeting
    assert cup.honours() == [("Cup", RED, PLOUGH)]
    page = Visitor(cup.cup.get_absolute_url()).text
    assert f"{RED}: placed below on games difference." in page


def test_a_place_that_no_tie_break_settles_waits_for_a_play_off_and_a_latecomer_joins_a_group():
    night = usual_night()
    cup = TeamCup(night, FOUR, groups=2, qualifiers=1)
    teams = [entrant.team for entrant in entrants_of(cup.cup)]
    set_entrants(cup.cup, [*teams, add_team(night.league, "Anchor", by=HOST)], by=HOST)
    booked = Counter((m.tie.round_id, side) for m in cup.matches() for side in m.sides)
    assert (cup.matches().count(), max(booked.values())) == (4, 1)
    for winner, loser in [(RED, PLOUGH), (PLOUGH, "Anchor"), ("Anchor", RED), (SWAN, CROWN)]:
        beat(cup, winner, loser)
    assert cup.ties("Cup, Final") == []
    secretary = Visitor(f"/office/{night.league.slug}/cups/cup/", signed_in(night.secretary))
    secretary.tap("Anchor won the play-off")
    assert cup.ties("Cup, Final") == [f"Anchor v {SWAN}"]
    secretary.tap("Undo the play-off")
    assert cup.ties("Cup, Final") == []


def test_two_legs_are_won_on_aggregate_and_a_level_one_needs_a_decider():
    night = usual_night()
    cup = TeamCup(night, two_legs="until-final")
    assert cup.ties("Cup, Semi-finals, second leg") == [f"{CROWN} v {RED}", f"{SWAN} v {PLOUGH}"]
    cup.play(CROWN, RED, ((3, 2), (2, 2)))  # the second leg first: 5-4
    with pytest.raises(Refusal, match="no decider"):
        decide_tie(cup.match(RED, CROWN), 0, by=HOST)
    cup.play(RED, CROWN, ((4, 1), (3, 1)))  # 7-2, so 11-7
    cup.play(PLOUGH, SWAN, ((3, 2), (3, 1)))
    cup.play(SWAN, PLOUGH, ((3, 2), (3, 1)))  # 9-9
    assert level_ties(night.season) == [cup.match(SWAN, PLOUGH)]
    decide_tie(cup.match(SWAN, PLOUGH), 0, by=HOST)
    assert cup.ties("Cup, Final") == [f"{RED} v {SWAN}"]
    assert f"{RED} won 11–7 on aggregate" in Visitor(cup.cup.get_absolute_url()).text

    # A change to the first leg lapses the decider, for good.
    record_walkover(cup.match(PLOUGH, SWAN), "away", by=HOST)  # 9-0, so 12-6
    assert cup.ties("Cup, Final") == [f"{RED} v {PLOUGH}"]
    take_back_result(cup.match(PLOUGH, SWAN), by=HOST)
    assert cup.ties("Cup, Final") == []


def test_a_win_with_no_legs_is_not_outweighed_by_one_with_legs():
    night = start_night(usual_night(), ["Ann Ash", "Eve Elm"], two_legs="always")
    draw(night, by=HOST)
    first = on_boards(night)[0].pk
    tap(night, "won", first, 1, 0)
    second = on_boards(night)[0].pk
    tap(night, "legs", second, 1, 2, 0)  # the other player, who is at home now
    assert evening(night).ties[second].result.needs_decider
    assert [tie.pk for tie in evening(night).legs_wanted] == [first]
    tap(night, "legs", first, 1, 2, 1)
    result = evening(night).ties[second].result
    assert (result.aggregate, result.winner) == ((3, 2), result.match.home)


def test_a_group_win_with_no_legs_decides_no_place_until_they_are_given():
    league = usual_night()
    night = start_night(league, ["Ann Ash", "Eve Elm", "Fred Fir"], groups=1, legs=5)
    draw(night, by=HOST)

    def win(winner, loser, legs=None):
        ties = evening(night).ties.values()
        [tie] = [t for t in ties if {winner, loser} == {s.name[:3] for s in t.match.sides}]
        side = int(tie.match.away.name.startswith(winner))
        tap(night, "won", tie.pk, 1, side)
        if legs:
            tap(night, "legs", tie.pk, 1, *legs[:: 1 - 2 * side])

    def table():
        lines = read_cup(night.cup)[0].groups[0].lines
        return {e.entrant.name[:3]: (e.position, e.record.difference) for e in lines}

    # If Ann's win counted 1-0 she would be second, below Eve. At 3-0 she is top.
    win("Ann", "Eve")
    win("Eve", "Fre", (3, 1))
    win("Fre", "Ann", (3, 2))
    assert table() == {"Ann": (1, -1), "Eve": (1, 2), "Fre": (1, -1)}
    assert on_boards(night) == [None, None]
    organiser = Visitor(night.address("run-night"), signed_in(league.secretary))
    assert "It needs the legs of" in organiser.text
    [wanted] = evening(night).legs_wanted
    assert "Ann Ash beat Eve Elm. By how many legs?" in organiser.text
    tap(night, "legs", wanted.pk, 1, *(3, 0)[:: 1 - 2 * wanted.game_winner])
    assert table() == {"Ann": (1, 2), "Fre": (2, -1), "Eve": (3, -1)}  # Fred won 4 legs, Eve 3
    assert evening(night).legs_wanted == []


def test_a_rounds_own_length_holds_for_the_rounds_after_it():
    names = [*FOUR, "Anchor"]
    cup = TeamCup(usual_night(), names, legs=1, round_legs={2: 5})
    for winner, loser in [(RED, CROWN), (RED, PLOUGH), (SWAN, "Anchor")]:
        beat(cup, winner, loser)
    lengths = {m.round_name: m.rulebook.format.games[0].legs for m in cup.matches()}
    assert lengths == {"Round 1": 1, "Semi-final": 5, "Final": 5}


def test_teams_come_from_the_table_as_it_stood_on_the_date():
    night, day = usual_night(), dt.timedelta(days=1)
    today = night.league.today()
    night.result(RED, CROWN, today - 9 * day, darts=(5, 0), doms=(4, 0))
    night.result(PLOUGH, SWAN, today - 9 * day, darts=(3, 2), doms=(3, 1))
    night.result(SWAN, RED, today - 2 * day, darts=(5, 0), doms=(4, 0))
    cup = create_cup(night.season, "teams", Settings("Spoon"), by=HOST)
    secretary = Visitor(
        f"/office/{night.league.slug}/cups/spoon/entrants/", signed_in(night.secretary)
    )
    secretary.tap("Take them from a table")
    secretary.tap("Save", count=2, date=today - 5 * day)
    assert [entrant.name for entrant in entrants_of(cup)] == [CROWN, SWAN]
    assert "It is for the bottom 2 of each division on" in secretary.text
    copy = load_league(file_of(night.league), "Copy", by=HOST)
    assert cups_of(copy.seasons.get()).get().entry_words.startswith("the bottom 2 of each division")

    set_table_places(cup, TablePlaces(count=2, from_bottom=False, date=today + day), by=HOST)
    with pytest.raises(Refusal, match="not known until"):
        enter_from_table(cup, by=HOST)
