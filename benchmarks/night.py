"""The busiest night: phones poll as their pages tell them to, while captains enter hands.

python -m benchmarks.night [--disturbed] [--phones N]
"""

import argparse
import gc
import os
import re
import resource
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import cycle, islice, permutations
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

from benchmarks.phones import BLOCK_GAME, CSRF, PATIENCE, Captain, Phone, Watcher, WrongAnswer
from benchmarks.servers import machine, serving, stolen_seconds

HAND_EVERY = 5  # seconds
QUIET_MS, DISTURBED_MS, MOST_MB = 100, 250, 400
PHOTO_BYTES = 2_000_000
DOWNLOADS = 20
FILES = ("season.xlsx", "move-logs.zip", "averages.csv", "results.csv")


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
        screen.next, screen.every = reply.poll, reply.poll_seconds


def stall_upload(site, card):
    phone = Phone(site.port, card["captains"][1])
    kind = {"Content-Type": "multipart/form-data; boundary=x", "X-CSRFToken": CSRF}
    head = phone.request("POST", f"{card['card']}photos/", kind | {"Content-Length": PHOTO_BYTES})
    phone.send(head + bytes(PHOTO_BYTES // 2))
    return phone


def visit(site, path, form=None, session=""):
    """A request that may be slow, with a long answer. Gives its body, or where it leads."""
    headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=5 * PATIENCE)) as link:
        link.request("POST" if form else "GET", path, form and urlencode(form), headers)
        answer = link.getresponse()
        body = answer.read().decode(errors="replace")
    if answer.status != (302 if form else 200):
        raise WrongAnswer(f"{path} gave {answer.status}: {body.partition('<main')[2][:600]}")
    return answer.headers.get("Location", body)


def value_of(name, page):
    if not (found := re.search(rf'name="{name}" value="([^"]*)"', page)):
        raise WrongAnswer(f"No {name} to send in: {page.partition('<main')[2][:2000]}")
    return {name: found[1]}


def download(site):
    """All at once, from five leagues, each with a query that the site does not know."""
    seasons = cycle(league[0]["season"] for league in site.leagues[:5])
    files = zip(range(DOWNLOADS), seasons, cycle(FILES), strict=False)
    with ThreadPoolExecutor(DOWNLOADS) as visitors:
        paths = [f"{season}downloads/{file}?n={n}" for n, season, file in files]
        list(visitors.map(partial(visit, site), paths))


def import_a_division(site):
    """380 results between 20 new teams, pasted, previewed and saved."""
    card = site.leagues[1][0]
    teams = [f"{colour} {beast}" for colour in ("Red", "Blue", "White", "Golden")
             for beast in ("Lion", "Hart", "Dragon", "Eagle", "Boar")]  # fmt: skip
    rows = [f"Division 2,{home},{away},3,2,1,3" for home, away in permutations(teams, 2)]
    header = "division,home,away,darts_home,darts_away,doms_home,doms_away"
    ask = partial(visit, site, session=card["secretary"])
    preview = ask(f"{card['office']}import/", {"pasted": "\n".join([header, *rows])})
    ask(preview, value_of("version", ask(preview)))
    if "Golden Boar" not in visit(site, f"{card['season']}downloads/results.csv"):
        raise WrongAnswer("The import was not saved.")


def change_the_rules(site):
    """See the effect of giving points for legs, and then give them."""
    card = site.leagues[0][0]
    ask = partial(visit, site, f"{card['office']}rules/check/", session=card["secretary"])
    ask(value_of("seen", ask()))


