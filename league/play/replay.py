"""Stepping through a leg's moves, and downloading them."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from league.play.sheet import ScoreSheet
from scoring import Leg, replay, write_log


def _record(sheet: ScoreSheet, leg: int) -> Leg:
    if leg not in sheet.score.records:
        raise Http404
    return sheet.score.records[leg]


def step_asked(request: HttpRequest) -> int:
    step = request.GET.get("step", "")
    return int(step) if step.isdecimal() and len(step) < 7 else 0


def replay_context(sheet: ScoreSheet, leg: int, number: int) -> dict[str, Any]:
    """For play/replay.html. Steps count from 1; with none asked for, the first tile is shown."""
    record = _record(sheet, leg)
    steps = replay(record)
    first_tile = next((n for n, step in enumerate(steps, 1) if step.picture or step.points), 1)
    number = min(number or first_tile, len(steps))
    step = steps[number - 1]
    hand_starts = {step.hand: n for n, step in reversed(list(enumerate(steps, 1)))}
    return {
        "sheet": sheet,
        "leg": leg,
        "step": step,
        "number": number,
        "steps": len(steps),
        "standing": list(zip(record.sides, step.scores, strict=True)),
        "hands": sorted(hand_starts.items()),
    }


def download(sheet: ScoreSheet, leg: int) -> HttpResponse:
    name = slugify(f"{' v '.join(sheet.terms.sides)} leg {leg}")
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.dom")}
    text = write_log(_record(sheet, leg))
    return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)
