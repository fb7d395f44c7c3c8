"""Clearing a card, moving it to another match, and putting it back as it was at any time."""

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
from league.cards import lineups, stated
from league.cards.handing_in import says
from league.cards.lineups import Place
from league.cards.models import Card, CardGame, Fate, Rewrite, Side
from league.cards.operations import changing, log_of, open_card, rewrite_log
from league.cards.permissions import require_card_signer
from league.clubs.models import Player
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.play.log import Payload
from scoring import event_from_data, event_to_data
from scoring.tally.mirror import mirrored


@dataclass(frozen=True)
class Contents:
    logs: dict[int | None, list[Payload]] = field(default_factory=dict)  # None: the card's own
    players: dict[int, dict[Place, Player | None]] = field(default_factory=dict)  # by side


def is_blank(card: Card) -> bool:
    teams = [side for side in Side if card.match.sides[side].team]
    return not card.started and not any(lineups.seated(card, side) for side in teams)


def clear_card(match: Match, *, by: Actor) -> None:
    require_card_signer(by, match)
    with changing(match, by) as card:
        if not is_blank(card):  # after a repeat, Undo would bring back the blank card
            with rewriting(card, Rewrite.Kind.CLEARED, by):
                _put(card, Contents(), by)


def places_to_move_to(match: Match) -> QuerySet[Match]:
    """Either team's other matches that have nothing entered."""
    teams = Q(home__team__in=match.teams) | Q(away__team__in=match.teams)
    others = Match.objects.filter(teams, competition__season=match.season).exclude(pk=match.pk)
    return others.standing().exclude(card__started=True).with_league()


@atomic
def move_card(match: Match, to: Match, *, by: Actor) -> None:
    """A team keeps its own results and players, whichever side it is on there."""
    require_card_signer(by, match)
    require_card_signer(by, to)
    open_card(to, by=by)
    with changing(to, by) as target, changing(match, by) as card:
        if not places_to_move_to(match).filter(pk=to.pk).exists():
            raise Refusal(f"The card cannot move to {to}, which has results of its own.")
        if to.rulebook.format != match.rulebook.format:
            raise Refusal(f"The card cannot move to {to}, which has different games.")
        contents = _contents(card, before=timezone.now())
        with (
            rewriting(card, Rewrite.Kind.MOVED_OUT, by, other=to),
            rewriting(target, Rewrite.Kind.MOVED_IN, by, other=match),
        ):
            _put(target, _fitted(contents, card, to), by)
            _put(card, Contents(), by)
        card.photos.update(card=target)


@atomic
def put_back(match: Match, before: dt.datetime, *, by: Actor) -> None:
    """Make the card as it was just before this time. Undoing a move does so for both its cards."""
    require_card_signer(by, match)
    move = Rewrite.objects.filter(card__match=match, began_at=before).exclude(other=None).first()
    _put_back(match, before, by)
    if move and move.other:
        require_card_signer(by, move.other)
        its_half = Rewrite.objects.filter(card__match=move.other, other=match)
        if half := its_half.filter(began_at__lte=move.created_at).last():
            _put_back(move.other, half.began_at, by)
            source, target = (move, half) if move.kind == Rewrite.Kind.MOVED_OUT else (half, move)
            target.card.photos.update(card=source.card)


@contextmanager
def rewriting(card: Card, kind: Rewrite.Kind, by: Actor, **details: Any) -> Iterator[None]:
    began_at = timezone.now()
    yield
    card.rewrites.create(kind=kind, began_at=began_at, author=account_of(by), **details)


def _put_back(match: Match, before: dt.datetime, by: Actor) -> None:
    with changing(match, by) as card, rewriting(card, Rewrite.Kind.PUT_BACK, by):
        _put(card, _contents(card, before), by)


def _lines(card: Card) -> dict[int | None, CardGame | None]:
    return {**{line.number: line for line in card.games.select_related("game")}, None: None}


def _contents(card: Card, before: dt.datetime) -> Contents:
    logs = {
        number: says(takewhile(lambda entry: entry.created_at < before, log_of(card, line)))
        for number, line in _lines(card).items()
    }
    players: dict[int, dict[Place, Player | None]] = {
        side: {**lineups.seated(card, side)} for side in Side
    }
    since = card.namings.filter(fate=Fate.TAKEN, created_at__gte=before)
    for naming in since.select_related("replaced").reverse():
        players[naming.side][Place(naming.game, naming.seat)] = naming.replaced
    return Contents(logs, players)


def _put(card: Card, contents: Contents, by: Actor) -> None:
    for number, line in _lines(card).items():
        rewrite_log(card, line, contents.logs.get(number, []), account_of(by))
    for side in Side:
        if card.match.sides[side].team:  # a cup's own entrants stay in their seats
            emptied = dict.fromkeys(lineups.seated(card, side))
            lineups.seat(card, side, emptied | contents.players.get(side, {}), by)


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
