"""Undoing an import. Whatever a person has built on it since is kept."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import F, ForeignObjectRel, Model, Q, QuerySet
from django.utils import timezone

from league.access.actors import Actor
from league.cards.models import Card, delete_games
from league.clubs.models import Player, Pub, Team
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.seasons.models import (
    Adjustment,
    CarriedForward,
    Competition,
    Entrant,
    PlayOffPlace,
    Registration,
    Season,
)
from league.seasons.operations import begin_change
from league.sheets.journal import Journal
from league.sheets.models import Import
from league.sheets.writing.cards import imported_cards, put_back
from scoring.words import counted

# Each comes before whatever it points to. Those with a noun are worth a word if they stay.
DELETED_IN_TURN: dict[type[Model], str] = {
    Match: "fixture",
    Adjustment: "",
    CarriedForward: "",
    PlayOffPlace: "",
    Registration: "",
    Player: "player",
    Entrant: "",
    Team: "team",
    Pub: "",
    Competition: "",
}
ALSO_IN_USE: dict[type[Model], Q] = {
    Registration: Q(player__appearances__card_game__card__match__competition__season=F("season")),
    Entrant: Q(team__registrations__season=F("competition__season")),
}
BATCH = 500


@transaction.atomic
def undo_import(saved: Import, *, by: Actor) -> None:
    season = saved.season
    begin_change(season, by)  # which also waits for any other import
    saved.refresh_from_db()
    if saved.undone_at:
        return
    if not saved.is_latest:
        raise Refusal("Only the latest import can be undone. Undo the later ones first.")
    journal = Journal(**saved.journal)
    kept = [
        f"Kept {match}, whose card has been changed or signed since."
        for match in _undo_cards(season, journal, by)
    ]
    for step in reversed(journal.changed):
        _change_back(step)
    for model, noun in DELETED_IN_TURN.items():
        made = journal.made.get(model._meta.label, [])
        in_use = sum(_delete_unused(model, ids) for ids in _batches(made))
        if in_use and noun:
            kept.append(f"Kept {counted(in_use, noun)} that the league has used since.")
    saved.undone_at, saved.summary = timezone.now(), kept
    saved.save(update_fields=["undone_at", "summary"])


def _undo_cards(season: Season, journal: Journal, by: Actor) -> list[Match]:
    """Gives the matches whose cards must stay as they are."""
    untouched = set(imported_cards(season).values_list("pk", flat=True))
    cards = Card.objects.filter(match__competition__season=season)
    made = set(journal.made.get(Card._meta.label, ()))
    untouched -= made.intersection(cards.filter(photos__isnull=False).values_list("pk", flat=True))
    for before in reversed(journal.cards):
        if before["match"] in untouched and before["match"] not in made:
            put_back(Match.objects.with_league().get(pk=before["match"]), before, by=by)
    for ids in _batches(sorted(made & untouched)):
        _delete_cards(Card.objects.filter(pk__in=ids))
    touched = (made | {before["match"] for before in journal.cards}) - untouched
    return list(Match.objects.with_names().in_bulk(touched).values())


def _delete_cards(cards: QuerySet[Card]) -> None:
    delete_games(cards)
    cards.delete()


def _change_back(step: dict[str, Any]) -> None:
    """Unless the row has been changed again."""
    model = apps.get_model(step["model"])
    row = model._default_manager.filter(pk=step["id"], **step["to"]).first()
    if row is None:
        return
    for name, value in step["from"].items():
        setattr(row, name, value)
    if isinstance(row, Team) and row.pub_id and not Pub.objects.filter(pk=row.pub_id).exists():
        row.pub = None  # its old pub has been removed since
    if isinstance(row, Match):
        row.revision += 1  # so that calendars follow
    row.save()


def _delete_unused(model: type[Model], ids: Sequence[int]) -> int:
    """Delete those rows that nothing points to, and count the rest."""
    rows = model._default_manager.filter(pk__in=ids)
    if model is Match:  # to open a card is not to use it
        _delete_cards(Card.objects.filter(pk__in=ids, started=False, photos=None))
    used: set[int] = set()
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            name, others = relation.field.name, relation.field.model._base_manager
            used.update(others.filter(**{f"{name}__in": ids}).values_list(name, flat=True))
    if model in ALSO_IN_USE:
        used.update(rows.filter(ALSO_IN_USE[model]).values_list("pk", flat=True))
    rows.exclude(pk__in=used).delete()
    return len(used)


def _batches(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))
