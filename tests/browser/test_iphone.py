"""What an iPhone needs: each app there has its own storage, and the home-screen app has no Back."""

from urllib.parse import unquote

import pytest

from league.config import pwa

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 15_8 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
ON_THE_HOME_SCREEN = """navigator.standalone = true;
  navigator.canShare = () => true;
  navigator.share = async ({ files: [f] }) => { window.shared = [f.name, await f.text()]; };
  navigator.storage.persist = async () => { window.askedToKeep = true; };"""
NAME_THE_APPS = """async (agents) => {
  const { appName } = await import("/static/offline/storage.js");
  return agents.map((value) => {
    Object.defineProperty(navigator, "userAgent", { value, configurable: true });
    return appName();
  });
}"""


@pytest.fixture
def app(phone, network):
    installed = phone(site=network.url)
    installed.context.add_init_script(ON_THE_HOME_SCREEN)
    return installed


def test_a_card_that_has_not_arrived_says_where_it_is_and_offers_a_text(app, network, night):
    night.winners(0, 0, 0, 1, 1, 1, 1, 1, 0)
    app.open_as(night.home_captain)
    app.has_stored(night.match)
    network.is_down = True
    app.tap("Send the card")
    app.sees("The secretary has not got this card")
    app.sees("Open the card in the Chipout app on your home screen")
    text = app.page.get_by_role("link", name="Send the result as a text").get_attribute("href")
    assert unquote(text).startswith("sms:?&body=Red Lion A v Crown B, ")
    assert unquote(text).endswith("Darts: Red Lion A 3, Crown B 2. Doms: Red Lion A 1, Crown B 3.")
    assert app.page.evaluate("window.askedToKeep")

    network.is_down = False
    app.sees("✓ Card sent")
    assert app.texts(".loud") == []


def test_the_app_that_holds_the_entries_is_named(phone):
    names = {
        f"{IPHONE} Safari/604.1 [WAiOS/2.24]": "WhatsApp’s own browser",
        f"{IPHONE} CriOS/120.0 Safari/604.1": "Chrome",
        f"{IPHONE} Safari/604.1": "Safari (or the app that this page opened in)",
        IPHONE: "the app where you tapped your link",
    }
    visitor = phone()
    visitor.open("/score/")
    assert visitor.page.evaluate(NAME_THE_APPS, list(names)) == list(names.values())


def test_a_download_in_the_home_screen_app_leaves_the_page_open(app, night):
    app.open(f"{night.season.get_absolute_url()}downloads/")
    address = app.page.url
    app.tap("Fixtures", within="main", exact=False)
    app.tap("Save or share it")
    name, text = app.page.wait_for_function("() => window.shared").json_value()
    assert name.endswith("fixtures.csv")
    assert "Red Lion A" in text
    assert app.page.url == address


def test_a_new_release_replaces_the_old_files_and_still_opens_with_no_signal(
    phone, network, night, monkeypatch
):
    captain = phone(site=network.url, service_workers="allow")
    captain.open_as(night.home_captain)
    captain.has_stored(night.match, installed=True)
    monkeypatch.setattr(pwa, "release", lambda: "next")
    captain.page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update())")
    captain.until("caches.keys().then((names) => String(names) === 'files-next')")
    network.is_down = True
    captain.open("/me/")
    captain.tap("Crown B", within="#game-1")
    captain.sees("1 waiting")
