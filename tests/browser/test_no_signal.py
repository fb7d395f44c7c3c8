"""A whole night with no signal, or a bad one, loses nothing and doubles nothing."""

import datetime as dt
import uuid
from urllib.parse import urlsplit

import pytest

from league.access.operations import new_link
from league.play import log
from scoring import HandResult, Peg, event_to_data

# These two work inside the page, which is many times quicker than going through Playwright.
DROP_MOST = """() => {
  const realFetch = fetch;
  let seed = 61;
  window.lost = { requests: 0, answers: 0 };
  window.fetch = async (...request) => {
    seed = (seed * 48271) % 2147483647;
    const luck = seed % 10;
    const answer = luck < 3 ? null : await realFetch(...request);
    if (luck >= 6) return answer;
    lost[answer ? "answers" : "requests"] += 1;
    setTimeout(() => dispatchEvent(new Event("online"))); // so that the phone does not back off
    throw new TypeError("Failed to fetch");
  };
}"""
TAP_EACH = """async (ids) => {
  for (const id of ids) {
    document.getElementById(id).click();
    do await new Promise((resolve) => setTimeout(resolve));
    while (document.querySelector(".htmx-request, .htmx-settling"));
  }
}"""

# As release 0.1.0 stored them. Only the server can then refuse a count.
FORGET_LIMITS = """() => {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith("kit:"))) {
    const keep = (name, value) => (name === "limits" ? undefined : value);
    localStorage[key] = JSON.stringify(JSON.parse(localStorage[key], keep));
  }
}"""


@pytest.fixture
def captain(phone, night):
    home = phone(clock=True)
    home.open_as(night.home_captain)
    home.has_stored(night.match)
    return home


def test_a_full_card_entered_offline_arrives_whole(phone, night):
    captain, link = phone(service_workers="allow"), urlsplit(new_link(night.home_captain)).path
    captain.open(link)
    captain.tap("Sign in")
    captain.tap("Table")
    captain.has_stored(night.match, installed=True)
    captain.lose_signal()

    captain.open(urlsplit(new_link(night.away_captain)).path)
    captain.sees("Cards on this phone")  # another's link must not open this captain's card
    captain.open(link)
    captain.tap("Name the players")
    captain.tap("New player")
    captain.page.get_by_label("New player’s name").fill("Zoe <b>O'New")
    captain.tap("Add to the squad")
    for name in ("Ann", "Bob", "Cath", "Zoe", "Des", "Ann", "Bob", "Cath", "Zoe", "Des"):
        captain.tap(name, within=".squad", exact=False)
    captain.tap("Now name Crown B")
    for name in ("Eve", "Fred", "Gail", "Hal") * 2 + ("Eve", "Fred", "Gail"):
        captain.tap(name, within=".squad", exact=False)
    captain.tap("Back to the card")

    captain.tap("Zoe", within="#game-1", exact=False)
    captain.tap("2–1", within="#game-1")
    captain.tap("Legs of game 1")
    captain.tap_text("More")
    captain.tap("Record a 180 or a high finish")
    captain.page.get_by_label("Zoe").check()
    captain.tap("Save")
    captain.tap("Back to the card")
    captain.tap("Legs of game 2")
    for side in ("Crown B", "Red Lion A", "Crown B"):
        captain.tap(side)
    captain.tap("Back to the card")
    captain.tap("Bob", within="#game-3", exact=False)
    captain.tap("Undo game 3")
    for number in (3, 4, 5, 8, 9):
        captain.tap("Crown B", within=f"#game-{number}", exact=False)

    captain.tap("Hands of game 6")
    for pips in (40, 35):
        captain.tap("Red Lion A")
        captain.type_number(pips)
        captain.tap("Save")
    captain.page.reload()
    captain.sees("Red Lion A chipped out, 35")
    assert captain.scores() == [75, 0]
    captain.tap("Blocked")
    captain.type_number(4)
    captain.tap("Next")
    captain.type_number(27)
    captain.tap("Save")
    assert captain.scores() == [102, 0]
    captain.tap("Back to the card")

    captain.tap("Hands of game 7")
    for key in ("Red Lion A 8",) * 7 + ("Crown B 3", "Red Lion A 6", "Crown B 2", "Undo"):
        captain.tap(key)
    assert captain.scores() == [56, 3]  # the 6 was too many
    captain.tap_text("Last tile")
    captain.tap("Red Lion A 4")
    assert captain.scores() == [61, 3]
    captain.tap("Back to the card")
    assert captain.texts("#totals p") == ["Darts 1–4 Doms 2–2"]
    captain.tap("Send the card")
    captain.sees("The secretary has not got this card")
    captain.sees("51 waiting")

    captain.open(night.season.get_absolute_url())
    captain.sees("This is the table as you last saw it")
    captain.page.close()
    assert not night.card.started

    captain.find_signal()
    captain.new_tab(link)
    captain.has_sent_everything()
    captain.sees("Card sent")
    assert night.table("darts")["Crown B"] == (1, 1, 0, 0, 4, 1, 2)
    assert night.table("doms")["Crown B"] == (1, 0, 1, 0, 2, 2, 1)
    assert night.line(9).player_names() == [
        ["Zoe <b>O'New", "Des Damson"],
        ["Fred Fir", "Gail Gorse"],
    ]
    assert night.line(1).game.legs_won == [2, 1]
    assert night.line(1).game.feats == [{"side": 0, "kind": "visit", "score": 180, "player": 0}]
    assert [night.line(n).game.legs.get().scores for n in (6, 7)] == [[102, 0], [61, 3]]
    assert (night.card.flagged, night.league.players.count()) == (False, 10)


