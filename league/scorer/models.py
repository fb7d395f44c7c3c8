"""A game played outside a league, reached by its secret link."""

import datetime as dt
import secrets
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.common.tokens import new_token
from league.play.models import Game

KEPT_FOR = dt.timedelta(days=90)


def new_watch_key() -> str:
    return secrets.token_urlsafe(9)


class TableGameQuerySet(models.QuerySet["TableGame"]):
    def kept(self) -> Self:
        """Games that have been used recently enough to be kept."""
        return self.filter(touched_at__gt=timezone.now() - KEPT_FOR).select_related("game")

    def idle(self) -> Self:
        """Games that have been idle for long enough to be deleted."""
        return self.filter(touched_at__lte=timezone.now() - KEPT_FOR)


class TableGame(models.Model):
    """A game outside any league. One link lets anybody watch it, and a secret one scores it."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    next_game = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    players = models.JSONField(help_text="Names, by side.")
    watch_key = models.CharField(max_length=16, unique=True, default=new_watch_key)
    secret_hash = models.CharField(max_length=64, unique=True)
    token = models.CharField(max_length=16, default=new_token)
    started_from = models.CharField(max_length=64, help_text="A keyed hash of the address.")
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    touched_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = TableGameQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.game)

    def get_absolute_url(self) -> str:
        return reverse("watch", args=[self.watch_key])
