"""What the office remembers: draft rules, withdrawals, reminders and merges of players."""

from django.db import models
from django.urls import reverse

from league.cards.models import CardGame, Naming
from league.clubs.models import Player, Team
from league.fixtures.models import Match
from league.nights.models import Arrival
from league.seasons.models import Competition, Entrant, Handicap, Season


class RulesDraft(models.Model):
    """A season's, division's or cup's rules while they are edited. Nothing is scored by it."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="rules_drafts")
    competition = models.OneToOneField(
        Competition, models.CASCADE, null=True, blank=True, related_name="+"
    )
    rulebook_data = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["season"], condition=models.Q(competition=None), name="one_season_draft"
            )
        ]

    def __str__(self) -> str:
        return f"Draft rules for {self.competition or self.season}"

    def get_absolute_url(self) -> str:
        whose = [self.competition.slug] if self.competition else []
        return reverse("edit-rules", args=[self.season.league.slug, *whose])


class Treatment(models.TextChoices):
    EXPUNGE = "expunge", "Strike out all their results"
    WALKOVERS = "walkovers", "Results stand, and the rest are walkovers"
    HALVES = "halves", "Only completed halves stand"


class Withdrawal(models.Model):
    """Remembers which matches it touched, so that it can be reversed exactly."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, related_name="withdrawal")
    treatment = models.CharField(max_length=10, choices=Treatment)
    struck_out = models.ManyToManyField(Match, related_name="struck_out_by", blank=True)
    conceded = models.ManyToManyField(Match, related_name="conceded_by", blank=True)

    def __str__(self) -> str:
        return f"{self.entrant} withdrew"


class Reminder(models.Model):
    """An e-mail that asked a team for a late card."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="reminders")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    sent_on = models.DateField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["match", "team", "sent_on"], name="one_reminder_a_day")
        ]

    def __str__(self) -> str:
        return f"E-mailed {self.team}"


class Merge(models.Model):
    """What a player who was entered twice handed over, so that it can be handed back."""

    kept = models.ForeignKey(Player, models.CASCADE, related_name="merges")
    duplicate = models.OneToOneField(Player, models.CASCADE, related_name="merge")
    games = models.ManyToManyField(CardGame, related_name="+")
    entrants = models.ManyToManyField(Entrant, related_name="+")
    handicaps = models.ManyToManyField(Handicap, related_name="+")
    arrivals = models.ManyToManyField(Arrival, related_name="+")
    # Steps in a line-up's history.
    named = models.ManyToManyField(Naming, related_name="+")
    replaced = models.ManyToManyField(Naming, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.duplicate} merged into {self.kept}"


class FormerRegistration(models.Model):
    """Either player's place in a squad, as it was before a merge."""

    merge = models.ForeignKey(Merge, models.CASCADE, related_name="registrations")
    of_duplicate = models.BooleanField()
    season = models.ForeignKey(Season, models.CASCADE, related_name="+")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    signed_on = models.DateField(null=True, blank=True)
    left_on = models.DateField(null=True, blank=True)
    approved = models.BooleanField()
    transfer = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.team}, before {self.merge}"


class TwoPeople(models.Model):
    """The secretary has said that these two, with their similar names, are not one."""

    older = models.ForeignKey(Player, models.CASCADE, related_name="+")
    newer = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        verbose_name_plural = "pairs of people"
        constraints = [models.UniqueConstraint(fields=["older", "newer"], name="told_apart_once")]

    def __str__(self) -> str:
        return f"{self.older} is not {self.newer}"
