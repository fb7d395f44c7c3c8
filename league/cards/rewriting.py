"""Clearing a card, moving it to another match, and putting it back as it was at any time.

For `replacing`, see `replacements.require_second_tap`.
"""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from django.db.models import Q, QuerySet
from django.db.transaction import atomic
from django.utils import timezone

from league.access.actors import Actor, account_of
from league.cards import lineups, replacements, signatures, stated
from league.cards.lineups import Place
from league.cards.logs import log_of, says
from league.cards.models import (
    MOST_REWRITES,
    Card,
    CardGame,
    Fate,
    Rewrite,
    Side,
    Signature,
    Standing,
    require_room,
)
from league.cards.operations import changing, lock_match, open_card, rewrite_log
from league.cards.permissions import require_card_signer
from league.cards.replacements import Party
from league.clubs.models import Player
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.play import log, merging
from league.play.log import LogEntry, Payload
from scoring import event_from_data, event_to_data
from scoring.tally.mirror import mirrored


@dataclass(frozen=True)
class Contents:
    logs: dict[int | None, list[Payload]] = field(default_factory=dict)  # None: the card's own
    players: dict[int, dict[Place, Player | None]] = field(default_factory=dict)  # by side
    sources: dict[int | None, list[LogEntry]] = field(default_factory=dict)  # of the logs


def is_blank(card: Card) -> bool:
    teams = [side for side in Side if card.match.sides[side].team]
    return not card.started and not any(lineups.seated(card, side) for side in teams)


def clear_card(match: Match, *, replacing: str | None = None, by: Actor) -> None:
    require_card_signer(by, match)
    with changing(match, by) as card:
        if not is_blank(card):  # after a repeat, Undo would bring back the blank card
            _put(card, Contents(), Rewrite.Kind.CLEARED, replacing, by)


def others_on(card: Card, by: Actor) -> set[Party]:
    """Who else has entered anything on the card."""
    return _overruled(card, Contents(), by)


def places_to_move_to(match: Match) -> QuerySet[Match]:
    """Either team's other matches that have nothing entered."""
    teams = Q(home__team__in=match.teams) | Q(away__team__in=match.teams)
    others = Match.objects.filter(teams, competition__season=match.season).exclude(pk=match.pk)
    return others.standing().exclude(card__started=True).with_league()


@atomic
def move_card(match: Match, to: Match, *, replacing: str | None = None, by: Actor) -> None:
    """A team keeps its own results and players, whichever side it is on there."""
    lock_match(match)
    require_card_signer(by, match)
    require_card_signer(by, to)
    open_card(to, by=by)
    with changing(to, by) as target, changing(match, by) as card:
        if is_blank(card):  # a repeat
            return
        if not places_to_move_to(match).filter(pk=to.pk).exists():
            raise Refusal(f"The card cannot move to {to}, which has results of its own.")
        if to.rulebook.format != match.rulebook.format or _games(target) != _games(card):
            raise Refusal(f"The card cannot move to {to}, which has different games.")
        contents = _fitted(_contents(card, before=timezone.now()), card, to)
        _put(card, Contents(), Rewrite.Kind.MOVED_OUT, replacing, by, other=to)
        _put(target, contents, Rewrite.Kind.MOVED_IN, replacing, by, other=match)
        card.photos.update(card=target)


def _games(card: Card) -> list[tuple[str, int]]:
    return [(line.fingerprint, line.worth) for line in card.games.select_related("game")]


@atomic
def put_back(match: Match, before: dt.datetime, *, replacing: str | None = None, by: Actor) -> None:
    """Make the card as it was just before this time. Undoing a move does so for both its cards."""
    lock_match(match)
    require_card_signer(by, match)
    move = Rewrite.objects.filter(card__match=match, began_at=before).exclude(other=None).first()
    _put_back(match, before, replacing, by)
    if move and move.other:
        require_card_signer(by, move.other)
        halves = Rewrite.objects.filter(card__match=move.other, other=match).exclude(kind=move.kind)
        if half := min(halves, key=lambda each: abs(each.began_at - before), default=None):
            _put_back(move.other, half.began_at, replacing, by)
            source, target = (move, half) if move.kind == Rewrite.Kind.MOVED_OUT else (half, move)
            target.card.photos.update(card=source.card)


@contextmanager
def rewriting(card: Card, kind: Rewrite.Kind, by: Actor, **details: Any) -> Iterator[Rewrite]:
    """Keep all that is done inside as one step in the card's history."""
    require_room(card.rewrites.all(), MOST_REWRITES)
    signed = signatures.snapshot(card) if card.sent_at else None
    step = Rewrite(card=card, kind=kind, author=account_of(by), signed=signed, **details)
    step.began_at = timezone.now()
    yield step
    step.save()


