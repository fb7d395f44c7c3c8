"""Pads for games that are pegged as they are played."""

from typing import Any

from django import forms

from league.common.forms import CountField
from league.play.pads.base import LegPad
from league.play.pads.hands import EndingKey, HandPad
from scoring import Event, Peg, Penalty, Rules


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
