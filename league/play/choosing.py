"""Which pad the scoring screen shows, and which others it offers."""

from django.http import QueryDict

from league.play import pads
from league.play.pads.base import LegPad, Pad, Seating
from league.play.pads.hands import PipsPad, out_value
from league.play.pads.moves import LeftPad, MisplayPad, MovePad
from league.play.pads.results import LegWinnerPad, UnplayedPad
from league.play.pads.visits import VisitPad
from league.play.sheet import ScoreSheet, SheetLine
from scoring import HandResult

# The ways to keep a game's score. Every other pad is an aside, with a Cancel button.
MAIN_PADS = (*pads.QUICK.values(), LeftPad, MovePad, VisitPad)


def quick_pad(sheet: ScoreSheet) -> type[Pad]:
    return PipsPad if sheet.hand_to_count else pads.quick_pad_for(sheet.terms.rules)


def usual_pad(sheet: ScoreSheet, chalk: bool) -> type[Pad]:
    """Carry on in the way that the latest play was entered."""
    score = sheet.score
    if score.by_moves and score.offer:
        return LeftPad if score.offer.to_count else MovePad
    if score.chalkboard and (chalk or score.depth == "hand"):
        return VisitPad
    return quick_pad(sheet)


def chosen_pad(
    sheet: ScoreSheet, usual: type[Pad], asked: QueryDict, fixing: SheetLine | None
) -> Pad:
    rules = sheet.terms.rules
    unasked = pads.pad_to_fix(fixing.event, rules, sheet.position(fixing)) if fixing else usual
    kind = pads.SHOWN.get(asked.get("pad", ""), unasked)
    if not kind.suits(rules):
        kind = unasked
    initial = kind.initial_from(fixing.event) if fixing and kind is unasked else {}
    if fixing and isinstance(fixing.event, HandResult) and issubclass(kind, PipsPad):
        ending = asked.get("out", out_value(fixing.event.out))
        initial = PipsPad.counts_from(sheet.terms, fixing.event, ending)
    elif hand := sheet.hand_to_count:
        initial = {**initial, "out": out_value(hand.out)}
    steps = {name: asked[name] for name in ("out", "seat", "tile", "tiles") if name in asked}
    return kind(Seating(sheet.terms, sheet.players), initial={**initial, **steps})


def other_ways(sheet: ScoreSheet, shown: Pad | None) -> list[tuple[str, str]]:
    """The other main pad, if the game has one that can take over now."""
    score, quick = sheet.score, quick_pad(sheet)
    if shown is None:
        return []
    if isinstance(shown, MovePad | LeftPad):
        return [(quick.name, "Score it without the moves")]
    if isinstance(shown, VisitPad):
        return [(quick.name, quick.offer)]
    deeper = VisitPad if score.chalkboard else MovePad if score.offer else None
    return [(deeper.name, deeper.offer)] if deeper else []


def asides(sheet: ScoreSheet, shown: Pad | None) -> list[tuple[str, str]]:
    can_take_back = bool(sheet.score.offer and sheet.score.offer.take_back)

    def is_offered(kind: type[Pad]) -> bool:
        if kind is MisplayPad:
            return isinstance(shown, MovePad) or (isinstance(shown, LeftPad) and can_take_back)
        if kind is LegWinnerPad:
            return shown is not None and sheet.terms.legs > 1 and quick_pad(sheet) is not kind
        if kind is UnplayedPad:
            return len(sheet.terms.sides) == 2
        has_leg = bool(sheet.score.open_leg) or not issubclass(kind, LegPad)
        return has_leg and kind not in MAIN_PADS and kind.suits(sheet.terms.rules)

    return [
        (name, kind.offer) for name, kind in pads.SHOWN.items() if kind.offer and is_offered(kind)
    ]
