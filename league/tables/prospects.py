"""Who is certain of the title, promotion or relegation, and what the others need."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from league.seasons.models import Entrant
from league.seasons.tie_breaks import PLAY_OFF
from league.tables.bounds import NO_LIMIT, Race
from league.tables.ledger import Ledger
from league.tables.ranking import Place
from league.tables.remaining import Remaining

CHAMPIONS, PROMOTED, RELEGATED = "Champions", "Promoted", "Relegated"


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
    """True only of what no results, and no change to an unconfirmed one, could undo."""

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
    """In the table's order."""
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
