"""What every pad shares, and the pads that undo or remove an entry."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms

from league.common.errors import Refusal, sentence
from league.common.forms import OperationForm
from league.play import log
from scoring import Event, GameScore, Rules, ScoringError, Terms, event_to_data


@dataclass(frozen=True)
class Seating:
    """How the game is played, and each side's players by seat, with "" where none is named."""

    terms: Terms
    players: Sequence[Sequence[str]]

    def name(self, side: int, player: int) -> str:
        team, players, size = self.terms.sides[side], self.players[side], self.terms.players_a_side
        if player < len(players) and players[player]:
            return players[player]
        return f"{team}, player {player + 1}" if size > 1 else team

    def filled_seats(self, side: int) -> list[int]:
        """Every seat, if nobody is named."""
        named = [seat for seat, name in enumerate(self.players[side]) if name]
        return named or list(range(self.terms.players_a_side))


class EntryForm(OperationForm):
    """One entry for a log. `{% entry_fields %}` writes the hidden fields."""

    id = forms.UUIDField(widget=forms.HiddenInput)
    follows = forms.UUIDField(widget=forms.HiddenInput, required=False)

    def payload(self) -> log.Payload:
        raise NotImplementedError

    def submission(self) -> log.Submission:
        data = self.cleaned_data
        return log.Submission(self.payload(), data["follows"], data["id"])


class Pad(EntryForm):
    """The keys or boxes for one kind of entry."""

    name: ClassVar[str]
    template: ClassVar[str] = "play/pads/fields.html"
    offer: ClassVar[str] = ""  # its line under "More", and its heading there
    hint: ClassVar[str] = ""  # how to use it, shown until the first entry
    tall: ClassVar[bool] = False  # too tall to pin to the foot of the screen
    shows_layout: ClassVar[bool] = False
    typed: ClassVar[bool] = False  # it holds typing, which an error must not lose

    blocked_key: Any = None  # for a pad that can also end a hand as blocked

    fix = forms.UUIDField(widget=forms.HiddenInput, required=False)

    position: GameScore  # the game just before this entry; the screen sets it for drawing

    def __init__(
        self,
        seating: Seating,
        data: Mapping[str, Any] | None = None,
        initial: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(data, initial=dict(initial or {}))
        self.seating = seating
        self.terms = seating.terms
        self.add_fields()

    def add_fields(self) -> None:
        """For the fields that depend on the game."""

    @classmethod
    def initial_from(cls, event: Any) -> dict[str, Any]:
        """The answers that gave this event, to start a correction from."""
        return {}

    def event(self) -> Event:
        raise NotImplementedError

    def payload(self) -> log.Payload:
        try:
            payload = event_to_data(self.event())
        except ScoringError as error:
            raise Refusal(sentence(error)) from error
        fix: uuid.UUID | None = self.cleaned_data["fix"]
        return log.correction(fix, payload) if fix else payload

    @classmethod
    def suits(cls, rules: Rules) -> bool:
        return True

    @property
    def heading(self) -> str:
        return self.offer

    def side_field(self, **options: Any) -> forms.TypedChoiceField:
        return forms.TypedChoiceField(
            choices=list(enumerate(self.terms.sides)),
            coerce=int,
            empty_value=None,
            widget=forms.RadioSelect,
            error_messages={"required": "Choose a side."},
            **options,
        )

    def side_due(self) -> forms.BoundField:
        """The choice of side, starting on the one whose turn the referee expects."""
        self.initial.setdefault("side", self.position.due)
        return self["side"]

    def answers(self, prefix: str) -> list[Any]:
        return [self.cleaned_data[field.name] for field in self.fields_named(prefix)]


class LegPad(Pad):
    """An entry names its leg, so that correcting one leg never moves play into another."""

    leg = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=99)


class UndoPad(Pad):
    name = "undo"

    def payload(self) -> log.Payload:
        return log.UNDO


class RemovePad(Pad):
    name = "remove"
    fix = forms.UUIDField(widget=forms.HiddenInput)

    def payload(self) -> log.Payload:
        return log.correction(self.cleaned_data["fix"], None)
