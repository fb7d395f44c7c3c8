"""One division's table, with the notes under it that explain it."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.formats import date_format

from league.seasons.models import Competition, Entrant
from league.seasons.ranking import Place
from league.seasons.rulebook import Table
from league.seasons.tie_breaks import Record, any_counts_legs
from league.tables.fixture_lists import week_before
from league.tables.ledger import Entry, Ledger
from league.tables.prospects import fates
from league.tables.results import SeasonResults, read_season
from scoring.words import counted, listed

FORM_MATCHES = 5


@dataclass(frozen=True)
class Row:
    position: int
    shared: bool
    entrant: Entrant
    record: Record
    part_points: tuple[int, ...]  # from each table that this one adds
    adjusted: bool
    unconfirmed: bool  # it counts a provisional or disputed result
    movement: int  # places gained in the latest week
    form: str  # W, D and L, oldest first
    fate: str  # "Champions", "Promoted" or "Relegated", once that is certain
    line_above: str  # "promotion" or "relegation"


@dataclass(frozen=True)
class Standings:
    division: Competition
    table: Table
    parts: tuple[Table, ...]  # the tables that this one adds, if any
    rows: list[Row]
    notes: list[str]
    promoted: int  # how many go up from this table
    relegated: int

    @property
    def unconfirmed(self) -> bool:
        return any(row.unconfirmed for row in self.rows)


def standings(
    results: SeasonResults, division: Competition, table: Table, as_at: dt.date | None = None
) -> Standings:
    """The table now, or as it stood at the end of the day `as_at`."""
    ledger = Ledger(results, division, table)
    entries = ledger.entries(as_at)
    places = ledger.places(entries, as_at)
    was = _positions_a_week_ago(ledger, entries)
    parts = [part.totals(part.entries(as_at), as_at) for part in ledger.parts]
    sharing = Counter(place.position for place in places)
    unconfirmed = {team for f, _ in entries if f.mark for team in (f.home_id, f.away_id)}
    form = _form(ledger, entries)
    certain = {} if as_at else fates(ledger, places)
    order = [place.team for place in places if place.team in ledger.contenders]
    cuts = {ledger.promoted: "promotion", len(order) - ledger.relegated: "relegation"}
    lines = {order[above]: name for above, name in cuts.items() if 0 < above < len(order)}
    rows = [
        Row(
            place.position,
            sharing[place.position] > 1,
            ledger.teams[place.team],
            place.record,
            tuple(totals[place.team].points for totals in parts),
            bool(ledger.adjustments_to(place.team, as_at)),
            place.team in unconfirmed,
            was.get(place.team, place.position) - place.position,
            form[place.team],
            certain.get(place.team, ""),
            lines.get(place.team, ""),
        )
        for place in places
    ]
    tables = tuple(part.table for part in ledger.parts)
    explained = list(notes(ledger, entries, places, as_at))
    return Standings(division, table, tables, rows, explained, ledger.promoted, ledger.relegated)


def contenders(
    results: SeasonResults, division: Competition, table: Table
) -> list[tuple[int, Entrant]]:
    """The position of each side that can win something. None can until a match is played."""
    ledger = Ledger(results, division, table)
    places = [each for each in ledger.places(ledger.entries()) if each.team in ledger.contenders]
    begun = any(place.record.played for place in places)
    return [(place.position, ledger.teams[place.team]) for place in places if begun]


def positions_on(division: Competition, table: str, date: dt.date) -> list[tuple[int, Entrant]]:
    """Each team's position at the end of that day, for a cup that takes teams from a table."""
    results = read_season(division.season, only=lambda each: each == division)
    ledger = Ledger(results, division, division.rulebook.table(table))
    places = ledger.places(ledger.entries(date), date)
    return [(place.position, ledger.teams[place.team]) for place in places]


def _positions_a_week_ago(ledger: Ledger, entries: Sequence[Entry]) -> dict[int, int]:
    then = week_before(fixture for fixture, _ in entries)
    if then is None:
        return {}
    earlier = [(f, met) for f, met in entries if not f.night or f.night <= then or f.dated_ahead]
    if any(carried.up_to > then for carried in ledger.carried.values()):
        return {}
    if not earlier and not ledger.carried:
        return {}
    return {place.team: place.position for place in ledger.places(earlier, then)}


def _form(ledger: Ledger, entries: Sequence[Entry]) -> dict[int, str]:
    latest: dict[int, list[Record]] = {team: [] for team in ledger.teams}
    for fixture, met in entries:
        if not fixture.awarded_early:
            latest[fixture.home_id].append(met.home_record)
            latest[fixture.away_id].append(met.away_record)
    return {
        team: "".join("W" * r.won + "D" * r.drawn + "L" * r.lost for r in records[-FORM_MATCHES:])
        for team, records in latest.items()
    }


# The sentences under a table, which say why it is as it is.


def notes(
    ledger: Ledger, entries: Sequence[Entry], places: Sequence[Place], as_at: dt.date | None
) -> Iterator[str]:
    yield from _about_teams(ledger, as_at)
    yield from _about_ties(places, ledger.teams)
    yield from _about_carrying(ledger)
    for mark, count in Counter(fixture.mark for fixture, _ in entries if fixture.mark).items():
        yield f"This counts {counted(count, f'{mark} result')}."
    played = (met for fixture, met in entries if not fixture.absent)
    if any_counts_legs(ledger.table.tie_breaks) and any(met.home.legs is None for met in played):
        yield "Legs won are counted only from the matches where they were recorded."


def _about_teams(ledger: Ledger, as_at: dt.date | None) -> Iterator[str]:
    where = {part.table.key: f" in the {part.table.name} table" for part in ledger.parts}
    for entrant in ledger.entrants:
        if entrant.expunged:
            yield f"{entrant} withdrew, and their results do not count."
            continue
        if entrant.withdrawn_on:
            yield f"{entrant} withdrew on {date_format(entrant.withdrawn_on)}, and can win nothing."
        for adjustment in ledger.adjustments_to(entrant.pk, as_at):
            done = "deducted" if adjustment.points < 0 else "added"
            why = f" ({adjustment.reason})" if adjustment.reason else ""
            points = counted(abs(adjustment.points), "point")
            when = f" on {date_format(adjustment.date)}" if adjustment.date else ""
            yield f"{entrant}: {points} {done}{where.get(adjustment.table, '')}{when}{why}."
    is_main = ledger.table == ledger.division.rulebook.main_table
    if is_main and ledger.relegated < ledger.division.relegated:
        yield "A team that withdrew takes a relegation place."


def _about_ties(places: Sequence[Place], teams: dict[int, Entrant]) -> Iterator[str]:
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
    begun = {place.position for place in places if place.record.played}
    if level := [listed(at[position]) for position in sorted(begun) if len(at[position]) > 1]:
        yield f"No tie-break splits {', nor '.join(level)}."


def _about_carrying(ledger: Ledger) -> Iterator[str]:
    if not ledger.carried:
        return
    up_to = max(carried.up_to for carried in ledger.carried.values())
    when = f", up to {date_format(up_to)}" if up_to > dt.date.min else ""
    yield f"This includes totals carried forward from earlier matches{when}."
    if any(carried.record.untold for carried in ledger.carried.values()):
        yield "Won, drawn and lost count only the matches since."
