"""Every change to the book. None of them alters or deletes a line that a person wrote."""

import datetime as dt
import uuid
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction

from league.access.actors import Actor, account_of
from league.clubs.models import League, Meeting, Player, Team
from league.clubs.permissions import require_own, require_treasurer
from league.common.errors import Refusal
from league.common.names import checked_name, clean_text, name_key, tidy
from league.common.tokens import digest
from league.money import queries
from league.money.amounts import checked_amount
from league.money.charges import Events
from league.money.models import (
    HOW_TO_PAY_LENGTH,
    NOTE_LENGTH,
    TITLE_LENGTH,
    Attendance,
    Book,
    Charge,
    Line,
    Payer,
    Prize,
)
from league.money.prizes import prize_changes, prize_lists
from league.seasons.models import Competition, Season
from league.seasons.operations import reread

Kind = Line.Kind

MOST_PRIZES = 40
WITH_A_PAYER = (Kind.FEE, Kind.FINE, Kind.CREDIT, Kind.PAYMENT, Kind.PAID_OUT)
WITH_NO_PAYER = (Kind.INCOME, Kind.DOOR, Kind.SPENDING, Kind.OPENING, Kind.BANKED, Kind.DRAWN)


def _begin(league: League, by: Actor) -> Season:
    """Lock the league, check who is asking, and return the season in which they write.

    A closed season still takes money: most is settled at the AGM.
    """
    league.lock()
    require_treasurer(by, league)
    season = league.seasons.first()
    if season is None or not Book.objects.filter(league=league).exists():
        raise Refusal(f"{league} has not started its book.")
    return season


def _checked_text(text: str, longest: int) -> str:
    if len(text := tidy(text)) > longest:
        raise Refusal(f"That can have {longest} characters at most: {text[:30]}…")
    return text


def _checked_reason(reason: str) -> str:
    if not (reason := _checked_text(reason, NOTE_LENGTH)):
        raise Refusal("Give a reason. The team will see it.")
    return reason


def _write(lines: Iterable[Line], by: Actor) -> None:
    lines = list(lines)
    for line in lines:
        line.author = account_of(by)
    Line.objects.bulk_create(lines)


@transaction.atomic
def set_up_book(league: League, currency: str, how_to_pay: str = "", *, by: Actor) -> Book:
    """Start the book, or change its settings."""
    league.lock()
    require_treasurer(by, league)
    book = Book.objects.filter(league=league).first() or Book(league=league)
    if currency not in Book.Currency.values:
        raise Refusal(f"The book cannot be kept in {currency}.")
    if currency != book.currency and league.lines.filter(automatic=False).exists():
        raise Refusal("Money has been recorded, so the currency cannot change.")
    if len(how_to_pay := clean_text(how_to_pay).strip()) > HOW_TO_PAY_LENGTH:
        raise Refusal(f"How to pay can have {HOW_TO_PAY_LENGTH} characters at most.")
    book.currency, book.how_to_pay = currency, how_to_pay
    book.save()
    return book


def write_up(league: League) -> None:
    """Save the unwritten lines, which fixes their prices. The caller holds the league's lock."""
    if Book.objects.filter(league=league).exists():
        for season in queries.followed_seasons(list(league.seasons.all())):
            Line.objects.bulk_create(queries.unwritten(Events(season)))


# The list of charges.


@transaction.atomic
def add_charge(
    league: League,
    kind: str,
    amount: int,
    *,
    competition: Competition | None = None,
    by: Actor,
    **terms: Any,
) -> Charge:
    """It covers the whole season so far, unless `terms` has a date `since`."""
    season = _begin(league, by)
    if competition and not season.competitions.filter(pk=competition.pk).exists():
        raise Refusal(f"{competition} is not in {season}.")
    if taken := season.charges.filter(kind=kind, competition=competition).first():
        raise Refusal(f"“{taken}” is on the list already. Change its price there.")
    amount = checked_amount(amount, least=0)
    charge = season.charges.create(kind=kind, amount=amount, competition=competition, **terms)
    if season.closed_on:  # it is no longer followed once a newer season exists
        write_up(league)
    return charge


