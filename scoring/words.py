"""Helpers for the English in messages, and for comparing names."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(things: Iterable[object], last: str = "and") -> str:
    *most, final = [str(thing) for thing in things]
    return f"{', '.join(most)} {last} {final}" if most else final


def dashed(scores: Iterable[int]) -> str:
    return "–".join(map(str, scores))


def quoted(text: str) -> str:
    """What somebody typed, cut short so that it cannot swamp the message."""
    return f'"{text}"' if len(text) <= 40 else f'"{text[:40]}…"'


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A closing hint: the nearest known word, or all of them when none is near."""
    spellings = {word.casefold(): word for word in known}
    if nearest := get_close_matches(typed[:40].casefold(), spellings, n=1):
        return f'did you mean "{spellings[nearest[0]]}"?'
    return f"use {listed(spellings.values(), 'or')}"


def name_key(name: str) -> str:
    """The same for two typings of a name that differ in case, spacing or kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())
