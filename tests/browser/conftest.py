import os
import threading
import time

import pytest
from django.core.signals import request_finished, request_started

from tests.browser import chromium, webkit
from tests.browser.network import PATIENCE, Network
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
def site_url(live_server, transactional_db):
    """A phone's last requests end before the tables are emptied, so none upsets the next test."""
    busy = set()

    def note(signal, **_):
        (busy.add if signal is request_started else busy.discard)(threading.current_thread())

    for signal in (request_started, request_finished):
        signal.connect(note)  # weakly, so only for this test
    yield live_server.url
    deadline = time.monotonic() + PATIENCE
    while busy - {threading.current_thread()} and time.monotonic() < deadline:
        time.sleep(0.01)


@pytest.fixture
def phone(browser, site_url):
    """Makes phones of 360 by 640, each with its own cookies."""
    phones = []

    def new_phone(site=site_url, **options):
        phones.append(Phone(browser, site, **options))
        return phones[-1]

    yield new_phone
    for each in phones:
        each.context.close()
    assert [error for each in phones for error in each.script_errors] == []


@pytest.fixture
def network(site_url):
    with Network(site_url) as line:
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
