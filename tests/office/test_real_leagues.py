"""Published leagues' rules, built from an empty card through the forms, and a night under each."""

import re

import pytest

from league.cards.lineups import Place, name_players, partner_lots, seated
from league.cards.operations import open_card, record_walkover
from league.cups.draws import make_draw
from league.cups.entries import set_entrants
from league.cups.operations import Settings, create_cup
from league.seasons.operations import sign_player
from scoring import (
    Feat,
    GameResult,
    HandResult,
    LegResult,
    Peg,
    Penalty,
    Visit,
)
from tests.office.new_league import AWAY, HOME, NewLeague

pytestmark = pytest.mark.django_db


def test_darts_and_block_pairs_split_by_legs_as_at_hdddcl():
    league = NewLeague("Darts")
    league.add_games(5, "501", legs=3)
    league.add_games(2, "1001", players=2)
    league.add_section("Doms")
    league.add_games(3, "Block, first to 5 hands", players=2, legs=3)
    split = {"tie_break_0": "legs", "tie_break_1": "head-to-head", "tie_break_2": ""}
    league.change("Doms table", everywhere="on", **split)
    league.open()
    darts = [GameResult(0, (2, 0))] * 4 + [GameResult(1, (1, 2)), AWAY, AWAY]
    league.play(*darts, GameResult(0, (2, 1)), GameResult(0, (2, 1)), GameResult(1, (0, 2)))
    darts = [GameResult(0, (2, 1))] * 5 + [AWAY, AWAY]
    doms = [GameResult(0, (2, 0)), GameResult(0, (2, 0)), GameResult(1, (1, 2))]
    league.play(*darts, *doms, home="Crown")
    # Legs: at darts Crown have 10 to Anchor's 9, and at doms 5 to their 4.
    assert league.table("darts") == [("Crown", 5, 2), ("Anchor", 4, 2), ("Bell", 5, 0)]
    assert league.table("doms") == [("Crown", 2, 2), ("Anchor", 2, 2), ("Bell", 2, 0)]
    assert [row.position for row in league.rows("doms")] == [1, 2, 3]
    assert league.runs[2].rules.summary == "Block, first to 5 hands"


def test_a_table_each_for_darts_and_doms_as_at_radcliffe():
    league = NewLeague("Darts")
    league.add_games(7, "501")
    league.add_section("Doms")
    league.add_games(5, "Fives and threes to 61")
    league.change("Add an overall table")
    league.open()
    league.play(*[HOME] * 8, *[AWAY] * 4)
    assert league.table("darts") == [("Anchor", 7, 2), ("Bell", 0, 0)]
    assert league.table("doms") == [("Bell", 4, 2), ("Anchor", 1, 0)]
    assert league.table() == [("Anchor", 8, 2), ("Bell", 4, 2)]


def test_a_point_a_game_and_two_for_the_match_as_at_leek():
    league = NewLeague("Doms", walkover_for=5, walkover_against=4)
    house = {"rule_chip_point": "no", "rule_peg_back": 8}
    league.add_games(9, "Fives and threes to 61", rule_deal=9, **house)
    league.add_games(3, "Fives and threes to 61", players=2, rule_target=121, rule_deal=6, **house)
    league.change("9 × Singles", count=6)
    league.change("Doms table", per_game=1)
    assert "Winning 6–3 earns 8 points, and the losers get 3." in league.secretary.text
    league.open()
    league.play(*[HOME] * 6, *[AWAY] * 3)
    assert league.table() == [("Anchor", 6, 8), ("Bell", 3, 3)]
    record_walkover(league.match("Crown", "Anchor"), "away", by=league.by)
    assert ("Crown", 5, 7) in league.table()
    assert [run.rules.options for run in league.runs] == [
        {"chip-point": "no", "deal": "9", "peg-back": "8"},
        {"chip-point": "no", "deal": "6", "peg-back": "8", "target": "121"},
    ]


