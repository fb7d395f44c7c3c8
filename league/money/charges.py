"""Works out which fees and fines a season's events call for. It only reads.

Each comes as an unsaved `Line`, at today's price. A fine's note is its evidence.
"""

import datetime as dt
import zoneinfo
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from django.db.models import Min, Prefetch, QuerySet
from django.utils.formats import date_format

from league.cards.eligibility import breaches
from league.cards.logs import says
from league.cards.models import (
    IMPORTED,
    Absent,
    Card,
    CardEntry,
    CardGame,
    CardStatus,
    Score,
    Side,
    Signature,
    line_ups,
)
from league.clubs.models import NIGHT_ENDS
from league.cups.models import Cup
from league.fixtures.models import Match, in_carried_totals
from league.money.models import NOTE_LENGTH, Attendance, Charge, Line
from league.seasons.models import Competition, Entrant, Registration, Season
from scoring.words import counted

Kind = Charge.Kind


class Events:
    """What has happened in a season. Each part is read once, and only if a charge needs it."""

    def __init__(self, season: Season, left_out: QuerySet[Match] | None = None) -> None:
        self.season, self.league, self.left_out = season, season.league, left_out
        self.charges = list(season.charges.select_related("competition"))
        self.titles = {charge.pk: str(charge) for charge in self.charges}

    def fees(self) -> list[Line]:
        return [line for each in self.charges if not each.is_fine for line in self._under(each)]

    def fines(self) -> list[Line]:
        return [line for each in self.charges if each.is_fine for line in self._under(each)]

    def _under(self, charge: Charge) -> Iterator[Line]:
        for line in RULES[Kind(charge.kind)](self, charge):
            if charge.applies_on(line.date):
                if not charge.is_fine and line.date == self.first_day:
                    line.date = self.opening_day
                yield line

    def line(self, charge: Charge, date: dt.date, note: str = "", **cause: Any) -> Line:
        return Line(
            league=self.league,
            season=self.season,
            kind=Line.Kind.FINE if charge.is_fine else Line.Kind.FEE,
            automatic=not charge.is_fine,
            charge=charge,
            amount=charge.amount,
            date=date,
            note=note[:NOTE_LENGTH],
            **{"title": self.titles[charge.pk], **cause},
        )

    def side_line(self, charge: Charge, match: Match, side: int, note: str = "") -> Line:
        entrant, date = match.sides[side], self.date_of(match)
        cause = {"match": match, "entrant": entrant, **self.payer(entrant, match.competition)}
        return self.line(charge, date, note, **cause)

    def date_of(self, match: Match) -> dt.date:
        return match.date or match.planned_for or self.first_day

    def payer(self, entrant: Entrant, competition: Competition) -> dict[str, Any]:
        """A team pays for its players in a cup. In a singles or pairs division, they pay."""
        if entrant.team:
            return {"team": entrant.team}
        if competition.kind == Competition.Kind.CUP:
            for each in reversed(self.signings_of.get(entrant.player_id or 0, [])):
                if not each.left_on:
                    return {"team": each.team}
        return {"player": entrant.player}

    def in_force(self, kind: Kind, date: dt.date) -> list[Charge]:
        return [each for each in self.charges if each.kind == kind and each.applies_on(date)]

    def covers(
        self, charge: Charge, competition: Competition, usually: bool, date: dt.date = dt.date.max
    ) -> bool:
        """A charge for one competition takes the place of the general one of its kind."""
        if charge.competition_id:
            return charge.competition_id == competition.pk
        others = self.in_force(Kind(charge.kind), date)
        return usually and all(other.competition_id != competition.pk for other in others)

    def night_of(self, time: dt.datetime) -> dt.date:
        local = time.astimezone(zoneinfo.ZoneInfo(self.season.time_zone))
        return local.date() - dt.timedelta(days=local.time() < NIGHT_ENDS)

    @cached_property
    def first_day(self) -> dt.date:
        return min(self.season.starts_on, self.league.today())

    @cached_property
    def opening_day(self) -> dt.date:
        """The date shown on fees due from the start. A season's start date may be only a guess."""
        matches = Match.objects.filter(competition__season=self.season)
        dates: list[dt.date | None] = [
            matches.aggregate(first=Min("date"))["first"],
            self.season.registrations.aggregate(first=Min("signed_on"))["first"],
            self.league.today(),
        ]
        return max(self.first_day, min(date for date in dates if date))

    @cached_property
    def entrants(self) -> list[Entrant]:
        entrants = Entrant.objects.filter(competition__season=self.season).order_by("pk")
        return list(entrants.select_related("competition__cup", "team", "player", "partner"))

    @cached_property
    def signings(self) -> list[Registration]:
        return list(self.season.registrations.select_related("player", "team").order_by("pk"))

    @cached_property
    def signings_of(self) -> dict[int, list[Registration]]:
        """By player, oldest first, but for any turned down or ended before the season began."""
        found = defaultdict(list)
        for signing in self.signings:
            if not signing.left_on or (
                signing.approved and signing.left_on > self.season.starts_on
            ):
                found[signing.player_id].append(signing)
        return found

    @cached_property
    def matches(self) -> list[Match]:
        matches = Match.objects.filter(~in_carried_totals(), competition__season=self.season)
        if self.left_out is not None:
            matches = matches.exclude(pk__in=self.left_out.values("pk"))
        sides = Entrant.objects.select_related("team", "player", "partner")
        # Hundreds of matches share a few sides, which a join would build again for each.
        found = matches.select_related("card").prefetch_related(
            "competition", Prefetch("home", sides), Prefetch("away", sides)
        )
        for match in found:
            match.competition.season = self.season
        return list(found)

    @cached_property
    def absent(self) -> dict[int, str]:
        """For each match that has a result: who did not turn up, or "" if it was played.

        A forfeit is scored as a walkover, but does not change who turned up.
        """
        scores = Score.objects.filter(card__match__competition__season=self.season)
        found = dict(scores.order_by("absent").values_list("card", "absent"))
        logs = defaultdict(list)
        for entry in CardEntry.objects.filter(card__in=scores.exclude(absent="").values("card")):
            logs[entry.card_id].append(entry)
        for card, entries in logs.items():
            stated = [each for each in says(entries) if not each.get("forfeit")]
            found[card] = stated[-1].get("absent", "") if stated else ""
        return found

    @cached_property
    def finable(self) -> list[Match]:
        """Not a competition night's ties: nobody sends their cards, or is bound to come."""
        return [match for match in self.matches if not match.competition.one_night]

    @cached_property
    def imported(self) -> set[int]:
        """The matches whose result first came from a spreadsheet."""
        signatures = Signature.objects.filter(card__match__competition__season=self.season)
        first = dict(signatures.order_by("-pk").values_list("card", "note"))
        return {card for card, note in first.items() if note == IMPORTED}

    def played(self, matches: Iterable[Match]) -> Iterator[Match]:
        """Even those that a withdrawal has since struck out of the table."""
        return (match for match in matches if self.absent.get(match.pk) == "")


