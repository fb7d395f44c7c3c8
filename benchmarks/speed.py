"""Every page's cost beside a bare view's, in CPU time. docs/performance.md has the method.

python -m benchmarks.speed [--only NAME ...]
"""

import argparse
import re
import sys
from collections import defaultdict
from statistics import median_low

from benchmarks.phones import Captain, Phone, Watcher
from benchmarks.servers import machine, serving

BARE = "bare view"
BUDGETS = {
    "table page, nothing changed": 3,
    "poll with nothing new": 3,
    "table page, first view after a result": 30,
    "saving a hand, durably, with its reply": 40,
}
UNCHANGED, POLL, CHANGED, HAND = BUDGETS
MATCH_POLL, GAME_POLL = "match page's poll", "captain's poll"
MATCH_CHANGED = "match page, after a hand"
PAGE_BUDGET = 100
LEEWAY = 4 / 3  # plain code is worth a third more than its budget
GROWTH = 1.5  # how much faster than a page's size its time may grow, which allows for noise
NOISE = 2  # bare views, or about a millisecond. A page that takes only this much longer is level

PIPS, HANDS_A_GAME = 12, 16  # it ends at 96 all, in a game to 100
WARM_UP = 4
ROUNDS = {"usual": 28, "large": 6}
PAGE_ROUNDS = 3  # after the view that finds who may see the page
REPEATS = 5  # of each quick request, in a round
SLOW = 0.25  # seconds. A slower download is timed once at each size

# Any other address that gives no page is reported, and fails the run.
LEFT_OUT = {
    "it leads on to another page": "my-home set-up favicon",
    "its address holds a secret": "sign-in mark night-link",
    "it is for a site with no league yet, or the demo": """
        start-league load-league claim-site demo-role delete-demo""",
    "it is the host's": "host host-new-league host-secretary host-recovery-file",
    "it copies all the data": "download-league host-backup",
    "it shows one file that was sent": "card-photo import-preview import-again",
    "it is one game, outside any league": """
        table-game table-rules share-game play-again
        watch watch-rules watch-replay watch-move-log""",
}
is_file = re.compile(r"\.\w+$").search
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