def test_a_point_for_a_close_loss_as_at_solihull():
    league = NewLeague("Doms")
    league.add_games(6, "Fives and threes to 121", most_each=1)
    league.add_games(3, "Fives and threes to 121", players=2, most_each=1)
    league.change("Doms table", win=3, close_loss=1)
    assert "Winning 6–3 earns 3 points, and the losers get 0." in league.secretary.text
    assert "Winning 5–4 earns 3 points, and the losers get 1." in league.secretary.text
    league.open()
    league.play(*[HOME] * 5, *[AWAY] * 4)
    assert league.table() == [("Anchor", 5, 3), ("Bell", 4, 1)]
    assert [(run.most_each, run.rules.target) for run in league.runs] == [(1, 121), (1, 121)]


def test_eight_pairs_games_as_at_northallerton():
    league = NewLeague("Doms")
    league.add_games(4, "Block to 100", players=2)
    league.add_games(4, "Fives and threes to 121", players=2)
    league.change("Name and walkover", walkover_for=6, walkover_against=0)
    assert "Drawing 4–4 earns 1 point each." in league.secretary.text
    league.open()
    league.play(*[HOME] * 4, *[AWAY] * 4)
    record_walkover(league.match("Crown", "Bell"), "away", by=league.by)
    assert league.table() == [("Crown", 6, 2), ("Anchor", 4, 1), ("Bell", 4, 1)]


def test_a_point_a_leg_as_at_hartington():
    league = NewLeague("Darts")
    league.add_games(6, "501", rule_double_in="yes")
    league.add_games(3, "701", players=2, rule_double_in="yes")
    league.secretary.tap("3 × Pairs")
    league.secretary.tap("Play these earlier")
    league.change("Darts table", win=0, draw="", per_leg=1)
    assert "Winning 6–3 earns 6 points, and the losers get 3." in league.secretary.text
    league.open()
    league.play(*[HOME] * 7, *[AWAY] * 2)
    assert league.table() == [("Anchor", 7, 7), ("Bell", 2, 2)]
    assert [run.rules.summary for run in league.runs] == ["701, double in", "501, double in"]


def test_a_bonus_for_big_visits_and_finishes_as_at_bognor():
    league = NewLeague("Darts")
    for count, players in ((5, 1), (1, 2), (1, 3)):
        league.add_games(count, "501", players=players, legs=3)
    bonus = {"per_feat": 1, "high_visit": 171, "high_finish": 101}
    league.change("Darts table", win=0, draw=0, per_game=1, **bonus)
    assert "add 1 for each visit of 171 or more and finish of 101 or more" in league.secretary.text
    league.open()
    first = [Feat(1, "visit", 171), Feat(0, "visit", 170), Feat(0, "finish", 100), HOME]
    league.play(first, *[HOME] * 3, [Feat(1, "finish", 101), AWAY], AWAY, AWAY)
    assert league.table() == [("Bell", 3, 5), ("Anchor", 4, 4)]


def test_a_beer_leg_with_its_own_table_as_at_poole():
    league = NewLeague("Darts")
    league.add_games(6, "501")
    league.add_games(3, "501", players=2)
    league.add_section("Beer leg")
    league.add_games(1, "1001", players=0)
    league.change("Beer leg table", win=1)
    league.open()
    league.play(*[HOME] * 5, *[AWAY] * 5)
    assert league.table("darts") == [("Anchor", 5, 2), ("Bell", 4, 0)]
    assert league.table("beer-leg") == [("Bell", 1, 1), ("Anchor", 0, 0)]


def test_games_worth_one_two_and_three_as_at_wimborne():
    league = NewLeague("Darts")
    league.add_games(6, "501")
    league.add_games(3, "501", players=2, worth=2)
    league.add_games(1, "1001", players=0, worth=3)
    league.open()
    league.play(*[HOME] * 6, *[AWAY] * 4)
    assert league.table() == [("Bell", 9, 2), ("Anchor", 6, 0)]


