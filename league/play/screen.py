"""The scoring screen: chooses a pad and takes its entry. The game's owner checks permission."""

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

from league.common.http import is_htmx, page_or_part, page_receipt
from league.play import pads
from league.play.log import Submission
from league.play.models import Game
from league.play.pads.base import LegPad, Pad, Seating
from league.play.pads.darts import VisitPad
from league.play.pads.dominoes import PipsPad
from league.play.pads.moves import LeftPad, MisplayPad, MovePad
from league.play.pads.results import LegWinnerPad, UnplayedPad
from league.play.score_sheet import ScoreSheet, SheetLine
from scoring import HandResult
from scoring.tally.hands import HandEnding

# The ways to keep a game's score. Every other pad is an aside, with a Cancel button.
MAIN_PADS = (*pads.QUICK.values(), LeftPad, MovePad, VisitPad)


@dataclass(frozen=True)
class Desk:
    """What the scoring screen needs from a game's owner, which is a card or a table game."""

    game: Game
    players: Sequence[Sequence[str]]
    record: Callable[[Submission], bool | None]  # true if the entry is held, and not yet counted
    page: str  # a template that includes play/screen.html
    context: Mapping[str, Any]
    links: Sequence[tuple[str, str]]  # addresses and their words, for "More"
    afterwards: tuple[str, str]  # where to go once the game is over
    chalk: bool = False  # start a game of darts on the chalker, not on who won each leg
    locked: str | None = None  # why this person can only read the game


def take_entry(request: HttpRequest, desk: Desk) -> Pad:
    """Saves the posted entry, and returns its pad, which has errors if nothing was saved."""
    kind = pads.ACCEPTED.get(request.POST.get("pad", ""))
    if kind is None:
        raise BadRequest("No such pad.")
    pad = kind(Seating(desk.game.terms_for(desk.players), desk.players), request.POST)
    pad.attempt(lambda: desk.record(pad.submission()))
    return pad


def scoring_screen(request: HttpRequest, desk: Desk) -> HttpResponse:
    """Saves any posted entry, and returns the screen with the pad for what comes next."""
    if request.method != "POST":
        return _show(request, desk, request.GET)
    pad = take_entry(request, desk)
    return page_receipt(request, answer_entry(request, desk, pad), pad.all_problems())


def answer_entry(request: HttpRequest, desk: Desk, posted: Pad) -> HttpResponse:
    """Returns the screen that follows `take_entry`."""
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
    sheet = ScoreSheet(desk.game, desk.players, desk.game.just_saved if saved else None)
    fixing = _line(sheet, asked.get("fix", ""))
    leg = getattr(fixing.event, "leg", None) if fixing else sheet.score.open_leg
    usual = usual_pad(sheet, desk.chalk)
    keep = refused if refused and refused.typed else None
    wanted = keep or chosen_pad(sheet, usual, asked, fixing)
    wanted.position = sheet.position(fixing)
    resting = sheet.ends_on_a_stated_result and not (fixing or "pad" in asked)
    pad = None if isinstance(wanted, LegPad) and (leg is None or resting) else wanted
    sheet.chalked |= isinstance(pad, VisitPad)
    other_ways = other_pads(sheet, pad)
    main_pads = (usual, *MAIN_PADS)
    context = {
        **desk.context,
        "sheet": sheet,
        "pad": pad,
        "leg": leg,
        "fixing": fixing,
        "aside": fixing is not None or (pad is not None and type(pad) not in main_pads),
        "usual": usual.name if leg and resting else None,
        "other_ways": other_ways,
        "more": [*(other_ways if sheet.lines else ()), *asides(sheet, pad)],
        "links": desk.links,
        "locked": desk.locked,
        "can_change": not desk.locked,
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


# Which pad the scoring screen shows, and which others it offers.


def quick_pad(sheet: ScoreSheet) -> type[Pad]:
    """Returns the pad for entering the next play without its moves."""
    return PipsPad if sheet.hand_to_count else pads.quick_pad_for(sheet.terms.rules)


def usual_pad(sheet: ScoreSheet, chalk: bool) -> type[Pad]:
    """Returns the pad that carries on in the way that the latest play was entered."""
    score = sheet.score
    if score.by_moves and score.offer:
        return LeftPad if score.offer.to_count else MovePad
    if score.chalkboard and (chalk or score.depth == "hand"):
        return VisitPad
    return quick_pad(sheet)


def chosen_pad(
    sheet: ScoreSheet, usual: type[Pad], asked: QueryDict, fixing: SheetLine | None
) -> Pad:
    """Returns the pad to show: the one asked for, the one for a correction, or the usual."""
    rules = sheet.terms.rules
    unasked = pads.pad_to_fix(fixing.event, rules, sheet.position(fixing)) if fixing else usual
    kind = pads.SHOWN.get(asked.get("pad", ""), unasked)
    if not kind.suits(rules):
        kind = unasked
    initial = kind.initial_from(fixing.event) if fixing and kind is unasked else {}
    if fixing and isinstance(fixing.event, HandResult) and issubclass(kind, PipsPad):
        ending = asked.get("out", HandEnding(fixing.event.out, fixing.event.misplayed_by).name)
        initial = PipsPad.counts_from(sheet.terms, fixing.event, ending)
    elif hand := sheet.hand_to_count:
        initial = {**initial, "out": HandEnding(hand.out, hand.misplayed_by).name}
    steps = {name: asked[name] for name in ("out", "seat", "tile", "tiles") if name in asked}
    return kind(Seating(sheet.terms, sheet.players), initial={**initial, **steps})


def other_pads(sheet: ScoreSheet, shown: Pad | None) -> list[tuple[str, str]]:
    """Returns the name and words of the other main pad, if one can take over now."""
    score, quick = sheet.score, quick_pad(sheet)
    if shown is None:
        return []
    if isinstance(shown, MovePad | LeftPad):
        return [(quick.name, "Score it without the moves")]
    if isinstance(shown, VisitPad):
        return [(quick.name, quick.offer)]
    deeper = VisitPad if score.chalkboard else MovePad if score.takes_moves else None
    return [(deeper.name, deeper.offer)] if deeper else []


def asides(sheet: ScoreSheet, shown: Pad | None) -> list[tuple[str, str]]:
    """Returns the names and words of the pads to list under "More"."""

    def is_offered(kind: type[Pad]) -> bool:
        if kind is MisplayPad:
            if isinstance(shown, LeftPad):
                return bool(sheet.score.offer and sheet.score.offer.take_back)
            return isinstance(shown, MovePad)
        if kind is LegWinnerPad:
            return shown is not None and sheet.terms.legs > 1 and quick_pad(sheet) is not kind
        if kind is UnplayedPad:
            return len(sheet.terms.sides) == 2
        has_leg = bool(sheet.score.open_leg) or not issubclass(kind, LegPad)
        return has_leg and kind not in MAIN_PADS and kind.suits(sheet.terms.rules)

    return [
        (name, kind.offer) for name, kind in pads.SHOWN.items() if kind.offer and is_offered(kind)
    ]
