import os

import pytest

from tests.browser import chromium
from tests.browser.phone import Phone


def no_browser():
    (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.ADVICE)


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

    def new_phone(**options):
        phones.append(Phone(browser, live_server.url, **options))
        return phones[-1]

    yield new_phone
    for each in phones:
        each.context.close()
    assert [error for each in phones for error in each.script_errors] == []
