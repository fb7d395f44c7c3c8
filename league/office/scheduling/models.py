from typing import Self

from django.db import models
from django.db.models import F, Q

from league.clubs.models import Team
from league.fixtures.models import Match


class ProposalQuerySet(models.QuerySet["Proposal"]):
    def current(self) -> Self:
        """A proposal lapses by itself once its match is moved, begun or struck out."""
        waiting = Match.objects.standing().filter(competition__season__closed_on=None)
        waiting = waiting.exclude(card__started=True).exclude(card__sent_at__isnull=False)
        unmoved = Q(instead_of=F("match__date")) | Q(instead_of=None, match__date=None)
        return self.filter(unmoved, match__in=waiting)


class Proposal(models.Model):
    """One captain's wish to move a match. With no date, it is to postpone it for now."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="proposal")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+", help_text="Who is asking.")
    date = models.DateField(null=True, blank=True)
    instead_of = models.DateField(null=True, blank=True, help_text="The match's date when asked.")
    declined = models.BooleanField(default=False)

    objects = ProposalQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.team} ask to move {self.match}"

    @property
    def asked(self) -> Team:
        return next(team for team in self.match.teams if team != self.team)
