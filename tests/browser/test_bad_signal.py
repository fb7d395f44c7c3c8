"""Tired thumbs and a bad signal lose nothing, and double nothing, without saying so."""

import re

import pytest
from PIL import Image

from league.cards.operations import send_card
from scoring import GameResult


@pytest.fixture
def captain(phone, night):
    signed_in = phone(clock=True)
    signed_in.open_as(night.home_captain)
    return signed_in


def centre(captain, selector):
    box = captain.page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_tap_made_while_another_is_on_its_way_is_reported(captain):
    captain.tap("Hands of game 7")
    captain.stop_clock()  # or the phone would give up waiting, and take over
    held = []
    captain.page.route("**/games/7/", lambda route: held.append(route), times=1)
    captain.page.locator("#peg-0-3").click()
    captain.page.mouse.click(*centre(captain, "#peg-1-6"))
    while not held:
        captain.page.wait_for_timeout(20)
    held[0].continue_()
    captain.page.clock.resume()
    captain.sees("“Crown B 6” was not entered")
    assert captain.scores() == [3, 0]


def test_a_double_tap_counts_once(captain, night):
    captain.tap("Hands of game 7")
    captain.page.clock.set_fixed_time(0)  # so that a slow machine still taps twice in a moment
    key = centre(captain, "#peg-0-4")
    captain.page.mouse.click(*key)
    captain.sees("Red Lion A pegged 4")
    captain.page.mouse.down(click_count=2)
    captain.page.mouse.up(click_count=2)
    captain.tap("Crown B 1")
    assert captain.scores() == [4, 1]


def test_the_card_shows_what_the_other_captain_enters(captain, night):
    night.enter(2, GameResult(1), by=night.away_captain)
    captain.waits_for_news()
    captain.sees("✓ Won", within="#game-2")
    night.enter(3, GameResult(1), by=night.away_captain)
    captain.tap("Red Lion A", within="#game-1")
    assert len(captain.texts(".won")) == 3
    assert captain.texts("#totals p") == ["Darts 1–2 Doms 0–0"]


def test_a_double_tap_on_back_to_the_card_does_not_pick_a_winner(captain, night):
    night.enter(1, GameResult(0))
    captain.has_stored(night.match)
    captain.tap("Legs of game 1")
    captain.page.clock.set_fixed_time(0)
    x, y = centre(captain, ".dock .primary")
    captain.page.mouse.click(x, y)
    captain.sees("Tap who won")
    captain.page.evaluate("(by) => scrollBy(0, by)", centre(captain, "#win-6-1")[1] - y)
    captain.page.mouse.move(x + 20, y)
    captain.page.mouse.down(click_count=2)
    captain.page.mouse.up(click_count=2)
    captain.tap("Red Lion A", within="#game-7")
    assert captain.texts("#totals p") == ["Darts 1–0 Doms 1–0"]


def fails_and_then_goes(captain, network, key):
    """On one bar the phone thinks that it has a signal, and the request just fails."""
    address = captain.page.url
    network.is_down = True
    captain.tap(key)
    captain.sees(re.compile(f"“{key}” did not (open|get through): there is no signal"))
    assert captain.page.url == address
    network.is_down = False
    captain.tap("Try again")


def test_a_photo_and_a_walkover_outlast_a_weak_signal(phone, network, night, tmp_path):
    Image.new("RGB", (40, 30)).save(tmp_path / "card.jpg")
    captain = phone(site=network.url)
    captain.open_as(night.home_captain)
    captain.has_stored(night.match)
    captain.tap_text("More: help, history, walkover")
    fails_and_then_goes(captain, network, "Photo of the card")
    captain.page.get_by_label("Take or choose a photo").set_input_files(tmp_path / "card.jpg")
    fails_and_then_goes(captain, network, "Attach the photo")
    captain.sees("From Red Lion A captain")
    assert night.card.photos.count() == 1

    captain.open(f"{night.card.get_absolute_url()}walkover/")
    fails_and_then_goes(captain, network, "Crown B did not turn up")
    captain.sees("Walkover: Crown B did not turn up")
    assert captain.page.url.endswith(night.card.get_absolute_url())
    captain.page.go_back()
    captain.sees("Who did not turn up?")
    network.is_down = True
    captain.tap("Card")
    captain.sees("Walkover: Crown B did not turn up")


def test_a_dispute_and_a_confirmation_outlast_a_weak_signal(phone, network, night):
    night.winners(*[0] * 9)
    send_card(night.match, by=night.home_captain)
    captain = phone(site=network.url)
    captain.open_as(night.away_captain, f"{night.card.get_absolute_url()}score/")
    captain.fill_each(".counts input", "4140")
    captain.page.get_by_label("What is wrong?").fill("Eve won game 1")
    fails_and_then_goes(captain, network, "Send the dispute")
    captain.sees("Eve won game 1", within="#send")
    fails_and_then_goes(captain, network, "Confirm after all")
    captain.sees("✓ Crown B confirmed")
    assert night.card.status == "confirmed"
