from collections import defaultdict
from typing import NamedTuple

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Exists, OuterRef, Q, Subquery
from django.urls import reverse

from league.cards.models import IMPORTED, Card, CardEntry, CardGame, Photo, Signature
from league.fixtures.models import Match
from league.play.models import Entry
from league.seasons.models import Season
from league.sheets.parse.files import File

FILE_NAME_LENGTH = 100
# The secretary's signature carries `IMPORTED` or one of these, and a card's history shows it.
BACK_TO_IMPORTED = "Put back as an earlier import had it."
UNDONE = "An import was undone."
IMPORT_NOTES = (IMPORTED, BACK_TO_IMPORTED, UNDONE)


class Import(models.Model):
    """A file, from its upload and preview to its saving, and perhaps its undoing."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=FILE_NAME_LENGTH)
    data = models.BinaryField()
    choices = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    saved_at = models.DateTimeField(null=True, blank=True)
    undone_at = models.DateTimeField(null=True, blank=True)
    summary = models.JSONField(default=list, help_text="What saving or undoing it did.")
    journal = models.JSONField(default=dict, encoder=DjangoJSONEncoder)

    class Meta:
        ordering = [models.F("saved_at").desc(nulls_first=True), "-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("import-preview", args=[self.season.league.slug, self.pk])

    @property
    def file(self) -> File:
        return File(self.name, bytes(self.data))

    @property
    def is_latest(self) -> bool:
        """A later import may rest on this one, so they are undone in turn."""
        return in_force(self.season).values_list("pk", flat=True).first() == self.pk


def in_force(season: Season) -> models.QuerySet[Import]:
    """The imports that were saved and not undone, latest first."""
    return season.imports.filter(saved_at__isnull=False, undone_at=None)


def remembered(season: Season) -> dict[str, str]:
    """The lasting answers, as they were at the last import."""
    return in_force(season).values_list("choices__lasting", flat=True).first() or {}


def matches_imported(season: Season) -> tuple[list[set[int]], set[int]]:
    """The ids of the matches that each import listed, and of all that any of them added."""
    lists, added = [], set()
    for listed, made in in_force(season).values_list("journal__listed", "journal__made"):
        matches, cards = ((made or {}).get(model._meta.label, []) for model in (Match, Card))
        lists.append(set(listed or matches + cards))  # the first release kept no list
        added.update(matches)
    return lists, added


class CardFacts(NamedTuple):
    """What an import needs to know of a stored card, to tell whether it may change it."""

    exists: bool = False
    imported: bool = False  # an import had the last word on it
    started: bool = False
    status: str = ""  # none until it is sent
    has_lines: bool = False
    has_games: bool = False  # some of its lines are filled in
    has_history: bool = False  # a person has signed it at some time, or added a photo

    @property
    def by_hand(self) -> bool:
        return self.started and not self.imported

    @property
    def is_disposable(self) -> bool:
        return not (self.by_hand or self.has_history)


def card_facts(season: Season) -> defaultdict[int, CardFacts]:
    """By match."""
    own = {"card": OuterRef("pk")}
    lines, signed = CardGame.objects.filter(**own), Signature.objects.filter(**own)
    last, since = signed.order_by("-pk"), {"created_at__gt": OuterRef("signed_at")}
    by_people = signed.exclude(note__in=IMPORT_NOTES)
    games = CardGame.objects.filter(card=OuterRef(OuterRef("pk"))).values("game")
    latest = {name: Subquery(last.values(name)[:1]) for name in ("note", "side")}
    cards = Card.objects.filter(match__competition__season=season).alias(**latest)
    facts = cards.annotate(signed_at=Subquery(last.values("created_at")[:1])).annotate(
        imported=Q(note__in=(IMPORTED, BACK_TO_IMPORTED), side__isnull=True)
        & ~Exists(CardEntry.objects.filter(**own, **since))
        & ~Exists(Entry.objects.filter(game__in=games, **since)),
        has_lines=Exists(lines),
        has_games=Exists(lines.exclude(game__depth="")),
        has_history=Exists(Photo.objects.filter(**own)) | Exists(by_people),
    )
    rows = facts.values_list("pk", *CardFacts._fields[1:])
    return defaultdict(CardFacts, {pk: CardFacts(True, *rest) for pk, *rest in rows})
