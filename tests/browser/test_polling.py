"""An open page keeps up with the score, asking no more often than it needs to."""

import datetime as dt

from scoring import GameResult

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_POLLS = """window.polls = 0;
  document.addEventListener("htmx:beforeSend", () => { polls += 1; })"""
IS_ANSWERED = "() => !document.querySelector('.htmx-request')"


def polls_in(phone, seconds):
    """How many times the page asks, as its clock is wound on."""
    before = phone.page.evaluate("polls")
    for _ in range(seconds // 2):
        phone.context.clock.run_for(2000)
        phone.page.wait_for_function(IS_ANSWERED, polling=10)
    return phone.page.evaluate("polls") - before


def watching(phone, address, account=None):
    watcher = phone(clock=True)
    watcher.context.add_init_script(COUNT_POLLS)
    watcher.open_as(account, address) if account else watcher.open(address)
    return watcher


def test_pages_keep_up_when_answers_take_longer_than_the_polls(phone, network, night):
    night.enter(1, GameResult(0))
    captain, player = phone(site=network.url), phone(site=network.url)
    captain.open_as(night.home_captain, night.card.get_absolute_url())
    player.open(night.match.get_absolute_url())
    network.latency = 6
    night.enter(2, GameResult(0))
    for each in (captain, player):
        each.page.get_by_text("2–0").first.wait_for(timeout=40_000)


def test_a_page_asks_often_only_during_play_and_never_while_hidden(phone, night):
    next_week = night.add_match("Crown B", "Plough", night.match.date + dt.timedelta(weeks=1))
    idle = watching(phone, next_week.get_absolute_url())
    idle.stop_clock()
    idle.page.reload()
    assert (polls_in(idle, 10), polls_in(idle, 22)) == (0, 1)

    night.enter(1, GameResult(0))
    player = watching(phone, night.match.get_absolute_url())
    assert polls_in(player, 12) >= 3
    player.page.evaluate(SET_HIDDEN, True)
    assert polls_in(player, 12) == 0
    ask_again = f"() => {{ const before = polls; ({SET_HIDDEN})(false); return polls - before }}"
    assert player.page.evaluate(ask_again) == 1


def test_a_page_that_has_gone_says_so_and_stops_asking(phone, night):
    night.enter(1, GameResult(0))
    card = night.card.get_absolute_url()
    player = watching(phone, night.match.get_absolute_url())
    captain, cut_off = (watching(phone, card, night.home_captain) for _ in range(2))
    cut_off.has_stored(night.match)
    cut_off.lose_signal()
    cut_off.tap("Hands of game 7")
    night.match.delete()
    cut_off.find_signal()
    for each in (player, captain, cut_off):
        each.waits_for_news()
        each.sees("This page is no longer on the site")
        asked = []
        each.page.on("request", lambda request, asked=asked: asked.append(request.url))
        assert (polls_in(each, 8), asked) == (0, [])
