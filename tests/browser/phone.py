import time

from league.access.operations import new_link
from tests.browser.network import PATIENCE
from tests.builders import signed_in

REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
  reportError(new Error(`The page's policy blocked ${event.blockedURI}`)))"""
# Playwright waits for the page that a click opens, but not for one that a script goes on to.
NOTE_LEAVING = """window.navigation?.addEventListener("navigate", (event) => {
  const stays = event.destination.sameDocument || event.downloadRequest !== null;
  window.isLeaving = !(stays || event.userInitiated || event.formData);
})"""
IS_AT_REST = """document.readyState === "complete" && !window.isLeaving
  && !document.querySelector(".htmx-request:not([hx-trigger]), .htmx-settling")"""
IS_INSTALLED = """caches.match("/cards/no-signal/", { ignoreVary: true })
  .then((page) => Boolean(page && navigator.serviceWorker.controller))"""
IN_OUTBOX = "Object.keys(localStorage).filter((key) => key.startsWith('outbox:')).length"
QUICK_POLL_MS, SLOW_POLL_MS = 4000, 30_000


class Phone:
    """A small phone, used by what is written on its screen. It counts its taps."""

    def __init__(self, browser, site, clock=False, **options):
        self.site = site
        self.scripts = options.get("java_script_enabled", True)
        options.setdefault("service_workers", "block")  # as on a pub's wifi, over plain HTTP
        small = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
        self.context = browser.new_context(**small | options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(REPORT_VIOLATIONS)
        self.context.add_init_script(NOTE_LEAVING)
        if clock:
            self.context.clock.install()
        self.taps = 0
        self.script_errors = []
        self.new_tab()

    def new_tab(self, path=None):
        self.page = self.context.new_page()
        self.page.on("pageerror", self.script_errors.append)
        if path:
            self.open(path)

    def lose_signal(self):
        self.context.set_offline(True)

    def find_signal(self):
        self.context.set_offline(False)

    def stop_clock(self):
        """Time then passes only when the test says. The phone must have a `clock`."""
        clock, now = self.context.clock, self.page.evaluate("Date.now()") / 1000
        clock.set_fixed_time(now)  # or the moment might have gone by, on a slow machine
        clock.pause_at(now)
        clock.set_system_time(now)

    def waits_for_news(self):
        """Skips to the page's next poll. The phone must have been made with a `clock`."""
        is_slow = self.page.locator("[hx-trigger^='every 30s']").count()
        self.context.clock.fast_forward(SLOW_POLL_MS if is_slow else QUICK_POLL_MS)

    def has_stored(self, match, installed=False):
        self.page.wait_for_function(f"() => localStorage['kit:{match.pk}']")
        if installed:
            self.is_installed()

    def until(self, promise):
        """Waits for the service worker, which fetches dozens of files and so feels latency most."""
        deadline = time.monotonic() + 2 * PATIENCE
        while not self.page.evaluate(promise):
            assert time.monotonic() < deadline, promise
            self.page.wait_for_timeout(50)

    def is_installed(self):
        self.until(IS_INSTALLED)

    def has_in_outbox(self, count):
        self.page.wait_for_function(f"() => {IN_OUTBOX} === {count}", polling=20, timeout=240_000)

    def has_sent_everything(self):
        self.has_in_outbox(0)

    def open(self, path):
        self.page.goto(self.site + path)

    def sign_in(self, account):
        self.page.goto(new_link(account, self.site))
        self.tap("Sign in")

    def open_as(self, account, path="/me/"):
        """For a phone that signed in on an earlier night."""
        cookies = signed_in(account).cookies.values()
        self.context.add_cookies(
            [{"name": c.key, "value": c.value, "url": self.site} for c in cookies]
        )
        self.open(path)

    def tap(self, name, within=None, exact=True):
        scope = self.page.locator(within) if within else self.page
        button, link = (scope.get_by_role(r, name=name, exact=exact) for r in ("button", "link"))
        self.press(button.or_(link))

    def tap_text(self, words):
        self.press(self.page.get_by_text(words, exact=True))

    def press(self, target):
        target.click()
        self.taps += 1
        if self.scripts:
            self.page.wait_for_function(f"() => {IS_AT_REST}", polling=10)
        else:
            self.page.wait_for_load_state()

    def type_number(self, number):
        for digit in str(number):
            self.tap(digit)

    def fill_each(self, boxes, digits):
        for place, digit in enumerate(digits):
            self.page.locator(boxes).nth(place).fill(digit)

    def sees(self, words, within="main"):
        self.page.locator(within).get_by_text(words).filter(visible=True).first.wait_for()

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(selector).all_inner_texts()]

    def scores(self):
        return [int(score) for score in self.texts(".scoreboard strong")]
