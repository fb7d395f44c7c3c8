"""Team names so alike that one is probably a slip for the other, or short for it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeAlias

from league.common.names import APOSTROPHES, name_key

Shape: TypeAlias = tuple[str, tuple[str, ...] | None]

ONE_LIST = object()
MOST_OFFERED = 6
PADDING = {"the", "and", "inn", "fc", "afc"}
LONGEST_MARK = 2
SHORT_WORD = 4  # one letter makes another pub of a name this short: the Bell, the Bull
WORDS = re.compile(r"\d+|[^\W\d_]+")
REMARK = re.compile(r" ?\(| - |(?<= [A-Z\d]) ")  # Crown (cup), Red Lion A conceded
JOINED_MARK = re.compile(r"(?<=[a-z])(?=[A-Z]$)")


class Mention(NamedTuple):
    """The teams on one row. They are different teams, and so are any two in ONE_LIST."""

    line: int
    names: Sequence[str]
    occasion: object = None  # the date of a match


@dataclass(frozen=True)
class Spelling:
    """`The Red Lion 'A'` is the stem `redlion` with the mark `a`. Marks tell teams apart."""

    name: str
    words: tuple[str, ...]
    stem: str
    marks: tuple[str, ...]

    @classmethod
    def of(cls, name: str) -> Self:
        spaced = JOINED_MARK.sub(" ", APOSTROPHES.sub("", name).replace("'", ""))
        letters = unicodedata.normalize("NFKD", spaced.casefold())
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
        words = [word for word in WORDS.findall(plain) if word not in PADDING]
        marks = [word for word in words if word.isdecimal() or len(word) <= LONGEST_MARK]
        stem = "".join(word for word in words if word not in marks)
        return cls(name, tuple(words), stem, tuple(marks))

    def is_short_for(self, full: Self) -> bool:
        """`Legion`, `Brit Lgn` and `RBL` are all short for Royal British Legion."""
        letters, initials = "".join(self.words), "".join(word[0] for word in full.words)
        rest = iter(full.words)
        in_order = all(any(_shortens(word, whole) for whole in rest) for word in self.words)
        return len(letters) > 1 and (in_order or letters in initials)

    def slips(self) -> list[Shape]:
        """Two names a letter apart share one of these, so no name is compared with every other."""
        cuts = range(len(self.stem)) if len(self.stem) >= SHORT_WORD else ()
        stems = [self.stem, *(self.stem[:cut] + self.stem[cut + 1 :] for cut in cuts)]
        return [(stem, self.marks) for stem in stems]

    def filed_under(self) -> list[Shape]:
        return [*self.slips(), (self.stem, None)] if self.marks else self.slips()

    def looked_for_under(self) -> list[Shape]:
        """Its slips, its stem with a mark left off or put on, and itself less a remark."""
        starts = (Spelling.of(self.name[: cut.start()]) for cut in REMARK.finditer(self.name))
        less_remark = [(start.stem, start.marks) for start in starts if start.stem]
        return [*self.slips(), (self.stem, () if self.marks else None), *less_remark]


def _shortens(word: str, whole: str) -> bool:
    if word.isdecimal():
        return word == whole
    letters = iter(whole)
    return word[0] == whole[0] and all(letter in letters for letter in word)


def near_misses(
    mentions: Sequence[Mention], known: Iterable[str]
) -> Iterator[tuple[str, list[str]]]:
    """Each new name that is close to known or commoner ones, with those names."""
    keys = {name: name_key(name) for one in mentions for name in one.names}
    spellings = {key: name for name, key in reversed(keys.items())}
    uses = Counter(keys[name] for one in mentions for name in one.names)
    opponents = {frozenset(keys[name] for name in one.names) for one in mentions}
    nights = defaultdict(set)
    for one in mentions:
        for name in one.names if one.occasion else ():
            nights[keys[name]].add(one.occasion)

    def proved_different(one: Spelling, other: Spelling) -> bool:
        keys = name_key(one.name), name_key(other.name)
        if ONE_LIST in nights[keys[0]] and ONE_LIST in nights[keys[1]]:
            return True
        if (one.stem, one.marks) == (other.stem, other.marks):
            return False
        mistyped = one.marks == other.marks and abs(len(one.stem) - len(other.stem)) <= 1
        both_plausible = not mistyped or len(one.stem) <= SHORT_WORD
        same_night = not nights[keys[0]].isdisjoint(nights[keys[1]])
        return frozenset(keys) in opponents or (both_plausible and same_night)

    index: dict[Shape, list[Spelling]] = defaultdict(list)

    def accept(spelling: Spelling) -> None:
        for shape in spelling.filed_under():
            index[shape].append(spelling)

    for name in known:
        accept(Spelling.of(name))
        uses.pop(name_key(name), None)
    for key, _ in uses.most_common():
        new = Spelling.of(spellings[key])
        alike = (other for shape in new.looked_for_under() for other in index.get(shape, ()))
        meant = (other.name for other in alike if not proved_different(new, other))
        if names := list(dict.fromkeys(meant)):
            yield new.name, names[:MOST_OFFERED]
        else:
            accept(new)
