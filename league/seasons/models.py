from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse

from league.clubs.models import League, Player, Team
from league.common.names import NAME_LENGTH, SLUG_LENGTH
from league.seasons.rulebook import Rulebook

REASON_LENGTH = 200


class Season(models.Model):
    """A league's first season, in their default order, is its current one."""

    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=SLUG_LENGTH)
    starts_on = models.DateField()
    rulebook_data = models.JSONField()

    class Meta:
        ordering = ["-starts_on", "-id"]
        constraints = [models.UniqueConstraint(fields=["league", "slug"], name="season_slug")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.league.slug, self.slug])

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook.from_data(self.rulebook_data)

    def divisions(self) -> models.QuerySet["Competition"]:
        return self.competitions.filter(kind=Competition.Kind.DIVISION)


class Competition(models.Model):
    class Kind(models.TextChoices):
        DIVISION = "division"
        CUP = "cup"

    season = models.ForeignKey(Season, models.CASCADE, related_name="competitions")
    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=SLUG_LENGTH)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.DIVISION)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["season", "slug"], name="competition_slug")]

    def __str__(self) -> str:
        return self.name


class Entrant(models.Model):
    """A team, or one or two players, in one competition."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="entrants")
    team = models.ForeignKey(Team, models.RESTRICT, null=True, blank=True, related_name="entrants")
    player = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    partner = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    expunged = models.BooleanField(default=False, help_text="Its results are kept but not counted.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["competition", "team"], name="team_enters_once"),
            models.CheckConstraint(
                condition=Q(team__isnull=False, player=None, partner=None)
                | Q(team=None, player__isnull=False),
                name="entrant_is_team_or_players",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return " & ".join(part.name for part in (self.team, self.player, self.partner) if part)


class Registration(models.Model):
    """A player's place in a team's squad for one season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="registrations")
    team = models.ForeignKey(Team, models.CASCADE, related_name="registrations")
    player = models.ForeignKey(Player, models.CASCADE, related_name="registrations")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "team", "player"], name="registered_once")
        ]

    def __str__(self) -> str:
        return f"{self.player} for {self.team}"


class Adjustment(models.Model):
    """Points given or taken away in one table, and so in any table that adds it."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="adjustments")
    table = models.SlugField()
    points = models.IntegerField()
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.entrant} {self.points:+}"
