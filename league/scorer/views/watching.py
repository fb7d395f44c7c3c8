"""The pages behind a game's link to watch."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from league.common.live import live_page
from league.play.replay import download, replay_context, step_asked
from league.play.sheet import ScoreSheet
from league.scorer.models import TableGame


def _watched(key: str) -> TableGame:
    return get_object_or_404(TableGame.objects.kept(), watch_key=key)


def _sheet(table: TableGame) -> ScoreSheet:
    return ScoreSheet(table.game, table.players)


@require_safe
def watch(request: HttpRequest, key: str) -> HttpResponse:
    table = _watched(key)

    def context() -> dict[str, Any]:
        return {"table_game": table, "sheet": _sheet(table), "in_play": not table.game.finished}

    return live_page(request, "scorer/watch.html", [table.token, table.next_game_id], context)


@require_safe
def rules(request: HttpRequest, key: str) -> HttpResponse:
    table = _watched(key)
    context = {"rules": table.game.terms.rules, "game_url": table.get_absolute_url()}
    return render(request, "scorer/rules.html", context)


@require_safe
def replay(request: HttpRequest, key: str, leg: int) -> HttpResponse:
    table, step = _watched(key), step_asked(request)

    def context() -> dict[str, Any]:
        return {"table_game": table} | replay_context(_sheet(table), leg, step)

    return live_page(request, "scorer/replay.html", [table.token, step], context)


@require_safe
def move_log(request: HttpRequest, key: str, leg: int) -> HttpResponse:
    return download(_sheet(_watched(key)), leg)
