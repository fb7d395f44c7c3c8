import datetime as dt
import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Model

from league.cards import stated
from league.cards.lineups import Choice, Place
from league.cards.models import NOTE_LENGTH, Absent
from league.clubs.models import Player
from league.common.forms import CountField, OperationForm
from league.common.names import NAME_LENGTH
from league.fixtures.models import Match
from league.play import log
from league.play.pads.base import EntryForm
from league.seasons.formats import MOST_GAMES
from scoring.match import Pair, StatedScore

SIDES = ("home", "away")


class MatchScoreForm(EntryForm):
    """A pair of boxes for each section's games, and for its legs where the league uses them."""

    def __init__(
        self, match: Match, said: Mapping[str, StatedScore], data: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(data)
        rulebook = match.rulebook
        self.section_keys = [section.key for section in rulebook.format.sections]
        self.legends: dict[str, str] = {}
        for section in rulebook.format.sections:
            score = said.get(section.key)
            self._add_pair(
                match, section.key, f"{section.name}: games won", score.games if score else None
            )
            if rulebook.uses_legs(section.key):
                legend = f"{section.name}: legs won"
                self._add_pair(match, f"{section.key}_legs", legend, score.legs if score else None)

    def _add_pair(self, match: Match, prefix: str, legend: str, initial: Pair | None) -> None:
        self.legends[prefix] = legend
        for side, entrant in enumerate(match.sides):
            self.fields[f"{prefix}_{SIDES[side]}"] = CountField(
                label=entrant.name, required=False, initial=initial and initial[side]
            )

    def pairs(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (legend, [self[f"{prefix}_{side}"] for side in SIDES])
            for prefix, legend in self.legends.items()
        ]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        for prefix in self.legends:
            # Legs mean nothing without their games, and one side nothing without the other.
            group = [f"{name}_{side}" for name in (prefix, f"{prefix}_legs") for side in SIDES]
            if any(data.get(name) is not None for name in group):
                for name in group[:2]:
                    if data.get(name) is None:
                        self.add_error(name, "Type this score too.")

    def _pair(self, prefix: str) -> Pair | None:
        home, away = (self.cleaned_data.get(f"{prefix}_{side}") for side in SIDES)
        return None if home is None or away is None else (home, away)

    def scores(self) -> dict[str, StatedScore]:
        return {
            key: StatedScore(games, self._pair(f"{key}_legs"))
            for key in self.section_keys
            if (games := self._pair(key))
        }

    def payload(self) -> log.Payload:
        return stated.to_payload(self.scores())


class DisputeForm(MatchScoreForm):
    note = forms.CharField(
        label="What is wrong?",
        max_length=NOTE_LENGTH,
        required=False,
        widget=forms.Textarea(attrs={"rows": 3}),
    )


class UndoScoreForm(EntryForm):
    def payload(self) -> log.Payload:
        return log.UNDO


def one_of(rows: Sequence[Model]) -> forms.Field:
    """A button's choice among these, or None."""
    by_id = {str(row.pk): row for row in rows}
    return forms.TypedChoiceField(
        choices=[(id, id) for id in by_id],
        coerce=by_id.__getitem__,
        empty_value=None,
        required=False,
        widget=forms.HiddenInput,
    )


class MoveCardForm(OperationForm):
    """No match clears the card."""

    def __init__(self, matches: Sequence[Match], data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.fields["to"] = one_of(matches)


class PutBackForm(OperationForm):
    before = forms.DateTimeField(
        widget=forms.HiddenInput,
        validators=[
            MinValueValidator(dt.datetime(2000, 1, 1, tzinfo=dt.UTC)),
            MaxValueValidator(dt.datetime(2200, 1, 1, tzinfo=dt.UTC)),
        ],
    )


class WalkoverForm(OperationForm):
    absent = forms.ChoiceField(choices=Absent, required=False, widget=forms.HiddenInput)


class PlaceForm(OperationForm):
    game = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=MOST_GAMES)
    seat = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=MOST_GAMES)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)  # the name shown there
    id = forms.UUIDField(widget=forms.HiddenInput, required=False)

    @property
    def place(self) -> Place:
        return Place(self.cleaned_data["game"], self.cleaned_data["seat"])

    def choice(self, side: int) -> Choice:
        data = self.cleaned_data
        who = data.get("name") or data.get("player")
        return Choice(side, self.place, who, data["seen"], data["id"] or uuid.uuid4())


class PickPlayerForm(PlaceForm):
    """No player empties the place."""

    def __init__(self, squad: Sequence[Player], data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields["player"] = one_of(squad)


class NewPlayerForm(PlaceForm):
    name = forms.CharField(
        label="New player’s name",
        max_length=NAME_LENGTH,
        widget=forms.TextInput(attrs={"autocapitalize": "words", "autocomplete": "off"}),
        error_messages={"required": "Type their name."},
    )


class PhotoForm(OperationForm):
    photo = forms.FileField(
        label="Take or choose a photo",
        widget=forms.FileInput(attrs={"accept": "image/jpeg,image/png,image/webp"}),
        error_messages={"required": "Choose a photo first."},
    )
