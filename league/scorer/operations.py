"""Starting and scoring a game without an account, within limits that a pub never meets."""

import datetime as dt
import json
from collections.abc import Sequence
from http import HTTPStatus

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from league.common.errors import Refusal
from league.common.tokens import hash_secret, new_secret, new_token
from league.play.log import Submission
from league.play.models import Game
from league.play.operations import record_entries
from league.scorer.models import TableGame
from scoring import Terms

GAMES_AN_HOUR_FROM_ONE_ADDRESS = 60  # a whole pub shares an address
GAMES_AN_HOUR = 600
ENTRIES_A_MINUTE = 180
LARGEST_GAME_KB = 300


class TooFast(Refusal):
    status = HTTPStatus.TOO_MANY_REQUESTS


@transaction.atomic
def start_game(
    terms: Terms, players: Sequence[Sequence[str]], source: str, *, after: str = ""
) -> str:
    """Saves a new game, and returns the secret of its scoring link.

    `after` is the secret of the game before, whose watchers are then offered this one.
    """
    delete_idle_games()
    lately = TableGame.objects.filter(started_at__gt=timezone.now() - dt.timedelta(hours=1))
    for games, limit, where in (
        (lately.filter(started_from=source), GAMES_AN_HOUR_FROM_ONE_ADDRESS, "from here"),
        (lately, GAMES_AN_HOUR, "on this site"),
    ):
        if games.count() >= limit:
            raise TooFast(f"{limit} games have been started {where} in an hour. Try again later.")
    game, secret = Game.from_terms(terms), new_secret()
    game.save()
    table = TableGame.objects.create(
        game=game, players=players, secret_hash=hash_secret(secret), started_from=source
    )
    if after:
        TableGame.objects.filter(secret_hash=hash_secret(after)).update(next_game=table)
    return secret


@transaction.atomic
def record_table_entry(table: TableGame, submission: Submission, *, secret: str) -> None:
    """Adds an entry to a game's log, if `secret` is its scoring link's and it is within limits."""
    now = timezone.now()
    ours = TableGame.objects.filter(pk=table.pk, secret_hash=hash_secret(secret))
    # Writing first also holds the game against other writers.
    if not ours.update(token=new_token(), touched_at=now):
        raise PermissionDenied("Only this game's scoring link can change it.")
    table.game.refresh_from_db()  # another phone may have scored while this one waited
    record_entries(table.game, [submission], None, table.players)
    require_within_limits(table.game)


def require_within_limits(game: Game) -> None:
    """For a game that is scored without an account, after an entry and in its transaction."""
    now, entries = timezone.now(), list(game.entries.values_list("created_at", "payload"))
    if sum(made > now - dt.timedelta(minutes=1) for made, _ in entries) > ENTRIES_A_MINUTE:
        raise TooFast(f"That is over {ENTRIES_A_MINUTE} entries in a minute. Wait, and try again.")
    if sum(len(json.dumps(payload)) for _, payload in entries) > LARGEST_GAME_KB * 1000:
        raise Refusal(f"A game can hold {LARGEST_GAME_KB} kB of entries. Start a new one.")


def delete_idle_games() -> None:
    Game.objects.filter(pk__in=TableGame.objects.idle().values("game")).delete()
