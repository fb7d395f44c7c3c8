"""Works out which fees and fines a season's events call for. It only reads.

A season has hundreds of matches, so they and what is due are plain tuples, and not models.
"""

import datetime as dt
import zoneinfo
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, Min, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.utils.formats import date_format

from league.cards.eligibility import breaches
from league.cards.logs import says
from league.cards.models import (
    Absent,
    Card,
    CardEntry,
    CardGame,
    CardStatus,
    Photo,
    Score,
    Side,
    Signature,
    line_ups,
)
from league.clubs.models import NIGHT_ENDS, Meeting, Player, Team
from league.cups.models import Cup
from league.fixtures.models import Match, in_carried_totals
from league.money.models import NOTE_LENGTH, Attendance, Charge, Line, cause_of
from league.seasons.models import Competition, Entrant, Registration, Season
from scoring.words import counted

Kind = Charge.Kind


class Due(NamedTuple):
    """A fee or fine that an event calls for. A fine's note is its evidence."""

    charge: Charge
    date: dt.date
    note: str = ""
    team: Team | None = None
    player: Player | None = None
    entrant: Entrant | None = None
    match_id: int | None = None
    meeting: Meeting | None = None
    registration: Registration | None = None
    competition: Competition | None = None
    title: str = ""  # if it is not the charge's
    unproved: bool = False  # only a person can know, so it is offered and never proposed

    @property
    def cause(self) -> str:
        return cause_of(
            self.charge.pk,
            self.competition.pk if self.competition else None,
            self.entrant.pk if self.entrant else None,
            self.match_id,
            self.meeting.pk if self.meeting else None,
            self.registration.pk if self.registration else None,
            self.team.pk if self.team else None,
            self.player.pk if self.player else None,
        )

    def line(self) -> Line:
        """Unsaved, and at today's price."""
        charge, fields = self.charge, self._asdict()
        del fields["unproved"]
        return Line(
            league=charge.season.league,
            season=charge.season,
            kind=Line.Kind.FINE if charge.is_fine else Line.Kind.FEE,
            automatic=not charge.is_fine,
            amount=charge.amount,
            **fields | {"note": self.note[:NOTE_LENGTH], "title": self.title or str(charge)},
        )


class MatchRow(NamedTuple):
    """A match, with how its card was sent."""

    pk: int
    competition: Competition
    sides: tuple[Entrant, Entrant]
    date: dt.date | None
    planned_for: dt.date | None
    struck_out: bool
    sent_at: dt.datetime | None
    sent_for: int | None
    status: str | None
    answer_by: dt.date | None
    scored_absent: str | None  # as its scores have it, or None with no result


