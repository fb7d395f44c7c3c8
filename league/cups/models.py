"""A cup, with its rounds, draws and ties. Who has reached which round is never stored."""

from django.db import models
from django.urls import reverse
from django.utils.formats import date_format

from league.cards.models import Side
from league.clubs.models import Pub
from league.fixtures.models import Match
from league.seasons.models import Competition, Entrant, Season
from league.seasons.rulebook import Rulebook

HOW_LENGTH = 80
BEFORE_THE_KNOCKOUT = 0  # the number of every round of the groups, or of the preliminary round


class Cup(models.Model):
    class Kind(models.TextChoices):
        TEAMS = "teams"
        SINGLES = "singles"
        PAIRS = "pairs"

    class TwoLegs(models.TextChoices):
        NEVER = "", "One match"
        UNTIL_FINAL = "until-final", "Two legs, but a one-match final"
        ALWAYS = "always", "Two legs, in the final too"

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
    round_legs = models.JSONField(
        default=dict, blank=True, help_text="By a round's ties: the length from that round on."
    )
    two_legs = models.CharField(max_length=12, choices=TwoLegs, blank=True)
    groups = models.PositiveSmallIntegerField(default=0, help_text="Played before the knockout.")
    qualifiers = models.PositiveSmallIntegerField(default=2, help_text="From each group.")
    # A copy, so that a change to the season's tie-breaks cannot alter who went through.
    group_rules = models.JSONField(null=True, blank=True, help_text="The season's, at the draw.")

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

    @property
    def is_a_night(self) -> bool:
        """Whether it is all played in one evening, and so is run from a competition night."""
        return self.competition.one_night

    @property
    def ranked_by(self) -> Rulebook:
        """Whose main table gives its groups their points and tie-breaks."""
        return Rulebook.from_data(self.group_rules or self.season.rulebook_data)

    @property
    def entry_words(self) -> str:
        """Which places in a table put a team in it, if any do."""
        return str(getattr(self, "table_places", ""))

    @classmethod
    def of(cls, competition: Competition) -> "Cup | None":
        """The cup that this is, or is the plate of."""
        either = models.Q(competition=competition) | models.Q(plate=competition)
        return cls.objects.select_related("competition__season__league").filter(either).first()


class TablePlaces(models.Model):
    """The places in a table, on a date, that put a team in a cup."""

    cup = models.OneToOneField(Cup, models.CASCADE, primary_key=True, related_name="table_places")
    division = models.ForeignKey(
        Competition, models.CASCADE, null=True, blank=True, related_name="+", help_text="Else each."
    )
    table = models.SlugField(blank=True, help_text="If not the main one.")
    count = models.PositiveSmallIntegerField()
    from_bottom = models.BooleanField()
    date = models.DateField()
    taken = models.BooleanField(default=False, help_text="The teams have been entered.")

    class Meta:
        verbose_name_plural = "table places"

    def __str__(self) -> str:
        end, where = "bottom" if self.from_bottom else "top", self.division or "each division"
        return f"the {end} {self.count} of {where} on {date_format(self.date)}"


class Ticket(models.Model):
    """The number by which the first round's draw knows an entrant."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, primary_key=True, related_name="ticket")
    number = models.PositiveSmallIntegerField()
    group = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.number}: {self.entrant}"


class Round(models.Model):
    """One night's ties. A second leg, or a later night of the groups, is a further `part`.

    A preliminary round's draw lists tickets in pairs. The winner of each pair takes the place that
    its first ticket has in the first round.
    """

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    part = models.PositiveSmallIntegerField(default=0)
    name = models.CharField(max_length=40)
    draw = models.JSONField(null=True, blank=True, help_text="The order out of the hat, once made.")
    date = models.DateField(null=True, blank=True)
    venue = models.ForeignKey(Pub, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["competition_id", "number", "part"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "number", "part"], name="cup_round_part")
        ]

    def __str__(self) -> str:
        return f"{self.competition}, {self.name}"

    @property
    def tie_name(self) -> str:
        """What one of its ties is called: "Semi-final", of the semi-finals."""
        return self.name.replace("finals", "final")

    @property
    def is_groups(self) -> bool:
        return self.number == BEFORE_THE_KNOCKOUT and not self.draw

    @property
    def is_preliminary(self) -> bool:
        return self.number == BEFORE_THE_KNOCKOUT and bool(self.draw)

    @property
    def in_knockout(self) -> bool:
        return self.number != BEFORE_THE_KNOCKOUT

    @property
    def is_second_leg(self) -> bool:
        return self.part > 0 and self.in_knockout


class Tie(models.Model):
    """A match's place in a cup, and who goes through if its score does not say."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="tie")
    round = models.ForeignKey(Round, models.CASCADE, related_name="ties")
    first_leg = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="second_leg"
    )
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
