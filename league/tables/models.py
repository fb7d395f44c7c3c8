"""What the secretary has pinned to the league's home page."""

from django.db import models

from league.clubs.models import League

NOTICE_LENGTH = 600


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
