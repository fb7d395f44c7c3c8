from django.db import models

from league.clubs.models import Team
from league.fixtures.models import Match
from league.seasons.models import Entrant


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
