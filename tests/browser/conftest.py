import os

import pytest

from tests.browser import chromium, webkit
from tests.browser.network import Network
from tests.browser.phone import Phone


def no_browser(advice=chromium.ADVICE):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


def pytest_configure(config):
    config.addinivalue_line("markers", "network: it reaches the site through a line that can lag")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "network" in item.fixturenames:
            item.add_marker("network")


@pytest.fixture(scope="package")
def browser():
    # Only a plain `pytest` gets here without Playwright: `make test` stops if it is missing.
    api = pytest.importorskip("playwright.sync_api", reason=chromium.ADVICE)
    with pytest.MonkeyPatch.context() as patch, api.sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        path = chromium.find(playwright) or no_browser()
        try:
            launched = playwright.chromium.launch(executable_path=path, args=chromium.QUIET)
        except api.Error:
            no_browser()
        yield launched
        launched.close()


@pytest.fixture
def phone(browser, live_server, transactional_db):
    """Makes phones of 360 by 640, each with its own cookies."""
    phones = []

    def new_phone(site=live_server.url, **options):
        phones.append(Phone(browser, site, **options))
        return phones[-1]

    yield new_phone
    for each in phones:
        each.context.close()
    assert [error for each in phones for error in each.script_errors] == []


@pytest.fixture
def network(live_server, transactional_db):
    with Network(live_server.url) as line:
        yield line
        line.is_down = True
        line.shutdown()


@pytest.fixture
def iphone(network, tmp_path):
    """Safari's engine, though not an iPhone itself. It reaches the site through `network`."""
    pytest.importorskip("selenium")
    with webkit.launch(*(webkit.find() or no_browser(webkit.ADVICE)), tmp_path) as driver:
        phone = webkit.WebKitPhone(driver, network.url)
        yield phone
        assert phone.script_errors is None
