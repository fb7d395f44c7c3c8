"""A phone on Safari's engine: WebKitGTK under Selenium, on a display of its own."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from league.access.operations import new_link
from tests.browser.network import PATIENCE
from tests.browser.phone import IN_OUTBOX, IS_AT_REST, IS_INSTALLED

ADVICE = "WebKit tests not run: on Debian or Ubuntu, apt install webkit2gtk-driver xvfb."
DOUBLE_TAP_SECONDS = 0.45
WATCH_FOR_ERRORS = """window.onerror ??= (words) => { sessionStorage.errors = words; };
  window.onunhandledrejection ??= ({ reason }) => { sessionStorage.errors = reason; };"""
WORKER_HAS_STARTED = """navigator.serviceWorker.getRegistration()
  .then((found) => found?.active?.state === "activated")"""
FIND_KEY = """const [name, within] = arguments;
  const words = (key) => (key.getAttribute("aria-label") ?? key.textContent).replace(/\\s+/g, " ");
  const keys = [...document.querySelectorAll(`${within} :is(a, button, summary)`)];
  const key = keys.find((each) => each.offsetHeight && words(each).trim().startsWith(name));
  key?.scrollIntoView({ block: "center" });
  return key;"""


def find():
    """The driver and the browser, if they and Xvfb are all here."""
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    driver = shutil.which("WebKitWebDriver")
    return (driver, str(browser)) if driver and browser and shutil.which("Xvfb") else None


@contextmanager
def launch(driver_path, browser_path, home):
    from selenium import webdriver

    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            environment = os.environ | {
                "DISPLAY": f":{int(xvfb.stdout.readline())}",
                "GDK_BACKEND": "x11",
                "NO_AT_BRIDGE": "1",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
                **{f"XDG_{kind}_HOME": str(home) for kind in ("CACHE", "CONFIG", "DATA")},
            }
            options = webdriver.WebKitGTKOptions()
            options.binary_location = browser_path
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(driver_path, env=environment)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                driver.set_window_size(450, 760)  # it will go no narrower
                yield driver
        finally:
            xvfb.terminate()


class WebKitPhone:
    """As much of `Phone` as the journeys need."""

    def __init__(self, driver, site):
        self.driver, self.site, self.last_tap = driver, site, 0

    def until(self, script, *arguments):
        deadline = time.monotonic() + PATIENCE
        while not (found := self.driver.execute_script(WATCH_FOR_ERRORS + script, *arguments)):
            assert time.monotonic() < deadline, (script, arguments, self.texts("body"))
            time.sleep(0.05)
        return found

    def open(self, path):
        self.driver.get(self.site + path)
        self.until(f"return {IS_AT_REST}")  # the driver may be back before the scripts have run

    def sign_in(self, account):
        self.driver.get(f"{new_link(account, self.site)}?wait")  # however slow the line
        # WebKit may never give the worker a page that was on its way as the worker started.
        self.until(f"return {WORKER_HAS_STARTED}")
        self.tap("Sign in", within="main")

    def tap(self, name, within="body"):
        key = self.until(FIND_KEY, name, within)
        # Two quick clicks in one place are a double tap, which counts once.
        time.sleep(max(0, self.last_tap + DOUBLE_TAP_SECONDS - time.monotonic()))
        key.click()
        self.last_tap = time.monotonic()
        self.until(f"return {IS_AT_REST}")

    def sees(self, words):
        self.until("return document.body?.innerText.includes(arguments[0])", words)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText)"
        return [" ".join(text.split()) for text in self.driver.execute_script(script, selector)]

    def scores(self):
        return [int(score) for score in self.texts(".scoreboard strong")]

    def has_installed(self, match):
        self.until(f"return localStorage['kit:{match.pk}'] && {IS_INSTALLED}")

    def has_in_outbox(self, count):
        self.until(f"return {IN_OUTBOX} === {count}")

    @property
    def script_errors(self):
        return self.driver.execute_script("return sessionStorage.errors ?? null")
