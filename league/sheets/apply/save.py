"""Writes a plan, in bulk, and keeps a journal of each step. The caller holds the league's lock."""

import json
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from django.core import serializers
from django.db.models import CASCADE, ForeignObjectRel, Model, Q
from django.utils import timezone

from league.access.actors import Actor, account_of
from league.cards import match_score, player_games, signatures
from league.cards.bulk import record_results
from league.cards.models import (
    IMPORTED,
    Appearance,
    Card,
    CardEntry,
    CardGame,
    Signature,
    delete_games,
)
from league.cards.operations import lock_card, open_card
from league.clubs.models import Player, Pub, Team
from league.fixtures.models import Match
from league.fixtures.operations import keep_past_pubs
from league.play import log
from league.play.models import Entry, Game
from league.play.operations import record_entries
from league.seasons.models import (
    Adjustment,
    CarriedForward,
    Competition,
    Entrant,
    PlayOffPlace,
    Registration,
)
from league.sheets.match.plan import CardChange, Plan

Progress: TypeAlias = Callable[[int, int], None]  # results saved, and how many there are

# Each comes after whatever it points to.
ADDED_IN_TURN: tuple[type[Model], ...] = (
    *(Competition, Pub, Team, Entrant, Player, Registration),
    *(PlayOffPlace, CarriedForward, Adjustment, Match),
)
BATCH = 500
MOST_REWRITTEN = 20  # cards, one by one. With more, those that only imports wrote are made afresh


@dataclass
class Journal:
    """Plain values, stored with the import."""

    made: dict[str, list[int]] = field(default_factory=dict)  # ids, by model
    changed: list[dict[str, Any]] = field(default_factory=list)  # columns, before and after
    cards: list[dict[str, Any]] = field(default_factory=list)  # as `_rewrite` found them
    deleted: list[dict[str, Any]] = field(default_factory=list)  # whole rows, serialised
    listed: list[int] = field(default_factory=list)  # the matches that the file had rows for

    def note_made(self, model: type[Model], ids: Iterable[int]) -> None:
        self.made.setdefault(model._meta.label, []).extend(ids)

    def note_change(self, row: Model, before: dict[str, Any]) -> None:
        after = {name: getattr(row, name) for name in before}
        self.changed.append({"model": row._meta.label, "id": row.pk, "from": before, "to": after})


