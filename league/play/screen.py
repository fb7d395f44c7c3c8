"""The scoring screen. Whatever owns a game checks permission, then hands the request to this."""

import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django_htmx.http import replace_url

from league.common.replies import is_htmx, page_or_part
from league.play import pads
from league.play.log import Submission
from league.play.models import Game
from league.play.pads.base import LegPad, Pad, Seating
from league.play.pads.hands import HandPad, PipsPad, out_value
from league.play.pads.pegs import PegPad
from league.play.pads.results import LegWinnerPad
from league.play.sheet import ScoreSheet, SheetLine


@dataclass(frozen=True)
class Desk:
    """What a game's owner lends the screen."""

    game: Game
    players: Sequence[Sequence[str]]
    record: Callable[[Submission], None]
    page: str  # a template that includes play/screen.html
    context: Mapping[str, Any]


def take_entry(request: HttpRequest, desk: Desk) -> Pad:
    """Record what was posted. The pad that comes back has errors if nothing was saved."""
    kind = pads.ACCEPTED.get(request.POST.get("pad", ""))
    if kind is None:
        raise BadRequest("No such pad.")
    pad = kind(Seating(desk.game.terms, desk.players), request.POST)
    pad.attempt(lambda: desk.record(pad.submission()))
    return pad


def scoring_screen(request: HttpRequest, desk: Desk) -> HttpResponse:
    if request.method != "POST":
        return _show(request, desk, request.GET)
    posted = take_entry(request, desk)
    if posted.errors:
        return _show(request, desk, request.POST, posted)
    if not is_htmx(request):
        return redirect(request.path)
    return replace_url(_show(request, desk, QueryDict(), saved=True), request.path)


def _show(
    request: HttpRequest,
    desk: Desk,
    asked: QueryDict,
    refused: Pad | None = None,
    saved: bool = False,
) -> HttpResponse:
    sheet = ScoreSheet(desk.game, desk.players)
    fixing = _line(sheet, asked.get("fix", ""))
    leg = getattr(fixing.event, "leg", None) if fixing else sheet.score.open_leg
    pad: Pad | None = refused if refused and refused.typed else _pad(sheet, asked, fixing)
    if isinstance(pad, LegPad) and leg is None:
        pad = None
    context = {
        **desk.context,
        "sheet": sheet,
        "pad": pad,
        "leg": leg,
        "fixing": fixing,
        "aside": fixing is not None or (pad is not None and type(pad) is not _usual_pad(sheet)),
        "more": _more(sheet),
        "problems": refused.problems() if refused else [],
        "saved": saved,
    }
    status = refused.status if refused else HTTPStatus.OK
    return page_or_part(request, desk.page, "play/screen.html", context, status)


def _line(sheet: ScoreSheet, id: str) -> SheetLine | None:
    with suppress(ValueError):
        return sheet.lines.get(uuid.UUID(id))
    return None


def _usual_pad(sheet: ScoreSheet) -> type[Pad]:
    rules = sheet.terms.rules
    if sheet.hand_to_count:
        return PipsPad
    return PegPad if rules.pegs_in_play else HandPad if rules.counts_pips else LegWinnerPad


def _more(sheet: ScoreSheet) -> list[tuple[str, str]]:
    return [
        (name, kind.offer)
        for name, kind in pads.SHOWN.items()
        if kind.offer and kind.suits(sheet.terms.rules) and kind is not _usual_pad(sheet)
        if sheet.score.open_leg or not issubclass(kind, LegPad)
    ]


def _pad(sheet: ScoreSheet, asked: QueryDict, fixing: SheetLine | None) -> Pad:
    unasked = pads.pad_to_fix(fixing.event) if fixing else _usual_pad(sheet)
    kind = pads.SHOWN.get(asked.get("pad", ""), unasked)
    initial = kind.initial_from(fixing.event) if fixing and kind is unasked else {}
    if hand := sheet.hand_to_count:
        initial = {**initial, "out": out_value(hand.out)}
    if "out" in asked:
        initial = {**initial, "out": asked["out"]}
    return kind(Seating(sheet.terms, sheet.players), initial=initial)
