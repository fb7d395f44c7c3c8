"""Runs seasons in a throwaway database: SQLite, or PostgreSQL if DATABASE_URL names one."""

import argparse
import gc
import logging
import os
import sys
from collections import Counter

import django
from django.test.utils import setup_databases, teardown_databases


def main():
    parser = argparse.ArgumentParser("python -m tests.simulator", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the first season's; default 1")
    parser.add_argument("--seasons", type=int, default=1, help="how many; default 1")
    options = parser.parse_args()

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    logging.getLogger("django.request").disabled = True  # the report has the traceback
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        return run(range(options.seed, options.seed + options.seasons))
    finally:
        teardown_databases(databases, verbosity=0)


def run(seeds):
    from tests.simulator import life, site  # only once Django is set up

    gc.freeze()
    gc.set_threshold(20_000)
    ran, failed = Counter(dict.fromkeys(life.STEPS, 0)), []
    for seed in seeds:
        try:
            steps = life.live_a_season(seed)
        except life.Fault as fault:
            print(
                f"{fault}\n\nTo see it again: python -m tests.simulator --seed {seed}", flush=True
            )
            failed.append(seed)
        else:
            print(f"Seed {seed}: {steps.total()} steps", flush=True)
            ran.update(steps)
        site.empty()
    for name, count in sorted(ran.items()):
        print(f"{count:7}  {name.replace('_', ' ')}")
    faults = f"faults in seeds {', '.join(map(str, failed))}" if failed else "no fault"
    print(f"{ran.total():7}  steps in all, and {faults}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
