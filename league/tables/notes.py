"""The sentences under a table, which say why it is as it is."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from django.utils.formats import date_format

from league.seasons.models import Entrant
from league.seasons.tie_breaks import any_counts_legs
from league.tables.ledger import Entry, Ledger
from league.tables.ranking import Place
from scoring.words import counted, listed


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
    is_main = ledger.table == ledger.results.season.rulebook.main_table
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
