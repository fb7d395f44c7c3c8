from dataclasses import replace
from random import Random

import pytest
from django.core.exceptions import PermissionDenied

from league.access.actors import HOST
from league.cards.models import Absent
from league.cards.operations import (
    open_card,
    record_game_entries,
    record_walkover,
    send_card,
    take_back_result,
)
from league.common.errors import Refusal
from league.cups.draws import draw_round, undo_draw
from league.cups.operations import (
    Arrangement,
    Settings,
    arrange_rounds,
    change_cup,
    decide_tie,
    delete_cup,
)
from league.cups.queries import cups_of, level_ties, read_cup
from league.demo.seed import add_demo_cup
from league.fixtures.models import Match
from league.play.log import Submission
from league.play.models import Game
from league.seasons.formats import Section
from league.seasons.presets import PRESETS
from scoring import GameResult, event_to_data
from tests.builders import HTMX, Night, change_rulebook, signed_in
from tests.cups.knockouts import AWAY_WIN, CROWN, FOUR, LEVEL, PLOUGH, RED, SWAN, TeamCup

EIGHT = (*FOUR, "E", "F", "G", "H")


@pytest.fixture
def cup(night):
    return TeamCup(night, plate_rounds=1)


@pytest.fixture
def finalists(cup):
    cup.play(RED, CROWN)
    cup.play(PLOUGH, SWAN, AWAY_WIN)
    return cup


def win_games(match, *sides):
    for line, side in zip(open_card(match, by=HOST).games.all(), sides, strict=False):
        entry = Submission(event_to_data(GameResult(side)), line.game.head)
        record_game_entries(line, entry, by=HOST)


def test_winners_reach_the_final_and_losers_the_plate(finalists):
    assert finalists.honours() == [("Cup", None, None), ("Cup Plate", None, None)]
    finalists.play(RED, SWAN, AWAY_WIN)
    finalists.play(CROWN, PLOUGH)
    assert finalists.honours() == [("Cup", SWAN, RED), ("Cup Plate", CROWN, PLOUGH)]


def test_a_corrected_result_repairs_the_cup_and_the_plate(finalists):
    open_card(finalists.match(RED, SWAN), by=HOST)
    finalists.play(RED, CROWN, AWAY_WIN)
    assert finalists.ties("Cup, Final") == ["Crown B v Swan"]
    assert finalists.ties("Cup Plate, Final") == ["Red Lion A v Plough"]
    assert {entrant.name for entrant in finalists.cup.plate.entrants.all()} == {RED, PLOUGH}
    assert not Game.objects.exists()


def test_a_replaced_ties_open_pages_get_the_answer_that_stops_their_polling(finalists, client):
    final = finalists.match(RED, SWAN)
    card, captain = open_card(final, by=HOST), signed_in(finalists.night.home_captain)
    pages = [(client, final.get_absolute_url()), (captain, card.get_absolute_url())]
    assert [phone.get(address).status_code for phone, address in pages] == [200, 200]
    finalists.play(RED, CROWN, AWAY_WIN)
    for phone, address in pages:
        answer = phone.get(address, {"seen": "old"}, headers=HTMX)
        # The script believes a 404 only if it is one of the site's own pages.
        assert (answer.status_code, 'id="announcer"' in answer.text) == (404, True)


def test_a_result_taken_back_takes_the_next_tie_with_it(finalists):
    take_back_result(finalists.match(RED, CROWN), by=HOST)
    assert finalists.matches().count() == 2


@pytest.mark.parametrize("begun", [(RED, SWAN), (CROWN, PLOUGH)])
def test_a_correction_that_would_lose_a_later_card_is_refused(finalists, begun):
    win_games(finalists.match(*begun), 0)
    with pytest.raises(Refusal, match=f"would undo {begun[0]} v {begun[1]}"):
        finalists.play(RED, CROWN, AWAY_WIN)
    assert [str(s) for s in finalists.match(RED, CROWN).card.scores.all()] == ["4–1", "2–2"]
    finalists.play(RED, CROWN, ((5, 0), (4, 0)))  # the same winner
    assert finalists.match(*begun).card.started


