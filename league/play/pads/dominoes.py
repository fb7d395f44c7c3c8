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
from scoring.options import DOUBLE_BLANK

BLOCKED = "blocked"


@dataclass(frozen=True)
class EndingKey:
    value: str
    side_name: str | None
    needs_count: bool


def out_value(out: int | None) -> str:
    return BLOCKED if out is None else str(out)


def endings(terms: Terms) -> dict[str, int | None]:
    return {out_value(out): out for out in [*range(len(terms.sides)), None]}


class HandPad(LegPad):
    """Offers the endings. One that needs no count is saved by its key alone."""

    name = "hand"
    template = "play/pads/hand.html"
    hint = "Tap who plays their last tile, or Blocked if nobody can go."

    def add_fields(self) -> None:
        self.endings = endings(self.terms)
        choices = [(value, value) for value in self.endings]
        self.fields["out"] = forms.ChoiceField(choices=choices, widget=forms.HiddenInput)

    @property
    def out(self) -> int | None:
        try:
            return self.endings[self["out"].value()]
        except KeyError as error:
            raise BadRequest("No such ending.") from error

    @property
    def out_value(self) -> str:
        return out_value(self.out)

    def keys(self) -> list[EndingKey]:
        return [
            EndingKey(
                value,
                None if out is None else self.terms.sides[out],
                bool(holders_to_count(self.terms, out)),
            )
            for value, out in self.endings.items()
        ]

    def event(self) -> Event:
        return HandResult(self.cleaned_data["leg"], self.out)


class PipsPad(HandPad):
    name = "pips"
    template = "play/pads/pips.html"
    hint = ""
    typed = True

    def add_fields(self) -> None:
        super().add_fields()
        for number, holder in enumerate(holders_to_count(self.terms, self.out)):
            self.fields[f"left_{number}"] = self.left_field(self.holder_name(holder))
        if self.asks_for_double_blank:
            worth = self.terms.rules[DOUBLE_BLANK]
            holders = [
                (side, name) for side, name in enumerate(self.terms.sides) if side != self.out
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
        """Each player keeps their count while a hand is changed, however it now ends."""
        held = dict(zip(holders_to_count(terms, hand.out), hand.left, strict=False))
        holders = holders_to_count(terms, endings(terms).get(ending))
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
        return "Blocked" if self.out is None else f"{self.terms.sides[self.out]} chipped out"

    def left(self) -> tuple[Any, ...]:
        return tuple(self.answers("left_"))

    def event(self) -> Event:
        data = self.cleaned_data
        lightest = tuple(data.get(f"lightest_{side}") for side in range(len(self.terms.sides)))
        asked = bool(self.fields_named("lightest_"))
        return HandResult(
            data["leg"],
            self.out,
            self.left(),
            lightest if asked else None,
            data.get("double_blank"),
        )


class TilesPad(PipsPad):
    """The captain taps the tiles that are left, and the referee counts them."""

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
    name = "peg"
    template = "play/pads/peg.html"
    hint = "Tap what each tile scores. Switch on Last tile first if it chips out."
    entry = "pegs"

    # One key gives both the side and the points, as "1:4".
    peg = forms.RegexField(r"^[0-9]:[0-9]{1,4}\Z", widget=forms.HiddenInput)
    last_tile = forms.BooleanField(required=False)

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return rules.scorekeeping.entry == cls.entry

    @classmethod
    def initial_from(cls, event: Peg) -> dict[str, Any]:
        return {"last_tile": event.out}

    def blocked_key(self) -> EndingKey:
        return HandPad(self.seating).keys()[-1]

    def event(self) -> Event:
        side, points = map(int, self.cleaned_data["peg"].split(":"))
        return Peg(self.cleaned_data["leg"], side, points, self.cleaned_data["last_tile"])


class PenaltyPad(LegPad):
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
    """One key a player, for a game whose turns all score the same."""

    name = "pair"
    template = "play/pads/pair.html"
    hint = "Tap a player each time that they take a pair."
    entry = "pairs"


class TurnPad(PegPad):
    """For a game whose turns can score too many different numbers to have a key each."""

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
        return {"side": event.side, "points": event.points, "last_tile": event.out}

    def event(self) -> Event:
        data = self.cleaned_data
        return Peg(data["leg"], data["side"], data["points"], data["last_tile"])
