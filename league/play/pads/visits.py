"""The darts chalker."""

from dataclasses import dataclass
from typing import Any

from django import forms

from league.common.forms import CountField
from league.play.pads.base import LegPad
from scoring import Chalkboard, Event, Rules, Visit

BUST = "bust"


@dataclass(frozen=True)
class Throw:
    """What the chalker shows for the side at the board."""

    side: int
    player: str
    left: int
    checkout: tuple[str, ...]
    needs_double_in: bool
    can_bust: bool
    darts_to_finish: tuple[int, ...]


class VisitPad(LegPad):
    name = "visit"
    template = "play/pads/visit.html"
    offer = "Chalk it visit by visit"
    hint = "Type the total of each three darts."
    typed = True

    score = CountField(label="Scored", required=False)
    # A key in place of typing: "bust", or a finish as its score and its darts, "100:2".
    key = forms.RegexField(
        rf"^({BUST}|[0-9]{{1,3}}:[0-9])\Z", widget=forms.HiddenInput, required=False
    )

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return rules.scorekeeping.entry == "visits"

    def add_fields(self) -> None:
        self.fields["side"] = self.side_field(label="Who throws first?")

    @classmethod
    def initial_from(cls, event: Visit) -> dict[str, Any]:
        # A bust or a counted finish came from its key, and saving the bare score would lose that.
        by_key = event.bust or event.darts is not None
        return {"side": event.side, "score": None if by_key else event.score}

    @property
    def board(self) -> Chalkboard | None:
        return self.position.chalkboard

    @property
    def throw(self) -> Throw | None:
        """None until someone has started the leg."""
        board = self.board
        if board is None or len(board.to_throw) != 1:
            return None
        (side,) = board.to_throw
        return Throw(
            side,
            board.throwers[side],
            board.left[side],
            board.checkouts[side],
            board.needs_double_in(side),
            board.can_bust(side),
            board.darts_to_finish(side),
        )

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and data["score"] is None and not data["key"]:
            self.add_error("score", "Type the score, or 0 for no score.")

    def event(self) -> Event:
        leg, side, key = (self.cleaned_data[name] for name in ("leg", "side", "key"))
        if key == BUST:
            return Visit(leg, side, 0, bust=True)
        if key:
            score, darts = map(int, key.split(":"))
            return Visit(leg, side, score, darts)
        return Visit(leg, side, self.cleaned_data["score"])