def test_an_award_lets_the_score_be_put_right_under_a_played_final(finalists):
    finalists.play(RED, SWAN)
    with pytest.raises(Refusal, match="no decider"):
        decide_tie(finalists.match(RED, CROWN), 0, "From a page that showed it level", by=HOST)
    with pytest.raises(Refusal, match="give a reason"):
        decide_tie(finalists.match(RED, CROWN), 0, award=True, by=HOST)
    decide_tie(finalists.match(RED, CROWN), 0, "The final had been played", award=True, by=HOST)
    finalists.play(RED, CROWN, AWAY_WIN)
    assert finalists.honours()[0] == ("Cup", RED, SWAN)


def test_an_award_goes_when_its_result_is_taken_back(cup):
    cup.play(RED, CROWN)
    decide_tie(cup.match(RED, CROWN), 1, "Ineligible player", award=True, by=HOST)
    cup.play(PLOUGH, SWAN)
    assert cup.ties("Cup, Final") == ["Crown B v Plough"]
    take_back_result(cup.match(RED, CROWN), by=HOST)
    cup.play(RED, CROWN)
    assert cup.ties("Cup, Final") == ["Red Lion A v Plough"]


def test_a_level_tie_waits_for_its_decider(night, cup):
    cup.play(RED, CROWN, LEVEL)
    cup.play(PLOUGH, SWAN)
    match = cup.match(RED, CROWN)
    assert (cup.ties("Cup, Final"), level_ties(night.season)) == ([], [match])
    with pytest.raises(PermissionDenied):
        decide_tie(match, 0, by=night.other_captain)
    decide_tie(match, 1, by=night.away_captain)
    assert (cup.ties("Cup, Final"), level_ties(night.season)) == (["Crown B v Plough"], [])

    decide_tie(match, 1, by=night.home_captain)  # agreeing is harmless
    with pytest.raises(Refusal, match="tell the secretary"):
        decide_tie(match, 0, by=night.home_captain)
    cup.play(RED, CROWN)  # no longer level, so the decider is void
    assert cup.ties("Cup, Final") == ["Red Lion A v Plough"]
    with pytest.raises(Refusal, match="not level"):
        decide_tie(match, 1, "We deserved it", award=True, by=night.away_captain)


def test_a_walkover_puts_a_side_through_and_a_double_no_show_puts_both_out(cup):
    record_walkover(cup.match(RED, CROWN), Absent.BOTH, by=HOST)
    record_walkover(cup.match(PLOUGH, SWAN), Absent.HOME, by=HOST)
    assert cup.honours() == [("Cup", SWAN, None), ("Cup Plate", PLOUGH, None)]


def test_games_count_by_their_worth(night):
    """Singles are worth 1, pairs 2 and the team leg 3: six singles lose 6-9 to the other four."""
    cup = TeamCup(night, (RED, CROWN), format=PRESETS["darts-weighted"].rulebook.format)
    win_games(cup.match(RED, CROWN), *[0] * 6, *[1] * 4)
    assert cup.honours() == [("Cup", None, None)]
    send_card(cup.match(RED, CROWN), by=night.home_captain)
    assert str(cup.match(RED, CROWN).card.scores.get()) == "6–9"
    assert cup.honours() == [("Cup", CROWN, RED)]


def test_a_fresh_draw_waits_for_the_last_result_and_survives_a_correction(night):
    cup = TeamCup(night, EIGHT, fresh_draw=True, plate_rounds=1)
    for sides in [(RED, CROWN), (PLOUGH, SWAN), ("E", "F")]:
        cup.play(*sides)
    assert cup.matches().count() == 4
    cup.play("G", "H")
    semis, plate = cup.ties("Cup, Semi-finals"), cup.ties("Cup Plate, Semi-finals")
    assert set(" v ".join(semis).split(" v ")) == {RED, PLOUGH, "E", "G"}
    assert set(" v ".join(plate).split(" v ")) == {CROWN, SWAN, "F", "H"}
    take_back_result(cup.match(RED, CROWN), by=HOST)
    cup.play(RED, CROWN, AWAY_WIN)
    assert set(cup.ties("Cup, Semi-finals")) == {tie.replace(RED, CROWN) for tie in semis}


