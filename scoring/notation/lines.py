"""A log cut into the lines that say something."""

import re
import unicodedata
from typing import NamedTuple

from scoring.errors import UnreadableError

LARGEST_LOG = 1_000_000  # bytes
_LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
# Messaging apps and word processors slip in marks that cannot be seen, and DOS an end-of-file.
_INVISIBLE = re.compile("[\x1a\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class Line(NamedTuple):
    number: int
    text: str  # without its comment, and with single spaces


def check_size(size: int) -> None:
    if size > LARGEST_LOG:
        raise UnreadableError("This is too long for a move log: the limit is 1 MB", 1)


def split_lines(text: str) -> list[Line]:
    check_size(len(text))
    check_size(len(text.encode(errors="replace")))
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    lines = []
    for number, line in enumerate(_LINE_END.split(text), 1):
        if words := line.partition("#")[0].split():
            lines.append(Line(number, " ".join(words)))
    return lines
