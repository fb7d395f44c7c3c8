"""One division's table, with the notes that explain it."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from league.seasons.models import Competition, Entrant
from league.seasons.rulebook import Table
from league.seasons.tie_breaks import Record
from league.tables.ledger import Entry, Ledger
from league.tables.notes import notes
from league.tables.prospects import fates
from league.tables.results import SeasonResults
from league.tables.weeks import week_before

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
    cuts = {ledger.promoted: "promotion", ledger.staying_up: "relegation"}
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
