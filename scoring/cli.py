"""`python -m scoring FILE…`: referee move logs."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from scoring.errors import LogError, UnreadableError
from scoring.notation.lines import LARGEST_LOG, check_size
from scoring.notation.reader import read_log
from scoring.text import decode
from scoring.verdict import score_sheet, verdict


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m scoring", description="Referee and score move logs of dominoes."
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="a move log; - is standard input")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    asked = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # whatever the locale
    refereed = [_report(name, asked.json, titled=len(asked.files) > 1) for name in asked.files]
    return 0 if all(refereed) else 1


def _report(name: str, as_json: bool, titled: bool) -> bool:
    try:
        leg = read_log(_read(name))
    except LogError as error:
        if as_json:
            print(
                json.dumps({"file": name, "error": {"line": error.line, "message": error.reason}})
            )
        else:
            where = name if error.line is None else f"{name}:{error.line}"
            print(f"{where}: {error.reason}", file=sys.stderr)
        return False
    if as_json:
        print(json.dumps({"file": name, **verdict(leg)}))
    else:
        print(f"== {name}\n{score_sheet(leg)}\n" if titled else score_sheet(leg))
    return True


def _read(name: str) -> str:
    try:
        if name == "-":
            data = sys.stdin.buffer.read(LARGEST_LOG + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(LARGEST_LOG + 1)
    except OSError as error:
        raise UnreadableError(f"The file cannot be read: {error.strerror}") from None
    check_size(len(data))
    return decode(data)
