"""Runs the fuzz target under atheris, with a corpus folder and any flags for libFuzzer."""

import sys
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["scoring"]):
    from tests.scoring.fuzzing import check_log, seed_logs, spoiled


def mutate(data, most_bytes, seed):
    return spoiled(data, seed)[:most_bytes] if seed % 2 else atheris.Mutate(data, most_bytes)


def main():
    corpus = Path(sys.argv[1])
    corpus.mkdir(parents=True, exist_ok=True)
    for number, log in enumerate(seed_logs(Random(1))):
        (corpus / f"seed-{number}.dom").write_bytes(log)
    atheris.Setup(sys.argv, check_log, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
