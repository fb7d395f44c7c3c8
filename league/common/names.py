"""Names as people type them, and the slugs made from them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from django.db.models import QuerySet
from django.utils.text import slugify

from league.common.errors import Refusal

NAME_LENGTH = 80
SLUG_LENGTH = 90
APOSTROPHES = re.compile("[‘’´`ʼ′]")


class Named(Protocol):
    name: Any
    slug: Any


N = TypeVar("N", bound=Named)


def tidy(name: str) -> str:
    """The name with single spaces, and accents in one standard form."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or the kind of apostrophe."""
    return APOSTROPHES.sub("'", tidy(name)).casefold().replace(" ", "")


def checked_name(name: str, kind: str, longest: int = NAME_LENGTH) -> str:
    name = tidy(name)
    if not name:
        raise Refusal(f"A {kind} needs a name.")
    if len(name) > longest:
        raise Refusal(f"A {kind}'s name can have {longest} characters at most: {name[:30]}…")
    return name


def free_slug(name: str, siblings: QuerySet[Any], fallback: str) -> str:
    """The name's slug, numbered if a sibling has it. `fallback` serves a name with no letters."""
    stem = slugify(name)[:NAME_LENGTH] or fallback
    taken = set(siblings.filter(slug__startswith=stem).values_list("slug", flat=True))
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
    raise Refusal(f'There is no {kind} called "{name_or_slug}". {hint}')