def test_60_entries_arrive_once_and_in_order_through_a_signal_that_drops_most(phone, night):
    captain = phone()
    captain.open_as(night.home_captain)
    captain.has_stored(night.match)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    captain.page.evaluate(DROP_MOST)
    entered = {7: [], 8: []}
    for number, payloads in entered.items():
        keys = []
        for count in range(30):
            # Pegs and undos in a pattern that no other order would give, and that ends no leg.
            side, points = count % 2, (1, 2, 3)[count % 3]
            undoing = count % 5 in (2, 4)
            keys.append("undo" if undoing else f"peg-{side}-{points}")
            payloads.append(log.UNDO if undoing else event_to_data(Peg(1, side, points)))
        captain.tap(f"Hands of game {number}")
        captain.page.route(f"**/games/{number}/", lose_the_answer, times=1)  # htmx's own
        captain.page.evaluate(TAP_EACH, keys)
        captain.tap("Card")
    captain.has_sent_everything()
    for number, payloads in entered.items():
        assert [entry.payload for entry in night.line(number).game.entries.all()] == payloads
    assert min(captain.page.evaluate("[lost.requests, lost.answers]")) > 18


def test_a_refused_entry_is_mended_and_holds_up_only_its_own_game(captain, night):
    captain.lose_signal()
    captain.page.evaluate(FORGET_LIMITS)
    captain.tap("Hands of game 6")
    for pips in (90, 20):
        captain.tap("Crown B")
        captain.type_number(pips)
        captain.tap("Save")
        if pips == 90:
            assert captain.scores() == [0, 90]
    captain.tap("Card")
    captain.tap("Red Lion A", within="#game-1")
    captain.find_signal()
    captain.sees("Red Lion A cannot hold 90")
    captain.sees("1 refused")
    captain.has_in_outbox(2)
    assert (night.line(1).game.winner, night.line(6).game.depth) == (0, "")

    captain.page.reload()
    captain.tap("Change it")
    captain.type_number(9)
    captain.tap("Save")
    captain.has_sent_everything()
    assert night.line(6).game.legs.get().scores == [0, 29]


def test_entries_outlive_a_lapsed_sign_in(captain, night):
    captain.context.clear_cookies()
    captain.tap("Crown B", within="#game-1")
    captain.sees("This phone is signed out")
    captain.page.reload()
    captain.sees("Entries for Red Lion A v Crown B are still on this phone")
    captain.sign_in(night.home_captain)
    captain.has_sent_everything()
    assert night.line(1).game.winner == 1


def test_a_pubs_wifi_answering_in_the_sites_place_loses_nothing(captain, night):
    captain.page.route("**/result/", lambda route: route.fulfill(body="Buy a pint to go online"))
    captain.tap("Crown B", within="#game-1")
    captain.sees("1 waiting")
    captain.page.unroute("**/result/")
    captain.has_sent_everything()
    assert night.line(1).game.winner == 1


def test_a_slow_answer_does_not_keep_the_captain_waiting(captain, night):
    captain.tap("Hands of game 7")
    captain.tap("Crown B 4")
    captain.page.route("**/games/7/", lambda route: None, times=1)
    captain.tap("Red Lion A 3")
    captain.tap("Red Lion A 2")
    assert captain.scores() == [5, 4]
    captain.has_sent_everything()
    captain.waits_for_news()
    captain.sees("Change an entry")  # the server's screen is back
    assert captain.scores() == night.line(7).game.legs.get().scores == [5, 4]


