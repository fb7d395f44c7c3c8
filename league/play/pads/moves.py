"""Pads for refereeing a line game tile by tile. The referee says what each may offer."""

from collections.abc import Sequence

from django import forms

from league.common.forms import CountField
from league.play.pads.base import LegPad
from scoring import Event, MoveEntry, Offer, Rules, TileOffer, ToCount, Turn


class MovePad(LegPad):
    name = "move"
    template = "play/pads/move.html"
    offer = "Referee it tile by tile"
    hint = "Tap each tile as it is played."
    shows_layout = True

    # One key gives both the seat and the move, as "1:6-3 on 6".
    move = forms.RegexField(r"^[0-9]:.{1,200}\Z", widget=forms.HiddenInput)

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return rules.scorekeeping.taps_moves

    @property
    def on_offer(self) -> Offer | None:
        return self.position.offer

    @property
    def turn(self) -> Turn | None:
        """Where several may lead, the one who was chosen, or else the first."""
        turns = self.on_offer.turns if self.on_offer else ()
        chosen = (turn for turn in turns if str(turn.seat) == self.initial.get("seat"))
        return next(chosen, turns[0] if turns else None)

    @property
    def tiles(self) -> Sequence[TileOffer]:
        return self.turn.tiles if self.turn else ()

    @property
    def tile_to_place(self) -> TileOffer | None:
        """A tile that was tapped, and fits in more than one way."""
        return next((t for t in self.tiles if str(t.tile) == self.initial.get("tile")), None)

    def event(self) -> Event:
        seat, words = self.cleaned_data["move"].split(":", 1)
        return MoveEntry(self.cleaned_data["leg"], int(seat), words)


class MisplayPad(MovePad):
    name = "misplay"
    template = "play/pads/misplay.html"
    offer = "A misplay, or taking one back"
    tall = True

    @property
    def tiles(self) -> Sequence[TileOffer]:
        return self.turn.misplays if self.turn else ()


class LeftPad(LegPad):
    """What one player holds at the end of a refereed hand: the pips, or the tiles themselves."""

    name = "left"
    template = "play/pads/left.html"
    typed = True
    shows_layout = True

    seat = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=9)
    pips = CountField(label="Pips left", required=False)

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return rules.scorekeeping.taps_moves

    def add_fields(self) -> None:
        self.fields["tiles"] = forms.MultipleChoiceField(
            choices=[(str(tile), str(tile)) for tile in self.terms.rules.tiles], required=False
        )

    @property
    def counting(self) -> ToCount | None:
        offer = self.position.offer
        return offer.to_count[0] if offer and offer.to_count else None

    @property
    def by_tiles(self) -> bool:
        asked = "tiles" in self.initial or "tiles" in self.data
        return asked or bool(self.counting and self.counting.needs_tiles)

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and data["pips"] is None and not data["tiles"]:
            raise forms.ValidationError("Give the pips or the tiles that are left.")

    def event(self) -> Event:
        data = self.cleaned_data
        held = " ".join(data["tiles"]) or data["pips"]
        return MoveEntry(data["leg"], data["seat"], f"left {held}")
