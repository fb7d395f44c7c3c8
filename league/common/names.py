"""Cleans the text that people type, compares names, and makes slugs from them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Any, Protocol, TypeVar

from django.db.models import F, Lookup, Q, QuerySet
from django.utils.text import slugify

from league.common.errors import Refusal

NAME_LENGTH = 80
SLUG_LENGTH = 90
APOSTROPHES = re.compile("[‘’´`ʼ′]")

_BREAKS = str.maketrans("\x85\u2028\u2029\v\f\x1c\x1d\x1e\x1f", "\n\n\n      ")
_UNSEEN = re.compile(
    "["
    "\x00-\x08\x0e-\x1f\x7f-\x9f"  # controls, except for tabs and line ends
    "\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"  # changes of direction
    "\xad\u200b\u2060-\u2064\u3164\ufeff\uffa0\ufff9-\ufffc"  # blanks and placeholders
    "\ud800-\udfff\ufdd0-\ufdef"  # not characters, and nor are the last two of each plane
    + "".join(chr(plane << 16 | last) for plane in range(17) for last in (0xFFFE, 0xFFFF))
    + "]"
)
# Tags spell out a flag such as England's, after a black flag. Anywhere else they hide text.
_STRAY_TAGS = re.compile("(?<![\U0001f3f4\U000e0000-\U000e007f])[\U000e0000-\U000e007f]+")
# Joiners shape emoji and the scripts from Arabic onwards. Elsewhere they only disguise a name.
_STRAY_JOINERS = re.compile("(?<![\u0600-\U0010ffff])[\u200c\u200d]+")
_NOT_IN_A_KEY = re.compile("[ \u200c\u200d]")

# Short forms that are not simply the start of the name.
FAMILIAR = {
    short: name
    for name, shorts in {
        "andrew": "andy drew",
        "anthony": "tony",
        "catherine": "kate katie kath cathy kathy",
        "david": "dave davy",
        "edward": "ted eddie",
        "elizabeth": "liz beth betty",
        "james": "jim jimmy jamie",
        "john": "jack johnny",
        "margaret": "maggie peggy",
        "michael": "mike mick micky",
        "nicholas": "nick",
        "richard": "dick rick ricky",
        "robert": "bob bobby robbie",
        "stephen": "steve steven",
        "susan": "sue",
        "terence": "terry",
        "thomas": "tom tommy",
        "william": "bill billy",
    }.items()
    for short in shorts.split()
}
CLOSE = 0.8


class Named(Protocol):
    name: Any
    slug: Any


N = TypeVar("N", bound=Named)


def clean_text(text: str) -> str:
    """The text without control characters, direction overrides or invisible padding.

    They would break a workbook, a calendar or a terminal. Tabs and line ends are kept.
    """
    if text.isascii() and text.isprintable():
        return text
    text = _UNSEEN.sub("", text.translate(_BREAKS))
    return _STRAY_JOINERS.sub("", _STRAY_TAGS.sub("", text))


def clean_values(value: Any) -> Any:
    """`clean_text` for each string in a value, however deep in lists and dictionaries."""
    match value:
        case str():
            return clean_text(value)
        case list():
            return [clean_values(item) for item in value]
        case dict():
            return {clean_values(key): clean_values(item) for key, item in value.items()}
    return value


def tidy(name: str) -> str:
    """The name cleaned, on one line with single spaces, and with accents in one standard form."""
    return " ".join(unicodedata.normalize("NFC", clean_text(name)).split())


def name_key(name: str) -> str:
    """What names are compared by. It ignores case, spacing and the kind of apostrophe."""
    return _NOT_IN_A_KEY.sub("", APOSTROPHES.sub("'", tidy(name)).casefold())


def checked_name(name: str, kind: str, longest: int = NAME_LENGTH) -> str:
    name = tidy(name)
    if not name:
        raise Refusal(f"A {kind} needs a name.")
    if len(name) > longest:
        raise Refusal(f"A {kind}'s name can have {longest} characters at most: {name[:30]}…")
    return name


def free_slug(
    name: str, siblings: QuerySet[Any], fallback: str, reserved: Iterable[str] = ()
) -> str:
    """The name's slug, numbered if a sibling has it. `fallback` serves a name with no letters."""
    stem = slugify(name)[:NAME_LENGTH] or fallback
    taken = {*reserved, *siblings.filter(slug__startswith=stem).values_list("slug", flat=True)}
    slug, number = stem, 1
    while slug in taken:
        number += 1
        slug = f"{stem}-{number}"
    return slug


