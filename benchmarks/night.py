"""The busiest night, and the same with uploads stalled half-way.

python -m benchmarks.night
"""

import argparse
import os
import resource
import sys
import threading
import time
from functools import partial
from itertools import cycle, islice
from random import Random
from statistics import median, quantiles

from benchmarks.phones import BLOCK_GAME, CSRF, Captain, Phone, Watcher, WrongAnswer
from benchmarks.servers import machine, serving, stolen_seconds

EVERY = 5  # seconds
SLOWEST_MS, MOST_MB = 250, 250
PHOTO_BYTES = 2_000_000


def tonights_cards(site, count):
    """Spread evenly over the leagues."""
    return [card for same in zip(*site.leagues, strict=True) for card in same][:count]


def watchers(site, cards, count):
    """Both captains of a card have its game open. The rest share the table and the match page."""
    captains = [
        Watcher(site.port, f"{card['card']}games/{BLOCK_GAME}/", session)
        for card in cards
        for session in card["captains"]
    ]
    pages = cycle([card[page] for card in cards for page in ("table", "match")])
    public = (Watcher(site.port, page) for page in islice(pages, count))
    return [*captains, *public][:count]


def score(captain, screen):
    """The reply is the captain's new screen, so their own poll has nothing more to fetch."""
    reply = captain.save_hand(pips=1)
    if screen:
        screen.next = reply.poll


def stall_upload(site, card):
    phone = Phone(site.port, card["captains"][1])
    kind = {"Content-Type": "multipart/form-data; boundary=x", "X-CSRFToken": CSRF}
    head = phone.request("POST", f"{card['card']}photos/", kind | {"Content-Length": PHOTO_BYTES})
    phone.send(head + bytes(PHOTO_BYTES // 2))
    return phone


def run_night(site, asked, stalled):
    cards = tonights_cards(site, asked.cards)
    phones = watchers(site, cards, asked.phones)
    screens = {phone.headers.get("Cookie"): phone for phone in phones}
    captains = [Captain(site.port, card) for card in cards]
    hands = [partial(score, each, screens.get(each.headers["Cookie"])) for each in captains]
    for begin in [*hands, *(phone.look for phone in phones)]:  # over the evening, not all at once
        begin()
    uploads = [stall_upload(site, card) for card in islice(cycle(cards), stalled)]
    times, errors, rng = [], [], Random(1)

    def keep_asking(ask, first):
        """Timed from when it was due, so that a slow answer cannot hide those behind it."""
        for turn in range(asked.seconds // EVERY):
            due = first + turn * EVERY
            time.sleep(max(due - time.perf_counter(), 0))
            try:
                ask()
            except (OSError, WrongAnswer) as error:
                errors.append(error)
            times.append((time.perf_counter() - due) * 1000)

    cpu, stolen, start = site.usage()["cpu"], stolen_seconds(), time.perf_counter() + 2
    threads = [
        threading.Thread(target=keep_asking, args=(ask, start + rng.uniform(0, EVERY)), daemon=True)
        for ask in [*(phone.look for phone in phones), *hands]
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    used, lasted = site.usage(), time.perf_counter() - start
    stolen = (stolen_seconds() - stolen) / lasted / os.cpu_count()
    for phone in (*phones, *uploads):
        phone.hang_up()

    errors += site.errors().splitlines()
    slow = quantiles(times, n=100)[-1]
    print(
        f"| {stalled} | {len(times):,} | {len(errors)} | {median(times):.0f} | {slow:.0f} "
        f"| {max(times):.0f} | {used['peak']:.0f} | {(used['cpu'] - cpu) / lasted:.0%} "
        f"| {stolen:.0%} |"
    )
    for error in errors[:5]:
        print(repr(error), file=sys.stderr)
    return not errors and slow <= SLOWEST_MS and used["peak"] < MOST_MB


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--port", type=int, default=8322)
    parser.add_argument("--phones", type=int, default=1000)
    parser.add_argument("--cards", type=int, default=50, help="up to 100")
    parser.add_argument("--seconds", type=int, default=120, help="up to 900")
    parser.add_argument("--stalled", type=int, nargs="+", default=[0, 20], help="a run for each")
    asked = parser.parse_args()
    if not (asked.phones > 0 and 1 <= asked.cards <= 100 and EVERY <= asked.seconds <= 900):
        parser.error(f"it needs a phone, 1 to 100 cards and {EVERY} to 900 seconds")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(asked.phones + 1024, most_files), most_files))

    print(f"{machine()}; {asked.phones:,} phones and {asked.cards} cards for {asked.seconds} s\n")
    print("| Stalled | Answers | Errors | Median ms | 99% within | Slowest | MB | CPU | Stolen |")
    print("|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
    passed = True
    for stalled in asked.stalled:
        with serving("tenfold", asked.port) as site:
            passed &= run_night(site, asked, stalled)
    if not passed:
        sys.exit(f"\nWanted no error, 99% within {SLOWEST_MS} ms, and under {MOST_MB} MB.")


if __name__ == "__main__":
    main()
