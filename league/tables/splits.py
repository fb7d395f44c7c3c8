"""A division seen other ways: at home and away, and as a grid of who played whom."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from league.seasons.models import Entrant
from league.seasons.tie_breaks import Record
from league.tables.ledger import Ledger
from league.tables.ranking import Meeting, Place, rank
from league.tables.results import Fixture

Cell = list[tuple[Fixture, tuple[int, int] | None]]  # each match, and its score if it has one


class GridRow(NamedTuple):
    entrant: Entrant
    initials: str
    cells: list[Cell | None]  # one for each away team, and None for itself


def one_way(ledger: Ledger, *, away: bool) -> list[tuple[Entrant, Place]]:
    """The table of home matches alone, or of away ones."""
    own: dict[int, list[Record]] = {team: [] for team in ledger.teams}
    for fixture, met in ledger.entries():
        if away:
            own[fixture.away_id].append(met.away_record)
        else:
            own[fixture.home_id].append(met.home_record)
    totals = {team: Record.total(records) for team, records in own.items()}
    return [(ledger.teams[place.team], place) for place in rank(totals, [], ["difference", "for"])]


def grid(ledger: Ledger) -> list[GridRow]:
    cells: dict[tuple[int, int], Cell] = defaultdict(list)
    for fixture in ledger.results.fixtures_in(ledger.division):
        met = ledger.meetings.get(fixture.id)
        cells[fixture.home.pk, fixture.away.pk].append(
            (fixture, _score(fixture, met) if met else None)
        )
    heads = column_heads([entrant.name for entrant in ledger.teams.values()])
    return [
        GridRow(
            entrant, head, [None if away == home else cells[home, away] for away in ledger.teams]
        )
        for (home, entrant), head in zip(ledger.teams.items(), heads, strict=True)
    ]


def _score(fixture: Fixture, met: Meeting) -> tuple[int, int]:
    legs = None if met.home.legs is None else (met.home.legs, met.away.legs or 0)
    return fixture.format.shown_score((met.home.games, met.away.games), legs)


def column_heads(names: Sequence[str]) -> list[str]:
    """Initials, numbered where two teams would have the same."""
    heads = [_initials(name) for name in names]
    return [
        f"{head}{heads[: place + 1].count(head)}" if heads.count(head) > 1 else head
        for place, head in enumerate(heads)
    ]


def _initials(name: str) -> str:
    """Up to four characters. The last word is kept, as it tells A from B."""
    words = [word for word in name.split() if word[0].isalnum()] or [name]
    if len(words) == 1:
        return words[0][:4]
    return "".join(word[0] for word in [*words[:-1][:3], words[-1]])
