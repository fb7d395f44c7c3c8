"""Leagues, pubs, teams, players and meetings, who holds which job, and a set-up under way."""

import datetime as dt
import uuid
import zoneinfo
from typing import ClassVar, Self

from django.core.exceptions import ValidationError
from django.db import connection, models
from django.urls import reverse
from django.utils import timezone

from league.access.models import Account
from league.common.names import NAME_LENGTH, SLUG_LENGTH
from league.common.tokens import new_token

# A match night runs past midnight, and cards are often typed in after closing time.
NIGHT_ENDS = dt.time(6)
LINK_NAME_LENGTH = 30
PHONE_LENGTH = 30
ADDRESS_LENGTH = 200
MEETING_NOTE_LENGTH = 200


def validate_time_zone(name: str) -> None:
    if name not in zoneinfo.available_timezones():
        raise ValidationError(f"{name} is not a time zone. Try one like Europe/London.")


class Weekday(models.IntegerChoices):
    MONDAY = 0
    TUESDAY = 1
    WEDNESDAY = 2
    THURSDAY = 3
    FRIDAY = 4
    SATURDAY = 5
    SUNDAY = 6


class ListedLeagues(models.Manager["League"]):
    def get_queryset(self) -> models.QuerySet["League"]:
        return super().get_queryset().filter(listed=True)


class League(models.Model):
    """An unlisted one only holds a pub's one-off competition, and `objects` leaves it out."""

    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=SLUG_LENGTH, unique=True)
    time_zone = models.CharField(
        max_length=64, default="Europe/London", validators=[validate_time_zone]
    )
    match_night = models.PositiveSmallIntegerField(choices=Weekday, default=Weekday.TUESDAY)
    start_time = models.TimeField(default=dt.time(20))
    days_to_confirm = models.PositiveSmallIntegerField(default=3)
    is_demo = models.BooleanField(default=False)
    listed = models.BooleanField(default=True, editable=False)
    token = models.CharField(max_length=16, default=new_token, editable=False)
    # Empty if it has no badge. It is here so that a page can show the badge without a query.
    badge_version = models.CharField(max_length=16, blank=True, editable=False)
    # When a secretary last downloaded the league's file, or put that off.
    copy_offered_at = models.DateTimeField(null=True, blank=True, editable=False)

    objects = ListedLeagues()
    with_unlisted: ClassVar[models.Manager["League"]] = models.Manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.slug])

    def now(self) -> dt.datetime:
        return timezone.localtime(timezone=zoneinfo.ZoneInfo(self.time_zone))

    def today(self) -> dt.date:
        return self.now().date()

    def night(self) -> dt.date:
        """The date of the match night that is going on: yesterday's, in the small hours."""
        now = self.now()
        return now.date() - dt.timedelta(days=now.time() < NIGHT_ENDS)

    def end_of_night(self, night: dt.date) -> dt.datetime:
        morning = night + dt.timedelta(days=1)
        return dt.datetime.combine(morning, NIGHT_ENDS, zoneinfo.ZoneInfo(self.time_zone))

    def tonight(self) -> set[dt.date]:
        """The dates whose matches count as tonight's: two of them, in the small hours."""
        return {self.night(), self.today()}

    def badge_png(self) -> bytes | None:
        badge = Badge.objects.filter(league=self).first() if self.badge_version else None
        return bytes(badge.png) if badge else None

    def all_roles(self) -> "RoleQuerySet":
        """Its treasurers' too, which `roles` leaves out."""
        return Role.with_treasurers.filter(league=self)

    def lock(self) -> None:
        """Wait for the league's other writers, and hold them off until this transaction ends.

        Every change takes this one lock first, so two can neither cross nor deadlock. Whatever was
        read before it may be out of date. SQLite has only one writer, and needs no more.
        """
        League.lock_where(pk=self.pk)

    @staticmethod
    def lock_where(**lookup: object) -> None:
        """Like `lock`, for a league that has not been read yet."""
        if connection.features.has_select_for_update:
            locked = League.with_unlisted.select_for_update(no_key=True, of=["self"])
            list(locked.filter(**lookup).only("pk").order_by())

    def renew_token(self) -> None:
        """Call on any change that the public pages show: cached copies are keyed by the token."""
        self.token = new_token()
        self.save(update_fields=["token"])


class Badge(models.Model):
    """The league's badge, as a small square PNG."""

    league = models.OneToOneField(League, models.CASCADE, related_name="badge")
    png = models.BinaryField()

    def __str__(self) -> str:
        return f"The badge of {self.league}"


class CurrentPubs(models.Manager["Pub"]):
    def get_queryset(self) -> models.QuerySet["Pub"]:
        return super().get_queryset().filter(became=None)


class Pub(models.Model):
    """When its name or address changes, closed seasons keep a copy, which no list shows."""

    league = models.ForeignKey(League, models.CASCADE, related_name="pubs")
    name = models.CharField(max_length=NAME_LENGTH)
    address = models.CharField(max_length=ADDRESS_LENGTH, blank=True)
    boards = models.PositiveSmallIntegerField(default=1, help_text="Matches it can hold at once.")
    became = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")

    objects = CurrentPubs()
    with_copies: ClassVar[models.Manager["Pub"]] = models.Manager()

    def __str__(self) -> str:
        return self.name


