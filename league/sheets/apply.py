"""The third stage: writing a plan, with a journal of each step, and undoing it from that journal.

An undo keeps whatever a person has built on the import since.
"""

import json
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from graphlib import TopologicalSorter
from typing import Any, TypeAlias

from django.apps import apps
from django.core import serializers
from django.db import IntegrityError, transaction
from django.db.models import CASCADE, F, ForeignKey, ForeignObjectRel, Model, Q, QuerySet
from django.utils import timezone

from league.access.actors import Actor, account_of
from league.cards import match_score, player_games, signatures
from league.cards.bulk import record_results
from league.cards.logs import log_of
from league.cards.models import IMPORTED, Appearance, Card, CardGame, Signature, delete_games
from league.cards.operations import append, discard_blank_cards, lock_card, open_card
from league.clubs.models import Player, Pub, Team
from league.fixtures.models import Match
from league.fixtures.operations import keep_past_pubs
from league.money.models import Line
from league.play import log
from league.play.models import Entry, Game
from league.seasons import models as seasons
from league.sheets.match.plan import Meeting, Plan
from league.sheets.models import BACK_TO_IMPORTED, UNDONE, card_facts
from scoring.words import counted

Progress: TypeAlias = Callable[[int, int], None]  # results saved, and how many there are

ADDED_IN_TURN: tuple[type[Model], ...] = (  # each comes after whatever it points to
    *(seasons.Competition, Pub, Team, Player, seasons.Entrant, seasons.Registration),
    *(seasons.PlayOffPlace, seasons.CarriedForward, seasons.Adjustment, Match),
)
BATCH = 500
MOST_REWRITTEN = 20  # cards, one by one. With more, those that only imports wrote are made afresh
NOUNS: dict[type[Model], str] = {Match: "fixture", Player: "player", Team: "team"}
REVISIONS_SKIPPED = 5
ALSO_IN_USE: dict[type[Model], Q] = {
    seasons.Registration: Q(
        player__appearances__card_game__card__match__competition__season=F("season")
    ),
    seasons.Entrant: Q(team__registrations__season=F("competition__season")),
}


@dataclass
class Journal:
    """Plain values, stored with the import."""

    made: dict[str, list[int]] = field(default_factory=dict)  # ids, by model
    changed: list[dict[str, Any]] = field(default_factory=list)  # columns, before and after
    cards: list[dict[str, Any]] = field(default_factory=list)  # as `_rewrite` found them
    deleted: list[dict[str, Any]] = field(default_factory=list)  # whole rows, serialised
    listed: list[int] = field(default_factory=list)  # the matches that the file had rows for
    book: list[tuple[int, str]] = field(default_factory=list)  # as `_unlink_book` gave them

    def note_change(self, row: Model, before: dict[str, Any]) -> None:
        after = {name: getattr(row, name) for name in before}
        self.changed.append({"model": row._meta.label, "id": row.pk, "from": before, "to": after})


