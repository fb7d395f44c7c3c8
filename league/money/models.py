"""A league's book: its charges and prizes, the lines written in it, and meetings' registers."""

import datetime as dt
from typing import TypeAlias

from django.db import models
from django.db.models import Q

from league.access.models import Account
from league.clubs.models import League, Meeting, Player, Team
from league.clubs.queries import current_self
from league.fixtures.models import Match
from league.money.amounts import written_amount
from league.seasons.models import Competition, Entrant, Registration, Season

TITLE_LENGTH = 200
NOTE_LENGTH = 300
HOW_TO_PAY_LENGTH = 500

Payer: TypeAlias = Team | Player  # a player pays only for what they enter without a team


def payer_key(payer: Payer) -> str:
    """How an address names a payer."""
    return f"team-{payer.slug}" if isinstance(payer, Team) else f"player-{payer.pk}"


CAUSE = ("charge", "competition", "entrant", "match", "meeting", "registration", "team", "player")


def cause_of(*ids: int | None) -> str:
    """From the ids of a line's `CAUSE`. An entrant or a signing stands in for the payer."""
    _, _, entrant, _, _, registration, _, _ = ids
    return "-".join([str(pk or 0) for pk in (ids[:-2] if entrant or registration else ids)])


class Book(models.Model):
    """There once a league has started to keep its money here."""

    class Currency(models.TextChoices):
        GBP = "GBP", "Pounds (£)"
        EUR = "EUR", "Euros (€)"
        USD = "USD", "US dollars ($)"
        CAD = "CAD", "Canadian dollars ($)"
        AUD = "AUD", "Australian dollars ($)"
        NZD = "NZD", "New Zealand dollars ($)"

    league = models.OneToOneField(League, models.CASCADE, related_name="book")
    currency = models.CharField(max_length=3, choices=Currency, default=Currency.GBP)
    how_to_pay = models.CharField(max_length=HOW_TO_PAY_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"The book of {self.league}"

    def written(self, pence: int) -> str:
        return written_amount(pence, self.currency)


class Charge(models.Model):
    """One price on a season's list. A fee is charged by itself, and a fine is only proposed."""

    class Kind(models.TextChoices):
        ENTRY = "entry", "Entering the league"
        CUP = "cup", "Entering a cup"
        SIGNING = "signing", "Player signed"
        TRANSFER = "transfer", "Transfer"
        MATCH = "match", "Match played"
        LATE = "late", "Late card"
        UNSIGNED = "unsigned", "Unsigned card"
        WALKOVER = "walkover", "Walkover"
        CANCELLED = "cancelled", "Cancellation"
        INELIGIBLE = "ineligible", "Ineligible player"
        MEETING = "meeting", "Missed meeting"

    FEES = (Kind.ENTRY, Kind.CUP, Kind.SIGNING, Kind.TRANSFER, Kind.MATCH)

    season = models.ForeignKey(Season, models.CASCADE, related_name="charges")
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.PositiveIntegerField()
    competition = models.ForeignKey(
        Competition, models.CASCADE, null=True, blank=True, related_name="+"
    )
    since = models.DateField(null=True, blank=True, help_text="Nothing earlier is charged.")
    days = models.PositiveSmallIntegerField(default=0, help_text="Allowed for sending a card.")
    apologies = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="How many excuse a team. Empty for any number."
    )
    most = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Missed meetings for which one team can be fined."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        kind = self.get_kind_display()
        return f"{kind}: {self.competition}" if self.competition else kind

    @property
    def is_fine(self) -> bool:
        return self.kind not in self.FEES

    def applies_on(self, date: dt.date) -> bool:
        return not self.since or self.since <= date