class Events:
    """What has happened in a season. Each part is read once, and only if a charge needs it.

    With a `team`, it reads only enough to say what that team owes.
    """

    def __init__(self, season: Season, team: Team | None = None) -> None:
        self.season, self.league, self.team = season, season.league, team
        self.zone = zoneinfo.ZoneInfo(season.time_zone)
        self.written = cache(date_format)  # hundreds of fines name a few dates

    @cached_property
    def charges(self) -> list[Charge]:
        return list(self.season.charges.select_related("competition"))

    def fees(self) -> list[Due]:
        return [due for each in self.charges if not each.is_fine for due in self._under(each)]

    def fines(self) -> list[Due]:
        fines = (each for each in self.charges if each.is_fine)
        return [self.dated(due) for each in fines for due in self._under(each)]

    def dated(self, due: Due) -> Due:
        """What has no date of its own is shown from when the season really began."""
        return due._replace(date=self.opening_day) if due.date == self.first_day else due

    def _under(self, charge: Charge) -> Iterator[Due]:
        dues = RULES[Kind(charge.kind)](self, charge)
        return (due for due in dues if charge.applies_on(due.date))

    def side_due(self, charge: Charge, match: MatchRow, side: int, note: str = "") -> Due:
        entrant = match.sides[side]
        payer = self.payer(entrant, match.competition)
        return Due(charge, self.date_of(match), note, entrant=entrant, match_id=match.pk, **payer)

    def date_of(self, match: MatchRow) -> dt.date:
        return match.date or match.planned_for or self.first_day

    def payer(self, entrant: Entrant, competition: Competition) -> dict[str, Any]:
        """A team pays for its players in a cup. In a singles or pairs division, they pay."""
        if team := entrant.team:
            return {"team": team}
        if competition.kind == Competition.Kind.CUP:
            for each in reversed(self.signings_of.get(entrant.player_id or 0, [])):
                if not each.left_on:
                    return {"team": each.team}
        return {"player": entrant.player}

    def in_force(self, kind: str, date: dt.date) -> list[Charge]:
        return [each for each in self.charges if each.kind == kind and each.applies_on(date)]

    def covers(
        self, charge: Charge, competition: Competition, usually: bool, date: dt.date = dt.date.max
    ) -> bool:
        """A charge for one competition takes the place of the general one of its kind."""
        if charge.competition_id:
            return charge.competition_id == competition.pk
        others = self.in_force(charge.kind, date)
        return usually and all(other.competition_id != competition.pk for other in others)

    def covers_match(
        self, fee: Charge, competition: Competition, date: dt.date = dt.date.max
    ) -> bool:
        return self.covers(fee, competition, competition.kind == Competition.Kind.DIVISION, date)

    def night_of(self, time: dt.datetime) -> dt.date:
        local = time.astimezone(self.zone)
        return local.date() - dt.timedelta(days=local.time() < NIGHT_ENDS)

    @cached_property
    def first_day(self) -> dt.date:
        return min(self.season.starts_on, self.league.today())

    @cached_property
    def opening_day(self) -> dt.date:
        """A season's start date may be only a guess, such as 1 July."""
        matches = Match.objects.filter(competition__season=self.season)
        dates: list[dt.date | None] = [
            matches.aggregate(first=Min("date"))["first"],
            self.season.registrations.aggregate(first=Min("signed_on"))["first"],
            self.league.today(),
        ]
        return max(self.first_day, min(date for date in dates if date))

    @cached_property
    def in_scope(self) -> QuerySet[Entrant]:
        """Every entrant, or those for which the `team` pays or has paid."""
        entrants = Entrant.objects.filter(competition__season=self.season).order_by("pk")
        if not self.team:
            return entrants
        # Singles and pairs in a cup pay only under a charge that names it.
        of_players = Q(team=None, competition__in=[each.competition_id for each in self.charges])
        paid_for = Q(pk__in=self.team.lines.values("entrant"))
        return entrants.filter(Q(team=self.team) | of_players | paid_for)

    def _read(self, entrants: QuerySet[Entrant]) -> dict[int, Entrant]:
        # Prefetched, as a join would build the same few competitions again for each.
        named = entrants.select_related("team", "player", "partner")
        competitions = Competition.objects.select_related("cup").order_by()
        return named.prefetch_related(Prefetch("competition", competitions)).in_bulk()

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return self._read(self.in_scope)

    @cached_property
    def signings(self) -> list[Registration]:
        return list(self.season.registrations.select_related("player", "team").order_by("pk"))

    @cached_property
    def signings_of(self) -> dict[int, list[Registration]]:
        """By player, oldest first, but for any turned down or ended before the season began."""
        found = defaultdict(list)
        for signing in self.signings:
            was_approved = signing.approved or signing.back_on
            if not signing.left_on or (was_approved and signing.left_on > self.season.starts_on):
                found[signing.player_id].append(signing)
        return found

    @property
    def matches_in_scope(self) -> QuerySet[Match]:
        return Match.objects.filter(competition__season=self.season)

    @cached_property
    def matches(self) -> list[MatchRow]:
        matches = self.matches_in_scope.filter(~in_carried_totals())
        if self.team:
            matches = matches.filter(Q(home__in=self.entrants) | Q(away__in=self.entrants))
        scores = Score.objects.filter(card=OuterRef("pk")).order_by("-absent")
        rows = matches.values_list(
            *("pk", "home", "away", "date", "planned_for", "struck_out"),
            *("card__sent_at", "card__sent_for", "card__status", "card__answer_by"),
            Subquery(scores.values("absent")[:1]),
        )
        sides = self.entrants
        if others := {entrant for row in rows for entrant in row[1:3]} - sides.keys():
            sides = sides | self._read(Entrant.objects.filter(pk__in=others))
        return [
            MatchRow(pk, sides[home].competition, (sides[home], sides[away]), *rest)
            for pk, home, away, *rest in rows
        ]

    @cached_property
    def absent(self) -> dict[int, str]:
        """For each match that has a result: who did not turn up, or "" if it was played.

        A forfeit is scored as a walkover, but does not change who turned up.
        """
        found = {m.pk: m.scored_absent for m in self.matches if m.scored_absent is not None}
        logs = defaultdict(list)
        for entry in CardEntry.objects.filter(card__in=[pk for pk in found if found[pk]]):
            logs[entry.card_id].append(entry)
        for card, entries in logs.items():
            stated = [each for each in says(entries) if not each.get("forfeit")]
            found[card] = stated[-1].get("absent", "") if stated else ""
        return found

    @cached_property
    def finable(self) -> list[MatchRow]:
        """Not a competition night's ties: nobody sends their cards, or is bound to come."""
        return [match for match in self.matches if not match.competition.one_night]

    @cached_property
    def senders(self) -> dict[int, int | None]:
        """By match, the side that sent its card, unless it was the secretary who entered it."""
        sendings = Signature.objects.filter(
            card__match__competition__season=self.season,
            kind=Signature.Kind.SENT,
            created_at__gte=F("card__sent_at"),  # and not before the card was cleared
        )
        return dict(sendings.order_by("-pk").values_list("card", "side"))

    @cached_property
    def photographed(self) -> set[int]:
        photos = Photo.objects.filter(card__match__competition__season=self.season)
        return set(photos.order_by().values_list("card", flat=True))

    def played(self, matches: Iterable[MatchRow]) -> Iterator[MatchRow]:
        """Even those that a withdrawal has since struck out of the table."""
        return (match for match in matches if self.absent.get(match.pk) == "")


