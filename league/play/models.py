"""A game, its entries, and the legs and hands that are worked out from them."""

from collections.abc import Sequence
from typing import Self

from django.db import models

from league.play.log import LogEntry
from scoring import Rules, Start, Terms


class Game(models.Model):
    """One game's terms, and the totals that its entries give.

    It knows nothing of leagues: the card or table that points to it checks who may score it.
    """

    rules = models.JSONField()
    sides = models.JSONField()
    players_a_side = models.PositiveSmallIntegerField()
    best_of = models.PositiveSmallIntegerField()
    all_legs = models.BooleanField()
    start = models.JSONField(default=dict, blank=True, help_text="Who goes first; any handicap.")

    # The rest, with the game's legs and hands, is rebuilt from its entries.
    head = models.UUIDField(null=True, editable=False)
    depth = models.CharField(max_length=5, blank=True)
    finished = models.BooleanField(default=False)
    winner = models.PositiveSmallIntegerField(null=True)
    unplayed = models.BooleanField(default=False, help_text="Conceded or, with no winner, void.")
    legs_won = models.JSONField(null=True)
    darts = models.JSONField(default=list, help_text="What each player scored, with how many.")
    feats = models.JSONField(default=list)
    contradictions = models.JSONField(default=list)

    # Its whole log, once this instance has added to it, so that the reply need not read it again.
    just_saved: "list[Entry] | None" = None

    def __str__(self) -> str:
        return " v ".join(self.sides)

    @classmethod
    def from_terms(cls, terms: Terms) -> Self:
        """Returns an unsaved game that is played on these terms."""
        return cls(
            rules={"game": terms.rules.game, "options": terms.rules.options},
            sides=list(terms.sides),
            players_a_side=terms.players_a_side,
            best_of=terms.legs,
            all_legs=terms.all_legs,
            start=terms.start.to_data(),
        )

    @property
    def terms(self) -> Terms:
        return self.terms_for(())

    def terms_for(self, players: Sequence[Sequence[str]]) -> Terms:
        """Returns the terms with each side's players named, by seat. An empty seat is ""."""
        seats = range(self.players_a_side)
        names = [side[seat] if seat < len(side) else "" for seat in seats for side in players]
        rules, start = Rules.of(**self.rules), Start.from_data(self.start)
        shape = (self.players_a_side, self.best_of, self.all_legs)
        return Terms(rules, tuple(self.sides), *shape, tuple(names), start)


class Entry(LogEntry):
    """One entry in a game's log."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="entries")

    class Meta(LogEntry.Meta):
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="game_log_order")]


class Leg(models.Model):
    """The stored score of one leg, rebuilt from the game's entries."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="legs")
    number = models.PositiveSmallIntegerField()
    scores = models.JSONField(null=True)
    finished = models.BooleanField()
    winner = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Leg {self.number}"


class Hand(models.Model):
    """The stored score of one hand. `points` and `pips_left` are in the order of the sides."""

    leg = models.ForeignKey(Leg, models.CASCADE, related_name="hands")
    number = models.PositiveSmallIntegerField()
    ending = models.CharField(max_length=10)
    winner = models.PositiveSmallIntegerField(null=True)
    chipped_out = models.PositiveSmallIntegerField(null=True)
    points = models.JSONField()
    pips_left = models.JSONField()
    pegs = models.JSONField()

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Hand {self.number}"