@transaction.atomic
def change_charge(
    charge: Charge, amount: int, *, correct: bool = False, by: Actor, **terms: Any
) -> None:
    """The new price is for what happens next. With `correct`, the fees so far are charged again."""
    league = charge.season.league
    _begin(league, by)
    reread(charge)
    write_up(league)
    charge.amount = checked_amount(amount, least=0)
    for name, value in terms.items():
        setattr(charge, name, value)
    charge.save()
    if correct:
        wrong = league.lines.filter(charge=charge, automatic=True, reverses=None, reversal=None)
        for line in wrong.exclude(amount=amount):
            reversal = queries.reversal_of(line, league.today(), "The price was wrong.")
            reversal.automatic = True
            again = queries.reversal_of(line, line.date, "", automatic=True)
            again.reverses, again.amount = None, amount
            _write([reversal, again], by)


@transaction.atomic
def remove_charge(charge: Charge, *, by: Actor) -> None:
    """Its fees are reversed. Fines that were accepted stay."""
    season = _begin(charge.season.league, by)
    Charge.objects.filter(pk=charge.pk).delete()
    if season.closed_on:
        write_up(season.league)


# Lines.


@transaction.atomic
def record(
    league: League,
    kind: str,
    amount: int,
    *,
    payer: Payer | None = None,
    method: str = "",
    title: str = "",
    note: str = "",
    date: dt.date | None = None,
    competition: Competition | None = None,
    token: uuid.UUID | None = None,
    by: Actor,
) -> Line:
    """Write one line by hand. The same details with the same `token` are written once."""
    season = _begin(league, by)
    require_own(league, payer)
    if kind not in (WITH_A_PAYER if payer else WITH_NO_PAYER):
        raise Refusal("That kind of line cannot be written here.")
    if competition and competition.season.league_id != league.pk:
        raise PermissionDenied(f"{competition} is not in {league}.")
    if payer:
        reread(payer, "name")
    moves_money = kind in Line.RECEIVED
    if moves_money and method not in Line.Method.values:
        raise Refusal("Say whether it was cash or a transfer.")
    if date and date > league.today():
        raise Refusal("The book records what has happened, so the date cannot be after today.")
    if token:
        details = (league.pk, kind, amount, repr(payer), method, title, note, date)
        token = uuid.uuid5(token, digest(details))
        if written := league.lines.filter(token=token).first():
            return written
    write_up(league)
    return league.lines.create(
        season=season,
        kind=kind,
        amount=checked_amount(amount),
        team=payer if isinstance(payer, Team) else None,
        player=payer if isinstance(payer, Player) else None,
        method=method if moves_money else "",
        title=_checked_text(title, TITLE_LENGTH) or Kind(kind).label,
        note=_checked_text(note, NOTE_LENGTH),
        date=date or league.today(),
        competition=competition,
        token=token,
        author=account_of(by),
    )


@transaction.atomic
def reverse_line(league: League, key: str, reason: str, *, by: Actor) -> None:
    """Cancel the line with this `Line.key`. Both stay in the book."""
    season = _begin(league, by)
    reason = _checked_reason(reason)
    write_up(league)
    line = queries.written_line(league, key)
    if line is None:
        raise Refusal("That fee no longer applies, so there is nothing to reverse.")
    if not line.can_be_reversed:
        raise Refusal("That line has been reversed already, or is itself a reversal.")
    reversal = queries.reversal_of(line, league.today(), reason)
    reversal.season = season  # an earlier season's balance sheet stays as it was read out
    _write([reversal], by)


@transaction.atomic
def decide_fines(
    league: League, causes: Collection[str], *, waive_because: str | None = None, by: Actor
) -> None:
    """Accept these fines or, given a reason, waive them."""
    season = _begin(league, by)
    if not (wanted := set(causes)):
        raise Refusal("Choose one from the list first.")
    found = queries.fines_to_decide(league)
    undecided = found.proposed | found.unproved
    fines = [due.line() for cause, due in undecided.items() if cause in wanted]
    if len(fines) < len(wanted):
        raise Refusal("That fine has been decided already, or no longer applies.")
    for fine in fines:
        fine.season = season
        if waive_because is not None:
            fine.kind, fine.note = Kind.WAIVED, _checked_reason(waive_because)
    _write(fines, by)


