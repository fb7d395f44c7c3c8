"""Kill the server with SIGKILL while ten cards are being written, again and again.

python -m benchmarks.kills
"""

import argparse
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

from benchmarks.phones import BLOCK_GAME, Captain
from benchmarks.servers import machine, manage, serving

MOST_HANDS = 190  # of one pip each, in a game to 100
HANDS = f"""SELECT id FROM play_entry WHERE game_id =
    (SELECT game_id FROM cards_cardgame WHERE card_id = ? AND number = {BLOCK_GAME})"""
RESULTS = "SELECT id FROM cards_cardentry WHERE card_id = ?"
BEHIND_THEIR_LOGS = """SELECT count(*) FROM play_game WHERE head IS NOT
    (SELECT id FROM play_entry WHERE game_id = play_game.id ORDER BY number DESC LIMIT 1)"""


class Writer(Captain):
    """Enters hands as fast as they are taken or, on a card that is sent, changes its result."""

    def __init__(self, port, card, sent=False):
        super().__init__(port, card)
        self.sent, self.log = sent, RESULTS if sent else HANDS
        if sent:
            self.write()
            self.send_card()

    def write(self):
        made = len(self.acknowledged)
        if self.sent:
            self.type_result()
        elif made >= MOST_HANDS and made % 2 == 0:
            self.enter(f"games/{BLOCK_GAME}/", {"pad": "undo"})
        else:
            self.save_hand(pips=1)

    def write_until_cut_off(self):
        with suppress(OSError):
            while True:
                self.write()

    def stored(self, database):
        card = self.card.split("/")[-2]
        return [id for (id,) in database.execute(f"{self.log} ORDER BY number", [card])]


def opened(site):
    address = (site.folder / "chipout.sqlite3").as_uri()
    return closing(sqlite3.connect(f"{address}?mode=ro", uri=True))


def acknowledged(writers):
    return sum(len(writer.acknowledged) for writer in writers)


def kill_during_writes(site, writers, delay):
    warm = acknowledged(writers) + len(writers)
    with ThreadPoolExecutor(len(writers)) as pool:
        jobs = [pool.submit(writer.write_until_cut_off) for writer in writers]
        while acknowledged(writers) < warm and not any(job.done() for job in jobs):
            time.sleep(0.01)
        time.sleep(delay)
        site.kill()
    for job in jobs:
        job.result()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--port", type=int, default=8323)
    parser.add_argument("--kills", type=int, default=50)
    asked, rng = parser.parse_args(), Random(1)
    with serving("quick", asked.port) as site:
        *cards, typed = site.leagues[0]
        writers = [*(Writer(site.port, card) for card in cards), Writer(site.port, typed, True)]
        lost, unanswered, half_saved = set(), set(), 0
        for _ in range(asked.kills):
            kill_during_writes(site, writers, rng.uniform(0, 0.3))
            site.start()
            with opened(site) as database:
                # Now, as the next entry would rebuild its game and hide this.
                half_saved += database.execute(BEHIND_THEIR_LOGS).fetchone()[0]
                for writer in writers:
                    stored = set(writer.stored(database))
                    lost |= {id.hex for id in writer.acknowledged} - stored
                    unanswered |= {writer.waiting["id"].hex} & stored
        checking = manage(site.folder, "check_totals", stdout=subprocess.PIPE)
        report = checking.communicate()[0]

        for writer in writers:
            writer.write()
        with opened(site) as database:
            extra = sum(len(w.stored(database)) for w in writers) - acknowledged(writers)
            extra += database.execute("SELECT count(*) FROM cards_aside").fetchone()[0]
            [integrity] = database.execute("PRAGMA integrity_check").fetchone()
        errors = site.errors()

    totals = "wrong" if checking.returncode or half_saved else "right"
    print(f"{machine()}\n")
    print("| Kills | Acknowledged | Stored but unanswered | Lost | Twice | Totals | Integrity |")
    print("|--:|--:|--:|--:|--:|---|---|")
    print(
        f"| {asked.kills} | {acknowledged(writers):,} | {len(unanswered)} | {len(lost)} | {extra} "
        f"| {totals} | {integrity} |"
    )
    if lost or extra or errors or totals != "right" or integrity != "ok":
        sys.exit(f"\nFailed.\n{report}{errors}")


if __name__ == "__main__":
    main()
