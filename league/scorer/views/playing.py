"""The pages behind a game's secret link."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from league.common.replies import is_htmx
from league.common.sharing import public_address, qr_code
from league.common.tokens import hash_secret
from league.play.screen import Desk, scoring_screen
from league.scorer.models import KEPT_FOR, TableGame
from league.scorer.operations import record_table_entry


def scored_by(secret: str) -> TableGame:
    return get_object_or_404(TableGame.objects.kept(), secret_hash=hash_secret(secret))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def score(request: HttpRequest, secret: str) -> HttpResponse:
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