class Team(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=SLUG_LENGTH)
    pub = models.ForeignKey(Pub, models.SET_NULL, null=True, blank=True, related_name="teams")
    paper_only = models.BooleanField(default=False)

    # The captain's, for the secretary and their opponents. No public page or export shows them.
    contact_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    contact_phone = models.CharField(max_length=PHONE_LENGTH, blank=True)
    contact_email = models.EmailField(blank=True)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["league", "slug"], name="team_slug")]

    def __str__(self) -> str:
        return self.name

    @property
    def shared_phone(self) -> str:
        """The number that opponents see. One given with no name is for the secretary alone."""
        return self.contact_phone if self.contact_name else ""


class Player(models.Model):
    """Two players may share a name. Their team is a season's Registration."""

    league = models.ForeignKey(League, models.CASCADE, related_name="players")
    name = models.CharField(max_length=NAME_LENGTH)
    merged_into = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="former_selves",
        help_text="This entry now serves only the seasons that had closed by then.",
    )
    former_names = models.JSONField(default=list, blank=True, help_text="Kept only to be erased.")
    erased = models.BooleanField(default=False, help_text="The name is a stand-in.")
    photos_erased = models.BooleanField(default=False)
    contact_erased = models.BooleanField(default=False)
    # The same in every backup, whereas a row's number can be given out again after a restore.
    uid = models.UUIDField(default=uuid.uuid4, editable=False)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name


class Meeting(models.Model):
    """An evening in the league's diary on which no match is played."""

    class Kind(models.TextChoices):
        MEETING = "meeting"
        PRESENTATION = "presentation"
        OTHER = "other", "Something else"

    league = models.ForeignKey(League, models.CASCADE, related_name="meetings")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.MEETING)
    title = models.CharField(max_length=NAME_LENGTH)
    date = models.DateField()
    starts_at = models.TimeField(null=True, blank=True)
    pub = models.ForeignKey(Pub, models.SET_NULL, null=True, blank=True, related_name="+")
    note = models.CharField(max_length=MEETING_NOTE_LENGTH, blank=True)

    # For calendars, which know an event by the first and take the highest of the second.
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    revision = models.PositiveSmallIntegerField(default=0, editable=False)

    class Meta:
        ordering = ["date", "id"]

    def __str__(self) -> str:
        return self.title


class RoleQuerySet(models.QuerySet["Role"]):
    def secretaries(self) -> Self:
        return self.filter(team=None, is_treasurer=False, account__is_active=True)

    def treasurers(self) -> Self:
        return self.filter(is_treasurer=True, account__is_active=True)

    def named_links(self) -> Self:
        """Those that the secretary has handed out and not revoked."""
        return self.filter(account__is_active=True).exclude(link_name="")

    def in_doubt(self) -> Self:
        """Those that a restore made live, until every secretary has kept or revoked them."""
        return self.filter(account__is_active=True, in_doubt=True)


class WithoutTreasurers(models.Manager["Role"]):
    def get_queryset(self) -> models.QuerySet["Role"]:
        return super().get_queryset().filter(is_treasurer=False)


RoleManager = WithoutTreasurers.from_queryset(RoleQuerySet)


class Role(models.Model):
    """Makes an account a team's captain or, with no team, the league's secretary or treasurer.

    `objects`, `league.roles` and `account.roles` leave treasurers out, so there a role with no team
    is always a secretary's. Only code that asks `with_treasurers` can meet one.
    """

    account = models.ForeignKey(Account, models.CASCADE, related_name="roles")
    league = models.ForeignKey(League, models.CASCADE, related_name="roles")
    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="roles")
    is_treasurer = models.BooleanField(default=False)
    link_name = models.CharField(
        max_length=LINK_NAME_LENGTH, blank=True, help_text="Tells links apart."
    )
    made_by = models.ForeignKey(Account, models.SET_NULL, null=True, blank=True, related_name="+")
    maker_unknown = models.BooleanField(default=False, help_text="Made before makers were kept.")
    in_doubt = models.BooleanField(default=False, help_text="A restore may have un-revoked it.")
    has_checked = models.BooleanField(default=False, help_text="The links that are in doubt.")
    # So that a form that is sent twice is done once.
    last_form = models.CharField(max_length=64, blank=True, editable=False)
    last_form_led_to = models.TextField(blank=True, editable=False)

    objects = RoleManager()
    with_treasurers = RoleQuerySet.as_manager()

    def __str__(self) -> str:
        if self.team:
            return f"{self.team} captain"
        return f"{self.league} {'treasurer' if self.is_treasurer else 'secretary'}"

    @property
    def is_secretary(self) -> bool:
        return self.team_id is None and not self.is_treasurer


class SetUp(models.Model):
    """There while a new league is being set up. The later steps are read from what exists."""

    league = models.OneToOneField(League, models.CASCADE, related_name="set_up")
    format_chosen = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Setting up {self.league}"
