"""A captain's week, with its taps counted against the budgets."""

import datetime as dt
from contextlib import contextmanager
from itertools import cycle
from urllib.parse import unquote, urlparse

import pytest

from league.access.actors import HOST
from league.cards.lineups import Place, name_players, seated
from league.cards.operations import open_card, record_result
from league.seasons.operations import sign_player
from league.seasons.presets import PRESETS
from scoring.match import StatedScore
from tests.builders import Night

COUNT_WAKE_LOCKS = """Object.defineProperty(navigator, "wakeLock", { value: {
  request: async () => { window.awake = true; return { release: () => { window.awake = false; } }; }
} })"""


@contextmanager
def budget(phone, taps):
    before = phone.taps
    yield
    assert phone.taps - before <= taps


def six_a_side_who_played_last_week(preset):
    night = Night(PRESETS[preset].rulebook)
    for side, names in enumerate((("Ian Ivy", "Jo Juniper"), ("Kit Kale", "Len Larch"))):
        for name in names:
            sign_player(night.season, night.match.sides[side].team, name, by=HOST)
    last = night.add_match("Crown B", "Red Lion A", night.match.date - dt.timedelta(weeks=1))
    lines = open_card(last, by=HOST).games.all()
    places = [Place(line.number, seat) for line in lines for seat in range(line.seats)]
    for side, entrant in enumerate(last.sides):
        squad = [each.player for each in entrant.team.registrations.all()]
        name_players(last, side, dict(zip(places, cycle(squad))), by=HOST)
    format = last.rulebook.format
    scores = {each.key: StatedScore((format.played_for(each.key), 0)) for each in format.sections}
    record_result(last, scores, by=HOST)
    return night, last


@pytest.mark.parametrize(
    ("preset", "signal"),
    [("darts-and-doms", False), ("darts-weighted", True), ("fives-close-loss", True)],
)
def test_a_card_with_last_weeks_sides_takes_20_taps_or_fewer(phone, preset, signal):
    night, last = six_a_side_who_played_last_week(preset)
    captain = phone()
    captain.open_as(night.away_captain)
    captain.has_stored(night.match)
    if not signal:
        captain.lose_signal()
    with budget(captain, 20):
        captain.tap("Name the players")
        for onward in ("Now name Red Lion A", "Back to the card"):
            captain.tap("Same as last week")
            captain.tap(onward)
        for game in range(1, len(last.rulebook.format.card) + 1):
            captain.tap("Crown B", within=f"#game-{game} .sides", exact=False)
        captain.tap("Send the card")
    captain.find_signal()
    captain.has_sent_everything()
    captain.sees("✓ Card sent")
    for side in (0, 1):
        assert seated(night.card, side) == seated(last.card, 1 - side)
    assert night.table()["Crown B"][:2] == (2, 2)


def test_asking_who_can_play_and_filling_the_card_keep_within_their_budgets(phone, night):
    captain, player = phone(), phone()
    captain.open_as(night.home_captain)
    with budget(captain, 1):  # and one more on the link to WhatsApp
        captain.tap("Squad")
    message = captain.page.get_by_role("link", name="Ask them on WhatsApp").get_attribute("href")
    player.open(urlparse(unquote(message).split()[-1]).path)
    with budget(player, 2):
        player.tap("Des Damson")
        player.tap("Yes")
    player.page.reload()
    player.sees("✓ Yes")

    captain.tap("The card")
    captain.tap("Name the players")
    with budget(captain, 6):
        captain.tap("Pick tonight’s players")
        captain.tap("Those who said yes (1)")
        for name in ("Cath Cedar", "Bob Beech", "Ann Ash"):
            captain.tap(name)
        captain.tap("Fill the card in order")
    captain.sees("Red Lion A are all named")
    assert captain.texts(".slots strong")[:4] == [
        "Des Damson",
        "Cath Cedar",
        "Bob Beech",
        "Ann Ash",
    ]


@pytest.mark.parametrize("signal", [True, False])
def test_a_skipped_place_a_180_and_chalked_visits_are_saved_within_their_budgets(
    phone, night, signal
):
    pair = {Place(5, 0): night.players["Ann Ash"], Place(5, 1): night.players["Bob Beech"]}
    name_players(night.card.match, 0, pair, by=night.home_captain)
    name_players(night.match, 1, {Place(1, 0): night.players["Eve Elm"]}, by=night.away_captain)
    captain = phone()
    captain.context.add_init_script(COUNT_WAKE_LOCKS)
    captain.open_as(night.home_captain)
    captain.has_stored(night.match)
    if not signal:
        captain.lose_signal()
    captain.tap("Name the players", exact=False)
    captain.tap("Skip")
    captain.tap("Crown B")
    assert captain.texts(".slots li")[0] == "1 Darts singles Named"
    captain.tap("Card")
    captain.tap("No opponent: give it to Crown B")

    with budget(captain, 2):
        captain.press(captain.page.locator("#game-5 summary"))
        captain.press(captain.page.locator("#game-5 .feat").get_by_text("Bob Beech").first)
    captain.sees("Bob Beech: 180", within="#game-5")
    captain.press(captain.page.locator("#game-5 summary"))
    for finish in ("169", "121"):  # the first cannot be done
        captain.page.locator("#game-5").get_by_label("Or a finish of").fill(finish)
        captain.press(captain.page.locator("#game-5 .feat").get_by_text("Ann Ash").last)
    captain.sees("Ann Ash: 121 finish", within="#game-5")

    captain.tap("Legs of game 2")
    if not signal:
        captain.tap_text("More")
    captain.tap("Chalk it visit by visit")
    captain.page.get_by_role("radio", name="Red Lion A").check()
    with budget(captain, 2):
        captain.tap("140")
        captain.tap("26")
    for left in (400, 301):  # the first is more than they needed
        captain.page.get_by_role("textbox", name="Scored").fill(str(left))
        captain.tap("What’s left")
    with budget(captain, 3):
        captain.type_number(57)
        captain.tap("Save")
    assert captain.scores() == [301, 418]
    assert captain.page.evaluate("window.awake")
    captain.tap("Card")
    assert not captain.page.evaluate("window.awake")

    captain.find_signal()
    captain.has_sent_everything()
    assert [night.line(1).game.winner, night.line(1).skipped] == [1, [[0, 0]]]
    feats = [(each["player"], each["score"]) for each in night.line(5).game.feats]
    assert sorted(feats) == [(0, 121), (1, 180)]
    visits = [each.payload["score"] for each in night.line(2).game.entries.all()]
    assert visits == [140, 26, 60, 57]
