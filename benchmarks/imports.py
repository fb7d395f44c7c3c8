"""Import 2,000 results and then 20,000, each into an empty database in a process of its own.

With --cards, it imports a division's season of cards instead, game by game.

python -m benchmarks.imports [--xlsx | --cards]
"""

import argparse
import csv
import datetime as dt
import os
import platform
import subprocess
import sys
import tempfile
from itertools import count, islice, permutations
from pathlib import Path
from random import Random

import openpyxl

SIZES = (2_000, 20_000)
TEAMS_IN_A_DIVISION = 20
CARDS = 380
HEADER = ("date", "division", "home", "away", "darts", "doms")
MANAGE = Path(__file__).resolve().parents[1] / "manage.py"


def results():
    """Home and away in one division after another, so that teams grow in step with the rows."""
    rng = Random(1)
    for division in count(1):
        teams = [f"Legion {division * 100 + number}" for number in range(TEAMS_IN_A_DIVISION)]
        for home, away in permutations(teams, 2):
            date = dt.date(2024, 9, 1) + dt.timedelta(days=rng.randrange(250))
            darts, doms = rng.randint(0, 7), rng.randint(0, 5)
            yield date, division, home, away, f"{darts}-{7 - darts}", f"{doms}-{5 - doms}"


def write(path, size):
    rows = [HEADER, *islice(results(), size)]
    if path.suffix == ".csv":
        with path.open("w", newline="") as stream:
            csv.writer(stream).writerows(rows)
        return
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Results")
    for row in rows:
        sheet.append(row)
    book.save(path)


def write_cards(path, size):
    """Nine games each, between squads of six."""
    rng, names = Random(1), ["Ann Ash", "Bob Beech", "Cy Cedar", "Di Dean", "Ed Elm", "Flo Fir"]
    with path.open("w", newline="") as stream:
        rows = csv.writer(stream)
        rows.writerow(["date", "home", "away", "home player", "away player", "winner"])
        for date, _, home, away, *_ in islice(results(), size):
            for seats in (1, 1, 1, 1, 1, 1, 2, 2, 2):
                players = (" & ".join(rng.sample(names, seats)) for _ in range(2))
                rows.writerow([date, home, away, *players, rng.choice("HA")])


def time_cards():
    with tempfile.TemporaryDirectory() as folder:
        data, one, many = Path(folder), Path(folder, "a.csv"), Path(folder, "b.csv")
        write_cards(one, 1)
        write_cards(many, CARDS)
        times = [
            run(data, path, league, "--card=fives-close-loss")[0]
            for path, league in ((one, "Makes the database"), (one, "Start-up"), (many, "Large"))
        ]
    print(f"{CARDS} cards took {(times[2] - times[1]) / CARDS:.3f} CPU s each, less start-up.")


def run(data, path, league, *flags):
    """The command's CPU seconds and its peak memory in MB."""
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    process = subprocess.Popen(
        [
            sys.executable,
            MANAGE,
            "import_results",
            path,
            "--league",
            league,
            "--season",
            "2024-25",
            *flags,
        ],
        env=environment | {"CHIPOUT_DATA": str(data)},
        stdout=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The import failed.")
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--xlsx", action="store_true", help="a workbook, in place of CSV")
    parser.add_argument("--cards", action="store_true", help="cards game by game")
    options = parser.parse_args()
    if options.cards:
        time_cards()
        return
    suffix = ".xlsx" if options.xlsx else ".csv"
    print(f"Python {platform.python_version()} on {platform.machine()}, SQLite, {suffix}")
    print("results  CPU seconds  less start-up  repeated  peak MB")
    timings = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            data, one, many = Path(folder), *(Path(folder, name + suffix) for name in "ab")
            write(one, 1)
            write(many, size)
            run(data, one, "Makes the database")
            start_up, _ = run(data, one, "Start-up")
            (first, memory), (again, more) = (run(data, many, "Large") for _ in range(2))
        timings.append((first, first - start_up))
        times = f"{first:11.1f}  {first - start_up:13.1f}  {again:8.1f}"
        print(f"{size:7,}  {times}  {max(memory, more):7.0f}")
    whole, net = (large / small for small, large in zip(*timings, strict=True))
    print(f"Ten times the rows took {whole:.1f} times as long, or {net:.1f} without start-up.")


if __name__ == "__main__":
    main()