def _entries(events: Events, charge: Charge) -> Iterator[Line]:
    """The cause is the team and not its place, so a change of division costs nothing."""
    seen = set()
    for entrant in events.entrants:
        division = entrant.competition
        if events.covers(charge, division, division.kind == Competition.Kind.DIVISION):
            cause = {"team": entrant.team} if entrant.team else {"player": entrant.player}
            line = events.line(charge, events.first_day, **cause)
            line.entrant = None if entrant.team else entrant
            if line.cause not in seen:
                seen.add(line.cause)
                yield line


def _cup_entries(events: Events, charge: Charge) -> Iterator[Line]:
    """A plate is no cup of its own, and singles and pairs usually pay at the door."""
    for entrant in events.entrants:
        competition = entrant.competition
        cup = getattr(competition, "cup", None)
        if cup and events.covers(charge, competition, cup.kind == Cup.Kind.TEAMS):
            title = f"{charge.get_kind_display()}: {competition}"
            payer = events.payer(entrant, competition)
            # Known by the team where it can be, in case it is taken out and entered again.
            cause = {"competition": competition} if entrant.team else {"entrant": entrant}
            yield events.line(charge, events.first_day, title=title, **cause, **payer)


def _moves(events: Events) -> Iterator[tuple[Registration, dt.date, bool]]:
    """Each time that a player joined a squad, and whether it was a transfer."""
    for first, *later in events.signings_of.values():
        # A transfer that was undone on its own day was a slip.
        later = [each for each in later if not each.left_on or each.left_on > _joined(events, each)]
        yield first, _joined(events, first), False
        has_moved = any(each.left_on for each in (first, *later))
        for signing in later:
            yield signing, _joined(events, signing), has_moved
        # Going back to a team reopens its old registration.
        left = later[0].left_on if later and events.season.one_team_each else None
        if left and (not first.left_on or first.left_on > left):
            yield first, left, True


def _joined(events: Events, signing: Registration) -> dt.date:
    return signing.signed_on or events.first_day


def _signings(events: Events, charge: Charge) -> Iterator[Line]:
    """Where transfers have no price of their own, joining a new team is a signing."""
    seen = set()
    for signing, date, is_transfer in _moves(events):
        if not (is_transfer and events.in_force(Kind.TRANSFER, date)) and signing not in seen:
            seen.add(signing)
            yield events.line(charge, date, registration=signing, team=signing.team)


def _transfers(events: Events, charge: Charge) -> Iterator[Line]:
    for signing, date, is_transfer in _moves(events):
        if is_transfer:
            yield events.line(charge, date, registration=signing, team=signing.team)


def _matches(events: Events, charge: Charge) -> Iterator[Line]:
    for match in events.played(events.matches):
        in_division = match.competition.kind == Competition.Kind.DIVISION
        if events.covers(charge, match.competition, in_division, events.date_of(match)):
            yield from (events.side_line(charge, match, side) for side in Side)


