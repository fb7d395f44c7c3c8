"""Games that other engines played and scored. The files are kept outside the project."""

import json
from pathlib import Path

import pytest

from scoring import LogError, read_log
from scoring.cli import verdict

FOLDER = Path(__file__).resolve().parents[3] / "shared/data/games"
FILES = [
    "all-fives",
    "block-mixed",
    "block-partners-all-pips",
    "block-singles",
    "chicken-foot",
    "draw",
    "examples",
    "faults",
    "fives-and-threes",
    "fives-and-threes-chip-point",
]


def judged(text):
    try:
        return verdict(read_log(text))
    except LogError as error:
        return {"error": {"line": error.line}}


def trimmed(got, like):
    """`got` with only the keys that `like` has."""
    if isinstance(got, dict) and isinstance(like, dict):
        return {key: trimmed(got.get(key), value) for key, value in like.items()}
    if isinstance(got, list) and isinstance(like, list) and len(got) == len(like):
        return [trimmed(*pair) for pair in zip(got, like, strict=True)]
    return got


@pytest.mark.skipif(not FOLDER.is_dir(), reason="needs ../shared/data/games")
@pytest.mark.parametrize("name", FILES)
def test_verdicts_agree_with_other_engines(name):
    lines = (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    for case in map(json.loads, lines):
        assert trimmed(judged(case["log"]), case["expect"]) == case["expect"], case["name"]
