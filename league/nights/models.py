"""A competition night, who came to it, and where each of its ties is played."""

import datetime as dt
import uuid
from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse

from league.clubs.models import League, Player, Pub
from league.common.names import NAME_LENGTH
from league.common.tokens import new_token
from league.cups.models import Cup, Tie
from league.nights import queue
from league.seasons.formats import MatchFormat
from league.seasons.models import Entrant, Season

MOST_BOARDS = 32
MOST_SIDES = 128
LINKS_LAST = dt.timedelta(days=7)  # after the night: time for a phone to find a signal
PUB_NIGHT_KEPT = dt.timedelta(days=30)


class Night(models.Model):
    """A cup that is played in one evening. The cup has its bracket, ties and cards."""

    class Kind(models.TextChoices):
        SINGLES = "singles"
        PAIRS = "pairs"
        BLIND_PAIRS = "blind-pairs", "Blind pairs"

    cup = models.OneToOneField(Cup, models.CASCADE, primary_key=True, related_name="night")
    kind = models.CharField(max_length=12, choices=Kind)
    date = models.DateField()
    starts_at = models.TimeField(null=True, blank=True)
    pub = models.ForeignKey(Pub, models.SET_NULL, null=True, blank=True, related_name="+")
    boards = models.PositiveSmallIntegerField(default=2)
    closed_boards = models.JSONField(default=list, blank=True)
    keep_apart = models.BooleanField(default=False, help_text="Team-mates, in the first round.")
    token = models.CharField(max_length=16, default=new_token, editable=False)

    # For calendars, which know an event by the first and take the highest of the second.
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    revision = models.PositiveSmallIntegerField(default=0, editable=False)

    # The secrets are these signed with the site's key, so a copy of the database lets nobody in.
    link = models.UUIDField(default=uuid.uuid4, editable=False, help_text="The organiser's.")
    codes = models.UUIDField(default=uuid.uuid4, editable=False, help_text="The boards'.")

    # To limit the nights that are started with no league.
    started_from = models.CharField(max_length=64, blank=True, help_text="A keyed hash.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["date", "pk"]

    def __str__(self) -> str:
        return str(self.cup)

    def get_absolute_url(self) -> str:
        return self.address("night")

    def address(self, route: str, *more: object) -> str:
        return reverse(route, args=[self.league.slug, self.pk, *more])

    @property
    def season(self) -> Season:
        return self.cup.season

    @property
    def league(self) -> League:
        return self.season.league

    @property
    def seats(self) -> int:
        """Players a side."""
        return 1 if self.kind == self.Kind.SINGLES else 2

    @property
    def open_boards(self) -> list[int]:
        return [board for board in range(1, self.boards + 1) if board not in self.closed_boards]

    @cached_property
    def is_darts(self) -> bool:
        games = MatchFormat.from_data(self.cup.format_data).games if self.cup.format_data else ()
        return any(run.rules.discipline == "darts" for run in games)

    @property
    def board_word(self) -> str:
        return "Board" if self.is_darts else "Table"

    @property
    def links_end(self) -> dt.date:
        """The last day on which the organiser's link and the boards' codes work."""
        return self.date + (LINKS_LAST if self.league.listed else PUB_NIGHT_KEPT)

    def renew_token(self) -> None:
        """Call on a change that only the night's own pages show."""
        self.token = new_token()
        self.save(update_fields=["token"])


class ArrivalQuerySet(models.QuerySet["Arrival"]):
    def accepted(self) -> Self:
        return self.filter(player__isnull=False)

    def waiting(self) -> Self:
        return self.filter(player=None)


class Arrival(models.Model):
    """A player who is signed in or, with no player, a name that awaits the organiser."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="arrivals")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    pair = models.PositiveSmallIntegerField(default=0, help_text="Chosen partners share it.")
    walk_in = models.BooleanField(default=False, help_text="The player was added at this door.")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    partner_name = models.CharField(max_length=NAME_LENGTH, blank=True)

    objects = ArrivalQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="signs_in_once")]

    def __str__(self) -> str:
        return str(self.player or " & ".join(self.names))

    @property
    def names(self) -> list[str]:
        return [name for name in (self.name, self.partner_name) if name]


class Call(models.Model):
    """A tie's place in the board queue."""

    class Wish(models.TextChoices):
        NEXT = queue.NEXT
        HELD = queue.HELD

    tie = models.OneToOneField(Tie, models.CASCADE, primary_key=True, related_name="call")
    board = models.PositiveSmallIntegerField(null=True, blank=True)
    finished = models.PositiveIntegerField(default=0, help_text="Its place among the results.")
    wish = models.CharField(max_length=4, choices=Wish, blank=True)
    chalker = models.ForeignKey(
        Entrant, models.SET_NULL, null=True, blank=True, related_name="+", help_text="If chosen."
    )
    settled = models.BooleanField(default=False, help_text="The organiser gave the result.")

    def __str__(self) -> str:
        return f"{self.tie} on board {self.board}" if self.board else str(self.tie)


class Tap(models.Model):
    """Something that the organiser's phone sent and that was done, so that a repeat is not."""

    id = models.UUIDField(primary_key=True)
    night = models.ForeignKey(Night, models.CASCADE, related_name="taps")

    def __str__(self) -> str:
        return str(self.id)
