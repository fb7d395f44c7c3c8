"""Template tags that draw tiles, peg boards and the parts of the scoring screen."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar
from urllib.parse import urlencode

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from league.play import geometry
from league.play.geometry import mosaic, runs, snakes
from league.play.score_sheet import ScoreSheet, SheetLine
from scoring import Chalkboard, Chalked, HandResult, Picture, Round, Spread, Start, Tile

register = template.Library()
T = TypeVar("T")
NO_SPREAD = Spread()


@register.inclusion_tag("play/entry_fields.html", takes_context=True)
def entry_fields(context: template.Context, pad: str, follows: uuid.UUID | None) -> dict[str, Any]:
    """Writes a pad's hidden fields, with a new id so that posting it twice saves it once."""
    fixing, line = context.get("fixing"), context.get("line")
    hidden = {
        "pad": pad,
        "id": uuid.uuid4(),
        "follows": follows,
        "leg": context.get("leg"),
        "fix": fixing and fixing.id,
        "unsent": context.get("unsent"),
        "fingerprint": line and line.fingerprint,
        "handicap": line and Start.from_data(line.game.start).handicap_code,
    }
    return {"hidden": hidden, "csrf_token": context.get("csrf_token")}


def _halves(*numbers: int) -> list[dict[str, Any]]:
    lefts = range(0, len(numbers) * geometry.HALF, geometry.HALF)
    return [
        {"number": number, "centre": left + geometry.HALF // 2, "pips": geometry.pips(number, left)}
        for number, left in zip(numbers, lefts, strict=True)
    ]


@register.inclusion_tag("play/tiles.html#tile")
def tile(value: Tile | str) -> dict[str, Any]:
    numbers = [int(number) for number in str(value).split("-")]
    return {
        "tile": value,
        "corners": numbers if len(numbers) == 3 else None,
        "halves": _halves(*numbers),
    }


@register.inclusion_tag("play/tiles.html#end")
def open_end(number: int) -> dict[str, Any]:
    return {"number": number, "halves": _halves(number)}


@register.inclusion_tag("play/tiles.html#layout")
def layout(picture: Picture | None, spread: Spread = NO_SPREAD) -> dict[str, Any]:
    lines = [
        (
            snake,
            [(placed, _halves(placed.laid.first, placed.laid.second)) for placed in snake.tiles],
        )
        for snake in (*snakes(picture or ()), *runs(spread))
    ]
    return {"lines": lines, "mosaic": mosaic(spread)}


@register.simple_tag(takes_context=True)
def screen_link(context: template.Context, **query: object) -> SafeString:
    """Returns the attributes of a link to another step of this screen, keeping any correction."""
    if fixing := context.get("fixing"):
        query = {"fix": fixing.id, **query}
    address = f"?{urlencode(query)}"
    return format_html('href="{0}" hx-get="{0}" hx-replace-url="true"', address)


@register.inclusion_tag("play/pegboard.html")
def pegboard(scores: Sequence[int], target: int) -> dict[str, Any]:
    return {"tracks": [geometry.track(score, target) for score in scores], "target": target}


@register.filter
def rounds_with_lines(sheet: ScoreSheet) -> list[tuple[Round, SheetLine | None]]:
    """Returns each round with the entry that made it, if the leg was entered round by round."""
    number = sheet.leg and sheet.leg.number
    lines = [each for each in sheet.lines.values() if getattr(each.event, "leg", 0) == number]
    by_round = all(isinstance(line.event, HandResult) for line in lines)
    made_by = dict(enumerate(lines, 1)) if by_round else {}
    return [(row, made_by.get(row.number)) for row in sheet.rounds]


@register.filter
def at(items: Sequence[T] | Mapping[int, T], index: int) -> T:
    return items[index]


@register.filter
def visits_of(board: Chalkboard, side: int) -> list[Chalked]:
    return [visit for visit in board.visits if visit.side == side]