def _batches(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def save_plan(plan: Plan, progress: Progress | None = None, *, by: Actor) -> Journal:
    """The caller holds the lock. New rows are given their real ids, so a plan is saved once."""
    journal, meetings = Journal(), plan.every_meeting()
    rewritten = {one for one in meetings if one.result and one.card.exists}
    afresh = {one for one in rewritten if one.card.is_disposable and not one.card.has_lines}
    afresh = afresh if len(rewritten) > MOST_REWRITTEN else set()
    _delete(Card, [*(one.match for one in afresh), *plan.dropped_cards], journal)
    journal.book = _unlink_book(plan.season, {str(match.uid) for match in plan.dropped_matches})
    _delete(Match, plan.dropped_matches, journal)
    for model in ADDED_IN_TURN:
        if model is Match:  # whose meeting numbers the edits may free
            _edit(plan.edited, journal)
        for row in plan.new[model]:
            row.pk = None
            _point_to_saved(row)
        saved = model._default_manager.bulk_create(plan.new[model], BATCH)
        journal.made[model._meta.label] = [row.pk for row in saved]
    _relink_book(plan.season, journal.book)
    new = [one for one in meetings if one in afresh or (one.result and not one.card.exists)]
    journal.made[Card._meta.label] = [one.match.pk for one in new]
    for number, batch in enumerate(_batches(new)):
        record_results(plan.season, [(m.match, m.result) for m in batch], note=IMPORTED, by=by)
        _add_games([one for one in batch if one.games], by)
        if progress:
            progress(number * BATCH + len(batch), len(new))
    journal.cards = [_rewrite(one, by) for one in rewritten - afresh]
    journal.listed = [one.match.pk for one in meetings if one.row]
    if plan:
        plan.season.league.renew_token()
    return journal


def _point_to_saved(row: Model) -> None:
    """Swap the stand-in ids that a row holds for those that their rows now have."""
    for one in row._meta.concrete_fields:
        if one.is_relation and (getattr(row, one.attname) or 0) < 0:
            setattr(row, one.name, getattr(row, one.name))


def _edit(edited: Mapping[Model, dict[str, Any]], journal: Journal) -> None:
    # A meeting's number only ever goes down, so the lowest go first.
    for row in sorted(edited, key=lambda row: getattr(row, "meeting", 0)):
        if edited[row].get("pub_id"):  # a team's past matches stay at the pub that it is leaving
            at_home = Match.objects.filter(home__team=row.pk)
            unpinned = list(at_home.filter(venue=None).values_list("pk", flat=True))
            keep_past_pubs(at_home)
            for match in Match.objects.filter(pk__in=unpinned).exclude(venue=None):
                journal.note_change(match, {"venue_id": None, "at_former_home": False})
        _point_to_saved(row)
        row.save(update_fields=edited[row])
        journal.note_change(row, edited[row])
        _tell_calendars(type(row), row.pk)


def _tell_calendars(model: type[Model], pk: int) -> None:
    """Revise the match that a row is, or those that it gives a pub to."""
    shown_in = {Match: Q(pk=pk), Team: Q(home__team=pk), Pub: Q(home__team__pub=pk) | Q(venue=pk)}
    if model in shown_in:
        Match.objects.filter(shown_in[model], competition__season__closed_on=None).revise()


def _delete(model: type[Card | Match], matches: Sequence[Match], journal: Journal) -> None:
    """Delete matches or their cards, keeping in the journal all that goes with them."""
    for ids in _batches([match.pk for match in matches]):
        games = Game.objects.filter(pk__in=CardGame.objects.filter(card__in=ids).values("game"))
        rows = model._default_manager.filter(pk__in=ids)
        held = dict.fromkeys((*_with_dependants(rows), *_with_dependants(games)))
        journal.deleted += json.loads(
            json.dumps(serializers.serialize("python", held), default=str)
        )
        _delete_cards(ids)
        rows.delete()


def _delete_cards(ids: Sequence[int]) -> None:
    delete_games(cards := Card.objects.filter(pk__in=ids))
    cards.delete()
    Match.objects.filter(pk__in=ids).revise()


def _unlink_book(season: seasons.Season, uids: set[str]) -> list[tuple[int, str]]:
    """Detach the fees and fines of these matches. Gives each line's id and its match's `uid`."""
    if not uids:
        return []
    lines = Line.objects.filter(match__competition__season=season).values_list("pk", "match__uid")
    found = [(pk, str(uid)) for pk, uid in lines if str(uid) in uids]
    Line.objects.bulk_update([Line(pk=pk) for pk, _ in found], ["match"], BATCH)
    return found


def _relink_book(season: seasons.Season, unlinked: Sequence[tuple[int, str]]) -> None:
    """A match keeps its `uid` when it is swapped or brought back, and so is not charged again."""
    if unlinked:
        ids = _matches_by_uid(season)
        lines = [Line(pk=pk, match_id=ids[uid]) for pk, uid in unlinked if uid in ids]
        Line.objects.bulk_update(lines, ["match"], BATCH)


def _matches_by_uid(season: seasons.Season) -> dict[str, int]:
    matches = Match.objects.filter(competition__season=season).order_by()
    return {str(uid): pk for uid, pk in matches.values_list("uid", "pk")}


def _pointing_to(model: type[Model], rows: object) -> Iterator[tuple[ForeignObjectRel, Any]]:
    """Each foreign key to a model, with the rows that point through it to these."""
    for link in model._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel):
            yield link, link.field.model._base_manager.filter(**{f"{link.field.name}__in": rows})


def _with_dependants(rows: QuerySet[Any]) -> Iterator[Model]:
    yield from rows
    for link, others in _pointing_to(rows.model, rows) if rows else ():
        if link.on_delete is CASCADE:
            yield from _with_dependants(others)


