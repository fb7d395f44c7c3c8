"""What each column of a results sheet means."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from league.common.errors import Refusal
from league.seasons.presets import DARTS, DOMS, WHOLE_MATCH
from league.sheets.reading.dates import looks_like_date
from league.sheets.reading.rows import Row
from league.sheets.reading.scores import is_number, is_score, is_unplayed
from scoring.words import listed, quoted

Place: TypeAlias = tuple[int, ...]  # one column holding both sides, or home's and then away's
Meaning: TypeAlias = tuple[str, str | None]  # a subject, and the side that it belongs to

HOME, AWAY = "home", "away"
SIDES = {HOME: "home host hosts h 1", AWAY: "away visitor visitors visiting guest guests a 2"}
DISCIPLINES = {DARTS.key: "darts dart", DOMS.key: "doms dom dominoes dominos domino"}


def _wordings(stems: str, endings: str) -> str:
    return " ".join(stem + ending for stem in stems.split() for ending in endings.split(","))


# Where a sheet has two columns for one subject, the wording listed first wins.
TWO_SIDED = {
    "team": "team teamname side club pub name",
    WHOLE_MATCH: "score finalscore matchscore teamscore scores ft fulltime games gameswon goals "
    "result results res v vs",
    f"{WHOLE_MATCH} legs": "legs legswon legscore",
    **{key: _wordings(words, ",score,games,result") for key, words in DISCIPLINES.items()},
    **{f"{key} legs": _wordings(words, "legs") for key, words in DISCIPLINES.items()},
}
ONE_SIDED = {
    "date": "dateplayed date matchdate fixturedate datetime playedon night when day",
    "week": "week weekno weeknumber wk round matchday matchweek",
    "division": "division div",
    "meeting": "meeting",
    "discipline": "discipline sport game gametype type event section",
}
FOOTBALL = {"fthg": HOME, "hg": HOME, "ftag": AWAY, "ag": AWAY}


def _vocabulary() -> Iterator[tuple[str, Meaning]]:
    for subject, words in (ONE_SIDED | TWO_SIDED).items():
        for word in words.split():
            yield word, (subject, None)
            for side, marks in SIDES.items() if subject in TWO_SIDED else ():
                for mark in marks.split():
                    yield from ((both, (subject, side)) for both in (mark + word, word + mark))
    yield from ((word, (WHOLE_MATCH, side)) for word, side in FOOTBALL.items())
    for side, marks in SIDES.items():
        yield from ((mark, ("side", side)) for mark in marks.split() if mark.isalpha())


MEANINGS = dict(_vocabulary())
PRECEDENCE = {wording: rank for rank, wording in enumerate(MEANINGS)}


@dataclass(frozen=True)
class Columns:
    """Columns count from 0. Scores and legs are keyed by the section of the card."""

    home: int
    away: int
    scores: Mapping[str, Place]
    legs: Mapping[str, Place] = field(default_factory=dict)
    date: int | None = None
    week: int | None = None
    division: int | None = None
    meeting: int | None = None
    discipline: int | None = None


def wording(cell: str) -> str:
    """Equal for `Home Team`, `HomeTeam` and `home_team`."""
    return re.sub(r"[\W_]", "", cell.casefold())


def discipline_of(cell: str) -> str | None:
    return next((key for key, words in DISCIPLINES.items() if wording(cell) in words.split()), None)


def from_header(row: Row) -> Columns | None:
    """None unless the row names the two teams' columns. It may name no score."""
    if any(is_number(cell) or is_score(cell) or looks_like_date(cell) for cell in row.filled):
        return None  # a result, even if its teams are called Team 1 and Team 2
    found = _named_columns(row)
    _explain_bare_sides(found)
    best = {meaning: candidates[0] for meaning, candidates in found.items()}
    teams = _place(row, best, "team")
    if len(teams) != 2:
        return None
    places = {
        subject: place
        for subject in TWO_SIDED
        if (place := _place(row, best, subject, away_first=teams[0] > teams[1]))
    }
    sections = [key for key in DISCIPLINES if key in places] or [WHOLE_MATCH]
    return Columns(
        teams[0],
        teams[1],
        {key: places[key] for key in sections if key in places},
        {key: places[f"{key} legs"] for key in sections if f"{key} legs" in places},
        **{subject: best[subject, None][0] for subject in ONE_SIDED if (subject, None) in best},
    )


def from_result(row: Row) -> Columns | None:
    """The columns of a sheet with no header, if this row is plainly a result."""
    kinds: dict[str, list[int]] = defaultdict(list)
    for column, cell in enumerate(row.cells):
        if is_number(cell) or is_score(cell):
            kinds["number" if is_number(cell) else "score"].append(column)
        elif not is_unplayed(cell):
            kinds["date" if looks_like_date(cell) else "name"].append(column)
    one_score = (len(kinds["score"]), len(kinds["number"])) in ((1, 0), (0, 2))
    if not one_score or len(kinds["name"]) != 2 or len(kinds["date"]) > 1:
        return None
    home, away = kinds["name"]
    place = tuple(kinds["score"] or kinds["number"])
    return Columns(home, away, {WHOLE_MATCH: place}, date=next(iter(kinds["date"]), None))


def _named_columns(row: Row) -> dict[Meaning, list[list[int]]]:
    """For each meaning, the columns under each of its wordings, best wording first."""
    under: dict[str, list[int]] = defaultdict(list)
    for column, cell in enumerate(row.cells):
        whole, before_brackets = wording(cell), wording(re.split("[(（]", cell)[0])
        if known := next((word for word in (whole, before_brackets) if word in MEANINGS), None):
            under[known].append(column)
    found: dict[Meaning, list[list[int]]] = defaultdict(list)
    for word in sorted(under, key=PRECEDENCE.__getitem__):
        found[MEANINGS[word]].append(under[word])
    return found


def _explain_bare_sides(found: dict[Meaning, list[list[int]]]) -> None:
    """A bare Home or H is the team, unless other columns are the teams: then it is the score."""
    teams_named = all(("team", side) in found for side in SIDES)
    for side in SIDES:
        bare = [column for columns in found.pop(("side", side), []) for column in columns]
        if bare and not teams_named:
            found["team", side] = [[bare.pop(0)]]
        if bare:
            found[WHOLE_MATCH, side].append(bare)


def _place(
    row: Row, named: Mapping[Meaning, list[int]], subject: str, *, away_first: bool = False
) -> Place:
    home, away, either = (named.get((subject, side), []) for side in (HOME, AWAY, None))
    columns = home + away if home and away else sorted(either, reverse=away_first)
    if len(columns) > 2:
        names = listed(quoted(row.cells[column]) for column in sorted(columns))
        raise Refusal(
            f"The columns {names} cannot be told apart. Give each its own heading, "
            "like home darts and away darts."
        )
    if not columns and len(home + away) == 1 and subject != "team":
        alone = quoted(row.cells[(home + away)[0]])
        raise Refusal(f"The column {alone} has no partner. Add one for the other side.")
    return tuple(columns)