class EventsToCharge(Events):
    """The same, less the matches whose fees are in the book and plainly right: nearly all of them.

    It serves only to find the unwritten fees, by comparison with the lines `to_check`.
    """

    def __init__(self, whole: Events) -> None:
        super().__init__(whole.season)
        self._whole, self.charges = whole, whole.charges

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return self._whole.entrants

    @property
    def to_check(self) -> Q:
        return Q(match=None) | Q(match__in=self._in_doubt)

    @property
    def matches_in_scope(self) -> QuerySet[Match]:
        return Match.objects.filter(pk__in=self._in_doubt)

    @cached_property
    def _in_doubt(self) -> list[int]:
        """All but those that were played and have one right fee for each side, and no other."""
        fees = [each for each in self.charges if each.kind == Kind.MATCH]
        competitions = self.season.competitions.all()
        right = Q(pk__in=[])
        for fee in fees:
            covered = [each for each in competitions if self.covers_match(fee, each)]
            right |= Q(charge=fee, match__competition__in=covered)
        if dates := [fee.since for fee in fees if fee.since]:
            right &= Q(match__date__gte=max(dates))  # from then on, every price is in force
        right &= Q(entrant=F("match__home")) | Q(entrant=F("match__away"))
        standing = self.season.lines.filter(automatic=True, reverses=None, reversal=None)
        charged = (
            standing.filter(match__isnull=False)
            .order_by()
            .values("match")
            .annotate(lines=Count("pk"), sides=Count("entrant", filter=right, distinct=True))
            .filter(lines=len(Side), sides=len(Side))
        )
        scores = Score.objects.filter(card=OuterRef("pk"))
        played = Exists(scores) & ~Exists(scores.exclude(absent="")) & ~in_carried_totals()
        doubtful = super().matches_in_scope.exclude(played, pk__in=charged.values("match"))
        return list(doubtful.order_by().values_list("pk", flat=True))


def _entries(events: Events, charge: Charge) -> Iterator[Due]:
    """The cause is the team and not its place, so a change of division costs nothing."""
    seen = set()
    for entrant in events.entrants.values():
        division = entrant.competition
        if events.covers(charge, division, division.kind == Competition.Kind.DIVISION):
            if entrant.team:
                due = Due(charge, events.first_day, team=entrant.team)
            else:
                due = Due(charge, events.first_day, player=entrant.player, entrant=entrant)
            if due.cause not in seen:
                seen.add(due.cause)
                yield due


def _cup_entries(events: Events, charge: Charge) -> Iterator[Due]:
    """A plate is no cup of its own, and singles and pairs usually pay at the door."""
    for entrant in events.entrants.values():
        competition = entrant.competition
        cup = getattr(competition, "cup", None)
        if cup and events.covers(charge, competition, cup.kind == Cup.Kind.TEAMS):
            title = f"{charge.get_kind_display()}: {competition}"
            payer = events.payer(entrant, competition)
            # Known by the team where it can be, in case it is taken out and entered again.
            cause: dict[str, Any]
            cause = {"competition": competition} if entrant.team else {"entrant": entrant}
            yield Due(charge, events.first_day, title=title, **cause, **payer)


def _moves(events: Events) -> Iterator[tuple[Registration, dt.date, bool]]:
    """Each time that a player joined a squad, and whether it was a transfer."""
    for first, *later in events.signings_of.values():
        # A transfer that was undone on its own day was a slip.
        later = [each for each in later if not each.left_on or each.left_on > _joined(events, each)]
        yield first, _joined(events, first), False
        has_moved = any(each.left_on for each in (first, *later))
        for signing in later:
            # One from the start is a second entry for them, which has been merged.
            yield signing, _joined(events, signing), has_moved and signing.signed_on is not None
        # Going back to a team reopens its old registration.
        left = later[0].left_on if later and events.season.one_team_each else None
        is_turned_down = first.left_on and not first.approved
        if left and first.transfer and not is_turned_down and (first.left_on or dt.date.max) > left:
            yield first, left, True


def _joined(events: Events, signing: Registration) -> dt.date:
    return signing.signed_on or events.first_day


