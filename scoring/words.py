"""Helpers for the English in messages, and for comparing names."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches


def counted(number: int, noun: str) -> str:
    """Returns a number with its noun, such as "1 leg" or "3 legs"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(things: Iterable[object], last: str = "and") -> str:
    """Joins things as in a sentence, such as "1, 2 and 3"."""
    *most, final = [str(thing) for thing in things]
    return f"{', '.join(most)} {last} {final}" if most else final


def dashed(scores: Iterable[int]) -> str:
    """Returns scores as they are written, such as "61–48"."""
    return "–".join(map(str, scores))


def quoted(text: str) -> str:
    """Returns typed text in quotation marks, cut short so that it cannot swamp a message."""
    return f'"{text}"' if len(text) <= 40 else f'"{text[:40]}…"'


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Returns a hint that names the nearest known word, or lists them all if none is near."""
    spellings = {word.casefold(): word for word in known}
    if nearest := get_close_matches(typed[:40].casefold(), spellings, n=1):
        return f'did you mean "{spellings[nearest[0]]}"?'
    return f"use {listed(spellings.values(), 'or')}"


def name_key(name: str) -> str:
    """Returns a key for comparing names that ignores case, spacing and the kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())
