"""House rules, starts and another game score on a phone as they do on the server."""

from dataclasses import replace

import pytest

from league.access.actors import HOST
from league.cards.limits import change_limits
from league.cards.lineups import Place, name_players, players_of, seated
from league.play.models import Game
from league.seasons.formats import Games
from league.seasons.presets import PRESETS, WHOLE_MATCH, one_table
from scoring import Rules, Start
from tests.builders import Night


@pytest.fixture
def signal():
    return False


@pytest.fixture
def play(phone, signal):
    """Opens a card’s first game. Returns the phone, and a function that gives the saved game."""

    def open_game(game, options, start, legs=1):
        rulebook, rules = PRESETS["darts-and-doms"].rulebook, Rules.of(game, options)
        games = (Games("darts", 1, rules, legs=legs), Games("doms", 1, Rules.of("block")))
        night = Night(replace(rulebook, format=replace(rulebook.format, games=games)))
        Game.objects.filter(pk=night.line(1).game_id).update(start=start.to_data())
        captain = phone()
        captain.open_as(night.home_captain)
        captain.has_stored(night.match)
        if not signal:
            captain.lose_signal()
        captain.tap(f"{'Hands' if rules.tiles else 'Legs'} of game 1")

        def saved():
            captain.find_signal()
            captain.has_sent_everything()
            return night.line(1).game

        return captain, saved

    return open_game


@pytest.mark.parametrize("signal", [True, False], ids=["signal", "no signal"])
def test_the_down_cannot_win_and_a_short_penalty_is_passed_on(play):
    options = {"out-on-down": "no", "peg-back": "8", "peg-back-short": "opponent"}
    captain, saved = play("fives-and-threes", options, Start(1, points=(0, 57)))
    captain.sees("Crown B to drop first · Start for Crown B: 57 pegs")
    captain.page.locator("label", has_text="First tile").click()
    captain.tap("Crown B 4")
    assert captain.scores() == [0, 57]
    captain.tap("Red Lion A 3")
    captain.tap_text("More")
    captain.tap("Peg back for a penalty")
    captain.page.get_by_label("Red Lion A").check()
    captain.tap("Save")
    assert captain.scores() == saved().legs.get().scores == [3, 60]


def test_a_wrong_tile_gives_the_hand_and_its_pips_away(play):
    captain, saved = play("block", {"misplay": "loses-hand"}, Start(points=(20, 0)))
    captain.tap("Wrong tile by Red Lion A")
    captain.type_number(17)
    captain.tap("Save")
    assert captain.scores() == saved().legs.get().scores == [20, 17]


def test_a_level_block_asks_for_the_lightest_tiles(play):
    captain, saved = play("block", {"tie": "lightest-tile"}, Start())
    captain.tap("Blocked")
    for home, away in ((12, 12), (3, 1)):
        captain.type_number(home)
        captain.tap("Next")
        captain.type_number(away)
        captain.tap("Save")
    assert captain.scores() == saved().legs.get().scores == [0, 12]


def test_no_bust_darts_is_chalked_from_its_handicap(play):
    start = Start(1, points=(0, 61), legs=(0, 1))
    captain, saved = play("darts", {"start": "101", "bust": "no"}, start, legs=3)
    if not captain.page.get_by_role("link", name="Chalk it visit by visit").is_visible():
        captain.tap_text("More")
    captain.tap("Chalk it visit by visit")
    captain.sees("needs 40")
    captain.type_number(45)
    captain.tap("Save")
    captain.sees("before the dart that went too far")
    captain.page.get_by_role("textbox", name="Scored").fill("20")
    captain.tap("Save")
    assert captain.scores() == [101, 20]
    captain.type_number(26)
    captain.tap("Save")
    captain.tap("Out in 1")
    captain.sees("Crown B won")
    assert captain.texts(".scoreboard strong") == ["0 legs", "2 legs"]
    assert saved().legs_won == [0, 2]


def test_another_game_takes_legs_and_never_says_darts_or_doms(play):
    captain, saved = play("other", {"name": "Crib"}, Start(0), legs=3)
    captain.tap("Red Lion A")
    captain.sees("Crown B to go first")
    words = captain.page.locator("main").text_content().casefold()
    assert [word for word in ("crib", "dart", "dom", "hands") if word in words] == ["crib"]
    captain.tap("Red Lion A")
    assert captain.texts(".scoreboard strong") == ["2 legs", "0 legs"]
    assert saved().legs_won == [2, 0]


def test_a_game_scored_with_no_signal_keeps_the_start_that_it_was_played_from(play):
    captain, saved = play("fives-and-threes", {}, Start(points=(0, 50)))
    Game.objects.update(start=Start(points=(0, 57)).to_data())
    captain.tap("Crown B 4")
    assert captain.scores() == saved().legs.get().scores == [0, 54]


def test_pairs_drawn_with_no_signal_are_those_that_the_server_draws(phone):
    games = (Games(WHOLE_MATCH, 2, Rules.of("fives-and-threes"), players=2),)
    night = Night(one_table("Doms", *games))
    change_limits(night.season, opponents_draw=True, random_order=True, by=HOST)
    night.line(1)
    squad = players_of(night.match, 0)
    places = [Place(game, seat) for game in (1, 2) for seat in (0, 1)]
    name_players(night.match, 0, dict(zip(places, squad, strict=True)), by=night.home_captain)
    captain = phone()
    captain.open_as(night.home_captain)
    captain.has_stored(night.match)
    captain.open(f"/cards/{night.match.pk}/players/home/")
    captain.lose_signal()
    captain.tap("Draw the pairs at random")
    captain.sees("1 waiting")
    shown = captain.texts(".slots li")
    captain.find_signal()
    captain.has_sent_everything()
    drawn = seated(night.card, 0)
    assert night.card.rewrites.get().kind == "drawn"
    assert all(drawn[place].name in row for place, row in zip(places, shown, strict=True))
