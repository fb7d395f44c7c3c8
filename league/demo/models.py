"""The record that this site has had its demo league."""

from django.db import models

from league.clubs.models import League


class Demo(models.Model):
    """Outlives the demo league, so that a deleted demo is not made again."""

    league = models.OneToOneField(League, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.league or "Deleted demo")
