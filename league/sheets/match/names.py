"""Which team or player a name means, so that a slip or a short form never becomes a new one.

A name with the key of a known one is that one. A name that is only like some is a question.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, Self, TypeAlias

from league.clubs.models import Player, Team
from league.common.errors import Refusal
from league.common.names import APOSTROPHES, alike, checked_name, name_key, name_words
from league.seasons.models import Registration
from league.seasons.namesakes import distinct_names
from league.seasons.operations import LARGEST_SQUAD
from league.sheets.findings import Findings, Question
from league.sheets.match.plan import Plan
from league.sheets.parse.cells import is_number
from league.sheets.parse.rows import team_key
from scoring.words import listed, quoted

NEW = "new"  # the answer for a name that only looks like another
ONE_LIST = object()
MOST_COMPARED = 200  # unknown names, each of which is set against every team
MOST_OFFERED = 8
PADDING = {"the", "and", "inn", "fc", "afc"}
LONGEST_MARK = 2
SHORT_WORD = 4  # one letter makes another pub of a name this short: the Bell, the Bull
WORDS = re.compile(r"\d+|[^\W\d_]+")
REMARK = re.compile(r" ?\(| - |(?<= [A-Z\d]) ")  # Crown (cup), Red Lion A conceded
MARKED = re.compile(r"(.+?) ?\(([^()]{1,100})\)")  # John Smith (Swan)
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
        close = list(self._near_misses(new, {key for key, _ in ties}))
        if not close:
            self._file(new)
        expected = self.expected if unknown_so_far < MOST_COMPARED else ()
        free = [full for full in expected if not self._shared(new, full)]
        by_letters = dict.fromkeys([*close, *(one.name for one in free if new.is_short_for(one))])
        by_fixtures = dict.fromkeys(one.name for one in free if self.due[one.name] & ties)
        teams = list(by_letters | by_fixtures)[:MOST_OFFERED]
        if not (teams or is_number(new.name)):
            return None
        best = [*(by_letters.keys() & by_fixtures or by_letters)]
        doubt = "is a number, where a team should be"
        if teams:
            doubt = f"{'is very like' if close else 'could be'} {listed(map(quoted, teams), 'or')}"
        return Question(
            team_question(new.name),
            f"{quoted(new.name)} {doubt}.",
            {f"={team}": f"It is {team}" for team in teams} | {NEW: "It is a new team"},
            f'Correct the spelling or, if it really is another team, add --new-team "{new.name}".',
            likeliest=f"={best[0]}" if len(best) == 1 and best[0] in self.known else None,
        )


def team_question(name: str) -> str:
    return f"team:{name_key(name)}"


class Squads:
    """Finds a player within their team or, with no team, among all of the league's."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.season = plan, plan.season
        self.found: dict[tuple[Team | None, str], Player] = {}
        self.called: dict[str, set[Player]] = defaultdict(set)  # now, or before a merge
        everyone, selves = self.season.league.players.in_bulk(), {}
        for pk, player in everyone.items():
            while player.merged_into_id:
                player = everyone[player.merged_into_id]
            selves[pk] = player
            self.called[name_key(everyone[pk].name)].add(player)
        self.squads: dict[int | None, list[Player]] = defaultdict(list)  # by team
        self.squads[None] = [one for one in dict.fromkeys(selves.values()) if not one.erased]
        self.past: dict[int, set[Player]] = defaultdict(set)  # in other seasons
        self.marks: dict[Player, set[str]] = defaultdict(set)  # that tell one from a namesake
        for pk, label in distinct_names(self.squads[None], self.season).items():
            self.marks[everyone[pk]].add(name_key(self.without_mark(label)[1]))
        for entrant in plan.stored.entrants:
            if entrant.player and not entrant.partner:
                self.marks[entrant.player].add(name_key(entrant.told_apart_by))
        signed = Registration.objects.filter(player__in=self.season.league.players.all())
        columns = "season", "team", "team__name", "player"
        for season, team, team_name, pk in signed.order_by("pk").values_list(*columns):
            if pk in selves and season == self.season.pk:
                self.squads[team].append(selves[pk])
                self.marks[selves[pk]].add(name_key(team_name))
            elif pk in selves:
                self.past[team].add(selves[pk])

    def player(self, team: Team | None, name: str, line: int, roll: Collection[str] = ()) -> Player:
        """Signed on if new. A `roll` is the name keys of a list, who are all different people."""
        if (key := (team, name)) not in self.found:
            self.found[key] = self._find(team, name, line, roll) or self._sign(team, name)
        return self.found[key]

    def without_mark(self, name: str) -> tuple[str, str]:
        """`John Smith (Swan)` is John Smith with the mark Swan, unless it is someone's own name."""
        found = None if self.called[name_key(name)] else MARKED.fullmatch(name)
        return (found[1], found[2]) if found else (name, "")

    def needs_mark(self, name: str) -> bool:
        """Whether it could be the name of more than one."""
        same = self._named(name)
        return len(same) != 1 or (same[0].pk < 0 and bool(self.marks[same[0]]))

    def _named(self, name: str) -> list[Player]:
        return [one for one in self.squads[None] if team_key(one.name) == team_key(name)]

    def entering(self, name: str, mark: str, line: int) -> Player:
        """The player of a singles or pairs entrant. A mark says which of that name it is."""
        if not mark:
            return self.player(None, name, line)
        same, key = self._named(name), name_key(mark)
        if len(marked := [one for one in same if key in self.marks[one]]) == 1:
            return marked[0]
        # Those to whom this file gave another mark are other people.
        fits = marked or [one for one in same if one.pk > 0 or not self.marks[one]]
        player = self._asked(None, f"{name} ({mark})", fits, line) or self._sign(None, name)
        self.marks[player].add(key)
        return player

    def _find(
        self, team: Team | None, name: str, line: int, roll: Collection[str]
    ) -> Player | None:
        squad, key = self.squads[team.pk if team else None], name_key(name)
        same = [one for one in squad if name_key(one.name) == key]
        same = same or [one for one in squad if one in self.called[key]]
        if len(same) == 1 or (same and roll):
            return same[0]
        squad = [one for one in squad if name_key(one.name) not in roll]
        fits = same or [one for one in squad if _is_short_name(name, one.name)]
        if team and not roll and len(fits) == 1 and ("," in name or alike(name, fits[0].name)):
            self.plan.findings.warn(line, f"{quoted(name)} of {team} was taken as {fits[0]}.")
            return fits[0]
        return self._asked(team, name, fits or [p for p in squad if alike(name, p.name)], line)

    def _asked(self, team: Team | None, name: str, fits: list[Player], line: int) -> Player | None:
        """Which of these a name is. None for somebody else."""
        if not fits:
            return None
        who = f"{quoted(name)} of {team}" if team else quoted(name)
        same = len({name_key(one.name) for one in fits}) < len(fits)
        players = {f"{at}={one}": one for at, one in enumerate(fits)}
        options = {
            answer: f"It is {one}" + f" (number {at} to sign on)" * bool(same)
            for at, (answer, one) in enumerate(players.items(), 1)
        }
        question = Question(
            f"player:{name_key(str(team or ''))}:{name_key(name)}",
            f"{who} could be {listed(fits, 'or')}.",
            options | {NEW: "It is someone else"},
            "Write the name as the squad has it.",
        )
        return players.get(self.plan.findings.settle(line, question))

    def _sign(self, team: Team | None, name: str) -> Player:
        """One who played for the team in another season is the same person."""
        if team and len(self.squads[team.pk]) >= LARGEST_SQUAD:
            raise Refusal(f"{team} already has {LARGEST_SQUAD} players, the most in a squad.")
        earlier = self.called[name_key(name)] & self.past[team.pk] if team else ()
        if not (player := max(earlier, key=lambda one: one.pk, default=None)):
            player = Player(league=self.season.league, name=checked_name(name, "player"))
            self.squads[None].append(self.plan.add(player))
        if team:
            self.plan.add(Registration(season=self.season, team=team, player=player))
            self.squads[team.pk].append(player)
        self.plan.added["player"] += 1
        self.plan.new_players.append(f"{player} ({team})" if team else player.name)
        return player


def _is_short_name(short: str, name: str) -> bool:
    """`Ann`, `Ash`, `A. Ash`, `Ann A` and `Ash, Ann` are all ways of writing Ann Ash."""
    written, words = set(name_words(short)), set(name_words(name))
    initials = {word[0] for word in words - written}
    return any(len(word) > 1 for word in written & words) and written - words <= initials
