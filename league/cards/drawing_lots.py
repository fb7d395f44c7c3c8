"""Drawing a side's order of play at random, in leagues that do."""

import random
from collections.abc import Sequence
from itertools import count, groupby, islice

from django.utils.crypto import salted_hmac

from league.access.actors import Actor, account_of
from league.cards import lineups
from league.cards.eligibility import is_laid_out_as
from league.cards.lineups import Place
from league.cards.models import Card, CardGame, Fate, Rewrite
from league.cards.operations import changing
from league.cards.rewriting import rewriting
from league.common.errors import Refusal
from league.common.names import name_key
from league.fixtures.models import Match
from league.play.models import Entry


def lots(match: Match, side: int) -> dict[int, int]:
    """The game that each game's players go to, among games of their own kind.

    It follows from the site's key, so every phone draws the same, with or without a signal.
    """
    chance = random.Random(salted_hmac("order-of-play", f"{match.uid} {side}").digest())
    numbers = count(1)
    drawn: dict[int, int] = {}
    for size in _run_sizes(match):
        games = list(islice(numbers, size))
        drawn |= zip(games, chance.sample(games, len(games)), strict=True)
    return drawn


def _run_sizes(match: Match) -> list[int]:
    """The format's runs of like games, or the card's own if it was begun under other rules."""
    format = match.rulebook.format
    lines = list(CardGame.objects.filter(card=match.pk).select_related("game"))
    if not lines or is_laid_out_as(format, lines):
        return [run.count for run in format.games]
    return [len(list(run)) for _, run in groupby(lines, lambda line: line.fingerprint)]


def is_to_draw(card: Card, side: int) -> bool:
    """A side is drawn once, unless its card is cleared or put back afterwards."""
    if not card.match.season.random_order:
        return False
    latest = card.rewrites.exclude(side=1 - side).last()
    return latest is None or latest.kind != Rewrite.Kind.DRAWN


def draw_order(
    match: Match, side: int, seen: Sequence[str], *, before_sending: bool = False, by: Actor
) -> None:
    """`seen` are the names that the phone showed, place by place. A repeat is harmless.

    Where that would put another phone's results on other players, it is held for a person.
    """
    with changing(match, by, may_be_late=before_sending) as card:
        if not match.season.random_order:
            raise Refusal("This league does not draw the order of play.")
        places = [
            Place(line.number, seat) for line in card.games.all() for seat in range(line.seats)
        ]
        players = lineups.players_of(match, side)
        labels = lineups.labels(match, players)
        squad = {name_key(name): each for each in players for name in (each.name, labels[each.pk])}
        now = dict.fromkeys(places) | lineups.seated(card, side)
        shown = {
            place: now[place]
            if lineups.is_shown_as(now[place], name)
            else squad.get(name_key(name))
            for place, name in zip(places, seen, strict=False)
        }
        drawn = lots(match, side)
        if len(seen) != len(places) or any(place.game not in drawn for place in places):
            raise Refusal("The card's games have changed. Check the players, and draw again.")
        after = {Place(drawn[game], seat): player for (game, seat), player in shown.items()}
        drew_it = card.rewrites.filter(side=side, author=account_of(by)).exists()
        as_drawn = drew_it and all(
            lineups.is_shown_as(now[place], str(player or "")) for place, player in after.items()
        )
        if (now == shown or as_drawn) and not is_to_draw(card, side):
            return
        if now == shown and (not card.started or _named_only_by(card, side, by)):
            with rewriting(card, Rewrite.Kind.DRAWN, by, side=side):
                lineups.seat(card, side, after, by)
            return
        for place, player in after.items():
            lineups.note(
                card, side, place, player, Fate.AGREED if player == now[place] else Fate.HELD, by
            )


def _named_only_by(card: Card, side: int, by: Actor) -> bool:
    """And so nobody else can have entered a result against these names."""
    named = card.namings.filter(side=side, fate=Fate.TAKEN)
    first = named.first()
    if first is None or named.exclude(author=account_of(by)).exists():
        return False
    games = card.games.values("game")
    since = Entry.objects.filter(game__in=games, created_at__gt=first.created_at)
    signed_since = card.sent_at is not None and card.sent_at > first.created_at
    return not signed_since and not since.exclude(author=account_of(by)).exists()
