"""Team names so alike that one is probably a slip for the other."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

from league.common.names import APOSTROPHES, name_key
from league.sheets.reading.results import ResultRow

Shape: TypeAlias = tuple[str, tuple[str, ...] | None]

PADDING = {"the", "and", "inn", "fc", "afc"}
LONGEST_MARK = 2
SHORT_WORD = 4  # one letter makes another pub of a name this short: the Bell, the Bull
WORDS = re.compile(r"\d+|[^\W\d_]+")
REMARK = re.compile(r" ?\(| - |(?<= [A-Z\d]) ")  # Crown (cup), Red Lion A conceded
JOINED_MARK = re.compile(r"(?<=[a-z])(?=[A-Z]$)")


@dataclass(frozen=True)
class Spelling:
    """`The Red Lion 'A'` is the stem `redlion` with the mark `a`. Marks tell teams apart."""

    name: str
    stem: str
    marks: tuple[str, ...]

    @classmethod
    def of(cls, name: str) -> Self:
        spaced = JOINED_MARK.sub(" ", APOSTROPHES.sub("", name).replace("'", ""))
        letters = unicodedata.normalize("NFKD", spaced.casefold())
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
        words = [word for word in WORDS.findall(plain) if word not in PADDING]
        marks = [word for word in words if word.isdecimal() or len(word) <= LONGEST_MARK]
        return cls(name, "".join(word for word in words if word not in marks), tuple(marks))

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


def near_misses(rows: Sequence[ResultRow], known: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each new name in the rows that is close to a known or a commoner one, with that name."""
    spellings = {name_key(name): name for row in reversed(rows) for name in (row.away, row.home)}
    uses = Counter(key for row in rows for key in row.pairing)
    opponents = {frozenset(row.pairing) for row in rows}
    nights = defaultdict(set)
    for row in rows:
        for key in row.pairing if row.date else ():
            nights[key].add(row.date)

    def proved_different(one: Spelling, other: Spelling) -> bool:
        keys = name_key(one.name), name_key(other.name)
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
        if meant := next((other for other in alike if not proved_different(new, other)), None):
            yield new.name, meant.name
        else:
            accept(new)