# Meetings.


@transaction.atomic
def add_meeting(league: League, title: str, date: dt.date, *, by: Actor) -> Meeting:
    _begin(league, by)
    title = checked_name(title, "meeting")
    for meeting in league.meetings.filter(date=date, kind=Meeting.Kind.MEETING):
        if name_key(meeting.title) == name_key(title):
            return meeting
    league.renew_token()  # the diary shows it
    return league.meetings.create(title=title, date=date)


@transaction.atomic
def mark_register(meeting: Meeting, marks: Mapping[Team, str], *, by: Actor) -> None:
    league = meeting.league
    _begin(league, by)
    require_own(league, *marks)
    reread(meeting)
    season = queries.season_of(meeting)
    if not set(marks.values()) <= set(Attendance.Mark.values):
        raise Refusal("A team is here, absent, or has sent apologies.")
    if Attendance.Mark.ABSENT in marks.values() and meeting.date > league.today():
        raise Refusal(f"{meeting} has not been held yet, so nobody has missed it.")
    Attendance.objects.bulk_create(
        [Attendance(meeting=meeting, season=season, team=t, mark=m) for t, m in marks.items()],
        update_conflicts=True,
        unique_fields=["meeting", "team"],
        update_fields=["mark"],
    )


# Prize money.


@transaction.atomic
def set_prizes(
    season: Season, lists: Mapping[tuple[Competition, str], Sequence[int]], *, by: Actor
) -> None:
    """Replace the season's prizes. Each list is for a competition and table, from first place."""
    _begin(season.league, by)
    if not {competition for competition, _ in lists} <= set(season.competitions.all()):
        raise Refusal(f"That competition is not in {season}.")
    if any(len(amounts) > MOST_PRIZES for amounts in lists.values()):
        raise Refusal(f"There can be prizes for {MOST_PRIZES} places at most.")
    Prize.objects.filter(competition__season=season).delete()
    Prize.objects.bulk_create(
        Prize(competition=competition, table=table, place=place, amount=checked_amount(amount, 0))
        for (competition, table), amounts in lists.items()
        for place, amount in enumerate(amounts, 1)
    )


def prizes_version(changes: Iterable[Line]) -> str:
    return digest([(line.entrant_id, line.title, line.amount) for line in changes])


@transaction.atomic
def credit_prizes(season: Season, seen: str | None = None, *, by: Actor) -> None:
    """Credit the winners, and reverse any prize that is no longer won. `seen` is the version."""
    _begin(season.league, by)
    changes = prize_changes(season, prize_lists(season))
    if changes and seen not in (None, prizes_version(changes)):
        raise Refusal("Nothing was credited: the places have changed. Read them again.")
    _write(changes, by)


# Steps in the secretary's changes to seasons and teams, which check their own permission.


def copy_price_list(last: Season, season: Season) -> None:
    """Give a new season the last one's charges and prizes, but for those of particular cups."""
    divisions = {division.slug: division for division in season.divisions()}
    charges = last.charges.exclude(competition__kind=Competition.Kind.CUP)
    prizes = Prize.objects.filter(competition__in=last.divisions())
    new_charges = list(charges.select_related("competition"))
    for charge in new_charges:
        charge.pk, charge.season, charge.since = None, season, None
        charge.competition = charge.competition and divisions[charge.competition.slug]
    Charge.objects.bulk_create(new_charges)
    new_prizes = list(prizes.select_related("competition"))
    for prize in new_prizes:
        prize.pk, prize.competition = None, divisions[prize.competition.slug]
    Prize.objects.bulk_create(new_prizes)


def release_season(season: Season) -> None:
    """Before it is deleted: drop its fees, and hand all else to the season that will be current."""
    heir = season.league.seasons.exclude(pk=season.pk).first()
    season.lines.filter(automatic=True).delete()
    season.lines.update(season=heir)
    season.attendances.update(season=heir)


def release_team(team: Team) -> None:
    """Before it is deleted: drop its fees. It has no other lines, or it would have to stay."""
    team.lines.filter(automatic=True).delete()
