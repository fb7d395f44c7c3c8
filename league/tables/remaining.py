"""What a division still has to play for."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, reduce
from math import ceil

from league.seasons.rulebook import Rulebook, Table
from league.tables.bounds import NO_LIMIT, Contest, Race, Stakes, stakes
from league.tables.ledger import Ledger
from league.tables.ranking import Meeting
from league.tables.results import Fixture

USUAL_ROUNDS = 2


class Remaining:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.is_closed = ledger.results.season.closed_on is not None
        self.fixtures = self._ours(ledger.results.fixtures_in(ledger.division))
        self.parts = [
            (part, _stakes(ledger.results.season.rulebook, part.table))
            for part in ledger.parts or [ledger]
        ]

    def _ours(self, fixtures: list[Fixture]) -> list[Fixture]:
        teams = self.ledger.teams
        return [f for f in fixtures if f.home_id in teams and f.away_id in teams]

    def _sides(self, fixture: Fixture, part: Ledger) -> list[int]:
        """Those whose totals carried forward do not already hold this match."""
        sides = []
        for team in (fixture.home_id, fixture.away_id):
            carried = self.ledger.carried.get(team)
            if carried and carried.from_parts:
                carried = part.carried.get(team)
            if not (carried and carried.covers(fixture)):
                sides.append(team)
        return sides

    @cached_property
    def _listed(self) -> Counter[int]:
        """How many matches each team is known to have, played or not."""
        carried = self.ledger.carried
        listed = Counter(
            team
            for fixture in [*self.fixtures, *self._ours(self.ledger.results.struck_out)]
            for team in (fixture.home_id, fixture.away_id)
            if not (team in carried and carried[team].covers(fixture))
        )
        return listed + Counter({team: each.record.played for team, each in carried.items()})

    @property
    def is_guess(self) -> bool:
        """Nobody has said how long the season is, and no list of matches can show that."""
        return not (self.is_closed or self.ledger.division.meetings)

    @cached_property
    def rounds(self) -> int:
        """How often each pair meets: as the division says, or more if its matches show more."""
        opponents = max(len(self.ledger.teams) - 1, 1)
        pairs = Counter(frozenset((f.home_id, f.away_id)) for f in self.fixtures)
        by_count = (ceil(listed / opponents) for listed in self._listed.values())
        return max([self.ledger.division.meetings or USUAL_ROUNDS, *pairs.values(), *by_count])

    @property
    def how_often(self) -> str:
        return {1: "once", 2: "twice"}.get(self.rounds, f"{self.rounds} times")

    @cached_property
    def unlisted(self) -> dict[int, int]:
        """Matches that a team must still have, though they are not among the fixtures."""
        whole = 0 if self.is_closed else self.rounds * (len(self.ledger.teams) - 1)
        short = {team: whole - self._listed[team] for team in self.ledger.teams}
        return {team: matches for team, matches in short.items() if matches > 0}

    def matches_left(self) -> Counter[int]:
        waiting = {(fixture.id, team) for fixture, _, sides in self._open(False) for team in sides}
        return Counter(team for _, team in waiting) + Counter(self.unlisted)

    def _open(self, doubting: bool) -> Iterator[tuple[Fixture, Stakes, list[int]]]:
        rulebook = self.ledger.results.season.rulebook
        for part, at_stake in [] if self.is_closed else self.parts:
            for fixture in self.fixtures:
                is_open = fixture.id not in part.meetings or (doubting and fixture.mark)
                if is_open and (sides := self._sides(fixture, part)):
                    # A card from before a change of rules may have more games than today's.
                    met = part.meetings.get(fixture.id)
                    yield fixture, _stakes(rulebook, part.table, met) if met else at_stake, sides

    def race(self, *, doubting: bool) -> Race:
        """When `doubting`, a provisional or disputed result could yet turn out any way."""
        doubting = doubting and not self.is_closed
        entries = [each for each in self.ledger.entries() if not (doubting and each[0].mark)]
        totals = self.ledger.totals(entries)
        points = {team: totals[team].points for team in self.ledger.contenders}
        contests = [
            Contest(sides[0], sides[1] if sides[1:] else None, at_stake)
            for _, at_stake, sides in self._open(doubting)
        ]
        a_night = reduce(Stakes.plus, (at_stake for _, at_stake in self.parts))
        for team, matches in self.unlisted.items():
            contests.append(Contest(team, None, Stakes(*(matches * each for each in a_night))))
        return Race(points, contests)

    def is_over(self) -> bool:
        return not self.unlisted and next(self._open(doubting=True), None) is None


def _stakes(rulebook: Rulebook, table: Table, played: Meeting | None = None) -> Stakes:
    """The points to be had in one match: on today's card, or on a longer one that was `played`."""
    card, games, legs = rulebook.format, 0, 0
    for section in card.sections:
        if section.key in table.sections:
            most = card.played_for(section.key) or NO_LIMIT
            most = max(most, sum(card.walkover(section)))
            games += most
            legs += max(most, sum(run.legs for run in card.card if run.section == section.key))
    if played:
        games = max(games, played.home.games + played.away.games)
        legs = max(legs, (played.home.legs or 0) + (played.away.legs or 0))
    return stakes(table.scheme, games, legs)