def test_a_table_each_for_darts_doms_and_pool_as_at_a_club_and_institute(tmp_path):
    league = NewLeague("Darts")
    league.add_games(3, "501")
    league.add_section("Doms")
    league.add_games(3, "Block to 100")
    league.add_section("Pool")
    league.add_games(2, "Pool", legs=3)
    league.secretary.tap("Pool table")
    assert "darts scores" not in league.secretary.text
    league.go("rules/")
    league.open()
    frames = [LegResult(1, 1), LegResult(2, 0), LegResult(3, 1)]
    league.play(HOME, HOME, AWAY, AWAY, AWAY, AWAY, frames, GameResult(0, (2, 0)))
    assert league.table("darts") == [("Anchor", 2, 2), ("Bell", 1, 0)]
    assert league.table("doms") == [("Bell", 3, 2), ("Anchor", 0, 0)]
    assert league.table("pool") == [("Anchor", 1, 1), ("Bell", 1, 1)]

    sheet = tmp_path / "week.csv"
    sheet.write_text("home,away,darts,doms,pool\nCrown,Anchor,1-2,1-2,2-0\n")
    league.command("import_results", sheet)
    assert league.command("standings", table="pool", format="csv").splitlines()[1:] == [
        "1,Crown,1,1,0,0,2,0,2,Division 1",
        "2,Bell,1,0,1,0,1,1,1,Division 1",
        "3,Anchor,2,0,1,1,1,3,1,Division 1",
    ]


def test_a_point_a_game_at_darts_crib_and_a_third_game_as_at_shgddcl():
    league = NewLeague("Games")
    league.add_games(3, "501")
    league.add_games(2, "Crib", players=2)
    league.add_games(2, "Another game", rule_name="Shove ha’penny")
    league.change("Games table", win=0, draw=0, per_game=1)
    league.open()
    games = league.play(HOME, HOME, AWAY, AWAY, AWAY, HOME, AWAY)
    assert league.table() == [("Bell", 4, 4), ("Anchor", 3, 3)]
    assert [game.terms.rules.title for game in games[3::2]] == ["Crib", "Shove ha’penny"]
    assert "2 × Singles Shove ha’penny" in league.public("rules/")


def test_a_crib_league_is_never_told_of_darts_or_doms():
    league = NewLeague("Crib")
    league.add_games(1, "Crib", players=2, legs=3)
    league.add_games(1, "Crib", first="away")
    league.open()
    match = league.match()
    league.score(match, GameResult(0, (2, 1)), AWAY)
    pages = [league.public(path) for path in ("", "rules/", "rules/other/", "players/", "results/")]
    for address in (match.get_absolute_url(), f"/cards/{match.pk}/", f"/cards/{match.pk}/games/1/"):
        league.secretary.open(address)
        pages.append(league.secretary.text)
    for text in pages:
        assert not re.findall(r"(?i).{30}\b(?:darts?|doms|dominoes|pegs|180s?)\b", text)


def test_other_games_make_a_cup_and_an_added_one_has_columns_in_its_name(client):
    league = NewLeague("Crib")
    league.add_games(1, "Crib")
    league.add_section("Pool")
    league.add_games(2, "Pool")
    league.open("Anchor\nBell")
    league.play(HOME, AWAY, AWAY)
    cup = create_cup(league.season, "teams", Settings("Shield"), by=league.by)
    set_entrants(cup, list(league.season.league.teams.all()), by=league.by)
    make_draw(cup, by=league.by)
    tie = cup.competition.matches.get()
    league.score(tie, HOME, AWAY, AWAY)
    results, cups = (
        client.get(f"{league.season.get_absolute_url()}downloads/{sheet}.csv").text
        for sheet in ("results", "cups")
    )
    assert results.splitlines()[0].split(",")[7:9] == ["home_pool", "away_pool"]
    assert ",Anchor,Bell,1,1,0,0,2," in results
    for score in ("Crib,1,0", "Pool,0,2"):
        assert f",{score},,Final,{tie.away}," in cups


