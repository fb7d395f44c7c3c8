"""Players' averages and feats, and the pages that show them."""

import datetime as dt
import re

import pytest

from league.access.actors import HOST
from league.cards.lineups import Place, name_players
from league.cards.models import Absent
from league.cards.operations import record_result, record_walkover, send_card
from league.fixtures.operations import add_match
from league.seasons.operations import add_division, create_season, enter_team
from league.seasons.presets import PRESETS
from league.tables.averages import averages
from scoring import Feat, GameResult, HandResult, MoveLog, Peg, Visit
from scoring.match import StatedScore
from tests.builders import Night, expunge, usual_night, words
from tests.remembering import remembered
from tests.samples import fives_log
from tests.tables.sharing.leagues import address

PLAYERS = "/leagues/test-league/2026-27/players/"
SCORE = {"darts": StatedScore((3, 1)), "doms": StatedScore((2, 2))}


def seat(night, side, **games):
    """`seat(night, 0, g5="Ann Bob")` names the home pair of game 5."""
    squad = {name.split()[0]: player for name, player in night.players.items()}
    places = {
        Place(int(game[1:]), number): squad[name]
        for game, names in games.items()
        for number, name in enumerate(names.split())
    }
    name_players(night.match, side, places, by=HOST)


def of(night, name, discipline):
    found = (a for a in averages(night.season) if (a.name, a.discipline) == (name, discipline))
    return next(found, None)


@pytest.fixture
@remembered
def card(db):
    """Ann wins darts games 1 (chalked), 2 and 5 (with Bob). Game 3 is conceded, and 4 void."""
    night = usual_night()
    night.line(1)
    seat(night, 0, g1="Ann", g2="Ann", g3="Ann", g4="Bob", g5="Ann Bob", g7="Cath", g8="Cath")
    seat(night, 1, g1="Eve", g2="Fred", g4="Eve", g5="Eve Fred", g7="Gail", g8="Gail")
    leg = [
        Visit(1, 0, 180),
        Visit(1, 1, 60),
        Visit(1, 0, 180),
        Visit(1, 1, 45),
        Visit(1, 0, 141, 3),
    ]
    night.enter(1, *leg, GameResult(0))
    night.enter(2, GameResult(0))
    night.enter(3, GameResult(0, (2, 0), unplayed=True))
    night.enter(4, GameResult(None, (0, 0), unplayed=True))
    night.enter(5, GameResult(0), Feat(0, "visit", 180, 1), Feat(0, "visit", 180))
    night.enter(7, GameResult(1))
    night.enter(8, MoveLog(1, fives_log("Cath", "Gail"), 0))
    record_result(night.match, SCORE | {"darts": StatedScore((4, 0))}, by=HOST)
    return night


def test_conceded_and_void_games_count_for_nobody(card):
    darts = [a for a in averages(card.season) if a.discipline == "Darts"]
    assert [(a.position, a.name, a.figures.played, a.figures.won) for a in darts] == [
        (1, "Ann Ash", 3, 3),
        (None, "Bob Beech", 1, 1),
        (None, "Eve Elm", 2, 0),
        (None, "Fred Fir", 2, 0),
    ]


def test_feats_and_three_dart_averages_go_to_whoever_threw(card):
    ann, bob, eve = (
        of(card, name, "Darts").figures for name in ("Ann Ash", "Bob Beech", "Eve Elm")
    )
    assert (ann.maximums, ann.best_finish, ann.three_darts) == (2, 141, 167)
    assert (bob.maximums, eve.three_darts) == (1, 52.5)


def test_a_log_gives_pegs_a_hand_and_eights(card):
    cath, gail = (of(card, name, "Doms").figures for name in ("Cath Cedar", "Gail Gorse"))
    assert (cath.pegs, cath.pegged_hands, cath.eights) == (61, 11, 5)
    assert (gail.pegs, gail.eights, gail.chip_outs) == (60, 5, 0)


def test_hands_give_chip_outs_blocks_won_and_an_eight_with_its_chip_point(night):
    night.line(1)
    seat(night, 0, g6="Ann", g7="Ann")
    seat(night, 1, g6="Eve", g7="Eve")
    night.enter(6, HandResult(1, 0, (12,)), HandResult(1, None, (20, 5)), GameResult(0))
    night.enter(7, Peg(1, 0, 8), Peg(1, 1, 4), Peg(1, 0, 8, out=True), GameResult(0))
    record_result(night.match, SCORE, by=HOST)
    ann, eve = (of(night, name, "Doms").figures for name in ("Ann Ash", "Eve Elm"))
    assert (ann.chip_outs, ann.blocks_won, ann.eights, ann.pegs_a_hand) == (2, 0, 2, 17)
    assert (eve.chip_outs, eve.blocks_won, eve.eights, eve.pegs_a_hand) == (0, 1, 0, 4)


