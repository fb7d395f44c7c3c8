"""A league night, from the captain's link to the table."""

import re

from league.cards.lineups import Place, name_players
from scoring import GameResult
from tests.builders import SQUADS
from tests.samples import fives_log

HOME, AWAY = SQUADS["Red Lion A"], SQUADS["Crown B"]
SEATS_A_SIDE = 11


def tap_winner(captain, game, team):
    captain.tap(team, within=f"#game-{game} .sides", exact=False)


def test_a_whole_card_at_every_depth_reaches_an_open_table(phone, night):
    for side, name in enumerate(("Ann Ash", "Eve Elm")):
        name_players(
            night.card.match, side, {Place(8, 0): night.players[name]}, by=night.home_captain
        )
    player, captain = phone(clock=True), phone()
    player.open("/")
    player.page.evaluate("window.neverReloaded = true")
    captain.open_as(night.home_captain)
    captain.sees("Red Lion A v Crown B")

    tap_winner(captain, 1, "Red Lion A")
    captain.tap("2–1", within="#game-1")
    tap_winner(captain, 2, "Red Lion A")
    captain.tap("Undo game 2")
    tap_winner(captain, 2, "Crown B")
    tap_winner(captain, 3, "Red Lion A")
    captain.tap("Legs of game 4")
    for team in ("Crown B", "Red Lion A", "Crown B"):
        captain.tap(team)
    captain.tap("Back to the card")
    tap_winner(captain, 5, "Red Lion A")

    # Block to 100, by hands.
    captain.tap("Hands of game 6")
    before = captain.taps
    captain.tap("Crown B")
    captain.type_number(45)
    captain.tap("Save")
    assert (captain.scores(), captain.taps - before) == ([0, 45], 4)
    before = captain.taps
    captain.tap("Blocked")
    captain.type_number(14)
    captain.tap("Next")
    captain.type_number(22)
    captain.tap("Save")
    assert (captain.scores(), captain.taps - before) == ([22, 45], 7)
    captain.tap("Crown B")
    captain.tap("Count them for me")
    for tile in ("6-6", "6-5", "6-4"):
        captain.press(captain.page.get_by_role("img", name=tile))
    captain.tap("Save")
    assert captain.scores() == [22, 78]
    captain.tap("Crown B")
    captain.type_number(30)
    captain.tap("Save")
    assert captain.scores() == [22, 108]
    captain.tap("Back to the card")

    # Fives and threes to exactly 61, by pegs.
    captain.tap("Hands of game 7")
    captain.tap("Red Lion A 6")
    captain.tap("Blocked")
    captain.sees("The hand was blocked")
    for points in (8, 8, 8, 8, 8, 8, 8, 3):
        captain.tap(f"Crown B {points}")
    captain.tap_text("Last tile")
    captain.tap("Crown B 2")
    captain.sees("needs exactly 2: stays on 59")
    captain.tap("Crown B 2")
    assert captain.scores() == [6, 61]
    captain.tap("Back to the card")

    # Fives and threes, by move log.
    captain.tap("Hands of game 8")
    captain.tap_text("More")
    captain.tap("Paste a move log")
    captain.page.get_by_label("Move log").fill(fives_log("Eve", "Ann"))
    captain.tap("Save")
    assert captain.scores() == [60, 61]
    captain.tap("Back to the card")

    tap_winner(captain, 9, "Red Lion A")
    assert captain.texts("#totals p") == ["Darts 3–2 Doms 1–3"]
    assert player.texts(".standings td.points") == ["0", "0", "0", "0"]
    captain.tap("Send the card")
    captain.sees("Card sent")

    # A win each, so 2 points each; Crown B took 5 of the 9 games.
    player.waits_for_news()
    player.sees("Crown B above Red Lion A")
    assert player.texts(".standings tbody tr")[:2] == [
        "1 Crown B 1† 0 2 2",
        "2 Red Lion A 1† 2 0 2",
    ]
    player.tap("Darts")
    assert player.texts(".standings tbody tr")[0] == "1 Red Lion A 1† 1 0 0 2"
    assert player.page.evaluate("window.neverReloaded")
    player.page.go_back()
    player.sees("Crown B above Red Lion A")


def test_a_nine_game_card_with_players_takes_45_taps_or_fewer(phone, night):
    captain = phone()
    captain.sign_in(night.away_captain)
    captain.tap("Name the players")
    for squad, onward in ((AWAY, "Now name Red Lion A"), (HOME, "Back to the card")):
        for seat in range(SEATS_A_SIDE):
            captain.tap(squad[seat % 4], within=".squad", exact=False)
        captain.tap(onward)
    for game in range(1, 10):
        tap_winner(captain, game, "Crown B" if game % 3 else "Red Lion A")
    captain.tap("Send the card")
    captain.sees("Card sent")
    assert captain.taps <= 45
    for side, squad in enumerate((HOME, AWAY)):
        named = [name for game in range(1, 10) for name in night.line(game).player_names()[side]]
        assert named == (squad * 3)[:SEATS_A_SIDE]
    assert night.table("darts")["Crown B"] == (1, 1, 0, 0, 4, 1, 2)
    assert night.table("doms")["Crown B"] == (1, 0, 1, 0, 2, 2, 1)


def test_each_step_takes_the_same_one_tap_without_javascript(phone, night):
    for game in range(2, 10):
        night.enter(game, GameResult(0))
    captain = phone(java_script_enabled=False)
    captain.sign_in(night.away_captain)
    captain.tap("Name the players")
    for name in AWAY[:2]:
        captain.tap(name, within=".squad", exact=False)
    captain.tap("Card")
    tap_winner(captain, 1, "Crown B")
    captain.tap("Send the card")
    captain.sees("Card sent")
    assert [night.line(game).player_names()[1] for game in (1, 2)] == [["Eve Elm"], ["Fred Fir"]]
    assert night.table("darts")["Crown B"] == (1, 0, 0, 1, 1, 4, 0)


def test_a_match_score_that_does_not_add_up_is_mended_and_sent(phone, night):
    captain = phone()
    captain.open_as(night.home_captain)
    captain.tap("Or type just the match score")
    captain.fill_each(".counts input", "4313")
    captain.tap("Save the score")
    captain.sees("4–3 adds up to 7, but only 5 are played for")
    captain.page.get_by_role("textbox").nth(1).fill("1")
    captain.page.get_by_role("button", name="Save the score").click()
    captain.tap("Send the card")
    captain.sees("Card sent")
    assert night.table()["Red Lion A"] == (1, 1, 0, 0, 5, 4, 2)


def test_a_mistyped_peg_is_corrected_from_the_list(phone, night):
    captain = phone()
    captain.open_as(night.home_captain)
    captain.tap("Hands of game 7")
    for key in ("Red Lion A 4", "Crown B 8", "Red Lion A 3"):
        captain.tap(key)
    captain.tap_text("Change an entry")
    captain.tap("Crown B pegged 8", exact=False)
    captain.tap("Red Lion A 8")
    assert captain.scores() == [15, 0]
    captain.tap("Undo")
    assert captain.scores() == [7, 8]


def test_the_captains_guide_prints_on_one_page(phone):
    secretary = phone()
    secretary.open("/cards/guide/")
    margins = dict.fromkeys(("top", "right", "bottom", "left"), "20mm")
    printed = secretary.page.pdf(format="A4", margin=margins)
    assert len(re.findall(rb"/Type /Page\b", printed)) == 1
