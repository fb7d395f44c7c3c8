from league.access.operations import new_link
from tests.browser.network import PATIENCE
from tests.builders import signed_in

REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
  reportError(new Error(`The page's policy blocked ${event.blockedURI}`)))"""
UNTIL_INSTALLED = """async (seconds) => {
  for (let tries = 0; tries < seconds * 20; tries += 1) {
    const page = await caches.match("/cards/no-signal/", { ignoreVary: true });
    if (page && navigator.serviceWorker.controller) return;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error("The service worker did not install");
}"""
IS_AT_REST = """() => document.readyState === "complete"
  && !document.querySelector(".htmx-request:not([hx-trigger]), .htmx-settling")"""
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

    def waits_for_news(self):
        """Skips to the page's next poll. The phone must have been made with a `clock`."""
        is_slow = self.page.locator("[hx-trigger^='every 30s']").count()
        self.context.clock.fast_forward(SLOW_POLL_MS if is_slow else QUICK_POLL_MS)

    def has_stored(self, match, installed=False):
        self.page.wait_for_function(f"() => localStorage['kit:{match.pk}']")
        if installed:
            self.is_installed()

    def is_installed(self):
        """The worker fetches dozens of files, a few at a time, so it feels any latency most."""
        self.page.evaluate(UNTIL_INSTALLED, 2 * PATIENCE)

    def has_in_outbox(self, count):
        entries = "Object.keys(localStorage).filter((key) => key.startsWith('outbox:'))"
        self.page.wait_for_function(
            f"() => {entries}.length === {count}", polling=20, timeout=240_000
        )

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
            self.page.wait_for_function(IS_AT_REST, polling=10)
        else:
            self.page.wait_for_load_state()

    def type_number(self, number):
        for digit in str(number):
            self.tap(digit)

    def sees(self, words, within="main"):
        self.page.locator(within).get_by_text(words).filter(visible=True).first.wait_for()

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(selector).all_inner_texts()]

    def scores(self):
        return [int(score) for score in self.texts(".scoreboard strong")]