def test_two_phones_agree_quietly_and_disagree_aloud(phone, captain, night):
    other = phone(clock=True)
    other.open_as(night.away_captain)
    other.has_stored(night.match)
    other.lose_signal()
    for number in (1, 2):
        captain.tap("Red Lion A", within=f"#game-{number}")
    other.tap("Red Lion A", within="#game-1")
    other.tap("Crown B", within="#game-2")
    other.tap("Crown B", within="#game-3")
    other.find_signal()
    other.has_sent_everything()
    for each in (captain, other):
        each.waits_for_news()
        each.sees("Two phones disagree on game 2")
    assert captain.texts(".disagreement .pick") == [
        "On the card Red Lion A won the game",
        "From Crown B Crown B won the game",
    ]
    assert other.texts(".disagreement .pick") == [
        "On the card, from Red Lion A Red Lion A won the game",
        "Replace it with yours Crown B won the game",
    ]
    captain.tap("From Crown B", exact=False)
    other.waits_for_news()
    other.page.locator(".disagreement").wait_for(state="detached")
    assert captain.texts("#totals p") == other.texts("#totals p") == ["Darts 1–2 Doms 0–0"]
    assert night.line(1).game.entries.count() == 1


def test_a_game_follows_the_other_phone_at_its_table(captain, night):
    captain.tap("Hands of game 7")
    night.enter(7, Peg(1, 1, 6), by=night.away_captain)
    captain.waits_for_news()
    captain.sees("Crown B pegged 6")
    captain.lose_signal()
    captain.tap("Red Lion A 2")
    captain.sees("1 waiting")
    assert captain.scores() == [2, 6]


def test_a_refused_entry_that_was_already_undone_holds_up_nothing(captain, night):
    captain.lose_signal()
    captain.page.evaluate(FORGET_LIMITS)
    captain.tap("Hands of game 6")
    for pips in (90, 9):
        captain.tap("Crown B")
        captain.type_number(pips)
        captain.tap("Save")
        if pips == 90:
            captain.tap("Undo")
    captain.find_signal()
    captain.has_sent_everything()
    assert night.line(6).game.legs.get().scores == [0, 9]


def test_two_tabs_share_one_line_of_entries(captain, night):
    captain.tap("Hands of game 7")
    first = captain.page
    captain.new_tab(night.line(7).get_absolute_url())
    captain.lose_signal()
    captain.tap("Crown B 4")
    captain.page = first
    captain.sees("1 waiting")
    captain.tap("Crown B 4")
    captain.find_signal()
    captain.has_sent_everything()
    assert night.line(7).game.legs.get().scores == [0, 8]


def test_a_card_is_mended_straight_after_sending(captain, night):
    night.winners(*[0] * 9)
    captain.page.reload()
    captain.tap("Send the card")
    captain.sees("Card sent")
    captain.tap("Crown B", within="#game-1")
    assert captain.texts("#totals p") == ["Darts 4–1 Doms 4–0"]
    assert not night.card.flagged


def test_what_needs_a_signal_says_so_and_enters_nothing_in_its_place(captain, night):
    night.enter(7, Peg(1, 0, 4), Peg(1, 1, 2))
    captain.page.reload()
    captain.lose_signal()
    captain.tap_text("More: help, history, walkover")
    captain.tap("A side did not turn up")
    captain.sees("“A side did not turn up” did not open: there is no signal")
    captain.tap("Let someone else score")
    captain.sees("“Let someone else score” did not get through: there is no signal")

    captain.find_signal()
    captain.tap("Hands of game 7")
    captain.lose_signal()
    captain.tap_text("Change an entry")
    captain.tap("Red Lion A pegged 4", exact=False)
    captain.sees("Changing an earlier entry needs a signal")
    assert captain.texts(".key") == []
    captain.find_signal()
    captain.waits_for_news()
    captain.tap("Red Lion A 6")
    assert captain.scores() == [6, 2]


def test_a_refused_change_is_still_a_change_once_it_is_mended(captain, night):
    typed = night.enter(6, HandResult(1, 1, (20,)))
    captain.open(f"{night.line(6).get_absolute_url()}?fix={typed}&pad=pips&out=1")
    captain.lose_signal()
    captain.type_number(90)
    captain.tap("Save")
    captain.find_signal()
    captain.tap("Change it")
    captain.type_number(9)
    captain.tap("Save")
    captain.has_sent_everything()
    assert night.line(6).game.legs.get().scores == [0, 9]


def test_more_pips_than_the_tiles_can_hold_are_refused_at_once(captain):
    captain.lose_signal()
    captain.tap("Hands of game 6")
    captain.tap("Crown B")
    captain.type_number(233)
    captain.tap("Save")
    captain.sees("Red Lion A cannot hold 233")
    assert captain.scores() == [0, 0]
    captain.has_in_outbox(0)


def author_of(night, game):
    return night.line(game).game.entries.get().author


