"""A season's fixtures as they would be, before anything is saved."""

import datetime as dt
import hashlib
from collections import Counter
from dataclasses import dataclass, replace

from league.fixtures.models import Match, in_carried_totals
from league.fixtures.reading import Grounds, team_matches
from league.fixtures.scheduler import schedule
from league.fixtures.values import ROUNDS, WEEK, Booking, Division, Plan, Programme, Side
from league.office.scheduling.cards import begun
from league.seasons.models import Competition, Entrant, Season


@dataclass(frozen=True)
class Draft:
    plan: Plan
    programme: Programme
    bookings: list[Booking]
    entrants: dict[Side, Entrant]
    replaced: list[Match]  # the rows behind `programme.movable`

    @property
    def matches(self) -> list[Booking]:
        """The whole season, in date order: those that stay, and the new."""
        return sorted([*self.programme.fixed, *self.bookings], key=lambda b: b.date or dt.date.max)

    def has_same_start(self, other: "Draft") -> bool:
        """Whether both were read from the same teams, pubs and matches."""
        return repr(self.programme) == repr(other.programme)  # sides compare by identity

    @property
    def digest(self) -> str:
        """Tells whether what is published is what was previewed."""
        lines = (f"{booking.date} {booking}" for booking in self.matches)
        return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def draft_fixtures(season: Season, plan: Plan) -> Draft:
    """It only reads, and may take seconds: never call it under the league's lock."""
    return scheduled(empty_draft(season, plan))


def scheduled(draft: Draft) -> Draft:
    return replace(draft, bookings=schedule(draft.programme, draft.plan))


def empty_draft(season: Season, plan: Plan) -> Draft:
    """All that the scheduler needs from the database, with no new matches yet."""
    season.require_open()
    grounds = Grounds(season.league)
    playing = season.playing()
    divisions = []
    entrants: dict[Side, Entrant] = {}
    for division in season.divisions():
        ours = playing.filter(competition=division).order_by("pk")
        if sides := {grounds.sides[entrant.team_id]: entrant for entrant in ours}:
            divisions.append(Division(division.name, list(sides)))
            entrants |= sides

    fixed, movable, cup_ties = [], [], []
    matches = team_matches(season.league).filter(competition__season=season)
    played = begun(matches) | set(matches.filter(in_carried_totals()).values_list("pk", flat=True))
    today = season.league.today()
    for match in matches.select_related("competition"):
        # A match whose night has come may well have been played, with its card still to arrive.
        gone_by = match.date and match.date < plan.start and match.date <= today
        by_hand = not plan.afresh and (match.planned_for or match.venue_id)
        if match.competition.kind == Competition.Kind.CUP:
            cup_ties.append(match)
        elif match.pk in played or gone_by or by_hand:
            fixed.append(match)
        else:
            movable.append(match)
    programme = Programme(
        divisions, *([grounds.booking(m) for m in each] for each in (fixed, movable, cup_ties))
    )
    return Draft(plan, programme, [], entrants, movable)


def late_teams(season: Season) -> list[Entrant]:
    """Those in a division that have no matches."""
    waiting = season.playing().filter(home_matches=None, away_matches=None)
    return list(waiting.select_related("team").order_by("team__name"))


def present_plan(season: Season) -> Plan:
    """The plan that would leave the fixtures as they are or, with none, start them soon."""
    league, today = season.league, season.league.today()
    matches = team_matches(league).filter(competition__in=season.divisions())
    due = sorted({date for match in matches if (date := match.planned_for or match.date)})
    soon = max(today + dt.timedelta(1), season.starts_on if not due else today)
    weekday = Counter(date.weekday() for date in due) or Counter([league.match_night])
    start = soon + dt.timedelta((weekday.most_common(1)[0][0] - soon.weekday()) % 7)

    busy = {date.isocalendar()[:2] for date in due}
    weeks = range((due[-1] - start).days // 7 + 1 if due else 0)
    nights = [start + week * WEEK for week in weeks]
    weeks_off = {night for night in nights if night.isocalendar()[:2] not in busy}
    while start in weeks_off:
        weeks_off.remove(start)
        start += WEEK
    meetings = Counter(frozenset((match.home_id, match.away_id)) for match in matches)
    return Plan(start, min(max(meetings.values(), default=2), ROUNDS[-1]), frozenset(weeks_off))
