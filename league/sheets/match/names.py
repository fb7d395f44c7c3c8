"""Which team a name means, so that a slip never becomes a new one."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeAlias

from league.common.names import APOSTROPHES, name_key, name_words
from league.sheets.findings import Findings, Question
from league.sheets.parse.cells import is_number
from league.sheets.parse.rows import team_key
from scoring.words import listed, quoted

NEW = "new"  # the answer for a name that only looks like another
MOST_COMPARED = 200  # unknown names, each of which is set against every team
Form: TypeAlias = tuple[str, tuple[str, ...] | None]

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
        words = [w for w in WORDS.findall(" ".join(name_words(spaced))) if w not in PADDING]
        marks = [word for word in words if word.isdecimal() or len(word) <= LONGEST_MARK]
        stem = "".join(word for word in words if word not in marks)
        return cls(name, tuple(words), stem, tuple(marks))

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

    def filed_under(self) -> list[Form]:
        return [*self.slips(), (self.stem, None)] if self.marks else self.slips()

    def looked_for_under(self) -> list[Form]:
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
    keys = {name: team_key(name) for one in mentions for name in one.names}
    spellings = {key: name for name, key in reversed(keys.items())}
    uses = Counter(keys[name] for one in mentions for name in one.names)
    opponents = {frozenset(keys[name] for name in one.names) for one in mentions}
    nights = defaultdict(set)
    for one in mentions:
        for name in one.names if one.occasion else ():
            nights[keys[name]].add(one.occasion)

    def proved_different(one: Spelling, other: Spelling) -> bool:
        keys = team_key(one.name), team_key(other.name)
        if ONE_LIST in nights[keys[0]] and ONE_LIST in nights[keys[1]]:
            return True
        if (one.stem, one.marks) == (other.stem, other.marks):
            return False
        mistyped = one.marks == other.marks and abs(len(one.stem) - len(other.stem)) <= 1
        both_plausible = not mistyped or len(one.stem) <= SHORT_WORD
        same_night = not nights[keys[0]].isdisjoint(nights[keys[1]])
        return frozenset(keys) in opponents or (both_plausible and same_night)

    index: dict[Form, list[Spelling]] = defaultdict(list)

    def accept(spelling: Spelling) -> None:
        for form in spelling.filed_under():
            index[form].append(spelling)

    for name in known:
        accept(Spelling.of(name))
        uses.pop(team_key(name), None)
    for key, _ in uses.most_common():
        new = Spelling.of(spellings[key])
        alike = (other for form in new.looked_for_under() for other in index.get(form, ()))
        meant = (other.name for other in alike if not proved_different(new, other))
        if names := list(dict.fromkeys(meant)):
            yield new.name, names[:MOST_OFFERED]
        else:
            accept(new)


class Guess(NamedTuple):
    by_letters: list[str]  # the teams that the name is short for
    by_fixtures: list[str]  # those that its opponents were due to play on those nights


def guesses(
    mentions: Sequence[Mention],
    teams: Collection[str],
    opponent_due: Mapping[tuple[str, object], str],
) -> Iterator[tuple[str, Guess]]:
    """For each unknown name. `opponent_due` is by a team's name key and the date."""
    spellings = {team_key(team): Spelling.of(team) for team in teams}
    rows: defaultdict[str, list[Mention]] = defaultdict(list)
    written: dict[str, str] = {}
    for mention in mentions:
        for name in mention.names:
            rows[team_key(name)].append(mention)
            written.setdefault(team_key(name), name)

    def occasions(key: str) -> set[object]:
        return {mention.occasion or mention.line for mention in rows.get(key, ())}

    for key in [key for key in rows if key not in spellings][:MOST_COMPARED]:
        short, ours = Spelling.of(written[key]), occasions(key)
        # A team that is named in full on the same night, or in the same list, is another team.
        free = [full for team, full in spellings.items() if ours.isdisjoint(occasions(team))]
        nights = ((team_key(name), one.occasion) for one in rows[key] for name in one.names)
        due = set(map(opponent_due.get, nights))
        guess = Guess(
            [full.name for full in free if short.is_short_for(full)][:MOST_OFFERED],
            [full.name for full in free if full.name in due][:MOST_OFFERED],
        )
        if any(guess):
            yield written[key], guess


def team_question(name: str) -> str:
    return f"team:{name_key(name)}"


def spelling(
    mentions: Sequence[Mention],
    known: Sequence[str],
    guessed: Mapping[str, Guess],
    findings: Findings,
) -> Callable[[str], str]:
    """Ask about each doubtful name. The function gives the name meant, or none while in doubt."""
    first_line = {team_key(name): one.line for one in reversed(mentions) for name in one.names}
    uses = Counter(name for one in mentions for name in one.names)
    meant = {team_key(name): name for name, _ in reversed(uses.most_common())}
    alike = dict(near_misses(mentions, known))
    numbers = {name for name in meant.values() if is_number(name)} - set(known)
    for name in sorted({*alike, *guessed, *numbers}):
        question = _question(name, alike.get(name, []), guessed.get(name, Guess([], [])), known)
        answer = findings.ask(first_line[team_key(name)], question) or ""
        if answer != NEW:
            meant[team_key(name)] = answer.removeprefix("=")

    def spelt(name: str) -> str:
        # A slip for a name that is itself short for a team means that team.
        first = meant.get(team_key(name), name)
        return meant.get(team_key(first), first)

    return spelt


def _question(name: str, alike: list[str], guess: Guess, known: Sequence[str]) -> Question:
    by_letters = list(dict.fromkeys([*alike, *guess.by_letters]))
    teams = list(dict.fromkeys([*by_letters, *guess.by_fixtures]))
    best = [team for team in by_letters if team in guess.by_fixtures] or by_letters
    doubt = f"could be {listed(teams, 'or')}" if teams else "is a number, where a team should be"
    doubt = f"is very like {listed(map(quoted, alike))}" if alike else doubt
    return Question(
        team_question(name),
        f"{quoted(name)} {doubt}.",
        {f"={team}": f"It is {team}" for team in teams} | {NEW: "It is a new team"},
        f'Correct the spelling or, if it really is another team, add --new-team "{name}".',
        likeliest=f"={best[0]}" if len(best) == 1 and best[0] in known else None,
    )
