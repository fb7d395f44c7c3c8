"""What headings mean: the header over a block's columns, and the titles between its rows.

A column's meaning is a subject, such as `date` or `darts`. A subject that has two sides is either
in one column, or in two: `home darts` and `away darts`.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias, TypeVar

from django.db.models import TextChoices

from league.seasons.formats import Section
from league.seasons.presets import WHOLE_MATCH
from league.sheets.parse.cells import WEEKDAY, is_date, wording
from league.sheets.parse.files import LONGEST_LINE

T = TypeVar("T")
Columns: TypeAlias = dict[str, int]  # where each meaning is, counting from 0


class Kind(TextChoices):
    """What a block holds, in the order in which they are imported."""

    TEAMS = "teams", "Teams and pubs"
    SQUADS = "squads", "Squads"
    RESULTS = "results", "Results or fixtures"
    CARDS = "cards", "Cards, game by game"
    TOTALS = "totals", "Totals to carry forward"
    ADJUSTMENTS = "adjustments", "Points given or taken away"
    PLAY_OFFS = "play-offs", "Play-off places"
    TABLE = "table", "A table to compare"
    NOTHING = "nothing", "Nothing to import"


OF_MATCHES = (Kind.RESULTS, Kind.CARDS)
TABLES = (Kind.TABLE, Kind.TOTALS)

# The games that pubs play, each with its other names. A season's own sections are added to them.
GAMES = {"darts": "dart", "doms": "dom dominoes dominos domino", "crib": "cribbage"}
GAMES |= dict.fromkeys(("pool", "skittles", "snooker", "quiz", "gallon"), "")
SIDES = {"home": "home host hosts h 1", "away": "away visitor visitors visiting guest guests a 2"}


def _joined(words: str, marks: str) -> str:
    """Each word with each mark before it and after it, as in `homescore` and `scorehome`."""
    return " ".join(f"{m}{word} {word}{m}" for word in words.split() for m in marks.split())


# Each meaning has its usual headings, and the first of them that a sheet has wins. Meanings claim
# their columns in order, so a bare Home is the team unless another column is: then it is the score.
DATE = "dateplayed date matchdate fixturedate datetime dateandtime playedon night when day"
DIVISION = "division div"
SCORE = "score finalscore matchscore teamscore scores ft fulltime games gameswon goals result"
LEGS = f"{WHOLE_MATCH} legs"
COUNTED, AGAINST = "games legs goals score frames", "against a agst ag"
OF_A_MATCH = {
    f"{side} team": f"{_joined('team teamname side club', of)} {of} {_joined('pub name', of)}"
    for side, of in SIDES.items()
} | {"date": DATE, "division": DIVISION, "meeting": "meeting"}
FIGURES = {
    "position": "position pos place rank #",
    "played": "played p pl pld plyd mp gp matches gamesplayed matchesplayed",
    "won": "won w wins win matcheswon",
    "drawn": "drawn d draws draw drew matchesdrawn",
    "lost": "lost l losses loss matcheslost",
    "for": f"for f {_joined(COUNTED, 'for f')} gf gameswon lf legswon lw",
    "against": f"{AGAINST} {_joined(COUNTED, AGAINST)} ga gameslost la legslost ll",
    "points": "points pts pt totalpoints totalpts leaguepoints total",
}
IN_A_TABLE = {"team": "team teamname teams side club name", "division": DIVISION, "table": "table"}
HEADINGS: dict[Kind, dict[str, str]] = {
    Kind.RESULTS: {  # a `Vocabulary` adds its scores
        **OF_A_MATCH,
        "week": "week weekno weeknumber wk round matchday matchweek",
        "discipline": "discipline sport",
        "competition": "competition league comp section group event gametype game type",
        "venue": "venue",
        "absent": "absent noshow concededby",
        "status": "status matchstatus fixturestatus state",
    },
    Kind.CARDS: {
        **OF_A_MATCH,
        "game number": "gamenumber gameno game no # order",
        "discipline": "discipline sport section gametype type",
        "home player": "homeplayer homeplayers homeplayer1 player1 player players",
        "away player": "awayplayer awayplayers awayplayer1 player2 opponent player players",
        "home partner": "homepartner homeplayer2 partner",
        "away partner": "awaypartner awayplayer2 partner",
        "winner": "winner wonby won",
        "home legs": "homelegs homescore h",
        "away legs": "awaylegs awayscore a",
        "legs": "legs score result",
    },
    **dict.fromkeys(TABLES, IN_A_TABLE | FIGURES | {"up to": "upto"}),
    Kind.PLAY_OFFS: IN_A_TABLE | {"place": "playoffplace"},
    Kind.SQUADS: {
        "team": "team teamname side club",
        "player": "player playername players fullname firstname forename first name",
        "surname": "surname lastname last",
        "division": DIVISION,
    },
    Kind.ADJUSTMENTS: {
        **IN_A_TABLE,
        "points": "points pts adjustment pointsadjustment",
        "reason": "reason why note notes comment",
        "date": "date on from",
    },
    Kind.TEAMS: {
        "team": "team teamname teams side name club",
        "pub": "venue pub homevenue homepub pubname venuename playsat club ground",
        "boards": "boards board tables noofboards numberofboards",
        "division": f"{DIVISION} section",
        "address": "address pubaddress venueaddress",
        "number": "number no num teamno teamnumber key #",
        "withdrawn": "withdrawnon",
        "played by": "playedby",
    },
}
REQUIRED = {  # a header, unless it is a table's, is of the first kind that it has these for
    Kind.CARDS: ("home team", "away team", "home player", "away player"),
    Kind.RESULTS: ("home team", "away team"),
    Kind.PLAY_OFFS: ("team", "place"),
    Kind.SQUADS: ("team", "player"),
    Kind.ADJUSTMENTS: ("team", "points"),
    Kind.TEAMS: ("team",),
    **dict.fromkeys(TABLES, ("team", "points")),
}
LABELS = {
    "absent": "Who did not turn up",
    "meeting": "Which meeting",
    "number": "Team number",
    "discipline": "Which game",
    "competition": "League, cup or friendly",
}

_NUMBER = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)"
DIVISION_NAME = re.compile(
    rf"(?i)\b(?:div(?:ision|\.)? ?{_NUMBER}|div [a-z]|\w+ division(?! (?:{_NUMBER}|[a-z])\b)"
    rf"|division \w+|section (?:{_NUMBER}|[a-z])|(?:premier|championship)(?! league))\b"
)
WEEK = re.compile(rf"\b(?:week|wk|round) ?({_NUMBER})\b", re.IGNORECASE)
ORDINALS = ("1 one first 1st", "2 two second 2nd", "3 three third 3rd", "4 four fourth 4th")
CONTENTS = re.compile(
    r"(?i)\b(?:results?|fixtures?|matches|scores|tables?|standings|teams|squads|league|latest"
    r"|re-?arranged|(?:this|last|next) (?:week|night)(?:['’]s)?)\b(?: (?:for|from|on)\b)?"
)
CUP = re.compile(r"\b(?:cups?|plate|knock[- ]?outs?|k/?o|friendl(?:y|ies))\b", re.IGNORECASE)
is_cup = re.compile(  # or a friendly
    rf"(?i)(?:[\w'’]+ ){{0,2}}{CUP.pattern}"
    r"(?:\W+(?:match(?:es)?|ties?|games?|night|week|results?|fixtures|round|r?\d\w*|one|two|three"
    r"|first|second|third|prelim\w*|quarter|semi|finals?))*:?"
).fullmatch
OF_PLAYERS = re.compile(
    r"(?i)(?:[\w'’]+ ){0,2}(?:highlights?|180'?s|maximums?|tons|scorers|check-?outs?|finish(?:es)?"
    r"|players?|averages|singles|pairs|individuals?|(?:high|highest|top|best|most)(?: \w+){1,2}):?"
)
STATUS = re.compile(  # the words that say what became of a match
    r"\b(?i:r/a|re-?arr(?:anged)?|w/o|walk ?over|p-p|postponed|called off|(?-i:OFF)|void|abandoned"
    r"|cancelled|scheduled|awarded|conceded|forfeit(?:ed)?|(?<=\()cup|friendly)\b"
)
# Headings over columns that may look like scores, dates or notes, but are never needed.
UNNEEDED = re.compile(
    r"(?i)(?:\b|_)(?:id|ref|no|num|number|time|start|kick.?off|ht(?:[ha]g)?|half.?time|boards?"
    r"|season|year|tier|pub|ground|address|phone|tel|diff\w*|gd|ld|updated|entered|received|bye)"
    r"(?:\b|_)|^#$|\+/-"
)
LONGEST_TITLE = 120
PUNCTUATION = " ,:()-–—"


def division_key(name: str) -> str:
    """Equal for `1`, `Div 1`, `Division One` and `First Division`."""
    word = re.sub("^div(?:ision)?|division$", "", wording(name)) or name
    return next((words[0] for words in map(str.split, ORDINALS) if word in words), word)


def place(by_meaning: Mapping[str, T], subject: str) -> list[T]:
    """The column, or the cell, that holds both sides of a subject. Or home's and then away's."""
    if subject in by_meaning:
        return [by_meaning[subject]]
    return [by_meaning[name] for side in SIDES if (name := f"{side} {subject}") in by_meaning]


def division_in(text: str) -> str:
    return found[0] if (found := DIVISION_NAME.search(text)) else ""


def subject_of(meaning: str) -> str:
    return meaning.removeprefix("home ").removeprefix("away ")


def scored_games(columns: Mapping[str, int]) -> list[str]:
    """The games that a block of results has score columns for. WHOLE_MATCH is an unnamed one."""
    subjects = (subject_of(name) for name in columns if name not in HEADINGS[Kind.RESULTS])
    return [key for key in dict.fromkeys(subjects) if " " not in key]


@dataclass
class Title:
    """A row that says something of the rows below it."""

    date: str = ""
    week: str = ""
    division: str = ""
    game: str = ""
    other: bool = False  # they may not be league matches: a cup's, or the players' own scores
    loose: bool = False  # it has other words too, such as the league's name


@dataclass(frozen=True)
class Vocabulary:
    """The headings that are understood in a season with these sections."""

    sections: tuple[Section, ...] = ()

    @cached_property
    def games(self) -> dict[str, str]:
        """Each word for a game, with the game's key."""
        games = {word: key for key, words in GAMES.items() for word in (key, *words.split())}
        for section in self.sections:
            if section.key != WHOLE_MATCH or len(self.sections) > 1:
                usual = [word for word in games if games[word] == games.get(wording(section.name))]
                own = {wording(section.key), wording(section.name), *usual} - {"", WHOLE_MATCH}
                games |= dict.fromkeys(sorted(own), section.key)
        return games

    def game(self, cell: str) -> str:
        return self.games.get(wording(cell), "")

    def games_in(self, text: str) -> set[str]:
        return {game for phrase in phrases(text) if (game := self.games.get(phrase))}

    def game_in(self, text: str) -> str:
        return games.pop() if len(games := self.games_in(text)) == 1 else ""

    def section(self, game: str) -> str | None:
        """The key of the season's section that a game's score belongs in."""
        if game == WHOLE_MATCH and len(self.sections) == 1:
            return self.sections[0].key
        ours = (one.key for one in self.sections if game in (one.key, self.game(one.name)))
        return next(ours, None)

    @cached_property
    def _ranks(self) -> dict[Kind, dict[str, dict[str, int]]]:
        """`HEADINGS` with a score and legs for each game, and each heading's precedence."""
        scores = {WHOLE_MATCH: f"{SCORE} results res", LEGS: "legs legswon legscore matchlegs"}
        for word, key in self.games.items():
            scores[key] = f"{scores.get(key, '')} {word} {_joined(word, 'score games result')}"
            scores[f"{key} legs"] = f"{scores.get(f'{key} legs', '')} {word}legs"
        results = dict(HEADINGS[Kind.RESULTS])
        for key, words in scores.items():
            results |= {f"{side} {key}": _joined(words, marks) for side, marks in SIDES.items()}
            results[key] = words
        results[f"home {WHOLE_MATCH}"] += f" fthg hg hs homematch {SIDES['home']}"
        results[f"away {WHOLE_MATCH}"] += f" ftag ag as awaymatch {SIDES['away']}"
        return {
            kind: {key: {w: at for at, w in enumerate(words.split())} for key, words in of.items()}
            for kind, of in (HEADINGS | {Kind.RESULTS: results, Kind.NOTHING: {}}).items()
        }

    @cached_property
    def _known(self) -> set[str]:
        known = {word for of in self._ranks.values() for words in of.values() for word in words}
        return known - {"1", "2"}

    def knows(self, cell: str) -> bool:
        return (wording(cell) or cell) in self._known

    def labels(self, kind: Kind) -> dict[str, str]:
        """The meanings that a column of this kind of block can have, each with its wording."""
        labels = {key: LABELS.get(key, key.capitalize()) for key in HEADINGS.get(kind, {})}
        games = {one.key: one.name for one in self.sections}
        games = games or {WHOLE_MATCH: "", "darts": "Darts", "doms": "Doms"}
        for key, name in games.items() if kind == Kind.RESULTS else ():
            for subject, noun in ((key, "score"), (f"{key} legs", "legs")):
                labels[subject] = (noun if key == WHOLE_MATCH else f"{name} {noun}").capitalize()
                labels |= {f"{side} {subject}": f"{labels[subject]}, {side}" for side in SIDES}
        return labels

    def columns(self, kind: Kind, cells: Sequence[str]) -> Columns:
        """Where a header has each of the meanings of this kind of block."""
        cells = [cell if self.knows(cell) else re.split("[(（/]", cell)[0] for cell in cells]
        words = [wording(cell) or cell for cell in cells]
        columns = self._claimed(kind, words)
        # A heading that is there twice is there once for each side, in the order of the teams.
        sides = sorted(SIDES, key=lambda side: columns.get(f"{side} team", 0))
        twice = (word for word in words if word and kind in OF_MATCHES and words.count(word) == 2)
        if turns := {word: iter(sides) for word in twice if self.knows(f"home{word}")}:
            columns = self._claimed(kind, [next(turns[w]) + w if w in turns else w for w in words])
        return self._with_sure_scores(columns) if kind == Kind.RESULTS else columns

    def _claimed(self, kind: Kind, words: Sequence[str]) -> Columns:
        free, columns = {at: word for at, word in enumerate(words) if word in self._known}, {}
        for meaning, ranks in self._ranks[kind].items():
            if fits := [(ranks[word], at) for at, word in free.items() if word in ranks]:
                columns[meaning] = min(fits)[1]
                del free[columns[meaning]]
        return columns

    def _with_sure_scores(self, found: Columns) -> Columns:
        """Without half a score, or one that may repeat another. Those are asked about."""
        two = {subject_of(m) for m in found if all(f"{s} {subject_of(m)}" in found for s in SIDES)}
        found = {m: at for m, at in found.items() if (m != subject_of(m)) == (subject_of(m) in two)}
        named = set(scored_games(found)) - {WHOLE_MATCH}
        are_ours = named & {"darts", "doms"} or len(named) > 1 or any(map(self.section, named))
        if are_ours and len(self.sections) > 1 and self.section(WHOLE_MATCH):
            return found
        if not (are_ours or place(found, WHOLE_MATCH)):  # each game is one leg, and is called one
            return {meaning.replace(LEGS, WHOLE_MATCH): at for meaning, at in found.items()}
        unsure = {WHOLE_MATCH} if are_ours else named  # Score may be only the sum of named games
        return {meaning: at for meaning, at in found.items() if unsure.isdisjoint(meaning.split())}

    def read_header(self, cells: Sequence[str]) -> tuple[Kind, Columns] | None:
        """What a row of words heads, and its columns. None if it is not a header."""
        known = {wording(cell) for cell in cells if self.knows(cell)}
        if not known:
            return None
        found = {kind: self.columns(kind, cells) for kind in REQUIRED}
        table, fits = found[Kind.TABLE], [k for k in found if found[k].keys() >= set(REQUIRED[k])]
        has_scores = Kind.RESULTS in fits and scored_games(found[Kind.RESULTS])
        if not (has_scores or Kind.CARDS in fits):
            if "player" in known and ("played" in table or "games" in known):
                return Kind.NOTHING, {}  # averages
            if "points" in table and table.keys() & {"played", "won"}:
                return Kind.TOTALS if "up to" in table else Kind.TABLE, table
        if Kind.SQUADS in fits and found[Kind.TEAMS].keys() & {"boards", "address"}:
            fits.remove(Kind.SQUADS)
        # One word does not make a header, as a team called Club may play at a pub called Club.
        words = {wording(cells[at]) for kind in fits[:1] for at in found[kind].values()}
        is_header = len(words) > 1 or (fits == [Kind.TEAMS] and "team" in words.pop())
        return (fits[0], found[fits[0]]) if is_header else None

    def read_title(self, text: str) -> Title | None:
        """`Week 3`, `Results for 13 October`, `Division 2 darts` and the like. None for a note."""
        if len(text) > LONGEST_TITLE or not wording(text):
            return None
        if OF_PLAYERS.fullmatch(text) or CUP.search(text):
            return _other_title(text)
        division, week = division_in(text), found[1] if (found := WEEK.search(text)) else ""
        rest = CONTENTS.sub("", WEEK.sub("", text.replace(division, "", 1), count=1))
        game = self.game_in(rest)
        rest = " ".join(word for word in rest.split() if not self.game(word)).strip(PUNCTUATION)
        rest = "" if self.game(rest) or WEEKDAY.fullmatch(rest.removesuffix("'s")) else rest
        if not rest or is_date(rest):
            return Title(rest, week, division, game)
        is_title = CONTENTS.search(text) and (division or week or game)
        return Title("", week, division, game, loose=True) if is_title else None


vocabulary_of = lru_cache(64)(Vocabulary)  # each takes a while to gather its words


def _other_title(text: str) -> Title | None:
    """`Top scorers`, `Knockout Cup` or `5 Jan, Cup, Round 1`, but not a match at the Loving Cup."""
    leads = (text[: gap.start()] for gap in re.finditer(" ", text))
    date = max(filter(is_date, leads), key=len, default="")
    rest = text[len(date) :].strip(PUNCTUATION)
    names_cup = all(map(is_cup, (rest, rest.split(",")[0])))
    return Title(date, other=True) if names_cup or OF_PLAYERS.fullmatch(text) else None


def phrases(text: str, longest: int = 3) -> set[str]:
    """The wording of each run of a few of its words, as a name might be one."""
    words = re.findall(r"[^\W_]+", text[:LONGEST_LINE].casefold())
    sizes = range(1, longest + 1)
    return {"".join(words[at : at + size]) for at in range(len(words)) for size in sizes}