def _put_back(match: Match, before: dt.datetime, replacing: str | None, by: Actor) -> None:
    if (card := lock_match(match)) is None:
        return
    card.match = match
    contents, signed = _contents(card, before), _signed_at(card, before, by)
    if _is_as(card, contents) and (card.sent_at or not signed):  # a repeat
        return
    with changing(match, by, restoring=signed) as card:
        card.replacements.filter(rewrite__began_at__gte=before).delete()
        _put(card, contents, Rewrite.Kind.PUT_BACK, replacing, by)


def _signed_at(card: Card, before: dt.datetime, by: Actor) -> dict[str, Any] | None:
    """How the card was signed before the step that began then, unless answered since."""
    step = card.rewrites.filter(began_at=before).first()
    if step is None or not step.signed:
        return None
    signed: dict[str, Any] = step.signed
    kinds = Signature.Kind
    answers = (kinds.CONFIRMED, kinds.DISPUTED, kinds.WITHDRAWN, kinds.SETTLED)
    if card.signatures.filter(created_at__gt=before, kind__in=answers).exists():
        return None
    if signed["sent_for"] is None and signatures.side_of(by, card.match) is not None:
        return None  # a captain cannot sign for the secretary
    # Silence confirms only a card that the other side could see.
    now = card.match.league.now()
    left_on = before.astimezone(now.tzinfo).date()
    if signed["standing"] == Standing.PROVISIONAL and signed["answer_by"]:
        days_left = dt.date.fromisoformat(signed["answer_by"]) - left_on
        if days_left.days >= 0:
            return signed | {"answer_by": (now.date() + days_left).isoformat()}
    return signed


def _lines(card: Card) -> dict[int | None, CardGame | None]:
    return {**{line.number: line for line in card.games.select_related("game")}, None: None}


def _contents(card: Card, before: dt.datetime) -> Contents:
    sources = {
        number: list(takewhile(lambda entry: entry.created_at < before, log_of(card, line)))
        for number, line in _lines(card).items()
    }
    players: dict[int, dict[Place, Player | None]] = {
        side: {**lineups.seated(card, side)} for side in Side
    }
    since = card.namings.filter(fate=Fate.TAKEN, created_at__gte=before)
    for naming in since.select_related("replaced").reverse():
        players[naming.side][Place(naming.game, naming.seat)] = naming.replaced
    return Contents({number: says(each) for number, each in sources.items()}, players, sources)


def _changed_places(card: Card, contents: Contents) -> dict[int, dict[Place, Player | None]]:
    """By side, who would be in each place that changes. A cup's own entrants stay in theirs."""
    changed = {}
    for side in (side for side in Side if card.match.sides[side].team):
        now = lineups.seated(card, side)
        wanted = dict.fromkeys(now) | contents.players.get(side, {})
        changed[side.value] = {place: new for place, new in wanted.items() if new != now.get(place)}
    return changed


def _is_as(card: Card, contents: Contents) -> bool:
    return not any(_changed_places(card, contents).values()) and not any(
        merging.edits(log.standing(log_of(card, line)), contents.logs.get(number, []))
        for number, line in _lines(card).items()
    )


def _overruled(card: Card, contents: Contents, by: Actor) -> set[Party]:
    authors = replacements.overruled_in_logs(card, contents.logs)
    for side, places in _changed_places(card, contents).items():
        lost = {p: there.pk for p, there in lineups.seated(card, side).items() if p in places}
        authors |= replacements.named_by(card, side, lost)
    return replacements.others(card, authors, by)


def _put(
    card: Card,
    contents: Contents,
    kind: Rewrite.Kind,
    replacing: str | None,
    by: Actor,
    other: Match | None = None,
) -> None:
    signatures.require_unlocked(card, by)
    whose = _overruled(card, contents, by)
    replacements.require_second_tap(card, whose, replacing)
    with rewriting(card, kind, by, other=other) as step:
        for number, line in _lines(card).items():
            wanted, sources = contents.logs.get(number, []), contents.sources.get(number, [])
            rewrite_log(card, line, wanted, account_of(by), sources)
        for side, places in _changed_places(card, contents).items():
            lineups.seat(card, side, places, by)
    if step.empties and card.standing in (Standing.CONFIRMED, Standing.DISPUTED):
        whose |= {Party(entrant.name, side) for side, entrant in enumerate(card.match.sides)}
    replacements.tell(card, whose, by, rewrite=step)


def _fitted(contents: Contents, card: Card, to: Match) -> Contents:
    old, new = ([entrant.team for entrant in match.sides] for match in (card.match, to))
    players = {
        new.index(team): contents.players[side] for side, team in enumerate(old) if team in new
    }
    if old[0] != new[1] and old[1] != new[0]:
        return Contents(contents.logs, players)
    logs = {
        number: [_mirrored(line, payload) for payload in contents.logs[number]]
        for number, line in _lines(card).items()
    }
    return Contents(logs, players)


def _mirrored(line: CardGame | None, payload: Payload) -> Payload:
    if line is None:
        return stated.mirrored(payload)
    return event_to_data(mirrored(line.game.terms, event_from_data(payload)))