def batches(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def save_plan(plan: Plan, progress: Progress = lambda done, total: None, *, by: Actor) -> Journal:
    """The plan's new rows are given their real ids, so it can be saved only once."""
    journal, changes = Journal(), list(plan.cards.values())
    is_many = sum(change.has_card for change in changes) > MOST_REWRITTEN
    afresh = [change.match for change in changes if is_many and change.is_replaceable]
    _delete(Card, [*afresh, *plan.dropped_cards], journal)
    _delete(Match, plan.dropped_matches, journal)
    for model in ADDED_IN_TURN:
        if model is Match:  # whose meeting numbers the edits may free
            _edit(plan, journal)
        for row in plan.new[model]:
            row.pk = None
            _point_to_saved(row)
        saved = model._default_manager.bulk_create(plan.new[model], BATCH)
        journal.note_made(model, (row.pk for row in saved))
    done = 0
    for batch in batches(changes):
        new = [one for one in batch if not one.has_card or (is_many and one.is_replaceable)]
        record_results(plan.season, [(one.match, one.result) for one in new], note=IMPORTED, by=by)
        _add_games(new, by)
        journal.note_made(Card, (one.match.pk for one in new))
        old = (one for one in batch if one.has_card and not (is_many and one.is_replaceable))
        journal.cards += [_rewrite(change, by) for change in old]
        progress(done := done + len(batch), len(changes))
    for batch in batches([*afresh, *plan.dropped_cards]):
        Match.objects.filter(pk__in=[match.pk for match in batch]).revise()
    journal.listed = [match.pk for match in plan.listed]
    if plan:
        plan.season.league.renew_token()
    return journal


def _point_to_saved(row: Model) -> None:
    """Swap the stand-in ids that a row holds for those that their rows now have."""
    for one in row._meta.concrete_fields:
        if one.is_relation and (getattr(row, one.attname) or 0) < 0:
            setattr(row, one.name, getattr(row, one.name))


def _edit(plan: Plan, journal: Journal) -> None:
    # A meeting's number only ever goes down, so the lowest go first.
    for row in sorted(plan.edited, key=lambda row: getattr(row, "meeting", 0)):
        before = plan.edited[row]
        _point_to_saved(row)
        if isinstance(row, Team) and before.get("pub_id"):
            _keep_past_pub(row, journal)
        values = {name: getattr(row, name) for name in before}
        type(row)._default_manager.filter(pk=row.pk).update(**values)
        journal.note_change(row, before)
    tell_calendars(list(plan.edited))


def _keep_past_pub(team: Team, journal: Journal) -> None:
    """The matches that a team has played stay at the pub that it is leaving."""
    at_home = Match.objects.filter(home__team=team)
    unpinned = list(at_home.filter(venue=None).values_list("pk", flat=True))
    keep_past_pubs(at_home)
    for match in Match.objects.filter(pk__in=unpinned).exclude(venue=None):
        journal.note_change(match, {"venue_id": None, "at_former_home": False})


def tell_calendars(rows: Sequence[Model]) -> None:
    """Revise the matches that these rows are, or that they give a pub to."""
    for batch in batches(rows):
        matches, teams, pubs = (
            [r.pk for r in batch if isinstance(r, m)] for m in (Match, Team, Pub)
        )
        moved = Q(home__team__in=teams) | Q(home__team__pub__in=pubs) | Q(venue__in=pubs)
        is_open = Q(competition__season__closed_on=None)
        Match.objects.filter(Q(pk__in=matches) | (moved & is_open)).revise()


def _delete(model: type[Card | Match], matches: Sequence[Match], journal: Journal) -> None:
    """Delete matches or their cards, keeping in the journal all that goes with them."""
    for batch in batches(matches):
        ids = [match.pk for match in batch]
        games = Game.objects.filter(pk__in=CardGame.objects.filter(card__in=ids).values("game"))
        rows = model._default_manager.filter(pk__in=ids)
        held = {
            (type(row), row.pk): row for some in (rows, games) for row in _with_dependants(some)
        }
        data = serializers.serialize("python", held.values())
        journal.deleted += json.loads(json.dumps(data, default=str))
        delete_games(Card.objects.filter(pk__in=ids))
        rows.delete()


def _with_dependants(rows: Any) -> Iterator[Model]:
    found = list(rows)
    yield from found
    for relation in rows.model._meta.get_fields(include_hidden=True) if found else ():
        if isinstance(relation, ForeignObjectRel) and relation.on_delete is CASCADE:
            others = relation.field.model._base_manager
            yield from _with_dependants(others.filter(**{f"{relation.field.name}__in": rows}))


def _add_games(changes: Sequence[CardChange], by: Actor) -> None:
    """Lay out new cards, with the games that the plan has refereed."""
    lines, entries, seats = [], [], []
    for change in changes:
        for line in change.lines:
            line.card_id = change.match.pk
            lines.append(line)
            if game := change.games.get(line.number):
                line.game.head = uuid.uuid4()
                entry = Entry(
                    id=line.game.head, number=1, author=account_of(by), payload=game.result
                )
                entry.game = line.game
                entries.append(entry)
                seats += _seats(line, [[player.pk for player in side] for side in game.players])
    Game.objects.bulk_create([line.game for line in lines], BATCH)
    CardGame.objects.bulk_create(lines, BATCH)
    Entry.objects.bulk_create(entries, BATCH)
    Appearance.objects.bulk_create(seats, BATCH)
    # The signature is for the games too, so it must not be older than they are.
    cards = [change.match.pk for change in changes if change.lines]
    Signature.objects.filter(card__in=cards).update(created_at=timezone.now())
    player_games.store(cards)


def _seats(line: CardGame, players: Sequence[Sequence[int]]) -> list[Appearance]:
    return [
        Appearance(card_game=line, side=side, seat=seat, player_id=player)
        for side, named in enumerate(players)
        for seat, player in enumerate(named)
    ]


def _rewrite(change: CardChange, by: Actor) -> dict[str, Any]:
    """Change a card that exists. What comes back is what an undo needs."""
    match = Match.objects.with_league().get(pk=change.match.pk)
    if change.games:
        open_card(match, by=by)
    with lock_card(match, by) as card:
        before = {"match": match.pk, "imported": change.was_imported, "stated": False, "games": []}
        before["signed"], games = signatures.snapshot(card), []
        if change.is_restated and change.result.payload != match_score.latest(card.entries.all()):
            state(card, change.result.payload, by)
            before["stated"] = True
        for line in card.games.filter(number__in=change.games).select_related("game"):
            game, seated = change.games[line.number], list(line.appearances.all())
            seat(line, [[player.pk for player in side] for side in game.players])
            payloads = log.current_payloads(line.game.entries.all())
            if entered := game.result not in payloads.values():
                last = next(reversed(payloads), None)
                enter(line, log.correction(last, game.result) if last else game.result, by)
            was = [[one.player_id for one in seated if one.side == side] for side in (0, 1)]
            games.append([line.number, entered, was])
        if card.sent_at is None:
            card.sent_at, card.sent_by = timezone.now(), account_of(by)
        signatures.rule(card, IMPORTED, by)
    return before | {"games": games}


def state(card: Card, payload: log.Payload, by: Actor) -> None:
    entries = list(card.entries.all())
    submission = log.Submission(payload, log.head(entries))
    log.append(CardEntry, entries, [submission], card=card, author=account_of(by))


def enter(line: CardGame, payload: log.Payload, by: Actor) -> None:
    record_entries(line.game, [log.Submission(payload, line.game.head)], account_of(by))


def seat(line: CardGame, players: Sequence[Sequence[int]]) -> None:
    line.appearances.all().delete()
    Appearance.objects.bulk_create(_seats(line, players))
