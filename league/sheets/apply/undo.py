"""Undoing an import from its journal. Whatever a person has built on it since is kept."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.core import serializers
from django.db import IntegrityError, transaction
from django.db.models import F, ForeignKey, ForeignObjectRel, Model, Q, QuerySet
from django.utils import timezone

from league.access.actors import Actor
from league.cards import player_games
from league.cards.models import Card, CardGame, delete_games
from league.cards.operations import lock_card
from league.clubs.models import Player, Pub, Team
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.play import log
from league.play.models import Game
from league.seasons.models import Entrant, Registration, Season
from league.seasons.operations import begin_change
from league.sheets.apply.save import (
    ADDED_IN_TURN,
    Journal,
    batches,
    enter,
    seat,
    state,
    tell_calendars,
)
from league.sheets.models import BACK_TO_IMPORTED, UNDONE, Import, imported_cards
from scoring.words import counted

NOUNS: dict[type[Model], str] = {Match: "fixture", Player: "player", Team: "team"}
REVISIONS_SKIPPED = 5
ALSO_IN_USE: dict[type[Model], Q] = {
    Registration: Q(player__appearances__card_game__card__match__competition__season=F("season")),
    Entrant: Q(team__registrations__season=F("competition__season")),
}


@transaction.atomic
def undo_import(saved: Import, *, by: Actor) -> None:
    season = saved.season
    begin_change(season, by)
    saved.refresh_from_db()
    if saved.undone_at:
        return
    if not saved.is_latest:
        raise Refusal("Only the latest import can be undone. Undo the later ones first.")
    journal = Journal(**saved.journal)
    touched = _undo_cards(season, journal, by)
    kept = [f"Kept {match}, whose card has been changed or signed since." for match in touched]
    for model in reversed(ADDED_IN_TURN):
        made = journal.made.get(model._meta.label, [])
        in_use = sum(_delete_unused(model, ids) for ids in batches(made))
        if in_use and model in NOUNS:
            kept.append(f"Kept {counted(in_use, NOUNS[model])} that the league has used since.")
        if model is Match:  # whose meeting numbers are now free again
            tell_calendars(list(filter(None, map(_change_back, reversed(journal.changed)))))
    if lost := _bring_back(journal.deleted) - {match.pk for match in touched}:
        kept.append(f"Could not bring back {len(lost)} of those removed: the season has moved on.")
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
            _put_back(Match.objects.with_league().get(pk=before["match"]), before, by)
    for ids in batches(sorted(made & untouched)):
        _delete_cards(Card.objects.filter(pk__in=ids))
        Match.objects.filter(pk__in=ids).revise()
    touched = (made | {before["match"] for before in journal.cards}) - untouched
    return list(Match.objects.with_names().in_bulk(touched).values())


def _put_back(match: Match, before: Mapping[str, Any], by: Actor) -> None:
    note = BACK_TO_IMPORTED if before["imported"] else UNDONE
    with lock_card(match, by, restoring=before.get("signed", before), note=note) as card:
        if before["stated"]:
            state(card, log.UNDO, by)
        lines = {line.number: line for line in card.games.select_related("game")}
        named = [pk for *_, players in before["games"] for side in players for pk in side]
        known = Player.objects.in_bulk(named)
        for number, entered, players in before["games"]:
            if line := lines.get(number):  # the rules may have changed since, and so may the squads
                if entered:
                    enter(line, log.UNDO, by)
                seat(line, [[pk for pk in side if pk in known] for side in players])


def _delete_cards(cards: QuerySet[Card]) -> None:
    delete_games(cards)
    cards.delete()


def _change_back(step: dict[str, Any]) -> Model | None:
    """Unless the row has been changed again."""
    rows = apps.get_model(step["model"])._default_manager.filter(pk=step["id"], **step["to"])
    row: Model | None = rows.first()
    values = dict(step["from"])
    if values.get("pub_id") and not Pub.objects.filter(pk=values["pub_id"]).exists():
        values["pub_id"] = None  # its old pub has been removed since
    with suppress(IntegrityError), transaction.atomic():  # a match that was kept has its number
        rows.update(**values)
    return row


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


def _bring_back(deleted: list[dict[str, Any]]) -> set[int]:
    """Save deleted rows again, where all that they point to is there. Gives the matches lost."""
    rows: dict[type[Model], list[Any]] = defaultdict(list)
    for one in serializers.deserialize("python", deleted, ignorenonexistent=True):
        rows[type(one.object)].append(one)
    links = {model: [f for f in model._meta.fields if isinstance(f, ForeignKey)] for model in rows}
    parents = {model: {link.related_model for link in links[model]} & rows.keys() for model in rows}
    lost: dict[object, set[Any]] = defaultdict(set)
    for ids in batches([one.object.pk for one in rows.get(Card, ())]):
        _delete_cards(Card.objects.filter(pk__in=ids, started=False, photos=None))
    for model in TopologicalSorter(parents).static_order():
        there = {}
        for link in links[model]:
            wanted = {getattr(one.object, link.attname) for one in rows[model]} - {None}
            found = link.related_model._base_manager.only("pk").in_bulk(wanted)
            there[link] = found.keys() - lost[link.related_model]
        for one in rows[model]:
            gone = [
                link for link, ids in there.items() if getattr(one.object, link.attname) not in ids
            ]
            for link in gone:
                vars(one.object).update({link.attname: None} if link.null else {})
            try:
                if not all(link.null for link in gone):
                    raise IntegrityError
                with transaction.atomic():
                    one.save(force_insert=True)
            except IntegrityError:
                lost[model].add(one.object.pk)
    spare = (
        one.object.game_id for one in rows.get(CardGame, ()) if one.object.pk in lost[CardGame]
    )
    Game.objects.filter(pk__in=list(spare)).delete()
    back = {one.object.pk for model in (Match, Card) for one in rows.get(model, ())}
    player_games.store(back)  # the journal may be older than these rows
    for ids in batches(sorted(back)):
        # Calendars must see it as later than the match that took its place with the sides swapped.
        Match.objects.filter(pk__in=ids).update(revision=F("revision") + REVISIONS_SKIPPED)
    return lost[Match] | lost[Card]
