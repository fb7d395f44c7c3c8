"""Notices on the league's home page, a season's trophies, and those who won them."""

from django.db import models

from league.clubs.models import League, Player
from league.common.names import NAME_LENGTH, SLUG_LENGTH
from league.seasons.models import Entrant, Season

NOTICE_LENGTH = 600
TITLE_LENGTH = 300


class Notice(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="notices")
    text = models.CharField(max_length=NOTICE_LENGTH)
    posted_on = models.DateField()
    last_day = models.DateField(null=True, blank=True, help_text="It comes down after this.")
    taken_down = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text

    @property
    def has_lapsed(self) -> bool:
        return self.last_day is not None and self.last_day < self.league.today()

    @property
    def is_up(self) -> bool:
        return not (self.taken_down or self.has_lapsed)


class Trophy(models.Model):
    """One that the secretary has added, changed or removed. The usual ones are not stored.

    It names its table, cup and division by key or slug, so it serves the next season as it is.
    """

    class Kind(models.TextChoices):
        TABLE = "table"
        CUP = "cup"
        PLAYER = "player"

    season = models.ForeignKey(Season, models.CASCADE, related_name="trophies")
    key = models.CharField(max_length=TITLE_LENGTH, help_text="A usual one's, if it replaces it.")
    removed = models.BooleanField(default=False)
    name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="If it has its own.")
    kind = models.CharField(max_length=6, choices=Kind)
    subject = models.CharField(max_length=SLUG_LENGTH, help_text="The table, cup or figure.")
    place = models.PositiveSmallIntegerField(default=1)
    runner_up = models.BooleanField(default=False, help_text="The next place is named too.")
    division = models.CharField(max_length=SLUG_LENGTH, blank=True, help_text="If only one.")

    # The rest are for a player's trophy.
    overall = models.BooleanField(default=False, help_text="One for all the divisions together.")
    discipline = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Empty for all.")
    size = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Players a side.")
    least_games = models.PositiveSmallIntegerField(default=0)
    with_cups = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "trophies"
        constraints = [models.UniqueConstraint(fields=["season", "key"], name="trophy_key")]

    def __str__(self) -> str:
        return self.name or self.key


class Winner(models.Model):
    """A winner or runner-up of one trophy, as fixed when the season closed."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="winners")
    number = models.PositiveSmallIntegerField(help_text="The trophy's place on the list.")
    title = models.CharField(max_length=TITLE_LENGTH)
    terms = models.CharField(max_length=TITLE_LENGTH, blank=True)
    is_runner_up = models.BooleanField(default=False)
    figure = models.CharField(max_length=NAME_LENGTH, blank=True)
    # The side that won or, with a player, the side that they played for.
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["number", "id"]

    def __str__(self) -> str:
        return f"{self.title}: {self.player or self.entrant}"
