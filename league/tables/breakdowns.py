"""A table broken down: one team's points, home and away, the grid, and head to head."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from django.utils.formats import date_format

from league.cards.models import Score
from league.cards.scoreline import Part
from league.clubs.models import Team
from league.fixtures.models import Match
from league.seasons.models import Entrant
from league.seasons.ranking import Meeting, Place, rank
from league.seasons.tie_breaks import Record, Showing
from league.tables.ledger import Ledger, meetings
from league.tables.results import Fixture

EARNED_FOR = {
    "win": "Wins",
    "draw": "Draws",
    "loss": "Losses",
    "close_loss": "Losses by one game",
    "per_game": "Games won",
    "per_leg": "Legs won",
    "per_feat": "Big scores and finishes",
}

Cell = list[tuple[Fixture, tuple[int, int] | None]]  # each match, and its score if it has one

SHOWN = 4  # of two teams' latest matches


class Item(NamedTuple):
    words: str
    points: int
    working: str = ""


class Night(NamedTuple):
    fixture: Fixture
    at_home: bool
    ours: Showing
    theirs: Showing

    @property
    def opponent(self) -> Entrant:
        return self.fixture.away if self.at_home else self.fixture.home

    @property
    def outcome(self) -> str:
        return {"W": "won", "D": "drew", "L": "lost"}[self.ours.against(self.theirs)]

    @property
    def score(self) -> tuple[int, ...]:
        """In the games that this table counts, or in legs if the card is a single game."""
        if self.fixture.format.scored_in_legs:
            return self.scores[0][1:]
        return self.ours.games, self.theirs.games

    @property
    def scores(self) -> list[tuple[str, int, int]]:
        """Each section's name, then our games first."""
        return [
            (
                section.name,
                *((score.home, score.away) if self.at_home else (score.away, score.home)),
            )
            for section, score in self.fixture.score_columns
            if score
        ]


@dataclass(frozen=True)
class Breakdown:
    items: list[Item]
    nights: list[Night]

    @property
    def total(self) -> int:
        return sum(item.points for item in self.items)


def breakdown(ledger: Ledger, entrant: Entrant) -> Breakdown:
    carried = ledger.carried.get(entrant.pk)
    entries = [
        (fixture, met)
        for fixture, met in ledger.entries()
        if fixture.involves(entrant) and not (carried and carried.covers(fixture))
    ]
    items = [Item("Carried forward", carried.record.points)] if carried else []
    for part in ledger.parts or [ledger]:
        prefix = f"{part.table.name}: " if ledger.parts else ""
        for words, count, each in _earnings(part, entrant, [fixture for fixture, _ in entries]):
            if count:
                label = prefix + words.lower() if prefix else words
                items.append(Item(label, count * each, f"{count} × {each}"))
    for adjustment in ledger.adjustments[entrant.pk]:
        done = "Deducted" if adjustment.points < 0 else "Added"
        done += f" on {date_format(adjustment.date)}" if adjustment.date else ""
        items.append(Item(": ".join(filter(None, [done, adjustment.reason])), adjustment.points))
    nights = [_night(fixture, met, entrant) for fixture, met in entries]
    return Breakdown(items, nights)


def _earnings(
    part: Ledger, entrant: Entrant, fixtures: list[Fixture]
) -> Iterator[tuple[str, int, int]]:
    """Each way of earning is counted by a scheme that gives one point for it, and no others."""
    scheme = part.table.scheme
    for way, words in EARNED_FOR.items():
        if each := getattr(scheme, way):
            only = replace(scheme, **{key: int(key == way) for key in EARNED_FOR})
            scored = meetings(fixtures, Part(part.table.sections, only))
            nights = (_night(f, scored[f.id], entrant) for f in fixtures if f.id in scored)
            yield words, sum(night.ours.points for night in nights), each


def _night(fixture: Fixture, met: Meeting, entrant: Entrant) -> Night:
    if fixture.home == entrant:
        return Night(fixture, True, met.home, met.away)
    return Night(fixture, False, met.away, met.home)


# A division seen other ways: at home and away, and as a grid of who played whom.


class GridRow(NamedTuple):
    entrant: Entrant
    initials: str
    cells: list[Cell | None]  # one for each away team, and None for itself


def one_way(ledger: Ledger, *, away: bool) -> list[tuple[Entrant, Place, bool]]:
    """The table of home matches alone, or of away ones, and whether each place is shared."""
    own: dict[int, list[Record]] = {team: [] for team in ledger.teams}
    for fixture, met in ledger.entries():
        if away:
            own[fixture.away_id].append(met.away_record)
        else:
            own[fixture.home_id].append(met.home_record)
    totals = {team: Record.total(records) for team, records in own.items()}
    places = rank(totals, [], ["difference", "for"])
    positions = [place.position for place in places]
    return [(ledger.teams[p.team], p, positions.count(p.position) > 1) for p in places]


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


# How two teams have fared against each other, in every season and competition.


class Met(NamedTuple):
    match: Match
    at_home: bool
    scores: list[tuple[str, int, int]]  # the section's name, then our games first
    walkover: bool


@dataclass(frozen=True)
class HeadToHead:
    tallies: list[tuple[str, Counter[str]]]  # W, D and L in each section
    latest: list[Met]


def head_to_head(team: Team, opponent: Team) -> HeadToHead:
    matches = Match.objects.not_struck_out().of_team(team).of_team(opponent)
    scores = (
        Score.objects.filter(card__match__in=matches)
        .select_related("card__match__home", "card__match__competition__season__league")
        .order_by("card__match__competition__season__starts_on", "card__match__date", "card", "pk")
    )
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    met = []
    for match, sections in groupby(scores, lambda score: score.card.match):
        at_home, figures, walkover = match.home.team_id == team.pk, [], False
        names = {section.key: section.name for section in match.rulebook.format.sections}
        for score in sections:
            home = Showing(score.home, 0, absent=score.absent in ("home", "both"))
            away = Showing(score.away, 0, absent=score.absent in ("away", "both"))
            ours, theirs = (home, away) if at_home else (away, home)
            name = names.get(score.section, score.section)
            tallies[name][ours.against(theirs)] += 1
            shown = match.rulebook.format.shown_score((score.home, score.away), score.legs)
            figures.append((name, shown[not at_home], shown[at_home]))
            walkover |= bool(score.absent) and not score.card.forfeited
        met.append(Met(match, at_home, figures, walkover))
    return HeadToHead(list(tallies.items()), met[::-1][:SHOWN])
