"""What headings mean: the header over a block's columns, and the titles between its rows.

A column's meaning is a subject, such as `date` or `darts`. A subject that has two sides is either
in one column, or in two: `home darts` and `away darts`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

from django.db.models import TextChoices

from league.seasons.formats import Section
from league.seasons.presets import WHOLE_MATCH
from league.sheets.parse.cells import WEEKDAY, is_date, wording
from league.sheets.parse.files import LONGEST_LINE

Columns: TypeAlias = dict[str, int]  # where each meaning is, counting from 0
Meaning: TypeAlias = tuple[str, str | None]  # a subject, and the side that it belongs to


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

# The games that pubs play. A season's own sections are added to them.
GAMES = {
    "darts": "darts dart",
    "doms": "doms dom dominoes dominos domino",
    "crib": "crib cribbage",
    "pool": "pool",
    "skittles": "skittles",
    "snooker": "snooker",
    "quiz": "quiz",
    "gallon": "gallon",
}
HOME, AWAY = "home", "away"
SIDES = {HOME: "home host hosts h 1", AWAY: "away visitor visitors visiting guest guests a 2"}

# Each meaning has its usual headings. Where a sheet has two of them, the one listed first wins.
DATE = "dateplayed date matchdate fixturedate datetime dateandtime playedon night when day"
TEAM = "team teamname teams side club name"
DIVISION = "division div"
ONE_SIDED = {
    "date": DATE,
    "week": "week weekno weeknumber wk round matchday matchweek",
    "division": DIVISION,
    "meeting": "meeting",
    "discipline": "discipline sport",
    "competition": "competition league comp section group event gametype game type",
    "venue": "venue",
    "absent": "absent noshow concededby",
    "status": "status matchstatus fixturestatus state",
}
ONE_SCORE = (
    "score finalscore matchscore teamscore scores ft fulltime games gameswon goals result results "
    "res v vs"
)
ONE_WORD = {HOME: "fthg hg hs homematch", AWAY: "ftag ag as awaymatch"}


def _each_way(sides: str) -> str:
    nouns = ("", "games", "legs", "goals", "score", "frames")
    return " ".join(noun + side for noun in nouns for side in sides.split())


FIGURES = {
    "position": "position pos place rank #",
    "played": "played p pl pld plyd mp gp matches gamesplayed matchesplayed",
    "won": "won w wins win matcheswon",
    "drawn": "drawn d draws draw drew matchesdrawn",
    "lost": "lost l losses loss matcheslost",
    "for": f"{_each_way('for f')} gf gameswon lf legswon lw",
    "against": f"{_each_way('against a agst ag')} ga gameslost la legslost ll",
    "points": "points pts pt totalpoints totalpts leaguepoints total",
}
_TABLE = {"team": TEAM, **FIGURES, "division": DIVISION, "table": "table", "up to": "upto"}
HEADINGS: dict[Kind, dict[str, str]] = {
    Kind.CARDS: {
        "date": DATE,
        "division": DIVISION,
        "home team": "hometeam home team1",
        "away team": "awayteam away visitor visitors team2",
        "meeting": "meeting",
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
    Kind.PLAY_OFFS: {"team": "team", "place": "playoffplace", "table": "table"},
    Kind.TABLE: _TABLE,
    Kind.TOTALS: _TABLE,
    Kind.SQUADS: {
        "team": "team teamname side club",
        "player": "player playername players fullname firstname forename first name",
        "surname": "surname lastname last",
        "division": DIVISION,
    },
    Kind.ADJUSTMENTS: {
        "team": TEAM,
        "points": "points pts adjustment pointsadjustment",
        "reason": "reason why note notes comment",
        "table": "table",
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
    },
}
REQUIRED = {
    Kind.RESULTS: ("home team", "away team"),
    Kind.CARDS: ("home team", "away team", "home player", "away player"),
    Kind.PLAY_OFFS: ("team", "place"),
    Kind.TABLE: ("team", "points"),
    Kind.TOTALS: ("team", "points"),
    Kind.SQUADS: ("team", "player"),
    Kind.ADJUSTMENTS: ("team", "points"),
    Kind.TEAMS: ("team",),
    Kind.NOTHING: (),
}
LIST_WORDS = {word for of in HEADINGS.values() for words in of.values() for word in words.split()}
LABELS = {
    "absent": "Who did not turn up",
    "meeting": "Which meeting",
    "number": "Team number",
    "discipline": "Which game",
    "competition": "League, cup or friendly",
}

_NUMBER = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)"
DIVISION_NAME = re.compile(
    rf"\b(?:div(?:ision|\.)? ?{_NUMBER}|div [a-z]|\w+ division(?! (?:{_NUMBER}|[a-z])\b)"
    rf"|division \w+|section (?:{_NUMBER}|[a-z])|(?:premier|championship)(?! league))\b",
    re.IGNORECASE,
)
WEEK = re.compile(rf"\b(?:week|wk|round) ?({_NUMBER})\b", re.IGNORECASE)
ORDINALS = ("1 one first 1st", "2 two second 2nd", "3 three third 3rd", "4 four fourth 4th")
CONTENTS = re.compile(
    r"\b(?:results?|fixtures?|matches|scores|tables?|standings|teams|squads|league|latest|re-?arranged"
    r"|(?:this|last|next) (?:week|night)(?:['’]s)?)\b(?: (?:for|from|on)\b)?",
    re.IGNORECASE,
)
CUP = re.compile(r"\b(?:cups?|plate|knock[- ]?outs?|k/?o|friendl(?:y|ies))\b", re.IGNORECASE)
NOT_THE_LEAGUE = re.compile(
    rf"(?:[\w'’]+ ){{0,2}}{CUP.pattern}"
    r"(?:\W+(?:match(?:es)?|ties?|games?|night|week|results?|fixtures|round|r?\d\w*|one|two|three"
    r"|first|second|third|prelim\w*|quarter|semi|finals?))*:?",
    re.IGNORECASE,
)
OF_PLAYERS = re.compile(
    r"(?:[\w'’]+ ){0,2}(?:highlights?|180'?s|maximums?|tons|scorers|check-?outs?|finish(?:es)?"
    r"|players?|averages|singles|pairs|individuals?|(?:high|highest|top|best|most)(?: \w+){1,2}):?",
    re.IGNORECASE,
)
STATUS = (  # the words that say what became of a match
    r"(?i:r/a|re-?arr(?:anged)?|w/o|walk ?over|p-p|postponed|called off|(?-i:OFF)|void|abandoned"
    r"|cancelled|scheduled|awarded|conceded|forfeit(?:ed)?|(?<=\()cup|friendly)"
)
STATUS_WORD = re.compile(rf"\b{STATUS}\b")
# Headings over columns that may look like scores, dates or notes, but are never needed.
UNNEEDED = re.compile(
    r"(?:\b|_)(?:id|ref|no|num|number|time|start|kick.?off|ht(?:[ha]g)?|half.?time|boards?|season"
    r"|year|tier|pub|ground|address|phone|tel|diff\w*|gd|ld|updated|entered|received|bye)(?:\b|_)"
    r"|^#$|\+/-",
    re.IGNORECASE,
)
LONGEST_TITLE = 120
PUNCTUATION = " ,:()-–—"


def division_key(name: str) -> str:
    """Equal for `1`, `Div 1`, `Division One` and `First Division`."""
    word = re.sub("^div(?:ision)?|division$", "", wording(name)) or name
    return next((words[0] for words in map(str.split, ORDINALS) if word in words), word)


def place(columns: Mapping[str, int], subject: str) -> tuple[int, ...]:
    """The column that holds both sides of a subject, or home's and then away's."""
    if subject in columns:
        return (columns[subject],)
    return tuple(columns[name] for side in SIDES if (name := f"{side} {subject}") in columns)


def placed(subject: str, columns: Sequence[int]) -> Columns:
    names = [subject] if len(columns) == 1 else [f"{side} {subject}" for side in SIDES]
    return dict(zip(names, columns, strict=False))


def scored_games(columns: Mapping[str, int]) -> list[str]:
    """The games that a block of results has score columns for. WHOLE_MATCH is an unnamed one."""
    subjects = (meaning.removeprefix("home ").removeprefix("away ") for meaning in columns)
    others = (*ONE_SIDED, "team")
    return [key for key in dict.fromkeys(subjects) if key not in others and " " not in key]


def list_columns(kind: Kind, cells: Sequence[str]) -> Columns:
    """Where a header has each of the meanings of a plain list."""
    words = [(wording(cell) or cell, wording(cell.split("(")[0])) for cell in cells]
    columns: Columns = {}
    for meaning, headings in HEADINGS.get(kind, {}).items():
        for at in (at for word in headings.split() for at, to in enumerate(words) if word in to):
            if at not in columns.values():
                columns.setdefault(meaning, at)
    return columns


@dataclass(frozen=True)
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
        games = {word: key for key, words in GAMES.items() for word in words.split()}
        for section in self.sections:
            if section.key != WHOLE_MATCH:
                usual = GAMES.get(games.get(wording(section.name), ""), "").split()
                own = [wording(section.key), wording(section.name), *usual]
                games |= dict.fromkeys(filter(None, own), section.key)
        return games

    def game(self, cell: str) -> str:
        return self.games.get(wording(cell), "")

    def games_in(self, text: str) -> set[str]:
        return {game for phrase in phrases(text) if (game := self.games.get(phrase))}

    def section(self, game: str) -> str | None:
        """The key of the season's section that a game's score belongs in."""
        if game == WHOLE_MATCH and len(self.sections) == 1:
            return self.sections[0].key
        ours = (one.key for one in self.sections if game in (one.key, self.game(one.name)))
        return next(ours, None)

    def knows(self, cell: str) -> bool:
        return wording(cell) in self._words or wording(cell) in LIST_WORDS

    def labels(self, kind: Kind) -> dict[str, str]:
        """The meanings that a column of this kind of block can have, each with its wording."""
        labels = {}
        if kind == Kind.RESULTS:
            labels = {f"{side} team": f"{side.title()} team" for side in SIDES}
            named = {one.key: one.name for one in self.sections}
            for key, name in (named or {WHOLE_MATCH: "", "darts": "Darts", "doms": "Doms"}).items():
                name = "" if key == WHOLE_MATCH else f"{name} "
                for subject, noun in ((key, "score"), (f"{key} legs", "legs")):
                    label = labels[subject] = f"{name}{noun}".capitalize()
                    labels |= {f"{side} {subject}": f"{label}, {side}" for side in SIDES}
        rest = ONE_SIDED if kind == Kind.RESULTS else HEADINGS.get(kind, {})
        return labels | {key: LABELS.get(key, key.capitalize()) for key in rest}

    def read_header(self, cells: Sequence[str]) -> tuple[Kind, Columns] | None:
        """What a row of words heads, and its columns. None if it is not a header."""
        if sum(map(self.knows, cells)) == 0:
            return None
        found = {kind: list_columns(kind, cells) for kind in HEADINGS}
        fits = [kind for kind in found if found[kind].keys() >= set(REQUIRED[kind])]
        results, table, teams = self.result_columns(cells), found[Kind.TABLE], found[Kind.TEAMS]
        is_table = "points" in table and bool(table.keys() & {"played", "won"})
        if Kind.CARDS in fits:
            return Kind.CARDS, found[Kind.CARDS]
        if results and not (is_table and not scored_games(results)):  # it may say Home and Away
            return Kind.RESULTS, results
        if "player" in map(wording, cells) and (
            "played" in table or "games" in map(wording, cells)
        ):
            return Kind.NOTHING, {}  # averages
        if is_table:
            return Kind.TOTALS if "up to" in table else Kind.TABLE, table
        if teams.keys() & {"boards", "address"} and Kind.SQUADS in fits:
            fits.remove(Kind.SQUADS)
        for kind in (Kind.PLAY_OFFS, Kind.SQUADS, Kind.ADJUSTMENTS):
            if kind in fits:
                return kind, found[kind]
        # A team may be called Club and play at a pub called Club.
        words = {wording(cells[at]) for at in teams.values()}
        if "team" in teams and (len(words) > 1 or words <= {"team", "teams", "teamname"}):
            return Kind.TEAMS, teams
        return None

    def _two_sided(self) -> Iterator[tuple[str, list[str]]]:
        yield "team", ["team", "teamname", "side", "club", "pub", "name"]
        yield WHOLE_MATCH, ONE_SCORE.split()
        yield f"{WHOLE_MATCH} legs", ["legs", "legswon", "legscore", "matchlegs"]
        for key in dict.fromkeys(self.games.values()):
            words = [word for word, game in self.games.items() if game == key]
            yield key, [word + end for word in words for end in ("", "score", "games", "result")]
            yield f"{key} legs", [f"{word}legs" for word in words]

    @cached_property
    def _words(self) -> dict[str, tuple[int, Meaning]]:
        """Each heading of a results sheet, with its precedence and its meaning."""
        known: dict[str, Meaning] = {
            word: (subject, None) for subject, words in ONE_SIDED.items() for word in words.split()
        }
        marks = [(mark, side) for side, words in SIDES.items() for mark in words.split()]
        for subject, wordings in self._two_sided():
            for word in wordings:
                known[word] = subject, None
                known |= {two: (subject, side) for m, side in marks for two in (m + word, word + m)}
        known |= {word: (WHOLE_MATCH, side) for side in SIDES for word in ONE_WORD[side].split()}
        known |= {mark: ("side", side) for mark, side in marks if mark.isalpha()}
        return {word: (rank, meaning) for rank, (word, meaning) in enumerate(known.items())}

    def result_columns(self, cells: Sequence[str]) -> Columns:
        """Empty unless both teams are named. Columns that cannot be told apart are left out."""
        under: dict[str, list[int]] = defaultdict(list)
        for column, cell in enumerate(cells):
            words = wording(cell), wording(re.split(r"[(（]| ?/ ?", cell)[0])
            if known := next((word for word in words if word in self._words), None):
                under[known].append(column)
        found: dict[Meaning, list[int]] = {}
        for word in sorted(under, key=lambda word: self._words[word][0]):
            meaning = self._words[word][1]
            if meaning[0] == "side":
                found.setdefault(meaning, []).extend(under[word])
            else:
                found.setdefault(meaning, under[word])
        # A bare Home or H is the team, unless other columns are the teams: then it is the score.
        teams_named = all(("team", side) in found for side in SIDES)
        for side in SIDES:
            bare = found.pop(("side", side), [])
            if bare and not teams_named:
                found["team", side] = [bare.pop(0)]
            if bare:
                found.setdefault((WHOLE_MATCH, side), bare)

        def pair(subject: str, away_first: bool = False) -> list[int]:
            home, away, either = (found.get((subject, side), []) for side in (HOME, AWAY, None))
            columns = home + away if home and away else sorted(either, reverse=away_first)
            return columns if len(columns) <= 2 else []

        teams = pair("team")
        if len(teams) != 2 or (cells[teams[0]] == cells[teams[1]] and len(under) == 1):
            return {}
        places = {subject: pair(subject, teams[0] > teams[1]) for subject, _ in self._two_sided()}
        named = {key for key in self.games.values() if places[key]}
        has_own = len(self.sections) > 1 and self.section(WHOLE_MATCH)
        are_ours = named & {"darts", "doms"} or len(named) > 1 or any(map(self.section, named))
        if are_ours and not has_own:  # Score is only their sum, or else it is asked about
            del places[WHOLE_MATCH], places[f"{WHOLE_MATCH} legs"]
        elif not places[WHOLE_MATCH]:  # where each game is one leg, they are called legs
            places[WHOLE_MATCH] = places.pop(f"{WHOLE_MATCH} legs")
        elif not self.sections:  # nothing says what Score is beside that game, so it is asked about
            places = {key: at for key, at in places.items() if key.split()[0] not in named}
        columns = {key: found[key, None][0] for key in ONE_SIDED if (key, None) in found}
        for subject, at in places.items():
            columns |= placed(subject, at)
        return columns

    def read_title(self, text: str) -> Title | None:
        """`Week 3`, `Results for 13 October`, `Division 2 darts` and the like. None for a note."""
        if len(text) > LONGEST_TITLE:
            return None
        if OF_PLAYERS.fullmatch(text):
            return Title(other=True)
        if CUP.search(text):
            return _cup_title(text)
        division, week = DIVISION_NAME.search(text), WEEK.search(text)
        rest = CONTENTS.sub("", WEEK.sub("", DIVISION_NAME.sub("", text, count=1), count=1))
        games = self.games_in(rest)
        rest = " ".join(word for word in rest.split() if not self.game(word)).strip(PUNCTUATION)
        rest = "" if self.game(rest) or WEEKDAY.fullmatch(rest.removesuffix("'s")) else rest
        date = rest if is_date(rest) else ""
        game = games.pop() if len(games) == 1 else ""
        if rest != date and not (CONTENTS.search(text) and (division or week or game)):
            return None
        if not wording(text):
            return None
        names = week[1] if week else "", division[0] if division else ""
        return Title(date, *names, game, loose=rest != date)


vocabulary_of = lru_cache(64)(Vocabulary)  # each takes a while to gather its words


def _cup_title(text: str) -> Title | None:
    """`Knockout Cup` or `5 Jan, Cup, Round 1`, but not a match at the Loving Cup."""
    words = text.split()
    leads = (" ".join(words[:length]) for length in range(len(words), 0, -1))
    lead = next(filter(is_date, leads), "")
    rest = [part.strip(" -–") for part in text[len(lead) :].split(",") if part.strip()]
    if rest and all(map(NOT_THE_LEAGUE.fullmatch, (rest[0], " ".join(rest)))):
        return Title(date=lead, other=True)
    return None


def phrases(text: str, longest: int = 3) -> set[str]:
    """The wording of each run of a few of its words, as a name might be one."""
    words = re.findall(r"[^\W_]+", text[:LONGEST_LINE].casefold())
    sizes = range(1, longest + 1)
    return {"".join(words[at : at + size]) for at in range(len(words)) for size in sizes}