def run_night(site, asked):
    cards = tonights_cards(site, asked.cards)
    phones = watchers(site, cards, asked.phones)
    screens = {phone.headers.get("Cookie"): phone for phone in phones}
    captains = [Captain(site.port, card) for card in cards]
    hands = [partial(score, each, screens.get(each.headers["Cookie"])) for each in captains]
    for begin in hands:  # over the evening, not all at once
        begin()
    for phone in phones:
        phone.look()
        phone.hang_up()  # as its first poll with nothing new would have done
    uploads = [stall_upload(site, card) for card in islice(cycle(cards), asked.stalled)]
    polls, saves, errors, refused, disturbances, rng = [], [], [], [], {}, Random(1)
    ready = threading.Event()

    def keep_asking(ask, every, phase, times, failures):
        """Timed from when it was due, so that a slow answer cannot hide those behind it."""
        ready.wait()
        due = start + phase * every()
        while due < start + asked.seconds:
            time.sleep(max(due - time.perf_counter(), 0))
            try:
                ask()
            except Exception as error:
                failures.append(error)
            times.append((time.perf_counter() - due) * 1000)
            due += every()

    def disturb(action):
        ready.wait()
        time.sleep(start + asked.seconds / 4 - time.perf_counter())
        try:
            action(site)
        except Exception as error:
            errors.append(error)
        disturbances[action.__name__] = time.perf_counter() - start - asked.seconds / 4

    jobs = [
        *(
            partial(keep_asking, p.look, lambda p=p: p.every, rng.random(), polls, errors)
            for p in phones
        ),
        *(partial(keep_asking, h, lambda: HAND_EVERY, rng.random(), saves, refused) for h in hands),
        *(
            partial(disturb, action)
            for action in (download, import_a_division, change_the_rules) * asked.disturbed
        ),
    ]
    threads = [threading.Thread(target=job, daemon=True) for job in jobs]
    for thread in threads:
        thread.start()
    gc.freeze()  # or a collection in this process would be timed as a slow answer
    cpu, own, stolen = site.cpu_seconds(), time.process_time(), stolen_seconds()
    start = time.perf_counter() + 2  # time for every thread to wake, and go back to sleep
    ready.set()
    peak = site.megabytes()
    for thread in threads:
        while thread.is_alive():
            thread.join(1)
            peak = max(peak, site.megabytes()) if thread.is_alive() else peak
    lasted = time.perf_counter() - start
    cpu = (site.cpu_seconds() - cpu) / lasted
    own = (time.process_time() - own) / lasted
    stolen = (stolen_seconds() - stolen) / lasted / os.cpu_count()
    for phone in (*phones, *uploads):
        phone.hang_up()

    errors += site.errors().splitlines()
    times = polls + saves
    slow, slow_save = (quantiles(each, n=100, method="inclusive")[-1] for each in (times, saves))
    figures = {
        "Phones": f"{len(phones):,}",
        "Answers": f"{len(times):,}",
        "Saves refused": f"{len(refused)} of {len(saves)}",
        "Other errors": len(errors),
        "Median ms": f"{median(times):.0f}",
        "99% within": f"{slow:.0f}",
        "99% of saves": f"{slow_save:.0f}",
        "Slowest": f"{max(times):.0f}",
        "MB": f"{peak:.0f}",
        "CPU": f"{cpu:.0%}",
        "Phones' CPU": f"{own:.0%}",
        "Stolen": f"{stolen:.0%}",
    }
    for row in (figures, ["--:"] * len(figures), figures.values()):
        print("|", " | ".join(map(str, row)), "|")
    quick = sum(phone.every == phones[0].every for phone in phones)
    print(f"\n{quick:,} of the phones polled every {phones[0].every} s. It lasted {lasted:.0f} s.")
    for name, seconds in disturbances.items():
        print(f"{name.replace('_', ' ').capitalize()}: {seconds:.1f} s")
    for error in (refused + errors)[:5]:
        print(repr(error), file=sys.stderr)
    aim = DISTURBED_MS if asked.disturbed else QUIET_MS
    if refused or errors or slow > aim or peak >= MOST_MB:
        sys.exit(f"\nWanted no error, 99% within {aim} ms, and under {MOST_MB} MB.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--port", type=int, default=8322)
    add("--phones", type=int, default=1000)
    add("--cards", type=int, default=50, help="up to 100")
    add("--seconds", type=int, default=45, help="up to 900")
    add("--workers", type=int, help="default: as for serve")
    add("--stalled", type=int, default=0, help="photos that stop half-way")
    add("--disturbed", action="store_true", help="20 downloads, an import and a change of rules")
    add("--full", action="store_true", help="whole seasons of stored cards; slow to make")
    asked = parser.parse_args()
    if not (asked.phones > 0 and 2 <= asked.cards <= 100 and HAND_EVERY <= asked.seconds <= 900):
        parser.error(f"it needs a phone, 2 to 100 cards and {HAND_EVERY} to 900 seconds")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(asked.phones + 1024, most_files), most_files))

    with serving("tenfold" if asked.full else "quick", asked.port, asked.workers) as site:
        print(f"{machine()}; {asked.cards} cards for {asked.seconds} s\n")
        run_night(site, asked)


if __name__ == "__main__":
    main()