def find(choices: Iterable[N], name_or_slug: str) -> N | None:
    choices = list(choices)
    key = name_key(name_or_slug)
    by_name = (choice for choice in choices if name_key(choice.name) == key)
    by_slug = (choice for choice in choices if choice.slug == name_or_slug)
    return next(by_name, None) or next(by_slug, None)


def unused_name(name: str, siblings: Iterable[Named], kind: str) -> str:
    """A checked name that none of its siblings has, since commands and sheets go by names."""
    name = checked_name(name, kind)
    if any(name_key(sibling.name) == name_key(name) for sibling in siblings):
        raise Refusal(f"There is already a {kind} called {name}.")
    return name


def pick(choices: Iterable[N], name_or_slug: str, kind: str) -> N:
    """Like `find`, but refuses an unknown name and lists the known ones."""
    choices = list(choices)
    if found := find(choices, name_or_slug):
        return found
    known = ", ".join(choice.name for choice in choices)
    hint = f"Choose from: {known}." if known else "There are none yet."
    raise Refusal(f'There is no {kind} called "{tidy(name_or_slug)}". {hint}')


# Loose matches, for searches and suggestions. A name alone identifies nobody.


def name_words(name: str) -> tuple[str, ...]:
    """A name's words, without capitals, accents or apostrophes."""
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return tuple(re.findall(r"\w+", plain))


def is_found_by(name: str, typed: str) -> bool:
    """For every search box: "neill pat" finds Pat O'Neill, and nothing typed finds everyone."""
    return all(_letters(word) in _letters(name) for word in typed.split())


def may_be_found_by(typed: str) -> Q:
    """A quick filter that keeps every row whose name `is_found_by` this, and a few others."""
    return Q(*(may_hold("name", _letters(word)) for word in typed.split()))


def may_hold(column: str, text: str) -> Q:
    """A quick filter that keeps every row that holds this text in any case, spacing or accents.

    It keeps a few others too, so the caller still compares what it reads.
    """
    letters = re.findall("[a-z0-9]", text.casefold())
    return Q(_LikeOrNotAscii(F(column), "%".join(["", *letters, ""])))


class _LikeOrNotAscii(Lookup):
    """Databases fold accents and case each in their own way, so only ASCII is ruled out."""

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        sql = "({0} LIKE {1} OR LENGTH({0}) < LENGTH(CAST({0} AS BLOB)))"
        return self._filled(sql, compiler, connection)

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        sql = """({0} COLLATE "C" ILIKE {1} OR {0} !~ '^[[:ascii:]]*$')"""
        return self._filled(sql, compiler, connection)

    def _filled(self, sql: str, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, _ = self.process_lhs(compiler, connection)
        pattern, params = self.process_rhs(compiler, connection)
        return sql.format(column, pattern), params


def _letters(name: str) -> str:
    return "".join(name_words(name)) or name


def alike(one: str, other: str) -> bool:
    """Whether two names may be one person's: Bob Beech is like Robert Beech, B. Beech and Bob."""
    fewer, more = sorted((name_words(one), name_words(other)), key=len)
    if not fewer:
        return False
    if sorted(fewer) == sorted(more) or "".join(fewer) == "".join(more):
        return True
    if len(fewer) == 1:
        return _full(fewer[0]) == _full(more[0]) or fewer[0] == more[-1]
    first, last = (fewer[0], more[0]), (fewer[-1], more[-1])
    if last[0] == last[1]:
        return _full(first[0]) == _full(first[1]) or _near(*first)
    return _full(first[0]) == _full(first[1]) and _near(*last)


def _full(name: str) -> str:
    return FAMILIAR.get(name, name)


def _near(one: str, other: str) -> bool:
    shortened = one.startswith(other) or other.startswith(one)
    return shortened or SequenceMatcher(None, one, other).ratio() >= CLOSE
