"""Any names, made fit for a log."""

import re
import unicodedata
from collections.abc import Sequence

from scoring.referee.moves import MEXICAN, OWN
from scoring.text import name_key

LONGEST_NAME = 100
_ROOM_FOR_A_NUMBER = 20
_LIKE_A_MOVE = re.compile(r" ?\[| (?:[0-9]|(?:holds|draws|left|turns)\b)")


def log_names(names: Sequence[str]) -> tuple[str, ...]:
    """The names without the log's own punctuation, and numbered where they could be confused."""
    tidy = [_tidied(name) or f"Player {seat}" for seat, name in enumerate(names, 1)]
    while clashing := _clashing(tidy):
        for seat in clashing:
            tidy[seat] = f"{tidy[seat]} ({seat + 1})"
    return tuple(tidy)


def _tidied(name: str) -> str:
    kept = "".join(char if char.isprintable() and char not in ",#:" else " " for char in name)
    words = " ".join(unicodedata.normalize("NFC", kept).split())
    return words[: LONGEST_NAME - _ROOM_FOR_A_NUMBER].rstrip()


def _clashing(names: Sequence[str]) -> list[int]:
    """The seats whose name is another's, or with a move after it could read as another's."""
    keys = [name_key(name) for name in names]
    return [
        seat
        for seat, key in enumerate(keys)
        if keys.count(key) > 1
        or key in (OWN, MEXICAN)
        or any(other.startswith(key) and _LIKE_A_MOVE.match(other, len(key)) for other in keys)
    ]