def _card(match: Match) -> Card:
    return getattr(match, "card", None) or Card()


def _late_cards(events: Events, charge: Charge) -> Iterator[Line]:
    """The home side answers for the card. Nobody knows when an imported one came."""
    tonight = events.league.night()
    for match in events.finable:
        if not match.date or events.absent.get(match.pk) or match.pk in events.imported:
            continue
        card, due = _card(match), match.date + dt.timedelta(charge.days)
        evidence = f"It was due by {date_format(due)}, and "
        if card.sent_at and (came := events.night_of(card.sent_at)) > due:
            how = "was sent" if card.sent_for is not None else "was entered or settled"
            yield events.side_line(
                charge, match, Side.HOME, f"{evidence}{how} on {date_format(came)}."
            )
        is_off = match.struck_out or any(side.has_withdrawn for side in match.sides)
        if not card.sent_at and tonight > due and not is_off:
            yield events.side_line(charge, match, Side.HOME, f"{evidence}has not come.")


def _unsigned_cards(events: Events, charge: Charge) -> Iterator[Line]:
    """The side that let its time to confirm run out, unless it keeps to paper."""
    today = events.league.today()
    for match in events.played(events.finable):
        card = _card(match)
        lapsed = card.status == CardStatus.PROVISIONAL != card.status_on(today)
        if lapsed and card.sent_for is not None and card.answer_by:
            side = 1 - card.sent_for
            if not ((team := match.sides[side].team) and team.paper_only):
                evidence = f"They had not confirmed the card by {date_format(card.answer_by)}."
                yield events.side_line(charge, match, side, evidence)


def _walkovers(events: Events, charge: Charge) -> Iterator[Line]:
    """One given before the night is a cancellation. A league's only such fine covers both."""
    for match in events.finable:
        absent, sent_at = events.absent.get(match.pk), _card(match).sent_at
        if not absent or not sent_at:
            continue
        given = sent_at.astimezone(zoneinfo.ZoneInfo(events.season.time_zone)).date()
        is_early = not match.date or given < match.date
        date = events.date_of(match)
        has_both = events.in_force(Kind.WALKOVER, date) and events.in_force(Kind.CANCELLED, date)
        if has_both and is_early != (charge.kind == Kind.CANCELLED):
            continue
        what = "They called it off" if is_early else "They did not turn up"
        evidence = f"{what}. The walkover was given on {date_format(given)}."
        for side, own in zip(Side, (Absent.HOME, Absent.AWAY), strict=True):
            line, left = events.side_line(charge, match, side, evidence), match.sides[side]
            had_left = left.expunged or (left.withdrawn_on and left.withdrawn_on <= line.date)
            if absent in (own, Absent.BOTH) and not had_left:
                yield line


def _ineligible_players(events: Events, charge: Charge) -> Iterator[Line]:
    """One fine for a side, however many of the league's limits its line-up breaks."""
    games = defaultdict(list)
    lines = CardGame.objects.filter(card__match__competition__season=events.season)
    for line in lines.select_related("game").prefetch_related(line_ups()):
        games[line.card_id].append(line)
    for match in events.played(events.finable):
        found = breaches(match.card, games[match.pk], events.signings)
        for side in Side:
            if evidence := " ".join(each.words for each in found if each.side == side):
                yield events.side_line(charge, match, side, evidence)


def _missed_meetings(events: Events, charge: Charge) -> Iterator[Line]:
    marks = events.season.attendances.exclude(mark=Attendance.Mark.PRESENT)
    apologies: Counter[int] = Counter()
    fined: Counter[int] = Counter()
    for each in marks.select_related("meeting", "team").order_by("meeting__date", "meeting"):
        evidence = "They were marked absent, with no apologies."
        if each.mark == Attendance.Mark.APOLOGIES:
            apologies[each.team_id] += 1
            if charge.apologies is None or apologies[each.team_id] <= charge.apologies:
                continue
            allowed = counted(charge.apologies, "time")
            evidence = f"They sent apologies, which excuse a team only {allowed} a season."
        fined[each.team_id] += 1
        if charge.most is None or fined[each.team_id] <= charge.most:
            yield events.line(
                charge, each.meeting.date, evidence, meeting=each.meeting, team=each.team
            )


RULES: dict[Kind, Callable[[Events, Charge], Iterator[Line]]] = {
    Kind.ENTRY: _entries,
    Kind.CUP: _cup_entries,
    Kind.SIGNING: _signings,
    Kind.TRANSFER: _transfers,
    Kind.MATCH: _matches,
    Kind.LATE: _late_cards,
    Kind.UNSIGNED: _unsigned_cards,
    Kind.WALKOVER: _walkovers,
    Kind.CANCELLED: _walkovers,
    Kind.INELIGIBLE: _ineligible_players,
    Kind.MEETING: _missed_meetings,
}
