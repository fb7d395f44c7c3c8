"""One division's table, with the notes that explain it."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from league.seasons.models import Competition, Entrant
from league.seasons.rulebook import Table
from league.seasons.tie_breaks import Record
from league.tables.ranking import Meeting, Place, Showing, rank, records
from league.tables.results import Fixture, SeasonResults
from league.tables.weeks import SAME_WEEK
from scoring.words import counted, listed

FORM_MATCHES = 5


@dataclass(frozen=True)
class Row:
    position: int
    shared: bool
    entrant: Entrant
    record: Record
    part_points: list[int]  # from each table that this one adds
    adjusted: bool
    movement: int  # places gained in the latest week
    form: str  # W, D and L, oldest first


@dataclass(frozen=True)
class Standings:
    division: Competition
    table: Table
    parts: tuple[Table, ...]  # the tables that this one adds, if any
    rows: list[Row]
    notes: list[str]


def standings(results: SeasonResults, division: Competition, table: Table) -> Standings:
    entrants = [entrant for entrant in results.entrants if entrant.competition_id == division.pk]
    teams = {entrant.pk: entrant for entrant in entrants if not entrant.expunged}
    played = [fixture for fixture in results.played if fixture.home.pk in teams]
    parts = results.season.rulebook.parts(table)
    dated = [(fixture.date, met) for fixture in played if (met := _meeting(fixture, parts))]
    meetings = [meeting for _, meeting in dated]
    keys = {table.key, *table.adds}
    adjustments = _adjustments(entrants, keys)

    places = rank(list(teams), meetings, table.tie_breaks, adjustments)
    earlier = _before_latest_week(dated)
    last_week = rank(list(teams), earlier, table.tie_breaks, adjustments) if earlier else places
    was = {place.team: place.position for place in last_week}
    part_points = [_points(entrants, played, part) for part in parts if table.adds]
    sharing = Counter(place.position for place in places)
    form = _form(meetings)
    rows = [
        Row(
            place.position,
            sharing[place.position] > 1,
            teams[place.team],
            place.record,
            [points[place.team] for points in part_points],
            place.team in adjustments,
            was[place.team] - place.position,
            form[place.team][-FORM_MATCHES:],
        )
        for place in places
    ]
    notes = [*_entrant_notes(entrants, keys, parts, table), *_tie_notes(places, teams)]
    for mark, count in Counter(fixture.mark for fixture in played if fixture.mark).items():
        notes.append(f"This counts {counted(count, f'{mark} result')}.")
    if "legs" in table.tie_breaks and any(meeting.home.legs is None for meeting in meetings):
        notes.append("Legs won are counted only from the matches where they were recorded.")
    return Standings(division, table, parts if table.adds else (), rows, notes)


def _meeting(fixture: Fixture, parts: Sequence[Table]) -> Meeting | None:
    """What a match adds to a table made of these parts. An unscored part adds nothing."""
    counted = [part for part in parts if all(key in fixture.scores for key in part.sections)]
    if not counted:
        return None
    sections = {key for part in counted for key in part.sections}

    def games(side: int, keys: Sequence[str] | set[str]) -> int:
        return sum((fixture.scores[key].home, fixture.scores[key].away)[side] for key in keys)

    def legs(side: int, keys: Sequence[str] | set[str]) -> int | None:
        pairs = [fixture.scores[key].legs for key in keys]
        return None if None in pairs else sum(pair[side] for pair in pairs if pair)

    def points(side: int, part: Table) -> int:
        keys = part.sections
        feats = [
            (feat["kind"], feat["score"])
            for key in keys
            for feat in fixture.scores[key].feats
            if feat["side"] == side
        ]
        won, lost = games(side, keys), games(1 - side, keys)
        return part.scheme.points(won, lost, legs(side, keys) or 0, feats)

    def showing(side: int, entrant: Entrant) -> Showing:
        earned = sum(points(side, part) for part in counted)
        return Showing(entrant.pk, games(side, sections), earned, legs(side, sections))

    return Meeting(showing(0, fixture.home), showing(1, fixture.away))


def _adjustments(entrants: Sequence[Entrant], tables: set[str]) -> dict[int, int]:
    totals: dict[int, int] = defaultdict(int)
    for entrant in entrants:
        for adjustment in entrant.adjustments.all():
            if adjustment.table in tables:
                totals[entrant.pk] += adjustment.points
    return dict(totals)


def _points(entrants: Sequence[Entrant], played: Sequence[Fixture], part: Table) -> dict[int, int]:
    meetings = filter(None, (_meeting(fixture, [part]) for fixture in played))
    adjustments = _adjustments(entrants, {part.key})
    totals = records([entrant.pk for entrant in entrants], meetings)
    return {team: record.points + adjustments.get(team, 0) for team, record in totals.items()}


def _before_latest_week(dated: Sequence[tuple[dt.date | None, Meeting]]) -> list[Meeting]:
    latest = max((date for date, _ in dated if date), default=None)
    if latest is None:
        return []
    return [meeting for date, meeting in dated if date is None or latest - date >= SAME_WEEK]


def _form(meetings: Sequence[Meeting]) -> dict[int, str]:
    form: dict[int, str] = defaultdict(str)
    for home, away in meetings:
        for ours, theirs in ((home, away), (away, home)):
            lead = ours.games - theirs.games
            form[ours.team] += "W" if lead > 0 else "L" if lead < 0 else "D"
    return form


def _entrant_notes(
    entrants: Sequence[Entrant], keys: set[str], parts: Sequence[Table], table: Table
) -> Iterator[str]:
    where = {part.key: f" in the {part.name} table" for part in parts if part != table}
    for entrant in entrants:
        if entrant.expunged:
            yield f"{entrant} withdrew, and their results do not count."
            continue
        for adjustment in entrant.adjustments.all():
            if adjustment.table in keys:
                done = "deducted" if adjustment.points < 0 else "added"
                why = f" ({adjustment.reason})" if adjustment.reason else ""
                points = counted(abs(adjustment.points), "point")
                yield f"{entrant}: {points} {done}{where.get(adjustment.table, '')}{why}."


def _tie_notes(places: Sequence[Place], teams: dict[int, Entrant]) -> Iterator[str]:
    at: dict[int, list[Entrant]] = defaultdict(list)
    for place in places:
        at[place.position].append(teams[place.team])
    chains: dict[str, list[list[int]]] = defaultdict(list)  # runs of positions, by rule
    for above, below in pairwise(places):
        if below.split_by:
            runs = chains[below.split_by.words]
            if not runs or runs[-1][-1] != above.position:
                runs.append([above.position])
            runs[-1].append(below.position)
    for rule, runs in chains.items():
        orders = (" above ".join(listed(at[position]) for position in run) for run in runs)
        yield f"On {rule}: {'; '.join(orders)}."
