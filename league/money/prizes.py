"""Works out who has won each prize, and the lines that would credit them. It only reads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from django.contrib.humanize.templatetags.humanize import ordinal

from league.cups.queries import cup_winners
from league.money.amounts import share_prizes
from league.money.charges import Events
from league.money.models import (
    TITLE_LENGTH,
    Line,
    Prize,
)
from league.money.queries import reversal_of
from league.seasons.models import Competition, Entrant, Season
from league.tables.results import read_season
from league.tables.standings import contenders

Kind = Line.Kind


@dataclass(frozen=True)
class PrizeList:
    """The prizes for one table or cup, and who would win them as things stand."""

    competition: Competition
    table_key: str  # empty for a cup
    title: str
    amounts: list[int]
    winners: list[Line]

    @property
    def key(self) -> str:
        return f"prizes-{self.competition.pk}-{self.table_key}"


def prize_lists(season: Season) -> list[PrizeList]:
    """One for every table and cup, even with no prizes. A team that withdrew wins nothing."""
    amounts = defaultdict(list)
    for prize in Prize.objects.filter(competition__season=season):
        amounts[prize.competition_id, prize.table].append(prize.amount)
    events, lists = Events(season), []
    for competition, table, title, places in _placings(season, set(amounts)):
        prizes = amounts[competition.pk, table]
        positions = [position for position, _ in places]
        winners = [
            Line(
                league=season.league,
                season=season,
                kind=Kind.PRIZE,
                amount=share,
                date=season.league.today(),
                title=f"Prize money: {title}"[:TITLE_LENGTH],
                note=f"{'Level in ' * (positions.count(position) > 1)}"
                f"{ordinal(positions.index(position) + 1)} place",
                entrant=entrant,
                **events.payer(entrant, competition),
            )
            for (position, entrant), share in zip(
                places, share_prizes(prizes, positions), strict=True
            )
            if share
        ]
        lists.append(PrizeList(competition, table, title, prizes, winners))
    return lists


def _placings(
    season: Season, with_prizes: set[tuple[int, str]]
) -> Iterator[tuple[Competition, str, str, list[tuple[int, Entrant]]]]:
    """Every table and cup. Only those `with_prizes` have their places worked out."""
    results = cache(lambda: read_season(season))
    for division in season.divisions():
        tables = division.rulebook.tables
        for table in tables:
            has_prizes = (division.pk, table.key) in with_prizes
            places = contenders(results(), division, table) if has_prizes else []
            title = f"{division}, {table.name}" if len(tables) > 1 else division.name
            yield division, table.key, title, places
    for cup, *finalists in cup_winners(season):
        yield cup, "", cup.name, [(place, each) for place, each in enumerate(finalists, 1) if each]


def prize_changes(season: Season, lists: Iterable[PrizeList]) -> list[Line]:
    """The unsaved lines that make the prizes in the book those that have been won."""

    def key(line: Line) -> tuple[int | None, str, int]:
        return line.entrant_id, line.title, line.amount

    won = {key(line): line for each in lists for line in each.winners}
    credited = season.lines.filter(kind=Kind.PRIZE, reverses=None, reversal=None)
    standing = {key(line): line for line in credited}
    today, why = season.league.today(), "The prizes or the places changed."
    return [
        *(reversal_of(line, today, why) for each, line in standing.items() if each not in won),
        *(line for each, line in won.items() if each not in standing),
    ]
