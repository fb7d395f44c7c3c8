"""Stepping through a leg's moves, and downloading them."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from league.play.score_sheet import ScoreSheet
from scoring import Leg, write_log
from scoring.replays import replay_step

NEAR = 25  # hands either side of this one that have a link. A pasted log can have thousands


def _record(sheet: ScoreSheet, leg: int) -> Leg:
    if leg not in sheet.score.records:
        raise Http404
    return sheet.score.records[leg]


def step_asked(request: HttpRequest) -> int:
    """Returns the step in the address, or 0 if there is none that can be read."""
    step = request.GET.get("step", "")
    return int(step) if step.isdecimal() and len(step) < 7 else 0


def replay_context(sheet: ScoreSheet, leg: int, number: int) -> dict[str, Any]:
    """Returns the context of play/replay.html. Steps count from 1, and 0 is the first tile."""
    record = _record(sheet, leg)
    history = record.history
    places = range(len(history))
    index = min(number, len(history)) - 1
    if not number:
        index = next((n for n in places if history[n].hand.played or history[n].points), 0)
    step = replay_step(history, index)
    hand_starts = {history[n].hand.number: n + 1 for n in reversed(places)}
    hands = sorted(hand_starts.items())
    ends = hands[0], hands[-1]
    return {
        "sheet": sheet,
        "leg": leg,
        "step": step,
        "number": index + 1,
        "steps": len(history),
        "scoreboard": list(zip(record.sides, step.scores, strict=True)),
        "hands": [each for each in hands if each in ends or abs(each[0] - step.hand) <= NEAR],
    }


def download(sheet: ScoreSheet, leg: int) -> HttpResponse:
    """Returns a leg's move log as a file to save."""
    name = slugify(f"{' v '.join(sheet.terms.sides)} leg {leg}")
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.dom")}
    text = write_log(_record(sheet, leg))
    return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)