def test_a_round_can_be_drawn_early_from_a_hat(night):
    cup = TeamCup(night, EIGHT, fresh_draw=True)
    second = cup.cup.competition.rounds.get(number=2)
    draw_round(cup.cup, second, [3, 0, 1, 2], by=HOST)
    cup.play(RED, CROWN)
    cup.play("G", "H")
    assert cup.ties("Cup, Semi-finals") == ["G v Red Lion A"]
    cup.play("G", RED)
    with pytest.raises(Refusal, match="would undo G v Red Lion A"):
        draw_round(cup.cup, second, [0, 1, 2, 3], by=HOST)


def test_a_plate_for_two_rounds_losers_suits_a_first_round_of_one_tie(night):
    with pytest.raises(Refusal, match="first round is 1 tie"):
        TeamCup(night, EIGHT[:5], plate_rounds=1)
    cup = TeamCup(Night(name="Other"), EIGHT[:5], plate_rounds=2)
    cup.play(RED, CROWN)
    cup.play(RED, PLOUGH, AWAY_WIN)
    cup.play(SWAN, "E")
    assert cup.ties("Cup Plate, Round 1") == ["Crown B v Red Lion A"]


def test_the_final_has_its_own_format_date_and_pub(night):
    cup, day, pub = TeamCup(night, final_legs=5), night.league.today(), night.league.pubs.last()
    arrange_rounds(cup.cup, {cup.cup.competition.rounds.last(): Arrangement(day, pub)}, by=HOST)
    cup.play(RED, CROWN)
    cup.play(PLOUGH, SWAN)
    final = cup.match(RED, PLOUGH)
    assert (final.date, final.pub) == (day, pub)
    assert {line.game.best_of for line in open_card(final, by=HOST).games.all()} == {5}
    assert cup.match(RED, CROWN).rulebook == night.season.rulebook


def test_a_new_format_reaches_only_ties_that_have_not_begun(cup):
    win_games(cup.match(RED, CROWN), 0)
    open_card(cup.match(PLOUGH, SWAN), by=HOST)
    change_cup(cup.cup, Settings("Cup", PRESETS["doms-pairs"].rulebook.format), by=HOST)
    assert [open_card(match, by=HOST).games.count() for match in cup.matches()] == [9, 8]


def test_a_new_section_on_the_leagues_card_leaves_played_ties_decided(night, finalists):
    rulebook = night.season.rulebook
    card = replace(rulebook.format, sections=(*rulebook.format.sections, Section("crib", "Crib")))
    change_rulebook(night.season, replace(rulebook, format=card), by=HOST)
    [semis, final] = read_cup(cups_of(night.season).get())[0].stages
    assert [str(tie.winner) for tie in semis.pairings] == [RED, SWAN]
    assert final.results[3].match.rulebook.format == card


@pytest.mark.parametrize("undo", [undo_draw, delete_cup])
def test_nothing_with_a_result_can_be_undone_or_deleted(night, cup, undo):
    cup.play(RED, CROWN)
    with pytest.raises(Refusal, match="Red Lion A v Crown B"):
        undo(cup.cup, by=HOST)
    take_back_result(cup.match(RED, CROWN), by=HOST)
    with pytest.raises(PermissionDenied):
        undo(cup.cup, by=night.home_captain)
    undo(cup.cup, by=night.secretary)
    assert list(Match.objects.all()) == [night.match]


def test_a_closed_season_keeps_its_cups(night, cup):
    cup.play(RED, CROWN, LEVEL)
    night.season.closed_on = night.league.today()
    night.season.save()
    with pytest.raises(Refusal, match="closed"):
        decide_tie(cup.match(RED, CROWN), 0, by=HOST)
    with pytest.raises(Refusal, match="closed"):
        change_cup(cup.cup, Settings("Renamed"), by=HOST)


def test_the_demo_cup_is_part_played(night):
    main, plate = read_cup(add_demo_cup(night.season, Random(1)))
    assert [len(main.current.results), len(plate.current.results)] == [1, 1]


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
