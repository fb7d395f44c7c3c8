"""The pads for refereeing a game tile by tile, and for pasting a move log."""

from collections.abc import Sequence
from typing import Any

from django import forms

from league.common.errors import sentence
from league.common.forms import CountField
from league.common.names import name_key
from league.play.pads.base import LegPad
from scoring import (
    Event,
    MoveEntry,
    MoveLog,
    Offer,
    Rules,
    ScoringError,
    TileOffer,
    ToCount,
    Turn,
    log_players,
)
from scoring.options import MISPLAY

LONGEST_PASTE = 100_000


class MovePad(LegPad):
    """Has a key for each tile that can be played, and for a knock, a draw or a block."""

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
        """The player to move. Where several may lead, it is the one chosen, or else the first."""
        turns = self.on_offer.turns if self.on_offer else ()
        chosen = (turn for turn in turns if str(turn.seat) == self.initial.get("seat"))
        return next(chosen, turns[0] if turns else None)

    @property
    def tiles(self) -> Sequence[TileOffer]:
        return self.turn.tiles if self.turn else ()

    @property
    def tile_to_place(self) -> TileOffer | None:
        """The tile that was tapped, if it fits in several ways and one must be chosen."""
        return next((t for t in self.tiles if str(t.tile) == self.initial.get("tile")), None)

    def event(self) -> Event:
        seat, words = self.cleaned_data["move"].split(":", 1)
        return MoveEntry(self.cleaned_data["leg"], int(seat), words)


class MisplayPad(MovePad):
    """Takes a wrong tile or knock that stayed, or takes the latest move back."""

    name = "misplay"
    template = "play/pads/misplay.html"
    offer = "A misplay, or taking one back"
    tall = True

    @property
    def loses_the_hand(self) -> bool:
        return self.terms.rules[MISPLAY] == "loses-hand"

    @property
    def tiles(self) -> Sequence[TileOffer]:
        return self.turn.misplays if self.turn else ()


class LeftPad(LegPad):
    """Asks for one player's pips or tiles at the end of a refereed hand."""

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


# The pad for pasting a move log.


class LogPad(LegPad):
    """Takes a pasted move log, and works out from its names which side is which."""

    name = "log"
    offer = "Paste a move log"
    tall = True
    typed = True

    text = forms.CharField(
        label="Move log",
        strip=False,  # an error's line number must match the box
        max_length=LONGEST_PASTE,
        widget=forms.Textarea(
            attrs={"rows": 8, "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}
        ),
        help_text="Begin as the box shows. Then put each move on a line: Ann 6-3, Bob knock.",
        error_messages={"required": "Paste or type the log."},
    )

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return rules.scorekeeping.takes_logs

    def add_fields(self) -> None:
        # A browser would cut a long paste short without a word.
        del self.fields["text"].widget.attrs["maxlength"]
        header = f"game: {self.terms.rules.game}\nplayers: {', '.join(self.terms.player_names)}"
        self.fields["text"].widget.attrs["placeholder"] = header
        self.fields["first_side"] = self.side_field(
            label="Which side is the log's first player on?",
            help_text="Leave this if the log uses the players' or the teams' names.",
            required=False,
        )

    @classmethod
    def initial_from(cls, event: MoveLog) -> dict[str, Any]:
        return vars(event)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        try:
            self.log_names = log_players(text)
        except ScoringError as error:
            raise forms.ValidationError(sentence(error)) from error
        return text

    def clean_first_side(self) -> int | None:
        chosen: int | None = self.cleaned_data["first_side"]
        if "text" not in self.cleaned_data:
            return chosen
        first, fitting = self.log_names[0], self.first_sides_that_fit()
        if not fitting:
            order = ", ".join(self.terms.player_names)
            raise forms.ValidationError(f"The log's players are not in this game's order: {order}.")
        if chosen is None and len(fitting) != 1:
            raise forms.ValidationError(f"Say which side {first} is on.")
        if chosen is not None and len(fitting) == 1 and chosen not in fitting:
            side = self.terms.sides[fitting[0]]
            raise forms.ValidationError(f"By the names in the log, {first} is on {side}.")
        return fitting[0] if chosen is None else chosen

    def first_sides_that_fit(self) -> list[int]:
        """Returns the sides that the log's first player could be on, going by the names."""
        known = [
            {
                name_key(name)
                for name in (side, *players, *(full.partition(" ")[0] for full in players))
            }
            for side, players in zip(self.terms.sides, self.seating.players, strict=True)
        ]
        seats = [
            (seat, key)
            for seat, key in enumerate(map(name_key, self.log_names))
            if any(key in names for names in known)
        ]
        return [
            first
            for first in range(len(known))
            if all(key in known[(first + seat) % len(known)] for seat, key in seats)
        ]

    def event(self) -> Event:
        data = self.cleaned_data
        return MoveLog(data["leg"], data["text"], data["first_side"])