def _add_games(meetings: Sequence[Meeting], by: Actor) -> None:
    """Lay out new cards, with the games that the plan has refereed."""
    lines, entries, seats = [line for one in meetings for line in one.lines], [], []
    for met in meetings:
        for line in met.lines:
            line.card_id = met.match.pk
            if line.number in met.games:
                result, players = met.games[line.number]
                line.game.head = head = uuid.uuid4()
                said = {"number": 1, "author": account_of(by), "payload": result}
                entries.append(Entry(id=head, game=line.game, **said))
                seats += _seats(line, players)
    Game.objects.bulk_create([line.game for line in lines], BATCH)
    CardGame.objects.bulk_create(lines, BATCH)
    Entry.objects.bulk_create(entries, BATCH)
    Appearance.objects.bulk_create(seats, BATCH)
    # The signature is for the games too, so it must not be older than they are.
    cards = [one.match.pk for one in meetings]
    Signature.objects.filter(card__in=cards).update(created_at=timezone.now())
    player_games.store(cards)


def _seats(line: CardGame, players: Sequence[Sequence[Player]]) -> list[Appearance]:
    return [
        Appearance(card_game=line, side=side, seat=seat, player=player)
        for side, named in enumerate(players)
        for seat, player in enumerate(named)
    ]


def _reseat(line: CardGame, players: Sequence[Sequence[Player]]) -> None:
    line.appearances.all().delete()
    Appearance.objects.bulk_create(_seats(line, players))


def _write(card: Card, line: CardGame | None, payload: log.Payload, by: Actor) -> None:
    """Add an entry to a game's log or, with no line, to the card's own."""
    append(card, line, [log.Submission(payload, log.head(log_of(card, line)))], account_of(by))


def _rewrite(met: Meeting, by: Actor) -> dict[str, Any]:
    """Change a card that exists. What comes back is what an undo needs."""
    match, games = Match.objects.with_league().get(pk=met.match.pk), []
    if met.games:
        open_card(match, by=by)
    with lock_card(match, by) as card:
        before: dict[str, Any] = {"match": match.pk, "imported": met.card.imported}
        before["signed"], payload = signatures.snapshot(card), met.result and met.result.payload
        before["stated"] = met.is_restated and payload != match_score.latest(card.entries.all())
        if payload and before["stated"]:
            _write(card, None, payload, by)
        for line in card.games.filter(number__in=met.games).select_related("game"):
            (result, players), seated = met.games[line.number], list(line.appearances.all())
            _reseat(line, players)
            payloads = log.current_payloads(line.game.entries.all())
            if entered := result not in payloads.values():
                last = next(reversed(payloads), None)
                _write(card, line, log.correction(last, result) if last else result, by)
            was = [[one.player_id for one in seated if one.side == side] for side in (0, 1)]
            games.append([line.number, entered, was])
        if card.sent_at is None:
            card.sent_at, card.sent_by = timezone.now(), account_of(by)
        signatures.rule(card, IMPORTED, by)
    return before | {"games": games}


# Undoing


def take_back(season: seasons.Season, journal: Journal, *, by: Actor) -> list[str]:
    """Reverse each step, and say what had to be kept. The caller holds the lock."""
    facts, made = card_facts(season), set(journal.made.get(Card._meta.label, ()))
    rewritten = [before for before in reversed(journal.cards) if before["match"] not in made]
    touched = {pk for pk in made if not facts[pk].imported or facts[pk].has_history}
    touched |= {before["match"] for before in rewritten if not facts[before["match"]].imported}
    for before in (before for before in rewritten if before["match"] not in touched):
        _put_back(before, by)
    for ids in _batches(sorted(made - touched)):
        _delete_cards(ids)
    changed = Match.objects.with_names().in_bulk(touched).values()
    kept = [f"Kept {match}, whose card has been changed or signed since." for match in changed]
    removed = [row for row in journal.deleted if row["model"] == Match._meta.label_lower]
    book = [*journal.book, *_unlink_book(season, {row["fields"]["uid"] for row in removed})]
    for model in reversed(ADDED_IN_TURN):
        batches = _batches(journal.made.get(model._meta.label, []))
        if (in_use := sum(_delete_unused(model, ids) for ids in batches)) and model in NOUNS:
            kept.append(f"Kept {counted(in_use, NOUNS[model])} that the league has used since.")
        for step in reversed(journal.changed) if model is Match else ():  # their numbers are free
            _change_back(step)
    if lost := _bring_back(season, journal.deleted) - touched:
        kept.append(f"Could not bring back {len(lost)} of those removed: the season has moved on.")
    _relink_book(season, book)
    return kept