def test_each_captain_draws_the_other_sides_three_pairs_as_at_guisborough():
    league = NewLeague("Doms")
    league.add_games(3, "Fives and threes to 121", players=2)
    league.open()
    league.go("settings/limits/").tap("Save", opponents_draw="on")
    match = league.match()
    six = [sign_player(league.season, match.away.team, name, by=league.by) for name in "UVWXYZ"]
    card = open_card(match, by=league.by)
    named = dict(
        zip([Place(game, seat) for game in (1, 2, 3) for seat in (0, 1)], six, strict=True)
    )
    name_players(match, 1, named, by=league.by)
    league.secretary.open(f"/cards/{match.pk}/players/away/")
    assert "The captain of Anchor draws who partners whom" in league.secretary.text
    league.secretary.tap("Draw the pairs at random")
    [lots] = partner_lots(match, 1, card.games.all())
    assert seated(card, 1) == {lots[place]: player for place, player in named.items()}
    league.score(match, HOME, AWAY, AWAY)
    assert league.table() == [("Bell", 2, 2), ("Anchor", 1, 0)]


def test_no_going_out_on_the_down_and_the_short_peg_back_as_at_leek():
    league = NewLeague("Doms")
    house = {"rule_out_on_down": "no", "rule_peg_back": 8, "rule_peg_back_short": "opponent"}
    league.add_games(1, "Fives and threes to 61", rule_chip_point="no", **house)
    league.open()
    # Bell are caught with 3, so Anchor peg 8: 8, then 56, 57. A 4 on the down is ignored.
    play = [Peg(1, 1, 3), Penalty(1, 1, 8), *[Peg(1, 0, 8)] * 6, Peg(1, 0, 1)]
    [game] = league.play([*play, Peg(1, 0, 4, down=True), Peg(1, 1, 2), Peg(1, 0, 4)])
    assert (game.winner, game.legs.get().scores) == (0, [61, 5])
    assert league.table() == [("Anchor", 1, 2), ("Bell", 0, 0)]
    rules = league.runs[0].rules
    for key in ("out-on-down", "peg-back-short"):
        assert rules.option(key).sentence(rules) in league.public("rules/")


def test_a_wrong_tile_a_level_block_and_who_drops_as_at_hdddcl():
    league = NewLeague("Doms")
    house = {"rule_misplay": "loses-hand", "rule_tie": "replay", "rule_target": 2}
    league.add_games(3, "Block, first to 5 hands", players=2, first="away-then-home", **house)
    league.open()
    assert (
        "The away side is to drop first in games 1 and 3 of these, and the home side in 2."
        in league.public("rules/")
    )
    match = league.match()
    open_card(match, by=league.by)
    league.secretary.open(f"/cards/{match.pk}/")
    assert re.findall(r"(\w+) to drop first", league.secretary.text) == ["Bell", "Anchor", "Bell"]
    assert "Games 1 and 3: Bell to drop first." in league.public(f"matches/{match.pk}/print/")
    # Anchor's wrong tile gives Bell a chalk, a level block gives nobody one, and then one each.
    hands = [HandResult(1, None, misplayed_by=0), HandResult(1, None, (9, 9))]
    game, *_ = league.score(match, [*hands, HandResult(1, 0), HandResult(1, 1)], HOME, AWAY)
    assert (game.winner, game.legs.get().scores) == (1, [1, 2])
    assert league.table() == [("Bell", 2, 2), ("Anchor", 1, 0)]


def test_darts_is_counted_down_from_401_and_601():
    league = NewLeague("Darts")
    league.add_games(1, "501", rule_start=401)
    league.add_games(1, "501", rule_start=601, players=2)
    league.open()
    singles = [Visit(1, 0, 180), Visit(1, 1, 60), Visit(1, 0, 180), Visit(1, 1, 60)]
    pairs = [Visit(1, 1, 180), Visit(1, 0, 26)] * 3
    games = league.play([*singles, Visit(1, 0, 41, darts=2)], [*pairs, Visit(1, 1, 61, darts=2)])
    assert [game.winner for game in games] == [0, 1]
    assert league.table() == [("Anchor", 1, 1), ("Bell", 1, 1)]
