"""Who is certain of the title, promotion or relegation, and what the others need."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from math import ceil
from typing import NamedTuple

from league.seasons.models import Entrant
from league.seasons.points import PointsScheme
from league.seasons.ranking import Meeting, Place
from league.seasons.rulebook import Rulebook, Table
from league.seasons.tie_breaks import PLAY_OFF
from league.tables.ledger import Ledger
from league.tables.results import Fixture

NO_LIMIT = 10**6  # stands for a count that the rules do not cap, such as 180s

USUAL_ROUNDS = 2

CHAMPIONS, PROMOTED, RELEGATED = "Champions", "Promoted", "Relegated"


class Stakes(NamedTuple):
    """The points to be had from some matches."""

    least: int = 0  # for one side
    most: int = 0
    pot: int = 0  # the most that both sides can take between them

    def plus(self, more: "Stakes") -> "Stakes":
        return Stakes(self.least + more.least, self.most + more.most, self.pot + more.pot)


class Contest(NamedTuple):
    """Points still to be played for. With no opponent, it is not known who they will meet."""

    team: int
    opponent: int | None
    stakes: Stakes


def stakes(scheme: PointsScheme, games: int, legs: int) -> Stakes:
    """For a match with at most this many games and legs between the two sides."""
    outcomes = [
        (scheme.win, scheme.loss),
        (scheme.win, scheme.loss + scheme.close_loss),
        (scheme.draw, scheme.draw),
        (0, 0),  # neither side turns up
    ]
    extras = [scheme.per_game * games, scheme.per_leg * legs, scheme.per_feat * NO_LIMIT]
    gain = sum(extra for extra in extras if extra > 0)
    drop = sum(extra for extra in extras if extra < 0)
    return Stakes(
        min(map(min, outcomes)) + drop,
        max(map(max, outcomes)) + gain,
        max(map(sum, outcomes)) + gain,
    )


class Race:
    """The least and most that each team can finish with, and which places that settles."""

    def __init__(self, points: Mapping[int, int], contests: Iterable[Contest]) -> None:
        self.points = points
        self.left: dict[int, Stakes] = defaultdict(Stakes)
        self._between: dict[tuple[int, int | None], Stakes] = defaultdict(Stakes)
        for team, opponent, at_stake in contests:
            for ours, theirs in ((team, opponent), (opponent, team)):
                if ours is not None:
                    self.left[ours] = self.left[ours].plus(at_stake)
                    self._between[ours, theirs] = self._between[ours, theirs].plus(at_stake)

    def floor(self, team: int) -> int:
        return self.points[team] + self.left[team].least

    def ceiling(self, team: int) -> int:
        return self.points[team] + self.left[team].most

    def is_sure(self, team: int, places: int) -> bool:
        """Whether the team must finish in the top `places`."""
        return self._is_enough(team, places, self.floor(team))

    def is_out_of_reach(self, team: int, places: int) -> bool:
        best = self.ceiling(team)
        return sum(self.floor(rival) > best for rival in self.points) >= places

    def target(self, team: int, places: int) -> int | None:
        """A total that makes sure of the top `places`, if the team can reach one."""
        totals = range(self.floor(team), self.ceiling(team) + 1)
        found = bisect_left(totals, True, key=lambda total: self._is_enough(team, places, total))
        return totals[found] if found < len(totals) else None

    def _is_enough(self, team: int, places: int, total: int) -> bool:
        threats = 0
        for rival in self.points:
            if rival != team and self._best_of(rival, team, total) >= total:
                threats += 1
                if threats >= places:
                    break
        return threats < places

    def _best_of(self, rival: int, team: int, total: int) -> int:
        """The rival's ceiling, less what the team must take off them to reach this total."""
        mutual = self._between.get((team, rival))
        if mutual is None:
            return self.ceiling(rival)
        from_others = self.ceiling(team) - mutual.most
        taken = max(mutual.least, total - from_others)
        return self.ceiling(rival) - mutual.most + min(mutual.most, mutual.pot - taken)


# What a division still has to play for.


