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
    """A game's terms, and each side's players by seat, with "" where none is named."""

    terms: Terms
    players: Sequence[Sequence[str]]

    def name(self, side: int, player: int) -> str:
        """Returns a player's name, or their team and seat if they have none."""
        team, players, size = self.terms.sides[side], self.players[side], self.terms.players_a_side
        if player < len(players) and players[player]:
            return players[player]
        return f"{team}, player {player + 1}" if size > 1 else team

    def filled_seats(self, side: int) -> list[int]:
        """Returns the seats of a side's named players, or all its seats if none is named."""
        named = [seat for seat, name in enumerate(self.players[side]) if name]
        return named or list(range(self.terms.players_a_side))


class EntryForm(OperationForm):
    """A form that makes one log entry. `{% entry_fields %}` writes its hidden fields."""

    id = forms.UUIDField(widget=forms.HiddenInput)
    follows = forms.UUIDField(widget=forms.HiddenInput, required=False)

    def payload(self) -> log.Payload:
        raise NotImplementedError

    def submission(self) -> log.Submission:
        data = self.cleaned_data
        return log.Submission(self.payload(), data["follows"], data["id"])


class Pad(EntryForm):
    """A form with the keys or boxes for one kind of entry. A subclass provides `event`."""

    name: ClassVar[str]
    template: ClassVar[str] = "play/pads/fields.html"
    offer: ClassVar[str] = ""  # its line under "More", and its heading there
    hint: str = ""  # how to use it, shown until the first entry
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
        """Adds the fields that depend on the game."""

    @classmethod
    def initial_from(cls, event: Any) -> dict[str, Any]:
        """Returns the answers that gave this event, for a correction to start from."""
        return {}

    def event(self) -> Event:
        """Returns the event that a valid pad stands for."""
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
        """Whether this pad can be used in a game with these rules."""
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
        """Returns the field for the side, starting on the one whose turn is expected."""
        self.initial.setdefault("side", self.position.due)
        return self["side"]

    def answers(self, prefix: str) -> list[Any]:
        return [self.cleaned_data[field.name] for field in self.fields_named(prefix)]


class LegPad(Pad):
    """A pad whose entry names its leg, so correcting one leg never moves play into another."""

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
