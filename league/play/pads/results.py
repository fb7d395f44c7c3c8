"""Pads that state how a game or a leg ended, without its play."""

from dataclasses import dataclass
from typing import Any

from django import forms

from league.common.forms import CountField
from league.play.pads.base import LegPad, Pad
from scoring import (
    Event,
    Feat,
    GameResult,
    LegResult,
    Rules,
    Terms,
    game_result_from_legs,
    leg_result_from_scores,
    unplayed_result,
)
from scoring.dartboard import MAXIMUM

DRAWN = "drawn"


@dataclass(frozen=True)
class ResultKey:
    value: str
    result: GameResult


def result_keys(terms: Terms) -> list[ResultKey]:
    """Returns every result that can be stated: each winner, then each score in legs."""
    keys = [ResultKey(str(side), GameResult(side)) for side in range(len(terms.sides))]
    if terms.can_draw_game:
        keys.append(ResultKey(DRAWN, GameResult(None)))
    if terms.legs > 1 and len(terms.sides) == 2:
        keys += [
            ResultKey("-".join(map(str, legs)), game_result_from_legs(terms, legs))
            for legs in terms.leg_scores
        ]
    return keys


class ResultPad(Pad):
    """Asks who won the game."""

    name = "result"
    template = "play/pads/result.html"
    offer = "Say who won the game"

    def results(self) -> list[ResultKey]:
        return result_keys(self.terms)

    def add_fields(self) -> None:
        self.keys = {key.value: key for key in self.results()}
        choices = [(value, value) for value in self.keys]
        self.fields["result"] = forms.ChoiceField(choices=choices, widget=forms.HiddenInput)

    def event(self) -> Event:
        return self.keys[self.cleaned_data["result"]].result


class UnplayedPad(ResultPad):
    """Concedes the game to a side, or makes it void."""

    name = "unplayed"
    template = "play/pads/unplayed.html"
    offer = "A side is short: concede or void the game"

    def results(self) -> list[ResultKey]:
        winners = [*range(len(self.terms.sides)), None]
        return [ResultKey(f"to-{side}", unplayed_result(self.terms, side)) for side in winners]


class LegWinnerPad(LegPad):
    """Asks who won a leg."""

    name = "leg"
    template = "play/pads/leg.html"
    offer = "Say who won this leg"

    def add_fields(self) -> None:
        choices = [*enumerate(self.terms.sides), (DRAWN, "Drawn")]
        self.fields["winner"] = forms.ChoiceField(choices=choices, widget=forms.HiddenInput)

    def event(self) -> Event:
        winner = self.cleaned_data["winner"]
        return LegResult(self.cleaned_data["leg"], None if winner == DRAWN else int(winner))


class FinalPegsPad(LegPad):
    """Asks for each side's score at the end of a leg."""

    name = "final-pegs"
    template = "play/pads/final-pegs.html"
    offer = "Type this leg’s final score"
    typed = True

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return bool(rules.tiles)

    def add_fields(self) -> None:
        for side, name in enumerate(self.terms.sides):
            self.fields[f"score_{side}"] = CountField(label=name, min_value=-9999)

    @classmethod
    def initial_from(cls, event: LegResult) -> dict[str, Any]:
        return {f"score_{side}": score for side, score in enumerate(event.scores or ())}

    def event(self) -> Event:
        return leg_result_from_scores(self.terms, self.cleaned_data["leg"], self.answers("score_"))


class FeatPad(Pad):
    """Records a high visit or finish in a darts game that is not chalked."""

    name = "feat"
    offer = "Record a 180 or a high finish"
    tall = True
    typed = True

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return bool(rules.definition.feats)

    def add_fields(self) -> None:
        throwers = [
            (f"{side}:{seat}", self.seating.name(side, seat))
            for side in range(len(self.terms.sides))
            for seat in range(self.terms.players_a_side)
        ]
        self.fields["thrower"] = forms.ChoiceField(
            label="Who threw it?",
            choices=throwers,
            widget=forms.RadioSelect,
            error_messages={"required": "Choose who threw it."},
        )
        self.fields["kind"] = forms.ChoiceField(
            label="What was it?",
            choices=[("visit", "A big visit"), ("finish", "A high finish")],
            initial="visit",
            widget=forms.RadioSelect,
        )
        self.fields["score"] = CountField(label="How many?", initial=MAXIMUM)

    @classmethod
    def initial_from(cls, event: Feat) -> dict[str, Any]:
        return vars(event) | {"thrower": f"{event.side}:{event.player}"}

    def event(self) -> Event:
        data = self.cleaned_data
        side, seat = map(int, data["thrower"].split(":"))
        return Feat(side, data["kind"], data["score"], seat)
