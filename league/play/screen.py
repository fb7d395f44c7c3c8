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
from league.play import choosing, pads
from league.play.log import Submission
from league.play.models import Game
from league.play.operations import entries_of
from league.play.pads.base import LegPad, Pad, Seating
from league.play.pads.visits import VisitPad
from league.play.sheet import ScoreSheet, SheetLine


@dataclass(frozen=True)
class Desk:
    """What a game's owner lends the screen."""

    game: Game
    players: Sequence[Sequence[str]]
    record: Callable[[Submission], bool | None]  # true if the entry is held, and not yet counted
    page: str  # a template that includes play/screen.html
    context: Mapping[str, Any]
    links: Sequence[tuple[str, str]]  # addresses and their words, for "More"
    afterwards: tuple[str, str]  # where to go once the game is over
    chalk: bool = False  # start a game of darts on the chalker, not on who won each leg


def take_entry(request: HttpRequest, desk: Desk) -> Pad:
    """Record what was posted. The pad that comes back has errors if nothing was saved."""
    kind = pads.ACCEPTED.get(request.POST.get("pad", ""))
    if kind is None:
        raise BadRequest("No such pad.")
    pad = kind(Seating(desk.game.terms_for(desk.players), desk.players), request.POST)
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
    answer = _show(request, desk, QueryDict(), saved=not posted.outcome, held=bool(posted.outcome))
    return replace_url(answer, request.path)


def _show(
    request: HttpRequest,
    desk: Desk,
    asked: QueryDict,
    refused: Pad | None = None,
    saved: bool = False,
    held: bool = False,
) -> HttpResponse:
    sheet = ScoreSheet(desk.game, desk.players, entries_of(desk.game))
    fixing = _line(sheet, asked.get("fix", ""))
    leg = getattr(fixing.event, "leg", None) if fixing else sheet.score.open_leg
    usual = choosing.usual_pad(sheet, desk.chalk)
    keep = refused if refused and refused.typed else None
    wanted = keep or choosing.chosen_pad(sheet, usual, asked, fixing)
    wanted.position = sheet.position(fixing)
    resting = sheet.ends_on_a_stated_result and not (fixing or "pad" in asked)
    pad = None if isinstance(wanted, LegPad) and (leg is None or resting) else wanted
    sheet.chalked |= isinstance(pad, VisitPad)
    other_ways = choosing.other_ways(sheet, pad)
    main_pads = (usual, *choosing.MAIN_PADS)
    context = {
        **desk.context,
        "sheet": sheet,
        "pad": pad,
        "leg": leg,
        "fixing": fixing,
        "aside": fixing is not None or (pad is not None and type(pad) not in main_pads),
        "usual": usual.name if leg and resting else None,
        "other_ways": other_ways,
        "more": [*(other_ways if sheet.lines else ()), *choosing.asides(sheet, pad)],
        "links": desk.links,
        "afterwards": desk.afterwards,
        "problems": refused.problems() if refused else [],
        "saved": saved,
        "held": held,
    }
    status = refused.status if refused else HTTPStatus.OK
    return page_or_part(request, desk.page, "play/screen.html", context, status)


def _line(sheet: ScoreSheet, id: str) -> SheetLine | None:
    with suppress(ValueError):
        return sheet.lines.get(uuid.UUID(id))
    return None
