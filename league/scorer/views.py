"""The pages for starting, scoring and watching a game outside a league."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from league.access.origins import source_of
from league.common.http import is_htmx, public_address, qr_code
from league.common.tokens import hash_secret
from league.common.versions import live_page
from league.play.replay import download, replay_context, step_asked
from league.play.score_sheet import ScoreSheet
from league.play.screen import Desk, scoring_screen
from league.scorer.forms import NewGameForm, answers_for
from league.scorer.models import KEPT_FOR, TableGame
from league.scorer.operations import record_table_entry, start_game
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
    """Returns the unfinished games and then the last few finished, each with its secret."""
    by_hash = {hash_secret(secret): secret for secret in secrets}
    tables = TableGame.objects.kept().filter(secret_hash__in=by_hash).order_by("-touched_at")
    finished = [table for table in tables if table.game.finished]
    kept = [table for table in tables if not table.game.finished] + finished[:FINISHED_KEPT]
    return [(table, by_hash[table.secret_hash]) for table in kept[:MOST_KEPT]]


@require_safe
@never_cache
def choose(request: HttpRequest) -> HttpResponse:
    """Lists the games that can be started, and those that this phone has started."""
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
    """Starts a game from a preset."""
    title = next((title for title in presets() if slugify(title) == preset), None)
    if title is None:
        raise Http404
    return _start(request, title, presets()[title])


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def play_again(request: HttpRequest, secret: str) -> HttpResponse:
    """Starts another game, with the last one's players and rules filled in."""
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


# The pages behind a game's secret link.


def scored_by(secret: str) -> TableGame:
    """Returns the game that this secret scores, or raises Http404."""
    return get_object_or_404(TableGame.objects.kept(), secret_hash=hash_secret(secret))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def score(request: HttpRequest, secret: str) -> HttpResponse:
    """Shows a game's scoring screen, and saves its entries."""
    table = scored_by(secret)
    if is_htmx(request) and request.GET.get("seen") == str(table.game.head):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    again = reverse("play-again", args=[secret])
    desk = Desk(
        table.game,
        table.players,
        record=lambda submission: record_table_entry(table, submission, secret=secret),
        page="scorer/game.html",
        context={"secret": secret, "owners_part": "scorer/game.html#poll"},
        links=[
            (table.get_absolute_url(), "The whole score sheet, and replays"),
            (reverse("table-rules", args=[secret]), "The rules"),
            (again, "Start again, or change the players"),
        ],
        afterwards=(again, "Play again"),
        chalk=True,
    )
    return scoring_screen(request, desk)


@require_safe
@never_cache
def rules(request: HttpRequest, secret: str) -> HttpResponse:
    context = {
        "rules": scored_by(secret).game.terms.rules,
        "game_url": reverse("table-game", args=[secret]),
    }
    return render(request, "scorer/rules.html", context)


@require_safe
@never_cache
def share(request: HttpRequest, secret: str) -> HttpResponse:
    """Shows the links and QR codes for watching and for scoring."""
    watching = public_address(request, scored_by(secret).get_absolute_url())
    scoring = public_address(request, reverse("table-game", args=[secret]))
    context = {
        "secret": secret,
        "watching": watching,
        "scoring": scoring,
        "watching_code": qr_code(watching),
        "scoring_code": qr_code(scoring),
        "days_kept": KEPT_FOR.days,
    }
    return render(request, "scorer/share.html", context)


# The pages behind a game's link to watch.


def _watched(key: str) -> TableGame:
    return get_object_or_404(TableGame.objects.kept(), watch_key=key)


def _sheet(table: TableGame) -> ScoreSheet:
    return ScoreSheet(table.game, table.players)


@require_safe
def watch(request: HttpRequest, key: str) -> HttpResponse:
    """Shows a game's score sheet, which keeps itself up to date."""
    table = _watched(key)

    def context() -> dict[str, Any]:
        return {"table_game": table, "sheet": _sheet(table), "in_play": not table.game.finished}

    return live_page(request, "scorer/watch.html", [table.token, table.next_game_id], context)


@require_safe
def watch_rules(request: HttpRequest, key: str) -> HttpResponse:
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