class Prize(models.Model):
    """The money for one place in a division's table, or in a cup."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="prizes")
    table = models.SlugField(blank=True, help_text="Empty for a cup.")
    place = models.PositiveSmallIntegerField()
    amount = models.PositiveIntegerField()

    class Meta:
        ordering = ["competition_id", "table", "place"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "table", "place"], name="one_prize")
        ]

    def __str__(self) -> str:
        return f"Prize {self.place} in {self.competition}"


class Line(models.Model):
    """One line of the book. Its amount never changes: a second line with the opposite reverses it.

    A line's kind says what it does to its payer's debt, the league's money, or both.
    """

    class Kind(models.TextChoices):
        FEE = "fee"
        FINE = "fine"
        WAIVED = "waived", "Fine waived"
        CREDIT = "credit", "Let off"
        PRIZE = "prize"
        PAYMENT = "payment"
        PAID_OUT = "paid-out", "Paid out"
        INCOME = "income", "Other income"
        DOOR = "door", "Entry money"
        SPENDING = "spending"
        OPENING = "opening", "Opening balance"
        BANKED = "banked", "Cash paid into the bank"
        DRAWN = "drawn", "Cash drawn from the bank"

    class Method(models.TextChoices):
        CASH = "cash"
        TRANSFER = "transfer"

    OWED = {
        **{Kind.FEE: 1, Kind.FINE: 1, Kind.PAID_OUT: 1},
        **{Kind.CREDIT: -1, Kind.PRIZE: -1, Kind.PAYMENT: -1},
    }
    RECEIVED = {
        **{Kind.PAYMENT: 1, Kind.INCOME: 1, Kind.DOOR: 1, Kind.OPENING: 1},
        **{Kind.PAID_OUT: -1, Kind.SPENDING: -1},
    }
    TO_BANK = {Kind.BANKED: 1, Kind.DRAWN: -1}

    league = models.ForeignKey(League, models.CASCADE, related_name="lines")
    season = models.ForeignKey(Season, models.RESTRICT, related_name="lines")
    team = models.ForeignKey(Team, models.RESTRICT, null=True, blank=True, related_name="lines")
    player = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="lines")
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.IntegerField()
    method = models.CharField(max_length=8, choices=Method, blank=True)
    date = models.DateField()
    title = models.CharField(max_length=TITLE_LENGTH)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    reverses = models.OneToOneField(
        "self", models.CASCADE, null=True, blank=True, related_name="reversal"
    )
    automatic = models.BooleanField(default=False, help_text="It followed from what happened.")
    author = models.ForeignKey(Account, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    token = models.UUIDField(null=True, blank=True, unique=True, help_text="Of the form sent.")

    # What it was for. The line outlives any of these.
    charge = models.ForeignKey(Charge, models.SET_NULL, null=True, blank=True, related_name="+")
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, blank=True, related_name="+")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="+")
    meeting = models.ForeignKey(Meeting, models.SET_NULL, null=True, blank=True, related_name="+")
    registration = models.ForeignKey(
        Registration, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    competition = models.ForeignKey(
        Competition, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(condition=Q(team=None) | Q(player=None), name="one_payer")
        ]

    def __str__(self) -> str:
        return f"{self.title}, {self.subject}" if self.subject else self.title

    @property
    def payer(self) -> Payer | None:
        """A player who has been merged or renamed since keeps one statement."""
        return self.team or (self.player and current_self(self.player))

    @property
    def subject(self) -> str:
        """Who or what it was for. It is read afresh, so the book keeps no copy of a name."""
        signed = self.registration.player if self.registration else None
        entered = self.entrant if self.entrant and self.team and self.entrant.player else None
        return str(self.match or self.meeting or signed or entered or "")

    @property
    def cause(self) -> str:
        """The same for any two lines that one charge made for one event."""
        return cause_of(*(getattr(self, f"{name}_id") for name in CAUSE))

    @property
    def key(self) -> str:
        """How an address names it. A fee that has not been written down yet has only its cause."""
        return str(self.pk or self.cause)

    @property
    def reversed_by(self) -> "Line | None":
        return getattr(self, "reversal", None)

    @property
    def can_be_reversed(self) -> bool:
        return not (self.reverses_id or self.reversed_by)

    @property
    def owed(self) -> int:
        """What it adds to its payer's debt."""
        return self.amount * self.OWED.get(self.Kind(self.kind), 0)

    @property
    def received(self) -> int:
        """What it adds to the league's money, wherever that is kept."""
        return self.amount * self.RECEIVED.get(self.Kind(self.kind), 0)

    @property
    def bank(self) -> int:
        moved = self.amount * self.TO_BANK.get(self.Kind(self.kind), 0)
        return moved + (self.received if self.method == self.Method.TRANSFER else 0)

    @property
    def cash(self) -> int:
        return self.received - self.bank


class Attendance(models.Model):
    """One team's mark in one meeting's register."""

    class Mark(models.TextChoices):
        PRESENT = "present", "Here"
        APOLOGIES = "apologies"
        ABSENT = "absent"

    meeting = models.ForeignKey(Meeting, models.RESTRICT, related_name="attendances")
    season = models.ForeignKey(Season, models.CASCADE, related_name="attendances")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    mark = models.CharField(max_length=10, choices=Mark)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["meeting", "team"], name="marked_once")]

    def __str__(self) -> str:
        return f"{self.team} at {self.meeting}: {self.mark}"
