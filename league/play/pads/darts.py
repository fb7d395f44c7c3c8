"""The pad for chalking a visit at darts."""

from dataclasses import dataclass
from typing import Any

from django import forms

from league.common.forms import CountField
from league.play.pads.base import LegPad
from scoring import Chalkboard, Event, Rules, Visit
from scoring.chalkboard import scored_to_leave
from scoring.games import darts

BUST = "bust"


@dataclass(frozen=True)
class Throw:
    """What the chalker shows for the side whose turn it is."""

    side: int
    player: str
    left: int
    checkout: tuple[str, ...]
    needs_double_in: bool
    can_bust: bool
    no_bust: bool  # only the dart that goes too far is ignored
    darts_to_finish: tuple[int, ...]


@dataclass(frozen=True)
class Thrower:
    """One choice in the question "Who throws?"."""

    value: str
    name: str
    chosen: bool


class VisitPad(LegPad):
    """The chalker: takes the score of three darts, a bust or a finish."""

    name = "visit"
    template = "play/pads/visit.html"
    offer = "Chalk it visit by visit"
    hint = "Tap or type the total of each three darts."
    typed = True

    score = CountField(label="Scored", required=False)
    # A key in place of typing: "bust", a score, or a finish with its darts, as "100:2".
    key = forms.RegexField(
        rf"^({BUST}|[0-9]{{1,3}}(:[0-9])?)\Z", widget=forms.HiddenInput, required=False
    )
    # What the side needed before this visit, if the number typed is what it has left.
    needed = forms.IntegerField(widget=forms.HiddenInput, min_value=1, required=False)
    # A side and a seat, as "1:0". With no seat, it is whoever is next in that side's order.
    thrower = forms.RegexField(r"^[0-9]:[0-9]{0,2}\Z", widget=forms.HiddenInput, required=False)

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return rules.scorekeeping.entry == "visits"

    def add_fields(self) -> None:
        self.fields["side"] = self.side_field(label="Who throws first?", required=False)

    @classmethod
    def initial_from(cls, event: Visit) -> dict[str, Any]:
        # A bust or a counted finish came from its key, and saving the bare score would lose that.
        by_key = event.bust or event.darts is not None
        return {
            "side": event.side,
            "player": event.player,
            "score": None if by_key else event.score,
        }

    @property
    def board(self) -> Chalkboard | None:
        return self.position.chalkboard

    @property
    def throw(self) -> Throw | None:
        """The side whose turn it is, or None while any side may start the leg."""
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
            not board.rules[darts.BUST],
            board.darts_to_finish(side),
        )

    @property
    def thrower_needs(self) -> int | None:
        """What the next to throw needs, unless that depends on which side starts."""
        board = self.board
        needs = {board.left[side] for side in board.to_throw} if board else set()
        return needs.pop() if len(needs) == 1 else None

    @property
    def throwers(self) -> list[Thrower]:
        """The players to choose from: at a side's first visit, and always if the side is short."""
        board, size = self.board, self.terms.players_a_side
        if board is None or size == 1:
            return []
        due = self.initial.get("side", self.position.due)
        found = []
        for side in board.to_throw:
            seats, in_turn = self.seating.filled_seats(side), board.next_player(side)
            likely = self.initial.get("player")
            has_thrown = any(visit.side == side for visit in board.visits)
            if has_thrown and len(seats) == size and likely is None:
                continue
            if likely is None:
                likely = min(seats, key=lambda seat: (seat - in_turn) % size)
            is_due = side == due or len(board.to_throw) == 1
            found += [
                Thrower(
                    f"{side}:{'' if seat == in_turn else seat}",
                    self.seating.name(side, seat),
                    is_due and seat == likely,
                )
                for seat in range(size)
            ]
        return found

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if data["side"] is None and not data["thrower"]:
            self.add_error("side", "Choose a side.")
        elif data["score"] is None and not data["key"]:
            wanted = "what is left first" if data["needed"] else "the score, or 0 for no score"
            self.add_error("score", f"Type {wanted}.")

    def event(self) -> Event:
        leg, side, key = (self.cleaned_data[name] for name in ("leg", "side", "key"))
        player = None
        if thrower := self.cleaned_data["thrower"]:
            team, seat = thrower.split(":")
            side, player = int(team), int(seat) if seat else None
        if key == BUST:
            return Visit(leg, side, 0, bust=True, player=player)
        if key:
            score, _, thrown = key.partition(":")
            return Visit(leg, side, int(score), int(thrown) if thrown else None, player=player)
        typed, needed = self.cleaned_data["score"], self.cleaned_data["needed"]
        return Visit(leg, side, scored_to_leave(needed, typed) if needed else typed, player=player)
