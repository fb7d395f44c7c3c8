"""Choosing a game, naming its players, and playing again."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from league.access.origins import source_of
from league.common.tokens import hash_secret
from league.scorer.forms import NewGameForm, answers_for
from league.scorer.models import KEPT_FOR, TableGame
from league.scorer.operations import start_game
from league.scorer.views.playing import scored_by
from scoring import GAMES, Rules, presets

# The scoring links that this phone has started, so that closing a tab loses nothing.
RECENT_COOKIE = "games"
FINISHED_KEPT = 8
MOST_KEPT = 80  # as many as fit in a cookie


def _usual_preset(game: str) -> str:
    return next(iter(GAMES[game].presets))


def _recent_secrets(request: HttpRequest) -> list[str]:
    return [secret for secret in request.COOKIES.get(RECENT_COOKIE, "").split(".") if secret]


def _recent_games(secrets: list[str]) -> list[tuple[TableGame, str]]:
    """With their secrets: the unfinished games, and then the last few that were finished."""
    by_hash = {hash_secret(secret): secret for secret in secrets}
    tables = TableGame.objects.kept().filter(secret_hash__in=by_hash).order_by("-touched_at")
    finished = [table for table in tables if table.game.finished]
    kept = [table for table in tables if not table.game.finished] + finished[:FINISHED_KEPT]
    return [(table, by_hash[table.secret_hash]) for table in kept[:MOST_KEPT]]


@require_safe
@never_cache
def choose(request: HttpRequest) -> HttpResponse:
    context = {
        "games": [(_usual_preset(name), Rules.of(name)) for name in GAMES],
        "recent": _recent_games(_recent_secrets(request)),
    }
    return render(request, "scorer/choose.html", context)


@require_safe
def game_rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    context = {"rules": Rules.of(game), "preset": _usual_preset(game)}
    return render(request, "scorer/rules.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest, preset: str) -> HttpResponse:
    title = next((title for title in presets() if slugify(title) == preset), None)
    if title is None:
        raise Http404
    return _start(request, title, presets()[title])


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def play_again(request: HttpRequest, secret: str) -> HttpResponse:
    last = scored_by(secret)
    rules = last.game.terms.rules
    return _start(request, rules.summary, rules, answers_for(last), after=secret)


def _start(
    request: HttpRequest,
    title: str,
    rules: Rules,
    initial: dict[str, Any] | None = None,
    after: str = "",
) -> HttpResponse:
    form = NewGameForm(rules, request.POST if request.method == "POST" else None, initial)
    secrets = _recent_secrets(request)

    def start() -> None:
        secrets.insert(0, start_game(form.terms, form.players, source_of(request), after=after))

    if not form.attempt(start):
        context = {"title": title, "rules": rules, "form": form, "after": after}
        return render(request, "scorer/new_game.html", context, status=form.status)
    response = redirect("table-game", secrets[0])
    response.set_cookie(
        RECENT_COOKIE,
        ".".join(secret for _, secret in _recent_games(secrets)),
        max_age=KEPT_FOR,
        path=reverse("score"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