def _put_back(before: Mapping[str, Any], by: Actor) -> None:
    match = Match.objects.with_league().get(pk=before["match"])
    note = BACK_TO_IMPORTED if before["imported"] else UNDONE
    with lock_card(match, by, restoring=before.get("signed", before), note=note) as card:
        if before["stated"]:
            _write(card, None, log.UNDO, by)
        lines = {line.number: line for line in card.games.select_related("game")}
        known = match.league.players.in_bulk()
        for number, entered, players in before["games"]:
            if line := lines.get(number):  # the rules may have changed since, and so may the squads
                if entered:
                    _write(card, line, log.UNDO, by)
                _reseat(line, [[known[pk] for pk in side if pk in known] for side in players])


def _change_back(step: dict[str, Any]) -> None:
    """Unless the row has been changed again."""
    model, values = apps.get_model(step["model"]), dict(step["from"])
    if values.get("pub_id") and not Pub.objects.filter(pk=values["pub_id"]).exists():
        values["pub_id"] = None  # its old pub has been removed since
    with suppress(IntegrityError), transaction.atomic():  # a match that was kept has its number
        if model._default_manager.filter(pk=step["id"], **step["to"]).update(**values):
            _tell_calendars(model, step["id"])


def _delete_unused(model: type[Model], ids: Sequence[int]) -> int:
    """Delete those rows that nothing points to, and count the rest."""
    rows: Any = model._default_manager.filter(pk__in=ids)
    if model is Match:  # to open a card is not to use it
        discard_blank_cards(rows)
    used = set(rows.filter(ALSO_IN_USE.get(model, Q(pk=None))).values_list("pk", flat=True))
    for link, others in _pointing_to(model, ids):
        used.update(others.values_list(link.field.name, flat=True))
    rows.exclude(pk__in=used).delete()
    return len(used)


def _bring_back(season: seasons.Season, deleted: list[dict[str, Any]]) -> set[int]:
    """Save deleted rows again, where all that they need is there. Gives the matches lost."""
    rows: dict[Any, list[Any]] = defaultdict(list)
    for one in serializers.deserialize("python", deleted, ignorenonexistent=True):
        rows[type(one.object)].append(one)
    links = {model: [f for f in model._meta.fields if isinstance(f, ForeignKey)] for model in rows}
    parents = {model: {link.related_model for link in links[model]} & rows.keys() for model in rows}
    exists = cache(lambda model, pk: model._base_manager.filter(pk=pk).exists())
    matches = {one.object.pk for one in (*rows[Match], *rows[Card])}
    for ids in _batches(sorted(matches)):
        discard_blank_cards(Match.objects.filter(pk__in=ids))
    lost: dict[Any, set[int]] = defaultdict(set)
    # A match whose swapped form was kept would be counted twice.
    standing = _matches_by_uid(season) if rows[Match] else {}
    lost[Match] = {one.object.pk for one in rows[Match] if str(one.object.uid) in standing}
    rows[Match] = [one for one in rows[Match] if one.object.pk not in lost[Match]]
    for model in TopologicalSorter(parents).static_order():
        for one in rows[model]:
            own_id = one.object.pk  # a card's is its link to its match
            for link in links[model]:
                pk = getattr(one.object, link.attname)
                if pk in lost[link.related_model] or not exists(link.related_model, pk):
                    setattr(one.object, link.attname, None)  # which fails, if the link is needed
            try:
                with transaction.atomic():
                    one.save(force_insert=True)
            except IntegrityError:
                lost[model].add(own_id)
    spare = [one.object.game_id for one in rows[CardGame] if one.object.pk in lost[CardGame]]
    Game.objects.filter(pk__in=spare).delete()
    for ids in _batches(sorted(matches)):
        # Calendars must see it as later than the match that took its place with the sides swapped.
        Match.objects.filter(pk__in=ids).update(revision=F("revision") + REVISIONS_SKIPPED)
    return lost[Match] | lost[Card]
