"""The pages that matter most, beside a bare view. docs/performance.md has the method.

python -m benchmarks.speed
"""

import argparse
import re
import sys
from collections import defaultdict
from statistics import median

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
GROWTH = 1.5
PIPS, HANDS_A_GAME = 12, 16  # it ends at 96 all, in a game to 100
WARM_UP, MOST_ROUNDS = 16, 128  # nine games in all
REPEATS = 5  # of each quick request, in a round


class Trial:
    """One server, and the times and query counts that it has given."""

    def __init__(self, site):
        self.site = site
        *cards, typed = site.leagues[0]
        self.table = typed["table"]
        self.scorers = [Captain(site.port, card) for card in cards]
        self.reporter = Captain(site.port, typed)
        self.reporter.type_result()
        self.reporter.send_card()
        self.phone, self.watcher = Phone(site.port), Watcher(site.port, self.table)
        self.seconds, self.queries = defaultdict(list), defaultdict(set)

    def round(self, number):
        before = self.phone.get(self.table).text
        self.reporter.type_result()
        after = self.measure(CHANGED, lambda: self.phone.get(self.table).expect(200))
        assert points(after.text) != points(before), "The result did not reach the table."
        self.watcher.next = after.poll
        self.measure(UNCHANGED, lambda: self.phone.get(self.table).expect(200), REPEATS)
        self.measure(POLL, lambda: self.watcher.look().expect(204), REPEATS)
        self.measure(BARE, lambda: self.phone.get("/bare").expect(200), REPEATS)
        self.measure(HAND, lambda: self.scorers[number // HANDS_A_GAME].save_hand(PIPS))

    def measure(self, name, ask, repeats=1):
        queries = self.site.usage()["queries"]
        answers = [ask() for _ in range(repeats)]
        self.queries[name].add((self.site.usage()["queries"] - queries) / repeats)
        self.seconds[name] += [answer.seconds for answer in answers]
        return answers[-1]

    def milliseconds(self, name):
        return median(self.seconds[name]) * 1000

    def ratio(self, name):
        return self.milliseconds(name) / self.milliseconds(BARE)


def points(page):
    return re.findall(r'<td class="points">.*?</td>', page, re.DOTALL)


def span(counts):
    return " to ".join(f"{count:g}" for count in sorted({min(counts), max(counts)}))


def report(one, ten):
    print("| | ms | Times the bare view | Budget | Queries | With ten times the data | Queries |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    missed = []
    for name in (BARE, *BUDGETS):
        growth = ten.milliseconds(name) / one.milliseconds(name)
        print(
            f"| {name} | {one.milliseconds(name):.2f} | {one.ratio(name):.1f} "
            f"| {BUDGETS.get(name, '')} | {span(one.queries[name])} "
            f"| × {growth:.2f} | {span(ten.queries[name])} |"
        )
        if name in BUDGETS and one.ratio(name) > BUDGETS[name]:
            missed.append(name)
        if growth > GROWTH or one.queries[name] != ten.queries[name]:
            missed.append(f"{name}, with ten times the data")
    return missed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--port", type=int, default=8320, help="this and the next are used")
    parser.add_argument("--rounds", type=int, default=MOST_ROUNDS)
    asked = parser.parse_args()
    if not 1 <= asked.rounds <= MOST_ROUNDS:
        parser.error(f"--rounds must be from 1 to {MOST_ROUNDS}")
    with (
        serving("season", asked.port, workers=1) as small,  # which counts its own queries
        serving("tenfold", asked.port + 1, workers=1) as large,
    ):
        trials = Trial(small), Trial(large)
        for number in range(WARM_UP + asked.rounds):
            for trial in trials:
                if number == WARM_UP:
                    trial.seconds.clear()
                    trial.queries.clear()
                trial.round(number)
    print(f"{machine()}; medians of {asked.rounds} rounds\n")
    if missed := report(*trials):
        sys.exit(f"\nOver budget: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