class Trial:
    """One server, and what each request has cost it."""

    def __init__(self, site, shape):
        self.site, self.shape, self.samples = site, shape, site.samples()
        *cards, typed = site.leagues[0]
        self.table, self.cards = typed["table"], cards
        self.reporter = Captain(site.port, typed)
        self.reporter.type_result()
        self.reporter.send_card()
        self.phone = Phone(site.port)
        self.visitors = [
            self.phone,
            Phone(site.port, cards[0]["captains"][0]),
            Phone(site.port, typed["secretary"]),
        ]
        self.seconds, self.counts, self.size = defaultdict(list), defaultdict(list), {}
        self.slow = None

    def measure(self, name, ask):
        before = self.site.cpu_seconds()
        answer = ask()
        self.seconds[name].append(self.site.cpu_seconds() - before)
        self.size[name] = len(answer.content)
        self.counts[name].append(answer.queries)
        return answer

    def match_night(self):
        """The requests that a match night is made of."""
        port, phone = self.site.port, self.phone
        for number in range(WARM_UP + ROUNDS[self.shape]):
            if number == WARM_UP:
                self.seconds.clear()
                self.counts.clear()
            if number % HANDS_A_GAME == 0:
                card = self.cards[number // HANDS_A_GAME]
                scorer, table = Captain(port, card), Watcher(port, self.table)
                match, game = Watcher(port, card["match"]), Watcher(port, "", card["captains"][0])
                match.look()
            game.next = self.measure(HAND, lambda each=scorer: each.save_hand(PIPS)).poll
            before = phone.get(self.table).text
            self.reporter.type_result()
            after = self.measure(CHANGED, lambda: phone.get(self.table)).expect(200)
            assert points(after.text) != points(before), "The result did not reach the table."
            table.next = after.poll
            self.measure(MATCH_CHANGED, match.look).expect(200)
            for _ in range(REPEATS):
                self.measure(UNCHANGED, lambda: phone.get(self.table)).expect(200)
                for name, watcher in ((POLL, table), (MATCH_POLL, match), (GAME_POLL, game)):
                    self.measure(name, watcher.look).expect(204)
                self.measure(BARE, lambda: phone.get("/bare")).expect(200)

    def every_page(self, only, slow=None):
        """Each page's first view after a result. Gives why any could not be measured.

        The downloads that were `slow` at the usual size are timed once.
        """
        left_out = {name for names in LEFT_OUT.values() for name in names.split()}
        pages, missing = {}, {}
        self.reporter.type_result()
        for name, route in self.site.routes():
            if name in left_out or (only and name not in only):
                continue
            # A part with no sample is tried as 1, which shows if the address only takes a form.
            values = defaultdict(lambda: 1, self.samples["usual"] | self.samples.get(name, {}))
            path = PARAMETER.sub(r"{\1}", route).format_map(values) + values.get("query", "")
            if name in pages:  # the same page at a second address
                continue
            for visitor in self.visitors:  # the first who may see it
                visitor.hang_up()
                status = self.measure(name, lambda v=visitor, p=path: v.get(p)).status
                if status == 200:
                    pages[name] = visitor, path
                    missing.pop(name, None)  # its other address gave no page
                    del self.seconds[name][:-1], self.counts[name][:-1]  # those turned away
                    break
            else:
                if status != 405:  # or it only takes a form
                    missing[name] = f"{path} gave {status}; see seeding.samples"
        if slow is None:
            slow = {
                n for n, (_, path) in pages.items() if is_file(path) and self.seconds[n][0] > SLOW
            }
        self.slow, quick = slow, {name: page for name, page in pages.items() if name not in slow}
        for _ in range(PAGE_ROUNDS):
            for phone in (self.reporter, *self.visitors):
                phone.hang_up()  # the server may have, while it was idle
            self.reporter.type_result()
            for name, (visitor, path) in quick.items():
                self.measure(name, lambda v=visitor, p=path: v.get(p)).expect(200)
                self.measure(BARE, lambda: self.phone.get("/bare"))
        self.pages = {name: path for name, (_, path) in pages.items()}
        return missing

    def milliseconds(self, name):
        return median_low(self.seconds[name]) * 1000  # so a first use of a template is left out

    def queries(self, name):
        """The usual number. Now and then a view has one more, to look up the season."""
        return median_low(self.counts[name])

    def ratio(self, name):
        return self.milliseconds(name) / self.milliseconds(BARE)


def points(page):
    return re.findall(r'<td class="points">.*?</td>', page, re.DOTALL)


def report(one, ten, budgets):
    """Prints a table, and gives what was missed."""
    print("| | CPU ms | × bare | Budget | Queries | Ten times: time | Size | Queries |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    missed = []
    for name, budget in budgets.items():
        milliseconds, ratio, queries = one.milliseconds(name), one.ratio(name), one.queries(name)
        row = f"| {name} | {milliseconds:.2f} | {ratio:.1f} | {budget or ''} | {queries} |"
        if budget and ratio > budget * (LEEWAY if name in BUDGETS else 1):
            missed.append(f"{name}: {ratio:.0f} times the bare view")
        if name not in ten.size:  # `every_page` has said why
            continue
        growth = ten.ratio(name) / ratio
        shows = max(ten.size[name], 1) / max(one.size[name], 1)
        print(f"{row} × {growth:.1f} | × {shows:.1f} | {ten.queries(name)} |")
        if growth > GROWTH * max(shows, 1) and ten.ratio(name) - ratio > NOISE:
            missed.append(f"{name}: takes {growth:.1f} times as long to show {shows:.1f}")
        if ten.queries(name) > one.queries(name):
            missed.append(f"{name}: {one.queries(name)} queries become {ten.queries(name)}")
    print()
    return missed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--port", type=int, default=8320)
    parser.add_argument("--only", nargs="+", metavar="NAME", help="pages, as urls.py names them")
    asked = parser.parse_args()
    trials, missing = [], {}
    for shape in ("usual", "large"):
        with serving(shape, asked.port, workers=1) as site:
            trials.append(trial := Trial(site, shape))
            if not asked.only:
                trial.match_night()
            missing |= trial.every_page(asked.only, trials[0].slow)
    one, ten = trials
    print(f"{machine()}\n")
    night = {BARE: None, **BUDGETS, MATCH_POLL: None, GAME_POLL: None, MATCH_CHANGED: None}
    missed = [] if asked.only else report(one, ten, night)
    pages = sorted(one.pages, key=one.ratio, reverse=True)
    # A download has no budget, but must grow in step.
    missed += report(one, ten, {n: None if is_file(one.pages[n]) else PAGE_BUDGET for n in pages})
    missed += [f"{name}: not measured, as {why}" for name, why in missing.items()]
    if missed:
        sys.exit("\n".join(["Missed:", *missed]))


if __name__ == "__main__":
    main()
