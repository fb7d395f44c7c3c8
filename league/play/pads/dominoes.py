"""The pads for the end of a hand of dominoes, and for games that are pegged as they go."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import BadRequest

from league.common.errors import Refusal
from league.common.forms import CountField
from league.play.operations import Impossible
from league.play.pads.base import LegPad
from scoring import (
    Event,
    HandResult,
    Holder,
    Peg,
    Penalty,
    Rules,
    Terms,
    TieNeedsTiles,
    holders_to_count,
)
from scoring.options import DOUBLE_BLANK, OUT_ON_DOWN
from scoring.tally.hands import HandEnding, hand_endings

BLOCKED = HandEnding().name


@dataclass(frozen=True)
class EndingKey:
    """The key for one way that a hand can end. `side` gives it that side's colour."""

    value: str
    label: str
    side: int | None
    needs_count: bool


class HandPad(LegPad):
    """Asks how a hand ended. An ending that needs no count is saved by its key alone."""

    name = "hand"
    template = "play/pads/hand.html"
    hint = "Tap who plays their last tile, or Blocked if nobody can go."

    def add_fields(self) -> None:
        self.endings = hand_endings(self.terms)
        choices = [(value, value) for value in self.endings]
        self.fields["out"] = forms.ChoiceField(choices=choices, widget=forms.HiddenInput)

    @property
    def ending(self) -> HandEnding:
        try:
            return self.endings[self["out"].value()]
        except KeyError as error:
            raise BadRequest("No such ending.") from error

    def keys(self) -> list[EndingKey]:
        """Returns a key for each side chipping out, and then the one for a block."""
        return [self.key(each) for each in self.endings.values() if each.misplayed_by is None]

    def misplay_keys(self) -> list[EndingKey]:
        """Returns a key for each side giving the hand away, where the rules have that."""
        return [self.key(each) for each in self.endings.values() if each.misplayed_by is not None]

    def key(self, ending: HandEnding) -> EndingKey:
        label = "Blocked" if ending.out is None else self.terms.sides[ending.out]
        if ending.misplayed_by is not None:
            label = f"Wrong tile by {self.terms.sides[ending.misplayed_by]}"
        needs_count = bool(holders_to_count(self.terms, *ending))
        return EndingKey(ending.name, label, ending.out, needs_count)

    def event(self) -> Event:
        out, misplayed_by = self.ending
        return HandResult(self.cleaned_data["leg"], out, misplayed_by=misplayed_by)


class PipsPad(HandPad):
    """Asks for the pips left at the end of a hand, and for the lightest tiles in a tie."""

    name = "pips"
    template = "play/pads/pips.html"
    hint = ""
    typed = True

    def add_fields(self) -> None:
        super().add_fields()
        for number, holder in enumerate(holders_to_count(self.terms, *self.ending)):
            self.fields[f"left_{number}"] = self.left_field(self.holder_name(holder))
        if self.asks_for_double_blank:
            worth = self.terms.rules[DOUBLE_BLANK]
            holders = [
                (side, name)
                for side, name in enumerate(self.terms.sides)
                if side != self.ending.out
            ]
            self.fields["double_blank"] = forms.TypedChoiceField(
                label=f"Double blank (adds {worth})",
                choices=[("", "Nobody"), *holders],
                coerce=int,
                empty_value=None,
                required=False,
            )
        sides = range(len(self.terms.sides))
        self.ask_for_lightest_tiles([side for side in sides if f"lightest_{side}" in self.data])

    @property
    def asks_for_double_blank(self) -> bool:
        return bool(self.terms.rules[DOUBLE_BLANK])

    def left_field(self, label: str) -> forms.Field:
        return CountField(label=label)

    @staticmethod
    def counts_from(terms: Terms, hand: HandResult, ending: str) -> dict[str, Any]:
        """Returns the answers for correcting a hand, keeping each count whatever the new ending."""
        counted = holders_to_count(terms, hand.out, hand.misplayed_by)
        held = dict(zip(counted, hand.left, strict=False))
        holders = holders_to_count(terms, *hand_endings(terms).get(ending, HandEnding()))
        counts = {f"left_{number}": held.get(holder) for number, holder in enumerate(holders)}
        pips = {name: count for name, count in counts.items() if isinstance(count, int)}
        return pips | {"out": ending, "double_blank": hand.double_blank}

    def counts(self) -> list[forms.BoundField]:
        return self.fields_named("left_")

    def lightest_tiles(self) -> list[forms.BoundField]:
        return self.fields_named("lightest_")

    def holder_name(self, holder: Holder) -> str:
        if holder.player is None:
            return self.terms.sides[holder.side]
        return self.seating.name(holder.side, holder.player)

    def ask_for_lightest_tiles(self, sides: list[int]) -> None:
        for side in sides:
            self.fields[f"lightest_{side}"] = CountField(label=self.terms.sides[side])

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Impossible) and isinstance(refusal.cause, TieNeedsTiles):
            self.ask_for_lightest_tiles(list(refusal.cause.sides))
        super().refuse(refusal)

    @property
    def heading(self) -> str:
        label = self.key(self.ending).label
        return label if self.ending.out is None else f"{label} chipped out"

    def left(self) -> tuple[Any, ...]:
        return tuple(self.answers("left_"))

    def event(self) -> Event:
        data = self.cleaned_data
        lightest = tuple(data.get(f"lightest_{side}") for side in range(len(self.terms.sides)))
        asked = bool(self.fields_named("lightest_"))
        return HandResult(
            data["leg"],
            self.ending.out,
            self.left(),
            lightest if asked else None,
            data.get("double_blank"),
            self.ending.misplayed_by,
        )