@pytest.mark.parametrize("event", ["expunged", "walkover", "struck out"])
def test_a_match_that_leaves_the_table_or_was_a_walkover_leaves_the_averages(card, event):
    if event == "expunged":
        expunge(card.entrants["Crown B"], by=HOST)
    elif event == "walkover":
        record_walkover(card.match, Absent.AWAY, by=HOST)
    else:
        card.match.struck_out = True
        card.match.save()
    assert averages(card.season) == []


def test_an_unsent_card_counts_for_nobody(night):
    night.line(1)
    seat(night, 0, g1="Ann")
    night.winners(0)
    assert averages(night.season) == []


def test_the_page_says_what_a_figure_rests_on(card, client):
    card.result("Swan", "Plough", darts=(3, 2))
    page = words(client.get(PLAYERS))
    assert "1 Ann Ash Red Lion A 3 3 100" in page
    assert "Three-dart average Ann Ash Red Lion A · from 1 of 3 games 167.0" in page
    assert "Only 1 of the 2 cards names its players." in page


def test_singles_and_pairs_are_shown_apart_with_the_best_partnerships(card, client):
    card.season.games_to_qualify = 1
    card.season.save()
    assert "1 Ann Ash Red Lion A 2 2 100" in words(client.get(f"{PLAYERS}?games=singles"))
    pairs = words(client.get(f"{PLAYERS}?games=pairs"))
    assert "1= Ann Ash Red Lion A 1 1 100 1= Bob Beech" in pairs
    assert "1 Ann Ash & Bob Beech Red Lion A 1 1 100 2 Eve Elm & Fred Fir" in pairs


def test_the_match_page_shows_unplayed_games_and_who_threw_each_feat(card, client):
    page = words(client.get(card.match.get_absolute_url()))
    for part in ("conceded", "void", "Ann Ash: 180, 180, 141 finish", "Bob Beech: 180"):
        assert part in page
    assert "Red Lion A: 180" in page
    record_walkover(card.match, Absent.HOME, by=HOST)
    assert "A walkover to Crown B." in words(client.get(card.match.get_absolute_url()))


def test_a_players_page_follows_them_to_another_team_and_season(card, client):
    ann, start = card.players["Ann Ash"], card.season.starts_on + dt.timedelta(days=365)
    season = create_season(card.league, "2027-28", card.season.rulebook, starts_on=start, by=HOST)
    division = add_division(season, by=HOST)
    swan, plough = (
        enter_team(division, card.entrants[t].team, by=HOST) for t in ("Swan", "Plough")
    )
    season.registrations.create(team=swan.team, player=ann)
    card.match = add_match(swan, plough, start, by=HOST)
    card.line(1)
    seat(card, 0, g1="Ann")
    card.enter(1, GameResult(1), by=HOST)
    record_result(card.match, SCORE, by=HOST)
    page = words(client.get(f"/leagues/test-league/players/{ann.pk}/"))
    assert "Darts form W W W L 2027-28 Swan Darts singles won 0 of 1 0% 2026-27 Red Lion A" in page
    assert "In all Darts singles won 2 of 3 67% Darts pairs won 1 of 1 100% 180s 2" in page
    assert "Partners Bob Beech Darts won 1 of 1" in page


def test_a_partner_who_was_merged_twice_is_listed_under_their_present_name(card, client):
    ann, bob, cath, des = list(card.players.values())[:4]
    for former, now in ((bob, cath), (cath, des)):
        former.merged_into = now
        former.save()
    partners = words(client.get(f"/leagues/test-league/players/{ann.pk}/"))
    assert "Partners Des Damson Darts won 1 of 1" in partners
    assert "Darts pairs won 1 of 1" in words(client.get(f"/leagues/test-league/players/{des.pk}/"))


def test_a_game_leads_to_its_players_records(card, client):
    page = client.get(f"{card.match.get_absolute_url()}games/2/")
    assert "Players’ records Ann Ash Fred Fir" in words(page)


def test_the_averages_offer_the_games_in_the_order_of_the_card(client, db):
    night = Night(PRESETS["darts-doms-and-crib"].rulebook)
    page = client.get(address(night, "averages")).text
    assert re.findall(r'href="\?discipline=(\w+)"', page) == ["darts", "doms", "crib"]


def test_a_game_that_has_left_the_card_keeps_its_averages(client, darts):
    darts.line(1)
    name_players(darts.match, 0, {Place(1, 0): darts.players["Ann Ash"]}, by=HOST)
    darts.winners(0, 0, 0, 0, 1, 1, 1)
    send_card(darts.match, by=HOST)
    darts.season.rulebook_data = PRESETS["doms-pairs"].rulebook.to_data()
    darts.season.save()
    page = address(darts, "averages")
    assert 'href="?discipline=darts"' in client.get(page).text
    assert "Ann Ash Red Lion A 1 1 100" in words(client.get(f"{page}?discipline=darts"))
