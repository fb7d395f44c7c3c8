import uuid
from collections.abc import Sequence
from typing import Any, TypeVar

from django import forms, template

from league.play import drawing
from league.play.pads.base import Pad
from scoring import Tile

register = template.Library()
T = TypeVar("T")


@register.inclusion_tag("play/entry_fields.html", takes_context=True)
def entry_fields(context: template.Context, pad: str, follows: uuid.UUID | None) -> dict[str, Any]:
    """A fresh id for each form that is drawn, so that posting it twice saves it once."""
    fixing = context.get("fixing")
    hidden = {
        "pad": pad,
        "id": uuid.uuid4(),
        "follows": follows,
        "leg": context.get("leg"),
        "fix": fixing and fixing.id,
    }
    return {"hidden": hidden, "csrf_token": context.get("csrf_token")}


@register.inclusion_tag("play/tile.html")
def tile(value: Tile | str) -> dict[str, Any]:
    drawn = Tile.parse(str(value))
    halves = [
        {"number": number, "centre": left + drawing.HALF // 2, "pips": drawing.pips(number, left)}
        for number, left in ((drawn.high, 0), (drawn.low, drawing.HALF))
    ]
    return {"tile": drawn, "halves": halves}


@register.inclusion_tag("play/pegboard.html")
def pegboard(scores: Sequence[int], target: int) -> dict[str, Any]:
    return {"tracks": [drawing.track(score, target) for score in scores], "target": target}


@register.filter
def fields_named(pad: Pad, prefix: str) -> list[forms.BoundField]:
    return pad.fields_named(prefix)


@register.filter
def at(items: Sequence[T], index: int) -> T:
    return items[index]