class Remaining:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.is_closed = ledger.results.season.closed_on is not None
        self.fixtures = self._ours(ledger.results.fixtures_in(ledger.division))
        self.parts = [
            (part, _stakes(ledger.division.rulebook, part.table))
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
        """Whether the season's length is unknown: nobody has said, and no matches show it."""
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
        rulebook = self.ledger.division.rulebook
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


class Goal(NamedTuple):
    name: str
    places: int  # it is met by finishing this high


@dataclass(frozen=True)
class Need:
    entrant: Entrant
    position: int
    points: int
    matches_left: int
    ceiling: int | None  # None where the points to be had have no limit
    answers: list[tuple[str, str]]  # by goal


class Certainty:
    """Says what is certain: what no result to come, nor any unconfirmed one, could undo."""

    def __init__(self, remaining: Remaining, places: Sequence[Place]) -> None:
        ledger = remaining.ledger
        self._race = None if remaining.is_over() else remaining.race(doubting=True)
        rules = ledger.table.tie_breaks
        if PLAY_OFF in rules[:-1] and not (self._race or remaining.is_closed):
            # The rules after a play-off only keep the order until it has been played.
            table = replace(ledger.table, tie_breaks=rules[: rules.index(PLAY_OFF) + 1])
            places = Ledger(ledger.results, ledger.division, table).places(ledger.entries())
        self._position = {p.team: p.position for p in places if p.team in ledger.contenders}

    def is_sure(self, team: int, places: int) -> bool:
        if self._race:
            return self._race.is_sure(team, places)
        return sum(other <= self._position[team] for other in self._position.values()) <= places

    def is_out_of_reach(self, team: int, places: int) -> bool:
        if self._race:
            return self._race.is_out_of_reach(team, places)
        return sum(other < self._position[team] for other in self._position.values()) >= places


def fates(ledger: Ledger, places: Sequence[Place]) -> dict[int, str]:
    remaining = Remaining(ledger)
    if remaining.is_guess or not any(place.record.played for place in places):
        return {}
    certainty, found = Certainty(remaining, places), {}
    for team in ledger.contenders:
        if certainty.is_sure(team, 1):
            found[team] = CHAMPIONS
        elif ledger.promoted and certainty.is_sure(team, ledger.promoted):
            found[team] = PROMOTED
        elif ledger.relegated and certainty.is_out_of_reach(team, ledger.staying_up):
            found[team] = RELEGATED
    return found


def goals(ledger: Ledger) -> list[Goal]:
    title = [Goal("The title", 1)]
    up = [Goal("Promotion", ledger.promoted)] if ledger.promoted > 1 else []
    safe = [Goal("Staying up", ledger.staying_up)] if ledger.relegated else []
    return title + up + safe


def needs(remaining: Remaining) -> list[Need]:
    """What each team needs from its matches to come, in the table's order."""
    ledger = remaining.ledger
    places = ledger.places(ledger.entries())
    certainty, race = Certainty(remaining, places), remaining.race(doubting=False)
    left = remaining.matches_left()
    proviso = f", if teams meet {remaining.how_often}" if remaining.is_guess else ""

    def answer(team: int, places: int) -> str:
        if certainty.is_sure(team, places):
            return f"certain{proviso}"
        if certainty.is_out_of_reach(team, places):
            return f"out of reach{proviso}"
        if race.is_sure(team, places):
            return f"certain{proviso}, once the results are confirmed"
        if race.is_out_of_reach(team, places):
            return f"out of reach{proviso}, as the results stand"
        if not left.total():
            return "level on points, so it rests on the tie-breaks"
        return _to_make_sure(race, team, places)

    return [
        Need(
            ledger.teams[team],
            place.position,
            place.record.points,
            left[team],
            race.ceiling(team) if race.left[team].most < NO_LIMIT else None,
            [(goal.name, answer(team, goal.places)) for goal in goals(ledger)],
        )
        for place in places
        if (team := place.team) in ledger.contenders
    ]


def _to_make_sure(race: Race, team: int, places: int) -> str:
    target = race.target(team, places)
    if target is None or (more := target - race.points[team]) > NO_LIMIT // 4:
        return "rests on other results too"
    if more <= 0:
        return "safe, unless they lose points"
    return f"{more} more point{' makes' if more == 1 else 's make'} sure"
