"""Which team a name means, so that a slip or a short form never becomes a new one."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, Self, TypeAlias

from league.common.names import APOSTROPHES, name_key, name_words
from league.sheets.findings import Findings, Question
from league.sheets.parse.cells import is_number
from league.sheets.parse.rows import team_key
from scoring.words import listed, quoted

NEW = "new"  # the answer for a name that only looks like another
ONE_LIST = object()
MOST_COMPARED = 200  # unknown names, each of which is set against every team
MOST_OFFERED = 6
PADDING = {"the", "and", "inn", "fc", "afc"}
LONGEST_MARK = 2
SHORT_WORD = 4  # one letter makes another pub of a name this short: the Bell, the Bull
WORDS = re.compile(r"\d+|[^\W\d_]+")
REMARK = re.compile(r" ?\(| - |(?<= [A-Z\d]) ")  # Crown (cup), Red Lion A conceded
JOINED_MARK = re.compile(r"(?<=[a-z])(?=[A-Z]$)")

Form: TypeAlias = tuple[str, tuple[str, ...] | None]  # a stem, and its marks or None for any
Due: TypeAlias = Mapping[str, set[tuple[str, object]]]  # by team, its opponents' keys and dates


class Mention(NamedTuple):
    """The teams on one row. They are different teams, and so are any two in ONE_LIST."""

    line: int
    names: Sequence[str]
    occasion: object = None  # the date of a match


class Spelling(NamedTuple):
    """`The Red Lion 'A'` is the stem `redlion` with the mark `a`. Marks tell teams apart."""

    name: str
    words: list[str]
    stem: str
    marks: tuple[str, ...]

    @classmethod
    def of(cls, name: str) -> Self:
        spaced = JOINED_MARK.sub(" ", APOSTROPHES.sub("", name).replace("'", ""))
        words = [w for w in WORDS.findall(" ".join(name_words(spaced))) if w not in PADDING]
        marks = tuple(word for word in words if word.isdecimal() or len(word) <= LONGEST_MARK)
        return cls(name, words, "".join(word for word in words if word not in marks), marks)

    def is_short_for(self, full: Self) -> bool:
        """`Legion`, `Brit Lgn` and `RBL` are all short for Royal British Legion."""
        letters, initials = "".join(self.words), "".join(word[0] for word in full.words)
        rest = iter(full.words)
        in_order = all(any(_shortens(word, whole) for whole in rest) for word in self.words)
        return len(letters) > 1 and (in_order or letters in initials)

    def slips(self) -> list[Form]:
        """Two names a letter apart share one of these, so no name is compared with every other."""
        cuts = range(len(self.stem)) if len(self.stem) >= SHORT_WORD else ()
        stems = [self.stem, *(self.stem[:cut] + self.stem[cut + 1 :] for cut in cuts)]
        return [(stem, self.marks) for stem in stems]

    def looked_for_under(self) -> list[Form]:
        """Its slips, its stem with a mark left off or put on, and itself less a remark."""
        starts = (Spelling.of(self.name[: cut.start()]) for cut in REMARK.finditer(self.name))
        less_remark = [(start.stem, start.marks) for start in starts if start.stem]
        return [*self.slips(), (self.stem, () if self.marks else None), *less_remark]


def _shortens(word: str, whole: str) -> bool:
    letters = iter(whole)
    is_in_order = word[0] == whole[0] and all(letter in letters for letter in word)
    return word == whole if word.isdecimal() else is_in_order


class Names:
    """The names on some rows, set against those that are known and against one another."""

    def __init__(self, mentions: Sequence[Mention], known: Collection[str], due: Due) -> None:
        """Short forms and nicknames are looked for only among the teams in `due`."""
        self.known, self.due, self.expected = known, due, list(map(Spelling.of, due))
        self.index: dict[Form, list[Spelling]] = defaultdict(list)
        self.rows: dict[str, list[Mention]] = defaultdict(list)
        self.nights: dict[str, set[object]] = defaultdict(set)
        for one in mentions:
            for key in map(team_key, one.names):
                self.rows[key].append(one)
                self.nights[key].add(one.occasion or one.line)
        self.uses = Counter(name for one in mentions for name in one.names)
        for name in known:
            self._file(Spelling.of(name))

    def meant(self, findings: Findings) -> dict[str, str]:
        """Ask about each doubtful name. Gives the name that each key means, or "" if in doubt."""
        meant = {team_key(name): name for name in self.known}
        for name, _ in self.uses.most_common():  # so that the rarer of two is the slip
            if (key := team_key(name)) in meant:
                continue
            question = self._question(Spelling.of(name), len(meant) - len(self.known))
            answer = (findings.ask(self.rows[key][0].line, question) or "") if question else NEW
            other = answer.removeprefix("=")
            meant[key] = name if answer == NEW else meant.get(team_key(other), other)
        return meant

    def _file(self, one: Spelling) -> None:
        for form in [*one.slips(), (one.stem, None)] if one.marks else one.slips():
            self.index[form].append(one)

    def _shared(self, one: Spelling, other: Spelling) -> set[object]:
        return self.nights[team_key(one.name)] & self.nights[team_key(other.name)]

    def _near_misses(self, new: Spelling, met: set[str]) -> Iterator[str]:
        """The names that are very like it, unless the rows show them to be another team."""
        for other in (other for form in new.looked_for_under() for other in self.index[form]):
            shared = self._shared(new, other)
            is_same = (new.stem, new.marks) == (other.stem, other.marks)
            is_slip = new.marks == other.marks and abs(len(new.stem) - len(other.stem)) <= 1
            # A team may be on two rows of a night, for two games, and mistyped on one of them.
            both_played = shared and not (is_slip and len(new.stem) > SHORT_WORD)
            are_two = both_played or team_key(other.name) in met
            if ONE_LIST not in shared and (is_same or not are_two):
                yield other.name

    def _question(self, new: Spelling, unknown_so_far: int) -> Question | None:
        rows = self.rows[team_key(new.name)]
        ties = {(team_key(name), row.occasion) for row in rows for name in row.names}
        alike = list(dict.fromkeys(self._near_misses(new, {key for key, _ in ties})))[:MOST_OFFERED]
        if not alike:
            self._file(new)
        expected = self.expected if unknown_so_far < MOST_COMPARED else ()
        free = [full for full in expected if not self._shared(new, full)]
        by_letters = dict.fromkeys([*alike, *(one.name for one in free if new.is_short_for(one))])
        by_fixtures = dict.fromkeys(one.name for one in free if self.due[one.name] & ties)
        teams = list(by_letters | by_fixtures)[: 2 * MOST_OFFERED]
        if not (teams or is_number(new.name)):
            return None
        best = [*(by_letters.keys() & by_fixtures or by_letters)]
        doubt = (
            f"could be {listed(teams, 'or')}" if teams else "is a number, where a team should be"
        )
        doubt = f"is very like {listed(map(quoted, alike))}" if alike else doubt
        return Question(
            team_question(new.name),
            f"{quoted(new.name)} {doubt}.",
            {f"={team}": f"It is {team}" for team in teams} | {NEW: "It is a new team"},
            f'Correct the spelling or, if it really is another team, add --new-team "{new.name}".',
            likeliest=f"={best[0]}" if len(best) == 1 and best[0] in self.known else None,
        )


def team_question(name: str) -> str:
    return f"team:{name_key(name)}"
