"""Only the draws and the ties are stored. Who has reached which round is worked out on reading."""

from django.db import models
from django.urls import reverse

from league.cards.models import Side
from league.clubs.models import Pub
from league.fixtures.models import Match
from league.seasons.models import Competition, Entrant, Season

HOW_LENGTH = 80


class Cup(models.Model):
    class Kind(models.TextChoices):
        TEAMS = "teams"
        SINGLES = "singles"
        PAIRS = "pairs"

    competition = models.OneToOneField(
        Competition, models.CASCADE, primary_key=True, related_name="cup"
    )
    kind = models.CharField(max_length=8, choices=Kind)
    fresh_draw = models.BooleanField(default=False, help_text="Else the bracket is fixed.")
    plate_rounds = models.PositiveSmallIntegerField(
        default=0, help_text="The losers in this many rounds go into the plate."
    )
    plate = models.OneToOneField(
        Competition, models.SET_NULL, null=True, blank=True, related_name="plate_of"
    )
    format_data = models.JSONField(null=True, blank=True, help_text="If not the season's.")
    legs = models.PositiveSmallIntegerField(null=True, blank=True, help_text="If not the format's.")
    final_format_data = models.JSONField(null=True, blank=True, help_text="If not the cup's.")
    final_legs = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.competition.name

    def get_absolute_url(self) -> str:
        return reverse("cup", args=[self.season.league.slug, self.season.slug, self.slug])

    @property
    def season(self) -> Season:
        return self.competition.season

    @property
    def slug(self) -> str:
        return self.competition.slug

    @property
    def competitions(self) -> list[Competition]:
        return [self.competition, self.plate] if self.plate else [self.competition]

    @property
    def is_drawn(self) -> bool:
        return self.competition.rounds.exists()

    @classmethod
    def of(cls, competition: Competition) -> "Cup | None":
        """The cup that this is, or is the plate of."""
        either = models.Q(competition=competition) | models.Q(plate=competition)
        return cls.objects.select_related("competition__season__league").filter(either).first()


class Ticket(models.Model):
    """The number by which the first round's draw knows an entrant."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, primary_key=True, related_name="ticket")
    number = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.number}: {self.entrant}"


class Round(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=20)
    draw = models.JSONField(null=True, blank=True, help_text="The order out of the hat, once made.")
    date = models.DateField(null=True, blank=True)
    venue = models.ForeignKey(Pub, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["competition_id", "number"]
        constraints = [models.UniqueConstraint(fields=["competition", "number"], name="cup_round")]

    def __str__(self) -> str:
        return f"{self.competition}, {self.name}"

    @property
    def tie_name(self) -> str:
        """What one of its ties is called: "Semi-final", of the semi-finals."""
        return self.name.removesuffix("s")


class Tie(models.Model):
    """A match's place in a cup, and who goes through if its score does not say."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="tie")
    round = models.ForeignKey(Round, models.CASCADE, related_name="ties")
    decided_for = models.PositiveSmallIntegerField(choices=Side, null=True, blank=True)
    decided_by = models.PositiveSmallIntegerField(
        choices=Side, null=True, blank=True, help_text="Whose captain said so. Else the secretary."
    )
    awarded = models.BooleanField(default=False, help_text="It stands whatever the score.")
    how = models.CharField(max_length=HOW_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"{self.match} ({self.round})"

    def get_absolute_url(self) -> str:
        return reverse("cup-tie", args=[self.pk])