class TilesPad(PipsPad):
    """Asks for the tiles left instead of their pips, so that the referee counts them."""

    name = "tiles"
    template = "play/pads/tiles.html"
    tall = True

    @property
    def asks_for_double_blank(self) -> bool:
        return False  # it is among the tiles

    def left_field(self, label: str) -> forms.Field:
        tiles = {str(tile): tile for tile in self.terms.rules.tiles}
        return forms.TypedMultipleChoiceField(
            label=label,
            choices=[(text, text) for text in tiles],
            coerce=tiles.__getitem__,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tap each tile that is left."},
        )

    def left(self) -> tuple[Any, ...]:
        return tuple(tuple(tiles) for tiles in self.answers("left_"))


# Pads for games that are pegged as they are played.


class PegPad(LegPad):
    """Has a key for each score that a tile can make, for each side."""

    name = "peg"
    template = "play/pads/peg.html"
    hint = "Tap what each tile scores. Switch on Last tile first if it chips out."
    entry = "pegs"

    # One key gives both the side and the points, as "1:4".
    peg = forms.RegexField(r"^[0-9]:[0-9]{1,4}\Z", widget=forms.HiddenInput)
    last_tile = forms.BooleanField(required=False)
    down = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.asks_about_the_down:
            self.hint += " Nobody goes out on the down: switch on First tile for that."

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return rules.scorekeeping.entry == cls.entry

    @classmethod
    def initial_from(cls, event: Peg) -> dict[str, Any]:
        return {"last_tile": event.out, "down": event.down}

    @property
    def asks_about_the_down(self) -> bool:
        """Whether it matters that a tile is its hand's first, which only the marker can know."""
        return not self.terms.rules[OUT_ON_DOWN]

    def blocked_key(self) -> EndingKey:
        return HandPad(self.seating).keys()[-1]

    def event(self) -> Event:
        data = self.cleaned_data
        side, points = map(int, data["peg"].split(":"))
        return Peg(data["leg"], side, points, data["last_tile"], data["down"])


class PenaltyPad(LegPad):
    """Asks who pegs back, and how far."""

    name = "penalty"
    offer = "Peg back for a penalty"
    tall = True
    typed = True

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return rules.pegs_in_play

    def add_fields(self) -> None:
        self.fields["side"] = self.side_field(label="Who pegs back?")
        usual = self.terms.rules.peg_back or None
        self.fields["points"] = CountField(label="How many holes?", initial=usual)

    @classmethod
    def initial_from(cls, event: Penalty) -> dict[str, Any]:
        return vars(event)

    def event(self) -> Event:
        data = self.cleaned_data
        return Penalty(data["leg"], data["side"], data["points"])


class PairPad(PegPad):
    """Has one key for each player, in a game whose turns all score the same."""

    name = "pair"
    template = "play/pads/pair.html"
    hint = "Tap a player each time that they take a pair."
    entry = "pairs"


class TurnPad(PegPad):
    """Takes a typed score, in a game with too many different scores to have a key each."""

    name = "turn"
    template = "play/pads/turn.html"
    hint = "Type each score. Switch on Last tile first if it chips out."
    typed = True

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return rules.scorekeeping.entry in ("turns", "pegs")

    def add_fields(self) -> None:
        del self.fields["peg"]
        self.fields["side"] = self.side_field(label="Who scored?")
        self.fields["points"] = CountField(label="Scored", min_value=-999)

    @classmethod
    def initial_from(cls, event: Peg) -> dict[str, Any]:
        return super().initial_from(event) | {"side": event.side, "points": event.points}

    def event(self) -> Event:
        data = self.cleaned_data
        return Peg(data["leg"], data["side"], data["points"], data["last_tile"], data["down"])