def _signings(events: Events, charge: Charge) -> Iterator[Due]:
    """Where transfers have no price of their own, joining a new team is a signing."""
    seen = set()
    for signing, date, is_transfer in _moves(events):
        if not (is_transfer and events.in_force(Kind.TRANSFER, date)) and signing not in seen:
            seen.add(signing)
            yield Due(charge, date, registration=signing, team=signing.team)


def _transfers(events: Events, charge: Charge) -> Iterator[Due]:
    for signing, date, is_transfer in _moves(events):
        if is_transfer:
            yield Due(charge, date, registration=signing, team=signing.team)


def _matches(events: Events, charge: Charge) -> Iterator[Due]:
    is_charged = cache(partial(events.covers_match, charge))
    for match in events.played(events.matches):
        if is_charged(match.competition, events.date_of(match)):
            yield events.side_due(charge, match, Side.HOME)
            yield events.side_due(charge, match, Side.AWAY)


def _late_cards(events: Events, charge: Charge) -> Iterator[Due]:
    """The home side answers for the card.

    The site knows when a captain sent one, but not when one on paper reached the secretary.
    """
    tonight = events.league.night()
    senders = (m.sides[by] for m in events.finable if (by := events.senders.get(m.pk)) is not None)
    with_phones = {side.team or side for side in senders}
    for match in events.finable:
        if not match.date or events.absent.get(match.pk):
            continue
        due, home = match.date + dt.timedelta(charge.days), match.sides[Side.HOME]
        if match.sent_at:
            came, is_proved = events.night_of(match.sent_at), match.pk in events.senders
            what = f"was {'sent' if is_proved else 'entered'} on {events.written(came)}"
        elif match.struck_out or any(side.has_withdrawn for side in match.sides):
            continue
        else:
            is_proved = (home.team or home) in with_phones and match.pk not in events.photographed
            came, what = tonight, "has not come" if is_proved else "had not been entered"
        if came > due:
            evidence = f"It was due by {events.written(due)}, and {what}."
            fine = events.side_due(charge, match, Side.HOME, evidence)
            yield fine if is_proved else fine._replace(unproved=True)


def _unsigned_cards(events: Events, charge: Charge) -> Iterator[Due]:
    """The side that let its time to confirm run out, unless it keeps to paper."""
    today = events.league.today()
    for match in events.played(events.finable):
        if match.status != CardStatus.PROVISIONAL or match.sent_for is None:
            continue
        status = Card(status=match.status, answer_by=match.answer_by).status_on(today)
        if match.answer_by and status != match.status:
            side = 1 - match.sent_for
            if not ((team := match.sides[side].team) and team.paper_only):
                evidence = f"They had not confirmed the card by {events.written(match.answer_by)}."
                yield events.side_due(charge, match, side, evidence)


def _walkovers(events: Events, charge: Charge) -> Iterator[Due]:
    """One given before the night is a cancellation. A league's only such fine covers both."""
    for match in events.finable:
        absent, sent_at = events.absent.get(match.pk), match.sent_at
        if not absent or not sent_at:
            continue
        given = sent_at.astimezone(events.zone).date()
        is_early = not match.date or given < match.date
        date = events.date_of(match)
        has_both = events.in_force(Kind.WALKOVER, date) and events.in_force(Kind.CANCELLED, date)
        if has_both and is_early != (charge.kind == Kind.CANCELLED):
            continue
        what = "They called it off" if is_early else "They did not turn up"
        evidence = f"{what}. The walkover was given on {date_format(given)}."
        for side, own in zip(Side, (Absent.HOME, Absent.AWAY), strict=True):
            due, left = events.side_due(charge, match, side, evidence), match.sides[side]
            had_left = left.expunged or (left.withdrawn_on and left.withdrawn_on <= due.date)
            if absent in (own, Absent.BOTH) and not had_left:
                yield due


def _ineligible_players(events: Events, charge: Charge) -> Iterator[Due]:
    """One fine for a side, however many of the league's limits its line-up breaks."""
    in_doubt = Card.objects.filter(
        match__competition__season=events.season, sent_at__isnull=False, line_ups_passed=False
    )
    games = defaultdict(list)
    lines = CardGame.objects.filter(card__in=in_doubt).select_related("game")
    for line in lines.prefetch_related(line_ups()):
        games[line.card_id].append(line)
    stored = Match.objects.with_names().select_related("card").in_bulk(games)
    for match in events.played(each for each in events.finable if each.pk in stored):
        stored[match.pk].competition.season = events.season
        found = breaches(stored[match.pk].card, games[match.pk], events.signings)
        for side in Side:
            if evidence := " ".join(each.words for each in found if each.side == side):
                yield events.side_due(charge, match, side, evidence)


def _missed_meetings(events: Events, charge: Charge) -> Iterator[Due]:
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
            yield Due(charge, each.meeting.date, evidence, meeting=each.meeting, team=each.team)


RULES: dict[Kind, Callable[[Events, Charge], Iterator[Due]]] = {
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