@pytest.fixture
def lent_phone(phone, network, night):
    """The home captain's entry is waiting on it, and the away captain has since signed in."""
    lent = phone(site=network.url)
    lent.open_as(night.home_captain)
    lent.has_stored(night.match)
    network.is_down = True
    # Or a try that was on its way might be passed on as the line came back.
    lent.page.route("**/result/", lambda route: route.abort())
    lent.tap("Red Lion A", within="#game-1")
    lent.sees("1 waiting")
    lent.page.close()
    lent.new_tab()
    network.is_down = False
    lent.open_as(night.away_captain)
    lent.sees("Entries by Red Lion A captain for Red Lion A v Crown B are still on this phone (1)")
    return lent


def test_waiting_entries_stay_their_makers_whoever_signs_in(lent_phone, night):
    lent_phone.tap("Crown B", within="#game-2")
    lent_phone.has_in_outbox(1)
    assert not night.line(1).game.entries.exists()
    lent_phone.open_as(night.home_captain)
    lent_phone.has_sent_everything()
    assert [author_of(night, game) for game in (1, 2)] == [night.home_captain, night.away_captain]


def test_anothers_entries_can_be_sent_on_purpose_in_ones_own_name(lent_phone, night):
    lent_phone.tap_text("They cannot sign in here")
    lent_phone.tap("Send them in my name")
    lent_phone.has_sent_everything()
    assert author_of(night, 1) == night.away_captain


def test_an_entry_left_waiting_by_release_0_1_0_arrives(captain, night):
    entry_id, card = str(uuid.uuid4()), night.match.pk
    fields = {"pad": "result", "result": "1", "id": entry_id, "follows": "", "unsent": "True"}
    entry = {
        "id": entry_id,
        "order": 1,
        "card": card,
        "part": "game-1",
        "url": f"/cards/{card}/games/1/result/",
        "fields": [*fields.items(), ("fingerprint", night.line(1).fingerprint)],
    }
    captain.page.evaluate("(e) => { localStorage[`outbox:${e.id}`] = JSON.stringify(e) }", entry)
    captain.open("/")
    captain.has_sent_everything()
    assert night.line(1).game.winner == 1


def test_a_180_chalked_in_pairs_goes_to_whoever_threw_it(captain, night):
    captain.lose_signal()
    captain.tap("Legs of game 5")
    captain.tap_text("More")
    captain.tap("Chalk it visit by visit")
    captain.page.get_by_label("Crown B, player 2").check()
    captain.type_number(180)
    captain.tap("Save")
    assert captain.scores() == [701, 521]
    captain.find_signal()
    captain.has_sent_everything()
    assert night.line(5).game.feats == [{"side": 1, "kind": "visit", "score": 180, "player": 1}]


def test_an_entry_that_is_held_is_never_shown_as_saved(captain, night):
    captain.tap("Hands of game 7")
    captain.lose_signal()
    captain.tap("Crown B 4")
    night.enter(7, Peg(1, 0, 8), Peg(1, 0, 2), by=night.away_captain)
    captain.page.route(lambda url: url.endswith("/games/7/"), only_entries)
    captain.find_signal()
    captain.has_sent_everything()
    captain.sees("Your entry for game 7 is not on the card yet")
    assert captain.texts(".save-state") == ["Not on the card yet"]


def only_entries(route):
    """The server's own screen cannot then take over."""
    route.continue_() if route.request.method == "POST" else route.abort()


def test_send_with_no_signal_shows_a_change_to_ones_own_entry_first(phone, night):
    night.winners(*[0] * 9)
    away, home = phone(), phone()
    away.open_as(night.away_captain)
    away.tap("Crown B", within="#game-1")
    away.tap("Replace it with yours", exact=False)
    home.open_as(night.home_captain)
    home.has_stored(night.match)
    home.lose_signal()
    home.tap("Crown B", within="#game-2")
    home.sees("1 waiting")
    home.sees("Crown B won the game", within="#send")
    home.tap("Send the card")
    home.find_signal()
    home.has_sent_everything()
    assert night.table("darts")["Red Lion A"] == (1, 1, 0, 0, 3, 2, 2)


def test_tonights_card_and_the_next_are_stored_at_once_and_the_rest_one_at_a_time(phone, night):
    today = night.league.today()
    coming = [night.add_match("Red Lion A", "Plough", today + dt.timedelta(n)) for n in (7, 14, 21)]
    captain = phone(clock=True)
    captain.page.clock.pause_at(night.league.now() + dt.timedelta(hours=1))
    captain.open_as(night.home_captain)
    captain.has_stored(night.match)
    for stored, match in enumerate(coming, 2):
        captain.has_stored(match)
        kits = "Object.keys(localStorage).filter((key) => key.startsWith('kit:')).length"
        assert captain.page.evaluate(kits) == stored
        captain.page.clock.run_for(10_000)
